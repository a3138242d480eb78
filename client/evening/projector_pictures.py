"""What a projector shows, in type that can be read across a room."""

import math
from collections.abc import Callable

from client.board import effects
from client.board.geometry import plain_lens
from client.board.sky import draw_empty_board, draw_sky
from client.evening.projector_board import draw_large_ship, draw_pieces
from client.evening.ranking_rows import draw_column_titles, draw_name, draw_rows, evening_title
from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, EDGE, MUTED, PANEL, PLAYER, TEXT, Colour, fade, mix
from client.table.last_call import clock_reminder, countdown
from client.table.view import TableView
from client.text.catalogue import tr
from client.text.keys import key_for
from client.text.names import seat_label
from client.text.reasons import sentence
from client.text.teams import who_won
from client.ui import icons
from client.ui.canvas import Canvas
from client.ui.team_signs import draw_team_sign
from client.ui.widgets import button, panel
from core.scoring import is_ahead, place_of, side_standing, standing
from core.state import State
from net.types.evening import Evening
from net.types.snapshots import Seat

_RANKING, _ROWS = Rect(32, 104, 760, 520), 12
_TABLES, _MOST_TABLES = Rect(808, 104, 440, 520), 3
_PLAYERS, _MOST_HEIGHT, _TOTAL = Rect(948, 72, 308, 572), 122, 72
_BOARD, _CAPTION = Rect(8, 60, 932, 590), Rect(24, 654, 1232, 58)


def pages_of(evening: Evening) -> int:
    return max(1, math.ceil(len(evening.standings) / _ROWS), math.ceil(len(evening.tables) / _MOST_TABLES))


def draw_ranking(canvas: Canvas, evening: Evening, address: str, page: int, share: Callable[[], None]) -> None:
    """Between matches: the ranking, the next tables and where to get the game."""
    draw_sky(canvas, starless=Rect(0, 0, 1280, 104))
    canvas.text(36, 54, evening_title(evening), 48, TEXT, "ExtraBold", room=900)
    canvas.text(1248, 44, "COSMIC CONQUEST", 22, MUTED, "Light", "right")
    canvas.text(1248, 72, tr("{key} leaves the projector", key=key_for("back")), 13, MUTED, align="right")
    panel(canvas, _RANKING)
    canvas.text(_RANKING.x + 20, _RANKING.y + 26, tr("Ranking"), 22, MUTED, "Bold")
    if rows := evening.standings:
        first = page % math.ceil(len(rows) / _ROWS) * _ROWS
        draw_column_titles(canvas, _RANKING.right - 10, _RANKING.y + 26, 26)
        place = Rect(_RANKING.x + 10, _RANKING.y + 48, _RANKING.width - 20, 38.5)
        draw_rows(canvas, place, rows[first : first + _ROWS], b"", 26)
    else:
        canvas.picture("zarv", (_RANKING.centre[0], 300), 200)
        canvas.text(
            _RANKING.centre[0],
            450,
            tr("No match has finished yet"),
            32,
            TEXT,
            "SemiBold",
            "middle",
            room=_RANKING.width - 40,
        )
    _draw_tables(canvas, evening, page)
    panel(canvas, band := Rect(32, 636, 1216, 64))
    if address:
        invitation = tr("Get the game at {address}", address=address.removeprefix("http://"))
        canvas.text(*band.centre, invitation, 34, CAUTION, "Bold", "middle", room=band.width - 32)
    else:
        invitation = tr("Open Cosmic Conquest on this network to join in")
        canvas.text(band.x + 20, band.centre[1], invitation, 28, TEXT, "SemiBold", room=band.width - 312)
        button(canvas, Rect(band.right - 272, band.y + 12, 260, 40), tr("Share the game"), share, "share")


def draw_match(canvas: Canvas, view: TableView) -> None:
    state, seats = view.state, {seat.home: seat for seat in view.snapshot.seats}
    draw_empty_board(canvas, state.board.grid, plain_lens(state.board.grid, _BOARD))
    end = canvas.text(28, 36, view.snapshot.game, 32, TEXT, "Bold", room=560)
    if view.snapshot.locked:
        icons.padlock(canvas, end + 18, 38, TEXT)
    canvas.text(1252, 36, tr("Round {round}", round=state.round), 32, TEXT, "Bold", "right", room=220)
    canvas.text(1020, 36, countdown(state), 24, CAUTION, "SemiBold", "right", room=400)
    canvas.text(1020, 36, clock_reminder(state), 20, MUTED, "SemiBold", "right", room=400)
    places = _places(state)
    for team in state.teams:
        top, bottom = places[team[0]].y, places[team[-1]].bottom
        _draw_total(canvas, Rect(_PLAYERS.x, top, _TOTAL - 6, bottom - top), state, seats[team[0]])
    for player, rect in places.items():
        lit = place_of(state, player) == 1 if state.over else player == state.turn
        _draw_player(canvas, rect, seats[player], standing(state, player).points, player in state.returned, lit)
    caption, colour = _caption(view, state, seats)
    panel(canvas, _CAPTION)
    canvas.text(*_CAPTION.centre, caption, 32, colour, "Bold", "middle", room=_CAPTION.width - 32)
    draw_pieces(canvas.board, view)
    if view.beat:
        scores = {player: (rect.right - 44, rect.centre[1]) for player, rect in places.items()}
        effects.draw_beat(canvas, view.beat, view.progress, scores, draw_large_ship)


def _draw_tables(canvas: Canvas, evening: Evening, page: int) -> None:
    panel(canvas, _TABLES)
    left, tables = _TABLES.x + 20, list(enumerate(evening.tables, 1))
    canvas.text(left, _TABLES.y + 26, tr("Next round"), 22, MUTED, "Bold")
    if not tables:
        waiting = tr("Tables appear here when people open the game.")
        canvas.paragraph(_TABLES.centre[0], 340, waiting, _TABLES.width - 64, 24, MUTED, "middle")
        return
    first = page % math.ceil(len(tables) / _MOST_TABLES) * _MOST_TABLES
    for row, (number, table) in enumerate(tables[first : first + _MOST_TABLES]):
        top = _TABLES.y + 50 + 156 * row
        canvas.line((left, top), (_TABLES.right - 20, top), fade(EDGE, 0.7))
        canvas.picture(("zarv", "cyra", "nexar", "vora")[(number - 1) % 4], (left + 48, top + 60), 84)
        canvas.text(left + 48, top + 118, tr("Table {number}", number=number), 22, TEXT, "Bold", "middle", room=120)
        for line, member in enumerate(table.members):
            y = top + 78 + min(34, 148 / len(table.members)) * (line - (len(table.members) - 1) / 2)
            draw_name(
                canvas,
                left + 124,
                y,
                member.name,
                member.tag,
                26 if len(table.members) <= 4 else 20,
                _TABLES.width - 164,
                TEXT,
            )


def _places(state: State) -> dict[str, Rect]:
    """Team by team, beside their totals."""
    players, indent = [player for side in state.sides for player in side], _TOTAL * bool(state.teams)
    height = min(_PLAYERS.height, (_MOST_HEIGHT + 8) * len(players) - 8)
    column = Rect(_PLAYERS.x + indent, _PLAYERS.y, _PLAYERS.width - indent, height)
    return dict(zip(players, column.rows(len(players), 8), strict=True))


def _draw_total(canvas: Canvas, rect: Rect, state: State, seat: Seat) -> None:
    (x, y), ahead = rect.centre, is_ahead(state, seat.home)
    canvas.box(rect, PANEL, CAUTION if ahead else EDGE, 12, 2)
    if ahead:
        icons.crown(canvas, (x, y - 62), 13)
    draw_team_sign(canvas, (x, y - 22), 22, seat.side or 0)
    points = str(side_standing(state, seat.home).points)
    canvas.text(x, y + 34, points, 48, CAUTION if ahead else TEXT, "ExtraBold", "middle", room=rect.width - 4)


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
