"""The players' rows: score, cards and how each stands."""

from functools import lru_cache
from typing import NamedTuple

from client.graphics.painter import Rect, flex
from client.graphics.palette import CAUTION, DANGER, MUTED, PANEL, PLAYER, TEXT, fade, mix
from client.graphics.shapes import Point
from client.match.panels.places import places_on
from client.match.panels.reactions import moods_after
from client.table.outcome import why_placed
from client.table.view import TableView
from client.text.catalogue import Phrase, tr, tr_plural
from client.text.names import bot_words, seat_label
from client.text.people import People
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.faces import Mood, draw_face, draw_sign
from client.ui.stars import draw_tie_stars
from client.ui.widgets import panel
from core.queries import is_home_open
from core.scoring import is_ahead, standing
from core.state import State
from net.types.snapshots import Presence, Seat

_STRIP, _SECOND_LINE = 38, 17
_ABSENCES = {
    Presence.UNREACHABLE: Phrase("out of reach"),
    Presence.DROPPED: Phrase("bot stands in"),
    Presence.LEFT: Phrase("resigned"),
}


class Rows(NamedTuple):
    panel: Rect
    seats: tuple[tuple[Seat, Rect], ...]  # In the order of play.
    brief: bool  # Only the scores, side by side.

    @property
    def scores(self) -> dict[str, Point]:
        return {seat.home: (row.right - 16, row.y + 16) for seat, row in self.seats}


def rows_of(page: Rect, view: TableView, brief: bool) -> Rows:
    return _rows(page, view.snapshot.seats, view.state.players, brief)


def draw_players(canvas: Canvas, view: TableView, rows: Rows) -> None:
    state, move, gain = view.state, view.preview.move, 0
    if move and view.preview.state.turn == state.turn:
        gain = standing(move.route.state, state.turn).points - standing(state, state.turn).points
    moods = moods_after(view.told_turns, len(rows.seats))
    canvas.layer(_draw_rows, rows, as_scored(state), view.people, gain, moods)


def with_reach(view: TableView, rows: Rows, point: Point | None) -> TableView:
    """Pointing at a rival's row shows where their ships can go."""
    rival = next((seat.home for seat, row in rows.seats if point and row.holds(point)), None)
    if rival in (None, view.viewer) or view.beat or view.state.over or rows.brief:
        return view
    return view._replace(marks=view.marks._replace(rival=rival), preview=view.preview._replace(targets=None))


@lru_cache(maxsize=4)
def _rows(page: Rect, seats: tuple[Seat, ...], players: tuple[str, ...], brief: bool) -> Rows:
    side, seated = places_on(page).side, sorted(seats, key=lambda seat: players.index(seat.home))
    if brief:
        strip = side._replace(height=_STRIP)
        return Rows(strip, tuple(zip(seated, strip.grown(-3).columns(len(seats), 0), strict=True)), True)
    pitch, y, rows = flex(page, 40, 32) if len(seats) <= 4 else flex(page, 34, 25), side.y + 4, []
    for seat in seated:
        rows.append(row := Rect(side.x + 4, y, side.width - 8, pitch + _SECOND_LINE * bool(_status(seat)[0])))
        y = row.bottom
    return Rows(side._replace(height=y + 4 - side.y), tuple(zip(seated, rows, strict=True)), False)


@lru_cache(maxsize=1)
def as_scored(state: State) -> State:
    """The state without ships' positions, so that the side panels need no redrawing at each step of a move."""
    ships = tuple(ship._replace(at=0, speed=1, heading=0) if ship.speed else ship for ship in state.ships)
    return state._replace(ships=ships)


def _draw_rows(canvas: Canvas, rows: Rows, state: State, people: People, gain: int, moods: dict[str, Mood]) -> None:
    """`gain` is what the previewed move would score."""
    panel(canvas, rows.panel)
    for seat, row in rows.seats:
        player, colour, on_turn = seat.home, PLAYER[seat.home], seat.home == state.turn and not state.over
        canvas.controls.append(Control(f"Row of {player}", row, tip=_summary(state, seat, people)))
        if on_turn:
            canvas.box(row, mix(PANEL, colour, 0.14), fade(colour, 0.7), 8)
        points, (x, y) = str(standing(state, player).points), row.centre
        if not rows.brief:
            _draw_row(canvas, row, state, seat, people, gain * on_turn, moods.get(player, "calm"))
            continue
        icons.emblem(canvas, (x - 10, y), 6, player)
        canvas.text(x, y, points, 15, TEXT, "Bold", room=row.width / 2, height=row.height)
        if is_ahead(state, player):
            icons.crown(canvas, (x - 10, y - 12), 5)


def _draw_row(canvas: Canvas, row: Rect, state: State, seat: Seat, people: People, gain: int, mood: Mood) -> None:
    player, (status, worrying) = seat.home, _status(seat)
    height = row.height - _SECOND_LINE * bool(status)
    y, size, points = row.y + height / 2, canvas.enlarged(20), str(standing(state, player).points)
    if seat.bot:
        _draw_bot(canvas, (row.x + 19, y), min(36, height), player, seat.bot, mood)
    else:
        icons.emblem(canvas, (row.x + 19, y), 8, player)
    canvas.text(row.right - 8, y, points, size, TEXT, "Bold", "right")
    right = _draw_lead(canvas, (row.right - 14 - 0.65 * size * len(points), y), state, player)
    if gain:
        canvas.text(right, y, f"+{gain}", canvas.enlarged(14), PLAYER[player], "Bold", "right")
        right -= 26
    if state.holder_of_home(player) not in (player, None) or (is_home_open(state, player) and not state.over):
        icons.house(canvas, (right - 9, y), CAUTION if state.holder_of_home(player) == player else DANGER)
        right -= 22
    name, left = people.name_of(player), row.x + 40
    canvas.text(left, y, name, 15, PLAYER[player], "Bold", room=right - left - 2, height=min(22, height))
    canvas.text(left, row.bottom - 12, status, 13, CAUTION if worrying else MUTED, room=row.right - 6 - left, height=18)


def _draw_lead(canvas: Canvas, right: Point, state: State, player: str) -> float:
    """A crown for whoever is ahead, and the stars of those who are level on points. Returns their left edge."""
    (x, y), ours = right, standing(state, player)
    if is_ahead(state, player):
        icons.crown(canvas, (x - 7, y))
        x -= 18
    if ours.stars and any(standing(state, other).points == ours.points for other in state.players if other != player):
        width = 12 * ours.stars + 2
        draw_tie_stars(canvas, (x - width / 2, y), ours.stars, 7)
        x -= width + 2
    return x


def _draw_bot(canvas: Canvas, at: Point, size: float, player: str, level: str, mood: Mood) -> None:
    x, y = at
    draw_face(canvas, at, size, level, mood)
    canvas.disc((x + 0.32 * size, y + 0.3 * size), 7, PANEL)
    icons.emblem(canvas, (x + 0.32 * size, y + 0.3 * size), 5, player)
    draw_sign(canvas, (x - 0.38 * size, y - 0.38 * size), mood)


def _status(seat: Seat) -> tuple[str, bool]:
    """And whether it is worrying."""
    if seat.voted is not None:
        return (tr("has voted"), False) if seat.voted else (tr("yet to vote"), True)
    return (_ABSENCES[seat.presence](), True) if seat.presence in _ABSENCES else (hints_taken(seat), False)


def hints_taken(seat: Seat) -> str:
    return tr_plural("{count} hint", "{count} hints", seat.hints) if seat.hints else ""


def _summary(state: State, seat: Seat, people: People) -> str:
    holder = state.holder_of_home(seat.home)
    home = tr("Home is unguarded: no ship is landed there.") if is_home_open(state, seat.home) else tr("Home is safe.")
    if holder not in (seat.home, None):
        home = tr("{player} holds this player's home.", player=people.who(holder))
    plays = tr("{name} plays {player}.", name=seat_label(seat), player=seat.home)
    cards = tr_plural("{count} card in hand.", "{count} cards in hand.", len(state.hand(seat.home)))
    manner = bot_words(seat.bot).about if seat.bot else ""
    lead = tr("The crown marks who is ahead.") if is_ahead(state, seat.home) else ""
    return " ".join(filter(None, (plays, manner, cards, home, lead, why_placed(state, seat.home, people))))
