"""The result: the final board, why the winner won, and the moments that decided it."""

from collections.abc import Callable
from functools import partial

from client.app import App
from client.board.geometry import open_lens
from client.board.scene import draw_board
from client.board.sky import draw_empty_board
from client.evening.entry import is_running
from client.evening.result_panel import EveningPanel, draw_way_on
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, CAUTION, MUTED, PLAYER, TEXT, fade
from client.graphics.shapes import Point
from client.match.panels.log_panel import chat_panel
from client.overlays.spectators import draw_privacy_badges
from client.result.moments import Moments
from client.result.rows import draw_rows
from client.review.replay import open_replay
from client.review.screen import open_review
from client.table import outcome
from client.table.log import log_lines
from client.table.preview import Preview
from client.table.view import Marks
from client.text import names
from client.text.catalogue import Phrase, tr
from client.text.names import seat_label
from client.text.people import People
from client.text.reasons import headline
from client.ui import icons
from client.ui.canvas import Canvas
from client.ui.faces import draw_face
from client.ui.screen import Key, Screen
from client.ui.widgets import Style, button
from core.board import board_of
from core.cards import GRAVITY
from core.scoring import place_of
from core.state import State
from net.types.reasons import Remedy
from net.types.requests import Follow, PlayAgain
from net.types.session import Session
from net.types.snapshots import Phase

_COUNT_SECONDS = 2.0
# For so many seconds, a key is taken to be meant for the turn that never came.
_DEAF_SECONDS = 1.5
_NEW_BOARD = Phrase("Same seats and rules, new board")


def _without_gravity(state: State) -> State:
    """On a board this small, the cards' numbers would crowd the names and the moments' badges."""
    board = state.board
    cards = (card for card in board.cards if card.name not in GRAVITY)
    return state._replace(board=board_of(board.grid, board.planets, cards))


class ResultScreen(Screen):
    place = "result"

    def __init__(
        self,
        app: App,
        session: Session,
        standings: Callable[[Canvas, Rect], None] | None = None,
        rematch_note: Phrase = _NEW_BOARD,
        rematch_style: Style = "primary",
    ) -> None:
        """`standings` draws the side panel, in place of the evening's ranking. It may hold the main button."""
        self._app = app
        self._session = session
        self._snapshot = session.snapshot()
        self.match_id = self._snapshot.match_id
        self._began = app.now
        self._chat = chat_panel(app, session)
        self._people = People(self._snapshot.seats)
        self._draw_standings = standings or self._draw_ranking
        self._rematch_note, self._rematch_style = rematch_note, rematch_style
        assert self._snapshot.state
        self._state: State = self._snapshot.state
        self._final_board = Preview(_without_gravity(self._state))
        self._deaf_until = app.now + _DEAF_SECONDS
        self._began -= _COUNT_SECONDS * app.settings.reduced_motion
        self._counted = 0.0
        self._ranking = EveningPanel(app)
        self.moments = Moments(app, self._snapshot)
        app.sound("fanfare")

    def tick(self) -> bool:
        before, latest, counted = self._snapshot, self._session.snapshot(), self._counted
        self._snapshot = latest if latest.match_id == self.match_id else before
        self._counted = min(1.0, (self._app.now - self._began) / _COUNT_SECONDS)
        return self.moments.tick() or self._snapshot is not before or counted < 1

    def on_leave(self) -> None:
        self.moments.cancel()

    def on_click(self, point: Point) -> None:
        self._began -= _COUNT_SECONDS

    def on_key(self, key: Key) -> bool:
        self._began -= _COUNT_SECONDS
        is_deaf = self._app.now < self._deaf_until
        if is_deaf and key.action in ("end_turn", "confirm"):  # The player is still playing, and must pause first.
            self._deaf_until = self._app.now + _DEAF_SECONDS
        return is_deaf and key.action != "mute"

    def on_wheel(self, steps: int) -> None:
        self._ranking.scroll(steps)
        self._chat.scroll(self._app.pointer, steps)

    def draw(self, canvas: Canvas) -> None:
        margin, top, width = canvas.flex(24, 12), canvas.flex(112, 100), canvas.flex(344, 320)
        side = Rect(canvas.page.width - margin - width, top, width, canvas.page.height - margin - top)
        buttons = Rect(margin, side.bottom - canvas.flex(60, 64), side.x - margin - 10, canvas.flex(60, 64))
        told = 64 if canvas.is_tight else 100
        moments = buttons._replace(y=buttons.y - canvas.flex(10, 6) - told, height=told)
        rows = Rect(moments.right - canvas.flex(262, 230), top, canvas.flex(262, 230), moments.y - 8 - top)
        board = self._state.board
        draw_empty_board(canvas, board.grid, open_lens(board, rows._replace(x=margin, width=rows.x - margin - 8)))
        draw_board(canvas, self._final_board, Marks(ringed=self.moments.planets), None)
        self._draw_header(canvas, side.right)
        draw_rows(canvas, rows, self._state, self._people, self._counted)
        self.moments.draw(canvas, moments)
        if self._snapshot.networked:
            chat = side._replace(y=side.bottom - canvas.flex(188, 160), height=canvas.flex(188, 160))
            self._draw_standings(canvas, side._replace(height=chat.y - 8 - top))
            self._chat.draw(canvas, chat, tr("Chat"), log_lines((), self._snapshot.chat))
            draw_privacy_badges(canvas, self._app, self._snapshot, chat.right - 24, chat.y + 19, chat.width - 200)
        else:
            self._draw_standings(canvas, side)
        self._draw_buttons(canvas, buttons)

    def _draw_header(self, canvas: Canvas, right: float) -> None:
        snapshot, state = self._snapshot, self._state
        winners = [seat for seat in snapshot.seats if place_of(state, seat.home) == 1]
        alone = not snapshot.networked and [seat for seat in snapshot.seats if seat.local]
        if alone and outcome.has_resigned(alone[0]):
            title = tr("You resigned, and a bot finished for you")
        elif state.teams and len(winners) == len(state.side(winners[0].home)):
            title = tr("{names} win together", names=names.listed([self._people.who(seat.home) for seat in winners]))
        elif len(winners) > 1:
            title = tr("{names} share the win", names=names.listed([self._people.who(seat.home) for seat in winners]))
        elif winners[0].home == self._people.you:
            title = tr("You win!")
        else:
            title = tr("{name} wins", name=seat_label(winners[0]))
        colour = PLAYER[winners[0].home] if len(winners) == 1 else ACTION
        planet, size = (canvas.flex(68, 54), canvas.flex(58, 52)), canvas.flex(100, 88)
        icons.glow(canvas, planet, 1.57 * size, fade(colour, 0.35))
        if winners[0].bot:
            draw_face(canvas, planet, 0.82 * size, winners[0].bot, "glad")
        else:
            canvas.picture(winners[0].home.lower(), planet, size)
        left = canvas.flex(128, 108)
        room = right - 196 - left
        canvas.text(left - 2, canvas.flex(34, 24), title, canvas.flex(38, 30), colour, "ExtraBold", room=room)
        why = outcome.why_it_ended(state, self._people)
        y = canvas.paragraph(left, canvas.flex(72, 54), why, room, 15, TEXT, height=42)
        if snapshot.trouble:
            trouble = headline(self._people.with_marks(snapshot.trouble))
            canvas.text(left, y - 3, trouble, 14, CAUTION, room=right - left)
        marks = [tr("Continued match")] * snapshot.continued
        marks += [tr("Private, so not ranked")] * (snapshot.locked and not snapshot.switches.share_result)
        is_friendly = snapshot.networked and not snapshot.switches.table and is_running(self._app.attendance.evening)
        marks += [tr("A friendly, so not ranked")] * (is_friendly and not snapshot.locked)
        if snapshot.networked and snapshot.phase is Phase.OVER:
            marks.insert(0, tr("Confirmed by all") if snapshot.confirmed else tr("Not yet confirmed"))
        for index, mark in enumerate(marks):
            fit = canvas.fit(mark, 14, "Medium", 192)
            y = 22 * (index + 1)
            canvas.block(right, y, fit, MUTED, "right")
            if not index and snapshot.networked and snapshot.confirmed:
                icons.tick(canvas, (right - 12 - fit.width, y))

    def _draw_ranking(self, canvas: Canvas, rect: Rect) -> None:
        self._ranking.draw(canvas, rect._replace(height=min(rect.height, 416)))

    def _draw_buttons(self, canvas: Canvas, row: Rect) -> None:
        """No button has the place of Refuel or End turn, which a player may press once more."""
        snapshot, send = self._snapshot, self._session.send
        rect = row._replace(x=row.right - canvas.flex(300, 290), width=canvas.flex(300, 290))
        gap = canvas.flex(10, 6)
        leave, replay, review = row._replace(width=rect.x - gap - row.x).columns(3, gap)
        button(canvas, leave, tr("Leave"), self._app.go_home, "back")
        button(
            canvas,
            replay,
            tr("Replay"),
            partial(open_replay, self._app, snapshot),
            "replay",
            tip=tr("Watch it turn by turn"),
        )
        tip = tr("See the turns that decided it, and try them again")
        button(canvas, review, tr("Review"), partial(open_review, self._app, snapshot), "review", tip=tip)
        if draw_way_on(canvas, rect, self._app, snapshot):
            return
        trouble = snapshot.trouble
        if trouble and Remedy.FOLLOW in trouble.remedies and trouble.reason.code != "lobby_wanted":
            note = tr("Watch it, or take a seat") if snapshot.spectating else tr("A new lobby is open")
            button(
                canvas, rect, tr("Join the rematch"), partial(send, Follow()), "end_turn", style="primary", note=note
            )
        elif not snapshot.spectating:
            note = tr("The others can follow with one click") if snapshot.networked else self._rematch_note()
            style = self._rematch_style
            action = "end_turn" if style == "primary" else ""
            button(canvas, rect, tr("Rematch"), partial(send, PlayAgain()), action, style=style, note=note)
