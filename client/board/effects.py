"""One frame of an event in motion."""

from collections.abc import Callable

from client.board.geometry import DOCKS, centre
from client.board.moments import draw_moment, draw_points, on_page
from client.board.pieces import BORDER
from client.board.routes import step_legs, trace
from client.board.ships import draw_flying
from client.graphics import shapes
from client.graphics.palette import PLAYER, SPACE, TEXT, WARP, Colour, fade, mix
from client.graphics.shapes import Point, between, eased, polar
from client.graphics.text import width_of
from client.table.memory import remembered
from client.table.playback import Beat
from client.text.catalogue import tr
from client.text.names import ship_letter
from client.ui import icons
from client.ui.canvas import Canvas
from core import events as on
from core.hexes import Grid
from core.queries import home_cell
from core.scoring import homecoming_points
from core.state import Ship, State, with_item

_WAKE = 4  # Hexes.


def moving_ship(beat: Beat | None) -> int | None:
    """The ship that this module draws in place of its marker."""
    return None if not beat or beat.fade or isinstance(beat.event, on.Refuelled) else getattr(beat.event, "ship", None)


@remembered
def without_moving_ship(state: State, beat: Beat | None) -> State:
    """What stays still. It is the same at each step of a move, so those redraw nothing else."""
    if (number := moving_ship(beat)) is None:
        return state
    return state._replace(ships=with_item(state.ships, number, Ship(state.ships[number].owner, None)))


def draw_beat(
    page: Canvas, beat: Beat, progress: float, scores: dict[str, Point], draw_ship: Callable[..., None] = draw_flying
) -> None:
    """Draws one frame of an event. `scores` holds where each player's score is shown."""
    state, event, grid = beat.state, beat.event, beat.state.board.grid
    canvas = page.board
    if beat.moment:
        draw_moment(page, beat, beat.moment, progress, scores)
    if beat.fade:
        if not beat.moment and (cell := getattr(event, "at", None)) is not None:
            canvas.shape(shapes.HEXAGON, centre(grid, cell), BORDER, fade(TEXT, 0.4 * (1 - progress)))
        return
    match event:
        case on.Placed():
            _draw_card(page, beat, event, min(1, progress * (2.4 if beat.moment else 1)), scores[event.player])
        case on.Returned(player):
            home = centre(grid, home_cell(state, player))
            _announce(canvas, home, tr("Home again"), progress, PLAYER[player])
            if points := homecoming_points(state):
                draw_points(page, home, scores[player], progress, player, points)
        case on.Answered(player, asker, accepted):
            for side in (player, asker) if accepted else (player,):
                text = tr("Swapped") if accepted else tr("No swap")
                _announce(canvas, centre(grid, home_cell(state, side)), text, progress, PLAYER[side])
        case on.Refuelled(ship, gained):
            owner, cell = state.ships[ship][:2]
            text = tr("+{fuel} fuel", fuel=gained) if gained else tr("Waits")
            _announce(canvas, centre(grid, cell or 0), text, progress, PLAYER[owner])
        case on.Claimed() | on.Offered() | on.TurnEnded():
            pass
        case _:
            _draw_flight(canvas, beat, event.ship, progress, draw_ship)


def _draw_card(page: Canvas, beat: Beat, card: on.Placed, progress: float, row: Point) -> None:
    """Another's card flies in from their row."""
    at, colour = centre(beat.state.board.grid, card.at), PLAYER[card.player]
    flight = 0.55 * beat.foreign
    if progress < flight:
        spot = between(row, on_page(page, at), eased(progress / flight))
        icons.glow(page, spot, 130, colour)
        icons.card_face(page, spot, card.card, card.heading, 1.8)
        return
    share = (progress - flight) / (1 - flight)
    icons.card_face(page.board, at, card.card, card.heading, 1.8 - 0.8 * eased(share))
    _ripple(page.board, at, share, colour)


@remembered
def _legs_of(grid: Grid, step: tuple[on.Event, ...], seamless: bool) -> list[tuple[Point, Point]]:
    return trace(grid, step, seamless).legs


def _draw_wake(canvas: Canvas, grid: Grid, beat: Beat, progress: float, colour: Colour) -> None:
    """It is brightest and widest at the ship."""
    legs = _legs_of(grid, beat.step, canvas.seamless)
    flown = progress if isinstance(beat.event, on.Entered) else 1
    left = 1 - progress if isinstance(beat.event, on.Landed | on.Lost | on.Rested) else 1
    for behind, (start, end) in enumerate(reversed(legs[-_WAKE:])):
        for third in range(3):
            near = (1 if behind else flown) - third / 3
            strength = left * (1 - (behind + flown - near) / _WAKE)
            if near > 0 and strength > 0:
                ends = between(start, end, max(0, near - 1 / 3)), between(start, end, near)
                canvas.line(*ends, mix(SPACE, colour, 0.25 + 0.7 * strength), 9 * strength)


def _draw_flight(canvas: Canvas, beat: Beat, number: int, progress: float, draw_ship: Callable[..., None]) -> None:
    state, event = beat.state, beat.event
    ship, grid, share = state.ships[number], state.board.grid, eased(progress)
    at, degrees, zoom, colour = centre(grid, ship.at or 0), 60.0 * (ship.heading or 0), 1.0, PLAYER[ship.owner]
    _draw_wake(canvas, grid, beat, progress, colour)
    match event:
        case on.CourseSet(heading=heading, paid=paid):
            if beat.foreign:
                canvas.disc(at, 80 - 52 * share, fade(colour, 0.15), colour, 3)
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
            zoom, degrees = max(0, 1 - 2 * progress), degrees + 3600 * progress**2
    draw_ship(canvas, at, ship.owner, ship_letter(state, number), degrees, zoom=zoom, speed=ship.speed)


def _turned(start: float, end: float, share: float) -> float:
    return start + ((end - start + 180) % 360 - 180) * share


def _ripple(canvas: Canvas, at: Point, progress: float, colour: Colour) -> None:
    canvas.disc(at, 16 + 26 * eased(progress), edge=fade(colour, 1 - progress), width=2.5)


def _announce(canvas: Canvas, at: Point, text: str, progress: float, colour: Colour) -> None:
    _ripple(canvas, at, progress, colour)
    label = at[0], at[1] - 34 - 10 * eased(progress)
    size = canvas.enlarged(14)
    canvas.tile(label, (width_of(text, size, "Bold") + 24, size + 8), 0, SPACE, colour, 11)
    canvas.text(*label, text, size, TEXT, "Bold", "middle")
