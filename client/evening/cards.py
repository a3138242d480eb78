"""A table or a result as a card, at any size of type."""

import math
from typing import Literal, NamedTuple

from client.evening.ranking_rows import draw_name
from client.graphics import shapes
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, CAUTION, CLEAR, MUTED, RAISED, TEXT, Colour, fade
from client.text.catalogue import tr
from client.text.evening import match_text, table_state, table_text
from client.text.names import seat_label
from client.ui import icons
from client.ui.canvas import Canvas
from core.scoring import place_of, side_standing
from net.types.evening import Evening, EveningMatch, Table
from net.types.snapshots import Snapshot

CARD_HEIGHT = 6.2  # In ems, for up to six people.


class CardLine(NamedTuple):
    name: str
    tag: str = ""
    score: str = ""
    mark: Literal["", "awaited", "arrived", "winner"] = ""
    home: str = ""  # Whose emblem it has, in place of a mark.


class TableCard(NamedTuple):
    title: str
    note: str
    lines: tuple[CardLine, ...]
    urgent: bool = False  # The note is.
    struck: bool = False


def match_card(evening: Evening, match: EveningMatch) -> TableCard:
    if match.struck_by:
        lines = tuple(CardLine(one.name, one.tag) for one in match.placings)
        return TableCard(match_text(evening, match), tr("Struck by {name}", name=match.struck_by), lines, True, True)
    lines = tuple(
        CardLine(one.name, one.tag, f"+{one.points}", "winner" if one.place == 1 else "") for one in match.placings
    )
    return TableCard(match_text(evening, match), "", lines)


def table_card(evening: Evening, table: Table) -> TableCard:
    is_final = any(heat.final and table in heat.tables for heat in evening.rounds)
    title = tr("The final") if is_final else table_text(table.number)
    if result := next((match for match in evening.matches if match.id == table.match), None):
        card = match_card(evening, result)
        return card._replace(title=title, note=card.note or table_state(table))
    lines = tuple(
        CardLine(one.name, one.tag, mark="arrived" if one.player in table.arrived else "awaited")
        for one in table.people
    )
    if table.state != "waiting":
        lines = tuple(line._replace(mark="") for line in lines)
    return TableCard(title, table_state(table), lines, table.state == "waiting")


def live_card(title: str, match: Snapshot) -> TableCard:
    """The scores as they stand, best first. Partners have their team's."""
    state = match.state
    assert state
    seats = sorted(match.seats, key=lambda seat: place_of(state, seat.home))
    lines = (CardLine(seat_label(one), "", str(side_standing(state, one.home).points), home=one.home) for one in seats)
    return TableCard(title, tr("Round {round}", round=state.round), tuple(lines))


def draw_card(
    canvas: Canvas, rect: Rect, card: TableCard, size: float, *, ours: bool = False, spare: float = 0
) -> None:
    """`spare` is kept free on the right, for buttons."""
    canvas.box(rect, RAISED if ours else fade(RAISED, 0.55), ACTION if ours else CLEAR, 10, 1.3)
    left, right, y = rect.x + 0.7 * size, rect.right - 0.7 * size - spare, rect.y + size
    end = canvas.text(
        left, y, card.title, size, MUTED if card.struck else ACTION, "ExtraBold", room=0.5 * (right - left)
    )
    ink = CAUTION if card.urgent else MUTED
    canvas.text(right, y, card.note, max(13, round(0.8 * size)), ink, align="right", room=right - end - size)
    grid = Rect(left, rect.y + 1.85 * size, right - left, rect.height - 2.15 * size)
    rows = grid.rows(max(1, math.ceil(len(card.lines) / 2)), 0)
    for line, cell in zip(card.lines, (cell for row in rows for cell in row.columns(2, size)), strict=False):
        _draw_line(canvas, cell, line, size, MUTED if card.struck or line.mark == "awaited" else TEXT)


def _draw_line(canvas: Canvas, cell: Rect, line: CardLine, size: float, ink: Colour) -> None:
    y = cell.centre[1]
    at, left = (cell.x + 0.42 * size, y), cell.x + 1.2 * size
    if line.home:
        icons.emblem(canvas, at, 0.32 * size, line.home)
    elif line.mark == "winner":
        icons.crown(canvas, at, 0.42 * size)
    elif line.mark == "arrived":
        canvas.shape(shapes.TICK, at, size / 14, TEXT, stroke=size / 7)
    elif line.mark == "awaited":
        canvas.disc(at, 0.32 * size, edge=CAUTION, width=size / 10)
    else:
        canvas.disc(at, 0.13 * size, MUTED)
    score = canvas.fit(line.score, size, "Bold", cell.width)
    room = cell.right - left - (score.width + 0.3 * size) * bool(line.score)
    end = draw_name(canvas, (left, y), line.name, line.tag, size, room, ink)
    # At the cell's end, "+4" would read as the next name's. A bare score stays there, or it would read as "Player 1 2".
    right = cell.right if line.home else min(cell.right, end + 0.5 * size + score.width)
    canvas.block(right, y, score, CAUTION if line.mark == "winner" else TEXT, "right")
