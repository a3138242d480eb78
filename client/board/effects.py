"""One frame of an event in motion."""

import math

from client.board.geometry import DOCKS, centre
from client.board.pieces import BORDER
from client.board.routes import step_legs
from client.board.ships import draw_flying
from client.graphics import shapes
from client.graphics.palette import DANGER, PLAYER, SPACE, TEXT, WARP, Colour, fade
from client.graphics.shapes import Point, between, polar
from client.graphics.text import width_of
from client.table.playback import Beat
from client.text.catalogue import tr
from client.text.names import ship_letter
from client.ui import icons
from client.ui.canvas import Canvas
from core import events as on
from core.queries import home_cell
from core.scoring import homecoming_points
from core.state import State


def eased(progress: float) -> float:
    return 1 - (1 - min(1.0, max(0.0, progress))) ** 3


def moving_ship(beat: Beat | None) -> int | None:
    """The ship that this module draws in place of its marker."""
    return None if not beat or beat.fade or isinstance(beat.event, on.Refuelled) else getattr(beat.event, "ship", None)


def draw_beat(page: Canvas, beat: Beat, progress: float, scores: dict[str, Point]) -> None:
    """Draws one frame of an event. `scores` holds where each player's score is shown."""
    state, event, grid = beat.state, beat.event, beat.state.board.grid
    canvas = page.board
    if beat.fade:
        if (cell := getattr(event, "at", None)) is not None:
            canvas.shape(shapes.HEXAGON, centre(grid, cell), BORDER, fade(TEXT, 0.4 * (1 - progress)))
        return
    match event:
        case on.Placed(player, card, at, heading):
            icons.card_face(canvas, centre(grid, at), card, heading, 2.2 - 1.2 * eased(progress), eased(progress))
            _ripple(canvas, centre(grid, at), progress, PLAYER[player])
        case on.Claimed(player, at):
            points = state.board.planets[state.board.planet_at[at]].points
            _sweep(canvas, centre(grid, at), eased(progress), PLAYER[player])
            _score(page, centre(grid, at), scores[player], progress, player, points)
        case on.Returned(player):
            home = centre(grid, home_cell(state, player))
            _announce(canvas, home, tr("Home again"), progress, PLAYER[player])
            if points := homecoming_points(state):
                _score(page, home, scores[player], progress, player, points)
        case on.Answered(player, asker, accepted):
            for side in (player, asker) if accepted else (player,):
                text = tr("Swapped") if accepted else tr("No swap")
                _announce(canvas, centre(grid, home_cell(state, side)), text, progress, PLAYER[side])
        case on.Refuelled(ship, gained):
            owner, cell = state.ships[ship][:2]
            text = tr("+{fuel} fuel", fuel=gained) if gained else tr("Waits")
            _announce(canvas, centre(grid, cell or 0), text, progress, PLAYER[owner])
        case on.Offered() | on.TurnEnded():
            pass
        case _:
            _draw_flight(canvas, state, event.ship, event, progress)


def _draw_flight(canvas: Canvas, state: State, number: int, event: on.Event, progress: float) -> None:
    ship, grid, share = state.ships[number], state.board.grid, eased(progress)
    at, degrees, zoom, colour = centre(grid, ship.at or 0), 60.0 * (ship.heading or 0), 1.0, PLAYER[ship.owner]
    match event:
        case on.CourseSet(heading=heading, paid=paid):
            degrees = 60.0 * heading if ship.heading is None else _turned(degrees, 60 * heading, share)
            zoom = 0.5 + 0.5 * share if ship.heading is None else 1
            if paid:
                icons.glow(canvas, polar(*at, -22, degrees), 50, fade(TEXT, 0.9))
        case on.Entered():
            legs = step_legs(grid, event, canvas.seamless)
            leg, part = divmod(progress * len(legs), 1)
            at = between(*legs[int(leg)], part)
            zoom = 1 if len(legs) == 1 else 0.4 + 1.2 * abs(progress - 0.5)
        case on.Assisted(heading=heading) | on.Steered(heading=heading):
            degrees = _turned(degrees, 60 * heading, share)
            _ripple(canvas, at, progress, TEXT)
        case on.Jumped(at=far_end):
            at = at if progress < 0.5 else centre(grid, far_end)
            zoom, degrees = abs(1 - 2 * progress), degrees + 720 * progress
            _ripple(canvas, at, 2 * progress % 1, WARP)
        case on.Landed():
            _ripple(canvas, at, progress, colour)
            at = between(at, (at[0] + DOCKS[0][0], at[1] + DOCKS[0][1]), share)
            zoom, degrees = 1 - 0.55 * share, _turned(degrees, icons.UPWARDS, share)
        case on.Rested():
            zoom = 1 - 0.5 * share
        case on.Lost():
            zoom, degrees = 1 - progress, degrees + 900 * progress**2
            _ripple(canvas, at, 1 - progress, DANGER)
    draw_flying(canvas, at, ship.owner, ship_letter(state, number), degrees, zoom=zoom)


def _score(page: Canvas, planet: Point, score: Point, progress: float, player: str, points: int) -> None:
    """Points fly from a planet to the side panel. From a planet that is out of sight, they start at the frame."""
    if page.lens:
        planet = page.lens.showing(planet, 12).to_screen(planet)
    icons.emblem(page, between(planet, score, progress**2), 11, player, f"+{points}")


def _turned(start: float, end: float, share: float) -> float:
    return start + ((end - start + 180) % 360 - 180) * share


def _ripple(canvas: Canvas, at: Point, progress: float, colour: Colour) -> None:
    canvas.disc(at, 16 + 26 * eased(progress), edge=fade(colour, 1 - progress), width=2.5)


def _sweep(canvas: Canvas, at: Point, share: float, colour: Colour) -> None:
    icons.glow(canvas, at, 170, fade(colour, 0.7 * math.sin(math.pi * share)))
    for side in range(math.ceil(6 * share)):
        start, end = (polar(*at, BORDER, 60 * corner - 90) for corner in (side, side + 1))
        canvas.line(start, between(start, end, min(1, 6 * share - side)), colour, 3.5)


def _announce(canvas: Canvas, at: Point, text: str, progress: float, colour: Colour) -> None:
    _ripple(canvas, at, progress, colour)
    label = at[0], at[1] - 34 - 10 * eased(progress)
    size = canvas.enlarged(14)
    canvas.tile(label, (width_of(text, size, "Bold") + 24, size + 8), 0, SPACE, colour, 11)
    canvas.text(*label, text, size, TEXT, "Bold", "middle")
