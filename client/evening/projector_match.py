"""A match on the projector, in type that can be read across a room."""

from collections.abc import Sequence

from client.board import effects
from client.board.geometry import open_lens
from client.board.sky import draw_empty_board
from client.evening.cards import TableCard
from client.evening.paging import page_of
from client.evening.projector_board import draw_large_ship, draw_pieces
from client.evening.projector_phones import draw_watchers_code
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, CAUTION, EDGE, MUTED, PANEL, PLAYER, SPACE, TEXT, Colour, fade, mix
from client.graphics.text import width_of
from client.table.last_call import clock_reminder, countdown
from client.table.view import TableView
from client.text.catalogue import tr
from client.text.names import seat_label
from client.text.reasons import sentence
from client.text.teams import who_won
from client.ui import icons
from client.ui.canvas import Canvas
from client.ui.team_signs import draw_team_sign
from client.ui.widgets import panel
from core.scoring import is_ahead, place_of, side_standing, standing
from core.state import State
from net.types.snapshots import Seat

_COLUMN, _MOST_HEIGHT, _LOW_HEIGHT, _TOTAL = Rect(948, 72, 308, 572), 122, 58, 72
_BOARD, _CAPTION = Rect(8, 60, 932, 590), Rect(24, 654, 1232, 58)
_OTHER_PITCH, _CODE_HEIGHT = 88, 120


def draw_match(
    canvas: Canvas, view: TableView, title: str, others: Sequence[TableCard], page: int, news: str, code: str
) -> None:
    """`others` are the other tables, and `news` is the organiser's. `code` is the address for watchers, if any."""
    state, seats = view.state, {seat.home: seat for seat in view.snapshot.seats}
    draw_empty_board(canvas, state.board.grid, open_lens(state.board, _BOARD))
    end = canvas.text(28, 36, title, 32, TEXT, "Bold", room=560)
    if view.snapshot.locked:
        icons.padlock(canvas, end + 18, 38, TEXT)
    canvas.text(1252, 36, tr("Round {round}", round=state.round), 32, TEXT, "Bold", "right", room=220)
    canvas.text(1020, 36, countdown(state), 24, CAUTION, "SemiBold", "right", room=400)
    canvas.text(1020, 36, clock_reminder(state), 20, MUTED, "SemiBold", "right", room=400)
    if others and len(seats) > 5 and page % 2:  # There is room for either, so they take turns.
        code = ""
    column = _COLUMN._replace(height=_COLUMN.height - (_CODE_HEIGHT + 8) * bool(code))
    places = _draw_column(canvas, column, state, seats, others, page)
    if code:
        draw_watchers_code(canvas, column._replace(y=column.bottom + 8, height=_CODE_HEIGHT), code)
    if news:
        canvas.box(_CAPTION, CAUTION, radius=12)
        canvas.text(*_CAPTION.centre, news, 32, SPACE, "Bold", "middle", _CAPTION.width - 32, _CAPTION.height - 2)
    else:
        caption, colour = _caption(view, state, seats)
        panel(canvas, _CAPTION)
        canvas.text(*_CAPTION.centre, caption, 32, colour, "Bold", "middle", room=_CAPTION.width - 32)
    draw_pieces(canvas.board, view)
    if view.beat:
        scores = {player: (rect.right - 44, rect.centre[1]) for player, rect in places.items()}
        effects.draw_beat(canvas, view.beat, view.progress, scores, draw_large_ship)


def _draw_column(
    canvas: Canvas, column: Rect, state: State, seats: dict[str, Seat], others: Sequence[TableCard], page: int
) -> dict[str, Rect]:
    """The players, team by team beside their totals, over as many other tables as fit. Returns the players' places."""
    players, indent = [player for side in state.sides for player in side], _TOTAL * bool(state.teams)
    fitting = min(len(others), int((column.height - _LOW_HEIGHT * len(players) - 12) // _OTHER_PITCH))
    below = _OTHER_PITCH * fitting + 12 if fitting > 0 else 0
    height = min(column.height - below, (_MOST_HEIGHT + 8) * len(players) - 8)
    rows = Rect(column.x + indent, column.y, column.width - indent, height).rows(len(players), 8)
    places = dict(zip(players, rows, strict=True))
    for team in state.teams:
        top, bottom = places[team[0]].y, places[team[-1]].bottom
        _draw_total(canvas, Rect(column.x, top, _TOTAL - 6, bottom - top), state, seats[team[0]])
    for player, rect in places.items():
        lit = place_of(state, player) == 1 if state.over else player == state.turn
        _draw_player(canvas, rect, seats[player], standing(state, player).points, player in state.returned, lit)
    for index, card in enumerate(reversed(page_of(others, fitting, page)) if below else ()):
        _draw_other(canvas, column._replace(y=column.bottom + 8 - _OTHER_PITCH * (index + 1), height=80), card)
    return places


def _draw_other(canvas: Canvas, rect: Rect, card: TableCard) -> None:
    """Who leads there and the scores, or else who has won or is awaited."""
    canvas.box(rect, fade(SPACE, 0.7), fade(EDGE, 0.7), 12)
    left, right, y = rect.x + 14, rect.right - 14, rect.y + 56
    scores = "–".join(line.score for line in card.lines if line.home)
    canvas.text(right, rect.y + 23, scores, 26, TEXT, "ExtraBold", "right", room=170)
    room = right - left - min(170, width_of(scores, 26, "ExtraBold")) - 10
    canvas.text(left, rect.y + 23, card.title, 24, ACTION, "SemiBold", room=room)
    best = card.lines[0] if card.lines else None
    if not best or not (best.home or best.mark == "winner"):
        canvas.text(left, y, card.note, 22, CAUTION if card.urgent else MUTED, room=right - left, height=38)
        return
    if best.home:
        icons.emblem(canvas, (left + 11, y), 9, best.home)
    else:
        icons.crown(canvas, (left + 11, y), 11)
    leaders = [line.name for line in card.lines if line.score == best.score]
    canvas.text(
        left + 32, y, ", ".join(leaders[:2]) + "…" * (len(leaders) > 2), 26, TEXT, "Bold", room=right - left - 32
    )


def _draw_total(canvas: Canvas, rect: Rect, state: State, seat: Seat) -> None:
    (x, y), ahead = rect.centre, is_ahead(state, seat.home)
    canvas.box(rect, PANEL, CAUTION if ahead else EDGE, 12, 2)
    if ahead and rect.height > 160:
        icons.crown(canvas, (x, y - 62), 13)
    draw_team_sign(canvas, (x, y - 24), 22, seat.side or 0)
    points = str(side_standing(state, seat.home).points)
    canvas.text(x, y + 26, points, 48, CAUTION if ahead else TEXT, "ExtraBold", "middle", room=rect.width - 4)


def _draw_player(canvas: Canvas, rect: Rect, seat: Seat, points: int, returned: bool, lit: bool) -> None:
    colour = PLAYER[seat.home]
    canvas.box(rect, mix(PANEL, colour, 0.14 * lit), colour if lit else fade(EDGE, 0.7), 12, 2 if lit else 1)
    if seat.side is not None or rect.height < _MOST_HEIGHT:
        y = rect.centre[1]
        icons.emblem(canvas, (rect.x + 28, y), 14, seat.home)
        canvas.text(rect.x + 54, y, seat_label(seat), 28, TEXT, "Bold", room=rect.width - 116, height=36)
        canvas.text(rect.right - 12, y, str(points), 36, TEXT, "ExtraBold", "right")
        return
    canvas.text(rect.x + 18, rect.y + 30, seat_label(seat), 28, TEXT, "Bold", room=rect.width - 36)
    icons.emblem(canvas, (rect.x + 34, rect.y + 82), 15, seat.home)
    canvas.text(rect.x + 62, rect.y + 82 - 12 * returned, seat.home, 22, colour, "Bold")
    canvas.text(rect.x + 62, rect.y + 96, tr("has returned") if returned else "", 18, MUTED)
    canvas.text(rect.right - 20, rect.y + 82, str(points), 56, TEXT, "ExtraBold", "right")


def _caption(view: TableView, state: State, seats: dict[str, Seat]) -> tuple[str, Colour]:
    if state.over:
        winners = [player for player in state.players if place_of(state, player) == 1]
        if len(winners) > 1:
            return who_won(winners, view.snapshot.seats), TEXT
        return tr("{name} wins", name=seat_label(seats[winners[0]])), PLAYER[winners[0]]
    trouble, line = view.snapshot.trouble, view.headline
    if line.doer and (view.beat or not view.announcement):
        return line.text, PLAYER[line.doer]
    if news := sentence(trouble.reason) if trouble else view.announcement:
        return news, CAUTION
    if view.beat:
        return line.text, TEXT
    return tr("It is {name}'s turn", name=seat_label(seats[state.turn])), PLAYER[state.turn]
