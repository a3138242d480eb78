"""One frame of a moment. The greater it is, the farther it reaches."""

import math
from functools import cache

from client.board.geometry import STEP, centre, markers
from client.board.pieces import BORDER, draw_planet
from client.board.routes import trace
from client.board.ships import draw_docked
from client.graphics import shapes
from client.graphics.lens import Lens
from client.graphics.palette import CAUTION, DANGER, PLAYER, SPACE, TEXT, Colour, fade, mix
from client.graphics.shapes import Point, between, eased, polar
from client.table.memory import remembered
from client.table.moments import BigMoment, Kind
from client.table.playback import Beat
from client.text.names import ship_letter
from client.ui import icons
from client.ui.canvas import Canvas
from core.events import Lost
from core.scoring import stars_of
from core.state import State

_RINGS = {Kind.COLONY: 1, Kind.CAPTURE: 2, Kind.HOME: 4}  # Of hexes that light up round the planet.
_POINTS_LEAVE = 0.5


@remembered
def _shown(lens: Lens, at: Point) -> Point:
    return lens.showing(at, 12).to_screen(at)


def on_page(page: Canvas, at: Point) -> Point:
    """Where a point of the board is shown. One that is out of sight is at the frame."""
    return _shown(page.lens, at) if page.lens else at


def draw_moment(page: Canvas, beat: Beat, moment: BigMoment, progress: float, scores: dict[str, Point]) -> None:
    canvas, state, colour = page.board, beat.state, PLAYER[moment.player]
    at = centre(state.board.grid, moment.at)
    if beat.fade and moment.kind is Kind.LEAD:
        page.disc(scores[moment.player], 20, edge=CAUTION, width=3)
    elif beat.fade:
        canvas.disc(at, 42, fade(colour, 0.2), colour, 4)
    elif moment.kind is Kind.LEAD:
        _draw_crown(page, scores.get(moment.victim or ""), scores[moment.player], progress)
    elif moment.kind is Kind.LAST_CALL:
        _draw_last_call(page, state, at, progress)
    elif moment.kind is Kind.BENT:
        _draw_bend(canvas, state, moment, progress)
    elif moment.kind is Kind.LOST:
        _draw_loss(canvas, at, progress, colour)
    else:
        _draw_claim(page, state, moment, progress, scores)


def draw_points(page: Canvas, planet: Point, score: Point, progress: float, player: str, points: int) -> None:
    """They rise from the planet, and then fly to the score."""
    x, y = on_page(page, planet)
    start = x, max(76, y - 56 * eased(3 * progress))
    share = max(0, (progress - _POINTS_LEAVE) / (1 - _POINTS_LEAVE))
    for lag in range(5 * (share > 0), 0, -1):
        page.disc(between(start, score, max(0, share - 0.035 * lag) ** 2), 13 - 2 * lag, fade(PLAYER[player], 0.5))
    _draw_number(page, between(start, score, share**2), f"+{points}", 14 + 6 * points, PLAYER[player])


def _draw_number(page: Canvas, at: Point, text: str, size: float, colour: Colour) -> None:
    size = page.enlarged(size)
    icons.glow(page, at, 4.5 * size, fade(colour, 0.8))
    page.disc(at, 0.92 * size, colour, SPACE, 2)
    page.text(*at, text, size, SPACE, "ExtraBold", "middle")


def _draw_claim(page: Canvas, state: State, moment: BigMoment, progress: float, scores: dict[str, Point]) -> None:
    canvas, colour, rings = page.board, PLAYER[moment.player], _RINGS[moment.kind]
    planet, at = state.board.planets[state.board.planet_at[moment.at]], centre(state.board.grid, moment.at)
    _draw_wave(canvas, at, rings, progress, colour)
    canvas.layer(_draw_claimed, state, moment)
    canvas.shape(shapes.HEXAGON, at, BORDER, fade(TEXT, 1 - eased(2 * progress)))
    _draw_sparks(canvas, at, 6 + 4 * rings, 40 + 30 * rings, progress, colour)
    if moment.victim:
        x, y = scores[moment.victim]
        _draw_number(page, (x - 36 - 14 * eased(progress), y), f"−{planet.points}", 16, DANGER)
    draw_points(page, at, scores[moment.player], progress, moment.player, planet.points)


def _draw_claimed(canvas: Canvas, state: State, moment: BigMoment) -> None:
    index = state.board.planet_at[moment.at]
    planet = state.board.planets[index]
    draw_planet(canvas, centre(state.board.grid, moment.at), planet.home, moment.player, index, stars_of(state, planet))
    for ship, spot, form, _ in markers(state):
        if form == "docked" and state.ships[ship].at == moment.at:
            draw_docked(canvas, spot, state.ships[ship].owner, ship_letter(state, ship))


def _draw_wave(canvas: Canvas, at: Point, rings: int, progress: float, colour: Colour) -> None:
    """Ring after ring of hexes lights up and dies down."""
    for ring in range(1, rings + 1):
        age = (progress * (rings + 2) - ring + 1) / 3
        if not 0 < age < 1:
            continue
        tint = fade(colour, 0.6 * math.sin(math.pi * age**0.6) * (1 - 0.6 * (ring - 1) / rings))
        canvas.scatter(shapes.HEXAGON, [(at[0] + x, at[1] + y, 0) for x, y in _ring(ring)], BORDER, tint)


@cache
def _ring(ring: int) -> list[Point]:
    corners = [polar(0, 0, STEP * ring, 60 * side) for side in range(6)]
    return [polar(*corners[side], STEP * along, 60 * side + 120) for side in range(6) for along in range(ring)]


def _draw_sparks(canvas: Canvas, at: Point, count: int, reach: float, progress: float, colour: Colour) -> None:
    tint, flown, sparks = fade(mix(colour, TEXT, 0.5), 1 - progress**2), (reach - 26) * eased(progress), []
    for spark in range(count):
        turn, far = 2.4 * spark, 26 + flown * (0.55 + 0.15 * (spark % 4))
        sparks.append((at[0] + far * math.cos(turn), at[1] + far * math.sin(turn), turn))
    canvas.scatter(shapes.SPARKLE, sparks, 9, tint, 1.1 - 0.8 * progress)


def _draw_loss(canvas: Canvas, at: Point, progress: float, colour: Colour) -> None:
    """Rings close in while the ship is swallowed, and then it bursts."""
    if progress < 0.5:
        for radius in (60, 90, 120):
            canvas.disc(at, radius * (1 - 2 * progress) + 8, edge=fade(DANGER, 2 * progress), width=3)
        return
    share = 2 * progress - 1
    _draw_wave(canvas, at, 2, share, DANGER)
    icons.glow(canvas, at, 200, fade(TEXT, 1 - eased(share)))
    for shard in range(9):
        spot = polar(*at, (50 + 18 * (shard % 3)) * eased(share), 40 * shard)
        canvas.shape(shapes.ARROWHEAD, spot, 1.1, fade(colour, 1 - share**2), 0, 80 * shard + 400 * share, 0.8)


def _draw_bend(canvas: Canvas, state: State, moment: BigMoment, progress: float) -> None:
    """The ship's old way fades, and its new one is drawn out."""
    grid, share = state.board.grid, eased((progress - 0.3) / 0.6)
    old, new = (trace(grid, events, canvas.seamless).legs for events in moment.paths)
    is_fatal = any(isinstance(event, Lost) for event in moment.paths[1])
    colour = PLAYER[moment.victim or moment.player]
    canvas.disc(old[0][0], 30, edge=colour, width=3)
    for start, end in old:
        canvas.line(start, end, mix(SPACE, colour, 0.7 - 0.4 * share), 4)
    colour = DANGER if is_fatal else colour
    for index, (start, end) in enumerate(new[: math.ceil(share * len(new))]):
        tip = between(start, end, min(1, share * len(new) - index))
        canvas.line(start, tip, colour, 6)
        if index + 1 >= share * len(new):
            degrees = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
            icons.glow(canvas, tip, 90, colour)
            canvas.shape(shapes.ARROWHEAD, tip, 1.1, colour, 0, degrees, 1.5)


def _draw_crown(page: Canvas, old: Point | None, new: Point, progress: float) -> None:
    """It swings out over the board on its way to the new leader's row."""
    x, y = between(old or new, new, eased(progress))
    swing = math.sin(math.pi * progress)
    at = x - 22 - 280 * swing, y + 30 * swing
    icons.glow(page, at, 60 + 150 * swing, fade(CAUTION, 0.9))
    _draw_sparks(page, at, 8, 70, progress, CAUTION)
    page.shape(icons.CROWN, at, 30, CAUTION, zoom=0.25 + 0.75 * swing)


def _draw_last_call(page: Canvas, state: State, at: Point, progress: float) -> None:
    """The last planet tolls, and all the others answer."""
    for toll in range(3):
        if 0 < (age := 1.9 * progress - 0.45 * toll) < 1:
            page.board.disc(at, 30 + 190 * eased(age), edge=fade(CAUTION, 1 - age), width=6)
    glow = math.sin(math.pi * progress)
    for planet in state.board.planets:
        page.board.shape(shapes.HEXAGON, centre(state.board.grid, planet.at), BORDER, fade(CAUTION, 0.6 * glow))
    if page.lens:
        page.box(page.lens.frame, edge=fade(CAUTION, glow), radius=14, width=5)
