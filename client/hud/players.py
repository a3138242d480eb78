"""The players' rows: score, fuel, cards and how each stands."""

from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, MUTED, PANEL, PLAYER, TEXT, fade, mix
from client.graphics.shapes import Point
from client.text.catalogue import Phrase, tr, tr_plural
from client.text.names import seat_label
from client.text.people import name_of, who
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.widgets import panel
from core.actions import Accept
from core.engine import apply_all
from core.queries import is_home_open
from core.scoring import standing
from core.state import State
from net.types.snapshots import Presence, Seat

_ROW = 50
_ABSENCES = {
    Presence.UNREACHABLE: Phrase("out of reach"),
    Presence.DROPPED: Phrase("bot stands in"),
    Presence.LEFT: Phrase("resigned"),
}


def score_places(state: State) -> dict[str, Point]:
    return {player: (1246, 90 + _ROW * index) for index, player in enumerate(state.players)}


def players_bottom(seats: tuple[Seat, ...]) -> float:
    return 80 + _ROW * len(seats)


def scores_after_swap(state: State) -> str:
    """Both players' scores if the swap on offer is accepted."""
    after, _ = apply_all(state, [Accept()])
    return ", ".join(f"{who(player)} {standing(after, player).points}" for player in (state.turn, state.actor))


def draw_players(canvas: Canvas, state: State, seats: tuple[Seat, ...], gain: int) -> None:
    """Draws a row for each player. `gain` is what the previewed move would score."""
    panel(canvas, Rect(996, 68, 272, players_bottom(seats) - 68))
    alone = sum(seat.local for seat in seats) == 1
    for index, seat in enumerate(sorted(seats, key=lambda seat: state.players.index(seat.home))):
        y, player, colour = 99 + _ROW * index, seat.home, PLAYER[seat.home]
        row = Rect(1002, y - 25, 260, _ROW)
        canvas.controls.append(Control(f"Row of {player}", row, tip=_summary(state, seat)))
        if player == state.turn and not state.over:
            canvas.box(row, mix(PANEL, colour, 0.14), fade(colour, 0.7), 8)
            canvas.text(1226, y - 11, f"+{gain}" if gain else "", 14, colour, "Bold", "right")
        icons.emblem(canvas, (1023, y), 9, player)
        end = canvas.text(1044, y - 11, name_of(player), 15, colour, "Bold", room=96, height=24)
        beside = tr("You") if seat.local and alone else seat_label(seat) if name_of(player) == player else player
        canvas.text(end + 7, y - 11, beside, 14, TEXT if seat.local and alone else MUTED, room=1200 - end, height=24)
        canvas.text(1252, y - 11, str(standing(state, player).points), 20, TEXT, "Bold", "right", room=30, height=30)
        x = 1043.0
        for number in state.fleet(player)[:2]:
            ship = state.ships[number]
            x = (
                icons.fuel(
                    canvas, x, y + 12, "×" if ship.at is None else ship.fuel, MUTED, min(16, canvas.enlarged(13))
                )
                + 5
            )
        icons.hand(canvas, x + 6, y + 12, len(state.hand(player)))
        status, worrying = _status(state, seat)
        fit = canvas.fit(status, 13, "Medium", 1256 - x - 36 - 16 * bool(seat.voted))
        canvas.block(1256, y + 12, fit, CAUTION if worrying else MUTED, "right")
        if seat.voted:
            icons.tick(canvas, (1246 - fit.width, y + 12))


def _status(state: State, seat: Seat) -> tuple[str, bool]:
    if seat.voted is not None:
        return (tr("has voted"), False) if seat.voted else (tr("yet to vote"), True)
    if seat.presence in _ABSENCES:
        return _ABSENCES[seat.presence](), True
    if state.holder_of_home(seat.home) not in (seat.home, None):
        return tr("home lost"), seat.local
    if is_home_open(state, seat.home) and not state.over:
        return tr("home unguarded"), seat.local
    return hints_taken(seat) or (tr("has returned") if seat.home in state.returned else ""), False


def hints_taken(seat: Seat) -> str:
    return tr_plural("{count} hint", "{count} hints", seat.hints) if seat.hints else ""


def _summary(state: State, seat: Seat) -> str:
    holder = state.holder_of_home(seat.home)
    home = tr("Home is unguarded: no ship is landed there.") if is_home_open(state, seat.home) else tr("Home is safe.")
    if holder not in (seat.home, None):
        home = tr("{player} holds this player's home.", player=who(holder))
    plays = tr("{name} plays {player}.", name=seat_label(seat), player=seat.home)
    return " ".join((plays, tr("The row shows each ship's fuel, the cards in hand and the score."), home))
