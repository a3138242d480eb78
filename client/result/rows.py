"""The players' places, with their planets counting up into scores."""

from client.board.pieces import planet_picture
from client.graphics.painter import Rect
from client.graphics.palette import EDGE, MUTED, PANEL, PLAYER, TEXT, fade, mix
from client.match.panels.players import hints_taken
from client.table import outcome
from client.text import names
from client.text.catalogue import tr, tr_plural
from client.text.people import People
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.faces import draw_face
from client.ui.stars import draw_tie_stars
from core.scoring import place_of, score_parts, standing, stars_of
from core.state import State
from net.types.snapshots import Seat

_TALLEST, _LINE = 104, 40
_LEAST_FOR_PLANETS = 62


def draw_rows(canvas: Canvas, rect: Rect, state: State, people: People, counted: float) -> None:
    """`counted` goes from 0 to 1."""
    seats, ranking = {seat.home: seat for seat in people.seats}, outcome.ranking(state)
    shown = int(counted * max(len(_scorers(state, player)) for player in ranking) + 0.01)
    rows = rect._replace(height=min(rect.height, _TALLEST * len(ranking))).rows(len(ranking), 4)
    for row, player in zip(rows, ranking, strict=True):
        won, colour = counted == 1 and place_of(state, player) == 1, PLAYER[player]
        canvas.box(row, mix(PANEL, colour, 0.12 * won), colour if won else fade(EDGE, 0.7), 12, 2 if won else 1)
        scorers = _scorers(state, player)[:shown]
        line = row._replace(height=max(_LINE - 4, row.height / 2)) if row.height >= _LEAST_FOR_PLANETS else row
        _draw_name(canvas, line, state, seats[player], sum(points for _, points in scorers))
        if line != row:
            strip = Rect(row.x + 12, line.bottom - 4, row.width - 24, row.bottom - line.bottom)
            _draw_scorers(canvas, strip, state, player, [index for index, _ in scorers])
        canvas.controls.append(Control(f"Place of {player}", row, tip=_details(state, seats[player], people)))


def _draw_name(canvas: Canvas, line: Rect, state: State, seat: Seat, points: int) -> None:
    place, y = place_of(state, seat.home), line.centre[1]
    canvas.text(line.x + 25, y, names.ordinal(place), 14, TEXT if place == 1 else MUTED, "Bold", "middle", room=42)
    icons.emblem(canvas, (line.x + 58, y), 8, seat.home)
    left = line.x + 74
    if seat.bot:
        draw_face(canvas, (left + 14, y), 30, seat.bot, "glad" if place == 1 else "upset")
        left += 34
    name, room = names.seat_label(seat), line.right - 46 - left
    canvas.text(left, y, name, 17, PLAYER[seat.home], "Bold", room=room, height=line.height if seat.bot else 0)
    canvas.text(line.right - 12, y, str(points), 26, TEXT, "Bold", "right")


def _draw_scorers(canvas: Canvas, strip: Rect, state: State, player: str, scorers: list[int | None]) -> None:
    pitch = min(strip.height, 40, strip.width / max(1, len(_scorers(state, player))))
    for order, index in enumerate(scorers):
        x, y = strip.x + pitch * (order + 0.5), strip.centre[1]
        if index is None:
            canvas.disc((x, y), 0.38 * pitch, edge=PLAYER[player], width=1.5)
            icons.ship(canvas, (x, y), player, icons.UPWARDS, pitch / 70)
        else:
            planet = state.board.planets[index]
            canvas.picture(planet_picture(planet.home, index), (x, y), 46 if planet.home else 38, zoom=pitch / 42)
            draw_tie_stars(canvas, (x, y - 0.4 * pitch), stars_of(state, planet), round(pitch / 6))


def _details(state: State, seat: Seat, people: People) -> str:
    total = standing(state, seat.home)
    returned = tr("Returned") if total.returned else tr("Not returned")
    fuel = tr_plural("{count} fuel left", "{count} fuel left", total.fuel)
    facts = " · ".join(filter(None, (returned, fuel, hints_taken(seat))))
    return "\n".join(filter(None, (facts, outcome.why_placed(state, seat.home, people))))


def _scorers(state: State, player: str) -> list[tuple[int | None, int]]:
    """Each planet that the player holds, by its index, with its points. None stands for the homecoming."""
    held = [(index, planet.points) for index, planet in enumerate(state.board.planets) if state.owners[index] == player]
    homecoming = score_parts(state, player).homecoming
    return [*held, (None, homecoming)] if homecoming else [*held]
