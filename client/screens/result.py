"""The result: planets count up into scores, with why the game ended and how the evening stands."""

from functools import partial

from client.app import App
from client.board.pieces import planet_picture
from client.board.sky import draw_sky
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, CAUTION, EDGE, MUTED, PANEL, PLAYER, TEXT, fade, mix
from client.graphics.shapes import Point
from client.play import outcome
from client.play.log import log_lines
from client.screens.replay import ReplayScreen
from client.screens.session_screen import SessionScreen
from client.text import names
from client.text.catalogue import tr, tr_plural
from client.text.names import seat_label
from client.text.reasons import headline
from client.ui import icons
from client.ui.canvas import Canvas
from client.ui.screen import Key
from client.ui.widgets import button, heading, panel
from core.scoring import place_of, standing
from core.state import State
from net.connect import finished_matches
from net.types.reasons import Remedy
from net.types.requests import Follow, PlayAgain
from net.types.session import Session
from net.types.snapshots import Phase, Seat

_COUNT_SECONDS = 2.0
_HEADER = Rect(0, 0, 1280, 170)


class ResultScreen(SessionScreen):
    def __init__(self, app: App, session: Session) -> None:
        super().__init__(app, session)
        assert self._snapshot.state
        self._state: State = self._snapshot.state
        self._began -= _COUNT_SECONDS * app.settings.reduced_motion
        self._counted = 0.0
        self._tallies = self._tally()
        app.sound("fanfare")

    def tick(self) -> bool:
        before, latest, counted = self._snapshot, self._session.snapshot(), self._counted
        self._snapshot = latest if latest.match_id == self.match_id else before
        if self._snapshot.replay != before.replay:
            self._tallies = self._tally()
        self._counted = min(1.0, (self._app.now - self._began) / _COUNT_SECONDS)
        return self._snapshot is not before or counted < 1

    def on_click(self, point: Point) -> None:
        self._began -= _COUNT_SECONDS

    def on_key(self, key: Key) -> bool:
        self._began -= _COUNT_SECONDS
        return False

    def on_wheel(self, steps: int) -> None:
        self._chat.scroll(self._app.pointer, steps)

    def draw(self, canvas: Canvas) -> None:
        draw_sky(canvas, starless=_HEADER)
        self._draw_header(canvas)
        seats = {seat.home: seat for seat in self._snapshot.seats}
        pitch = 424 / len(seats)
        for index, player in enumerate(outcome.ranking(self._state)):
            self._draw_row(canvas, Rect(32, 180 + pitch * index, 808, pitch - 8), seats[player])
        chatting = self._snapshot.networked
        self._draw_standings(canvas, Rect(856, 180, 392, 240 if chatting else 416))
        if chatting:
            self._chat.draw(canvas, Rect(856, 428, 392, 168), tr("Chat"), log_lines((), self._snapshot.chat))
        self._draw_buttons(canvas)

    def _tally(self) -> list[outcome.EveningScore]:
        return outcome.evening_standings(finished_matches(self._app.config.data_dir))

    def _draw_header(self, canvas: Canvas) -> None:
        snapshot, state = self._snapshot, self._state
        winners = [seat for seat in snapshot.seats if place_of(state, seat.home) == 1]
        if len(winners) > 1:
            title = tr("{names} share the win", names=names.listed([seat.home for seat in winners]))
        elif winners[0].local and sum(seat.local for seat in snapshot.seats) == 1:
            title = tr("You win!")
        else:
            title = tr("{name} wins", name=winners[0].home if winners[0].bot else winners[0].name)
        colour = PLAYER[winners[0].home] if len(winners) == 1 else ACTION
        icons.glow(canvas, (96, 92), 220, fade(colour, 0.35))
        canvas.picture(winners[0].home.lower(), (96, 92), 140)
        canvas.text(184, 64, title, 44, colour, "ExtraBold", room=860)
        y = canvas.paragraph(186, 112, outcome.why_it_ended(state), 1050, 17, TEXT)
        if snapshot.trouble:
            canvas.text(186, y + 2, headline(snapshot.trouble), 14, CAUTION, room=1050)
        marks = [tr("Continued match")] * snapshot.continued
        if snapshot.networked and snapshot.phase is Phase.OVER:
            marks.insert(0, tr("Confirmed by all") if snapshot.confirmed else tr("Not yet confirmed"))
        for index, mark in enumerate(marks):
            canvas.text(1248, 44 + 22 * index, mark, 14, MUTED, align="right")
        if snapshot.networked and snapshot.confirmed:
            icons.tick(canvas, (1124, 44))

    def _draw_row(self, canvas: Canvas, rect: Rect, seat: Seat) -> None:
        state, player, colour, y = self._state, seat.home, PLAYER[seat.home], rect.centre[1]
        place, total = place_of(state, player), standing(state, player)
        won = place == 1 and self._counted == 1
        canvas.box(rect, mix(PANEL, colour, 0.1 * won), colour if won else fade(EDGE, 0.7), 12, 2 if won else 1)
        canvas.text(rect.x + 38, y, names.ordinal(place), 17, TEXT if place == 1 else MUTED, "Bold", "middle")
        icons.emblem(canvas, (rect.x + 88, y), 11, player)
        canvas.text(rect.x + 112, y - 22, player, 14, colour, "Bold")
        canvas.text(rect.x + 112, y, seat_label(seat), 20, TEXT, "Bold", room=220)
        returned = tr("Returned") if total.returned else tr("Not returned")
        fuel = tr_plural("{count} fuel left", "{count} fuel left", total.fuel)
        canvas.text(rect.x + 112, y + 23, f"{returned} · {fuel}", 13, MUTED)
        held = [entry for entry in enumerate(state.board.planets) if state.owners[entry[0]] == player]
        most = max(state.owners.count(other) for other in state.players)
        shown, pitch = held[: int(self._counted * most + 0.01)], min(50, 372 / max(1, most))
        for order, (index, planet) in enumerate(shown):
            x, size = rect.x + 362 + pitch * order, 46 if planet.home else 40
            canvas.picture(planet_picture(planet.home, index), (x, y - 8), size, zoom=min(1, pitch / 40))
            canvas.text(x, y + 24, f"+{planet.points}", 13, MUTED, align="middle")
        canvas.text(rect.right - 24, y, str(sum(planet.points for _, planet in shown)), 36, TEXT, "Bold", "right")

    def _draw_standings(self, canvas: Canvas, rect: Rect) -> None:
        panel(canvas, rect)
        heading(canvas, rect.x + 16, rect.y + 24, tr("This evening"))
        columns = rect.right - 130, rect.right - 76, rect.right - 16
        for title, x in zip((tr("Games"), tr("Wins"), tr("Points")), columns, strict=True):
            canvas.text(x, rect.y + 24, title, 13, MUTED, align="right")
        for index, tally in enumerate(self._tallies[: int((rect.height - 46) // 24)]):
            y = rect.y + 56 + 24 * index
            canvas.text(rect.x + 16, y, tally.name, 14, TEXT, "SemiBold" if tally.wins else "Medium", room=205)
            for value, x in zip(tally[1:], columns, strict=True):
                canvas.text(x, y, str(value), 14, TEXT, align="right")

    def _draw_buttons(self, canvas: Canvas) -> None:
        snapshot = self._snapshot
        note = tr("Back to the first screen")
        button(canvas, Rect(32, 620, 292, 68), tr("Leave"), self._app.go_home, "escape", note=note)
        note = tr("Watch it again, turn by turn")
        button(canvas, Rect(340, 620, 292, 68), tr("Replay"), self._replay, "p", note=note)
        rect = Rect(856, 620, 392, 68)
        if snapshot.trouble and Remedy.FOLLOW in snapshot.trouble.remedies:
            note = tr("A new lobby is open")
            button(
                canvas,
                rect,
                tr("Join the rematch"),
                partial(self._session.send, Follow()),
                "r",
                style="primary",
                note=note,
            )
        elif not snapshot.spectating:
            note = (
                tr("The others can follow with one click")
                if snapshot.networked
                else tr("Same seats and rules, new board")
            )
            button(
                canvas, rect, tr("Rematch"), partial(self._session.send, PlayAgain()), "r", style="primary", note=note
            )

    def _replay(self) -> None:
        self._app.open(ReplayScreen(self._app, self._snapshot))
