"""The small boards that illustrate the rules. Each is drawn round a centre, on three rows of hexes."""

from itertools import pairwise

from client.board.geometry import DOCKS, RADIUS, STEP, heading_towards
from client.board.partners import draw_pin
from client.board.pieces import draw_planet
from client.board.ships import draw_docked, draw_flying, draw_velocity, shade_planet
from client.graphics import shapes
from client.graphics.painter import Rect
from client.graphics.palette import DANGER, GRID, MUTED, PLAYER, REACH, SPACE, TEXT, WARP, Colour, fade
from client.graphics.shapes import Point, between, polar
from client.text.catalogue import tr, tr_context, tr_plural
from client.ui import icons
from client.ui.canvas import Canvas

_Spot = tuple[float, int]  # Hexes right of the centre, and rows below it.
_ZARV = PLAYER["Zarv"]


class _Patch:
    def __init__(self, canvas: Canvas, middle: Point) -> None:
        self._canvas = canvas
        self._middle = middle
        for row in (-1, 0, 1):
            for column in range(7 - abs(row)):
                canvas.shape(shapes.HEXAGON, self.at(column - 3 + abs(row) / 2, row), RADIUS - 1, GRID, stroke=0.8)

    def at(self, across: float, down: int = 0) -> Point:
        return self._middle[0] + STEP * across, self._middle[1] + 1.5 * RADIUS * down

    def route(self, *spots: _Spot, colour: Colour = _ZARV, short: float = 30) -> None:
        points = [self.at(*spot) for spot in spots]
        degrees = 60 * heading_towards(points[-2], points[-1])
        points[-1] = polar(*points[-1], -short, degrees)
        for start, end in pairwise(points):
            self._canvas.line(start, end, colour, 3.4)
        self._canvas.shape(shapes.ARROWHEAD, points[-1], 1, colour, degrees=degrees)

    def ship(self, spot: _Spot, speed: int, owner: str = "Zarv", degrees: float = 0) -> None:
        draw_flying(self._canvas, self.at(*spot), owner, "A", degrees)
        draw_velocity(self._canvas, self.at(*spot), speed, degrees)

    def planet(
        self, spot: _Spot, home: str | None = None, owner: str | None = None, guard: str | None = None, stars: int = 0
    ) -> None:
        x, y = self.at(*spot)
        draw_planet(self._canvas, (x, y), home, owner, int(spot[0]), stars)
        if guard:
            draw_docked(self._canvas, (x + DOCKS[0][0], y + DOCKS[0][1]), guard, "A")

    def card(self, spot: _Spot, card: str, heading: int = 0) -> None:
        icons.card_face(self._canvas, self.at(*spot), card, heading)

    def cost(self, spot: _Spot, fuel: int) -> None:
        x, y = self.at(*spot)
        self._canvas.shape(shapes.HEXAGON, (x, y), RADIUS - 2, fade(REACH, 0.34))
        if fuel:
            icons.fuel(self._canvas, x - 10, y, fuel)
        else:
            self.say(spot, tr_context("costs no fuel", "free"), room=STEP - 4)

    def say(self, spot: _Spot, text: str, colour: Colour = TEXT, size: float = 14, room: float = 0) -> None:
        x, y = self.at(*spot)
        # A second line must clear the name of a planet above.
        self._canvas.text(x, y + 3, text, size, colour, "SemiBold", "middle", room or 2 * STEP - 4, 36)


def claiming(canvas: Canvas, middle: Point, supply: int) -> None:
    patch = _Patch(canvas, middle)
    patch.planet((-2, 0))
    patch.route((-1.2, 0), (0, 0), short=38)
    patch.planet((0, 0), None, "Zarv", "Zarv")
    patch.planet((2, 0), "Vora")
    if supply:
        patch.say((0, 1), tr("+{fuel} fuel", fuel=supply), _ZARV)


def coasting(canvas: Canvas, middle: Point) -> None:
    patch = _Patch(canvas, middle)
    for across in (0, 2):
        patch.cost((across, 0), 0)
        patch.route((across - 1.6, 0), (across, 0))
    patch.ship((-2, 0), 2)
    patch.say((0, 1), tr("this turn"), MUTED)
    patch.say((2, 1), tr("next turn"), MUTED)


def steering(canvas: Canvas, middle: Point) -> None:
    patch = _Patch(canvas, middle)
    for spot, fuel in (((0, 0), 0), ((1, 0), 1), ((2, 0), 2), ((3, 0), 3), ((-2, 0), 2), ((-3, 0), 3)):
        patch.cost(spot, fuel)
    for turn in ((-0.5, -1), (-0.5, 1), (-1.5, -1), (-1.5, 1)):
        patch.cost(turn, 1)
    patch.ship((-1, 0), 1)


def landing(canvas: Canvas, middle: Point) -> None:
    patch = _Patch(canvas, middle)
    patch.planet((1, 0))
    patch.route((-2, 0), (1, 0), short=36)
    patch.ship((-2, 0), 3)
    patch.say((0, 1), tr("velocity 3: landing takes 3 fuel"), room=7 * STEP)


def wrapping(canvas: Canvas, middle: Point) -> None:
    patch = _Patch(canvas, middle)
    canvas.line(patch.at(2), patch.at(3.35), _ZARV, 3.4)
    patch.route((-3.35, 0), (-2, 0), short=8)
    for across in (-3.35, 3.35):
        canvas.disc(patch.at(across), 6, SPACE, _ZARV, 2.5)
    patch.ship((2, 0), 3)


def refuelling(canvas: Canvas, middle: Point) -> None:
    patch = _Patch(canvas, middle)
    patch.planet((-1, 0), None, "Zarv", "Zarv")
    patch.say((-1, 1), tr("+1 fuel"), _ZARV)
    patch.ship((2, 0), 2)
    patch.say((2, 1), tr("paused"), MUTED)


def hand(canvas: Canvas, middle: Point) -> None:
    patch = _Patch(canvas, middle)
    for across, card in enumerate(("gravity+2", "gravity-1", "wormhole", "pulsar", "blackhole"), -2):
        patch.card((across, 0), card)


def boost(canvas: Canvas, middle: Point) -> None:
    patch = _Patch(canvas, middle)
    patch.route((-1.5, 1), (-1, 0), (1, 0))
    patch.card((-1, 0), "gravity+2")
    patch.ship((-1.5, 1), 1, degrees=300)
    patch.ship((1, 0), 3)


def brake(canvas: Canvas, middle: Point) -> None:
    patch = _Patch(canvas, middle)
    patch.route((-2, 0), (-1, 0), (1, 0))
    patch.card((-1, 0), "gravity-1")
    patch.ship((-2, 0), 4)
    patch.ship((1, 0), 3)


def wormhole(canvas: Canvas, middle: Point) -> None:
    patch = _Patch(canvas, middle)
    for step in range(2, 11):
        canvas.disc(between(patch.at(-1.5, 1), patch.at(1.5, -1), step / 12), 2, WARP)
    patch.route((1.5, -1), (2.5, -1), short=4)
    for spot in ((-1.5, 1), (1.5, -1)):
        patch.card(spot, "wormhole")
    patch.ship((-2.5, 1), 2)


def pulsar(canvas: Canvas, middle: Point) -> None:
    patch = _Patch(canvas, middle)
    for degrees in range(0, 360, 60):
        canvas.shape(shapes.ARROW, polar(*patch.at(1), 42, degrees), 1.3, _ZARV, degrees=degrees)
    patch.card((1, 0), "pulsar")
    patch.ship((-2, 0), 4)


def black_hole(canvas: Canvas, middle: Point) -> None:
    patch = _Patch(canvas, middle)
    patch.route((-2, 0), (1, 0), colour=DANGER)
    patch.card((1, 0), "blackhole")
    patch.say((1, 0), "!", size=17)
    patch.ship((-2, 0), 3, "Cyra")


def capture(canvas: Canvas, middle: Point) -> None:
    patch = _Patch(canvas, middle)
    patch.planet((-1, 0), "Cyra", "Cyra")
    patch.route((-3, 0), (-1, 0), short=36)
    patch.ship((-3, 0), 2)
    patch.planet((2, 0), "Cyra", "Zarv", "Zarv")
    patch.say((2, 1), tr_plural("+{count} point", "+{count} points", 2), _ZARV)


def guard(canvas: Canvas, middle: Point) -> None:
    patch = _Patch(canvas, middle)
    patch.planet((-2, 0), "Zarv", "Zarv", "Zarv")
    patch.say((-2, 1), tr("safe"))
    patch.planet((2, 0), "Zarv", "Zarv")
    shade_planet(canvas, patch.at(2))
    patch.ship((2, 0), 1)
    patch.say((2, 1), tr("unguarded"), DANGER)


def swap(canvas: Canvas, middle: Point) -> None:
    patch = _Patch(canvas, middle)
    patch.planet((-2, 0), "Zarv", "Cyra")
    patch.planet((2, 0), "Cyra", "Zarv")
    patch.route((0.2, 0), (2, 0), colour=PLAYER["Cyra"], short=40)
    patch.route((-0.2, 0), (-2, 0), short=40)


def homecoming(canvas: Canvas, middle: Point, scored: int) -> None:
    patch = _Patch(canvas, middle)
    patch.planet((1, 0), "Zarv", "Zarv")
    patch.route((-1, 0), (1, 0), short=36)
    patch.ship((-1, 0), 2)
    if scored:
        patch.say((1, 1), tr_plural("+{count} point", "+{count} points", scored), _ZARV)


def clock(canvas: Canvas, middle: Point, rounds: int) -> None:
    dots = min(rounds, 20) or 12
    for index in range(dots):
        lit = rounds and index < 0.75 * dots
        canvas.disc(polar(*middle, 54, 360 * index / dots - 90), 6, _ZARV if lit else fade(MUTED, 0.4))
    canvas.text(middle[0], middle[1] - 8, str(rounds or "∞"), 26, TEXT, "Bold", "middle")
    canvas.text(middle[0], middle[1] + 17, tr_context("under a number", "rounds"), 13, MUTED, align="middle", room=80)


def points(canvas: Canvas, middle: Point) -> None:
    patch = _Patch(canvas, middle)
    for across, home in ((-2, "Zarv"), (0, "Vora"), (2, None)):
        patch.planet((across, 0), home, "Zarv")
        patch.say((across, 1), tr_plural("{count} point", "{count} points", 2 if home else 1))


def stars(canvas: Canvas, middle: Point) -> None:
    patch = _Patch(canvas, middle)
    for across, count, owner in ((-2, 3, "Zarv"), (0, 2, "Cyra"), (2, 1, "Cyra")):
        patch.planet((across, 0), None, owner, stars=count)
    patch.say((-2, 1), tr("wins a tie"), _ZARV)


def team_points(canvas: Canvas, middle: Point) -> None:
    patch = _Patch(canvas, middle)
    patch.planet((-2, 0), "Zarv", "Zarv")
    patch.planet((0, 0), "Cyra", "Cyra")
    patch.planet((2, 0), None, "Cyra")
    patch.say((0, 1), "2 + 2 + 1 = 5", room=4 * STEP)


def team_guard(canvas: Canvas, middle: Point) -> None:
    patch = _Patch(canvas, middle)
    patch.planet((1, 0), "Cyra", "Cyra", "Zarv")
    patch.say((1, 1), tr("safe"))
    patch.ship((-2, 0), 3, "Nexar")


def team_boost(canvas: Canvas, middle: Point) -> None:
    patch = _Patch(canvas, middle)
    patch.planet((2, 0))
    patch.route((-2, 0), (-1, 0), (2, 0), colour=PLAYER["Cyra"], short=36)
    patch.card((-1, 0), "gravity+3")
    patch.ship((-2, 0), 1, "Cyra")


def team_mark(canvas: Canvas, middle: Point) -> None:
    patch = _Patch(canvas, middle)
    patch.planet((1, 0))
    draw_pin(canvas, patch.at(1), "Zarv")
    patch.ship((-2, 0), 2, "Cyra")


def team_chat(canvas: Canvas, middle: Point) -> None:
    x, y = middle
    for way, home in ((-1, "Zarv"), (1, "Cyra")):
        canvas.box(Rect(x + 40 * way - 70, y + 26 * way - 18, 140, 36), edge=PLAYER[home], radius=18, width=2)
        icons.emblem(canvas, (x + 132 * way, y + 26 * way), 10, home)
        icons.padlock(canvas, x + 40 * way, y + 26 * way, TEXT)
