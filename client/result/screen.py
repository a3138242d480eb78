"""The result: planets count up into scores, with why the game ended and how the evening stands."""

from collections.abc import Callable
from functools import partial

from client.app import App
from client.board.pieces import planet_picture
from client.board.sky import draw_sky
from client.evening.screen import EveningPanel
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, CAUTION, EDGE, MUTED, PANEL, PLAYER, TEXT, fade, mix
from client.graphics.shapes import Point
from client.match.panels.log_panel import chat_panel
from client.match.panels.players import hints_taken
from client.overlays.spectators import draw_privacy_badges
from client.review.replay import open_replay
from client.review.screen import open_review
from client.table import outcome
from client.table.log import log_lines
from client.text import names
from client.text.catalogue import Phrase, tr, tr_plural
from client.text.names import seat_label
from client.text.people import People
from client.text.reasons import headline
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.faces import draw_face
from client.ui.screen import Key, Screen
from client.ui.stars import draw_tie_stars
from client.ui.widgets import button
from core.scoring import place_of, score_parts, standing, stars_of
from core.state import State
from net.types.reasons import Remedy
from net.types.requests import Follow, PlayAgain
from net.types.session import Session
from net.types.snapshots import Phase, Seat

_COUNT_SECONDS = 2.0
# For so many seconds, a key is taken to be meant for the turn that never came.
_DEAF_SECONDS = 1.5
_HEADER = Rect(0, 0, 1280, 170)
_NEW_BOARD = Phrase("Same seats and rules, new board")


class ResultScreen(Screen):
    place = "result"

    def __init__(
        self,
        app: App,
        session: Session,
        standings: Callable[[Canvas, Rect], None] | None = None,
        rematch_note: Phrase = _NEW_BOARD,
    ) -> None:
        """`standings` draws the side panel, in place of the evening's ranking."""
        self._app = app
        self._session = session
        self._snapshot = session.snapshot()
        self.match_id = self._snapshot.match_id
        self._began = app.now
        self._chat = chat_panel(app, session)
        self._people = People(self._snapshot.seats)
        self._draw_standings = standings or self._draw_ranking
        self._rematch_note = rematch_note
        assert self._snapshot.state
        self._state: State = self._snapshot.state
        self._deaf_until = app.now + _DEAF_SECONDS
        self._began -= _COUNT_SECONDS * app.settings.reduced_motion
        self._counted = 0.0
        self._ranking = EveningPanel(app)
        app.sound("fanfare")

    def tick(self) -> bool:
        before, latest, counted = self._snapshot, self._session.snapshot(), self._counted
        self._snapshot = latest if latest.match_id == self.match_id else before
        self._counted = min(1.0, (self._app.now - self._began) / _COUNT_SECONDS)
        return self._snapshot is not before or counted < 1

    def on_click(self, point: Point) -> None:
        self._began -= _COUNT_SECONDS

    def on_key(self, key: Key) -> bool:
        self._began -= _COUNT_SECONDS
        return self._app.now < self._deaf_until and key.action != "mute"

    def on_wheel(self, steps: int) -> None:
        self._ranking.scroll(steps)
        self._chat.scroll(self._app.pointer, steps)

    def draw(self, canvas: Canvas) -> None:
        draw_sky(canvas, starless=_HEADER)
        margin, top, width = canvas.flex(32, 12), canvas.flex(180, 112), canvas.flex(392, 340)
        side = Rect(canvas.page.width - margin - width, top, width, canvas.page.height - margin - top)
        buttons = Rect(margin, side.bottom - canvas.flex(68, 60), canvas.flex(792, 580), canvas.flex(68, 60))
        table = Rect(margin, top, side.x - margin - canvas.flex(16, 8), buttons.y - top - canvas.flex(24, 8))
        self._draw_header(canvas, side.right)
        seats = {seat.home: seat for seat in self._snapshot.seats}
        for row, player in zip(table.rows(len(seats), canvas.flex(8, 4)), outcome.ranking(self._state), strict=True):
            self._draw_row(canvas, row, seats[player])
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
        elif len(winners) > 1:
            title = tr("{names} share the win", names=names.listed([self._people.who(seat.home) for seat in winners]))
        elif winners[0].local and sum(seat.local for seat in snapshot.seats) == 1:
            title = tr("You win!")
        else:
            title = tr("{name} wins", name=seat_label(winners[0]))
        colour = PLAYER[winners[0].home] if len(winners) == 1 else ACTION
        planet, size = (canvas.flex(96, 58), canvas.flex(92, 56)), canvas.flex(140, 92)
        icons.glow(canvas, planet, 1.57 * size, fade(colour, 0.35))
        if winners[0].bot:
            draw_face(canvas, planet, 0.82 * size, winners[0].bot, "glad")
        else:
            canvas.picture(winners[0].home.lower(), planet, size)
        left, room = canvas.flex(186, 116), canvas.flex(1050, 660)
        canvas.text(
            left - 2, canvas.flex(64, 26), title, canvas.flex(44, 30), colour, "ExtraBold", room=canvas.flex(860, 660)
        )
        y = canvas.paragraph(
            left,
            canvas.flex(108, 58),
            outcome.why_it_ended(state, self._people),
            room,
            17,
            TEXT,
            height=canvas.flex(50, 44),
        )
        if snapshot.trouble:
            canvas.text(
                left,
                y + canvas.flex(1, -3),
                headline(self._people.with_marks(snapshot.trouble)),
                14,
                CAUTION,
                room=right - left,
            )
        marks = [tr("Continued match")] * snapshot.continued
        marks += [tr("Private, so not ranked")] * (snapshot.locked and not snapshot.switches.share_result)
        if snapshot.networked and snapshot.phase is Phase.OVER:
            marks.insert(0, tr("Confirmed by all") if snapshot.confirmed else tr("Not yet confirmed"))
        for index, mark in enumerate(marks):
            fit = canvas.fit(mark, 14, "Medium", 184)
            y = canvas.flex(36, 22) + 22 * index
            canvas.block(right, y, fit, MUTED, "right")
            if not index and snapshot.networked and snapshot.confirmed:
                icons.tick(canvas, (right - 12 - fit.width, y))

    def _draw_row(self, canvas: Canvas, rect: Rect, seat: Seat) -> None:
        state, player, colour, y = self._state, seat.home, PLAYER[seat.home], rect.centre[1]
        place, total, tie = (
            place_of(state, player),
            standing(state, player),
            outcome.why_placed(state, player, self._people),
        )
        y -= 8 * bool(tie)
        won = place == 1 and self._counted == 1
        canvas.box(rect, mix(PANEL, colour, 0.1 * won), colour if won else fade(EDGE, 0.7), 12, 2 if won else 1)
        left, room = rect.x + canvas.flex(112, 80), canvas.flex(220, 210)
        ordinal, ink = names.ordinal(place), TEXT if place == 1 else MUTED
        canvas.text(rect.x + canvas.flex(38, 26), y, ordinal, 17, ink, "Bold", "middle", room=canvas.flex(66, 42))
        badge = left - canvas.flex(28, 20), y
        if seat.bot:
            draw_face(canvas, badge, canvas.flex(44, 32), seat.bot, "glad" if place == 1 else "upset")
        else:
            icons.emblem(canvas, badge, 11, player)
        canvas.text(left, y - 22, player, 14, colour, "Bold", room=200)
        canvas.text(left, y, seat_label(seat), 20, TEXT, "Bold", room=room, height=26)
        returned = tr("Returned") if total.returned else tr("Not returned")
        fuel = tr_plural("{count} fuel left", "{count} fuel left", total.fuel)
        canvas.text(
            left, y + 22, " · ".join(filter(None, (returned, fuel, hints_taken(seat)))), 13, MUTED, room=room + 10
        )
        canvas.text(left, y + canvas.flex(43, 41), tie, 13, CAUTION, room=rect.right - 16 - left, height=16)
        most = max(len(_scorers(state, other)) for other in state.players)
        shown, pitch = (
            _scorers(state, player)[: int(self._counted * most + 0.01)],
            min(50, (rect.right - left - room - 104) / max(1, most)),
        )
        for order, (index, points) in enumerate(shown):
            x = left + room + 30 + pitch * order
            if index is None:
                canvas.disc((x, y - 8), 17, edge=colour, width=1.5)
                icons.ship(canvas, (x, y - 7), player, icons.UPWARDS, 0.66)
                canvas.controls.append(
                    Control(f"Homecoming: {player}", Rect(x - 17, y - 25, 34, 58), tip=tr("For returning home"))
                )
            else:
                planet = state.board.planets[index]
                size, zoom = 46 if planet.home else 40, min(1, pitch / 40)
                canvas.picture(planet_picture(planet.home, index), (x, y - 8), size, zoom=zoom)
                draw_tie_stars(canvas, (x, y - 25), stars_of(state, planet), round(8 * zoom))
            canvas.text(x, y + 24, f"+{points}", 13, MUTED, align="middle", room=max(24, pitch - 2))
        canvas.text(rect.right - 24, y, str(sum(points for _, points in shown)), 36, TEXT, "Bold", "right")

    def _draw_ranking(self, canvas: Canvas, rect: Rect) -> None:
        self._ranking.draw(canvas, rect._replace(height=min(rect.height, 416)))

    def _draw_buttons(self, canvas: Canvas, row: Rect) -> None:
        """No button has the place or the key of Refuel or End turn, which a player may press once more."""
        snapshot, send = self._snapshot, self._session.send
        rect = row._replace(x=row.right - canvas.flex(300, 232), width=canvas.flex(300, 232))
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
        if snapshot.trouble and Remedy.FOLLOW in snapshot.trouble.remedies:
            note = tr("Watch it, or take a seat") if snapshot.spectating else tr("A new lobby is open")
            button(canvas, rect, tr("Join the rematch"), partial(send, Follow()), "rematch", style="primary", note=note)
        elif not snapshot.spectating:
            note = tr("The others can follow with one click") if snapshot.networked else self._rematch_note()
            button(canvas, rect, tr("Rematch"), partial(send, PlayAgain()), "rematch", style="primary", note=note)


def _scorers(state: State, player: str) -> list[tuple[int | None, int]]:
    """Each planet that the player holds, by its index, with its points. None stands for the homecoming."""
    held = [(index, planet.points) for index, planet in enumerate(state.board.planets) if state.owners[index] == player]
    homecoming = score_parts(state, player).homecoming
    return [*held, (None, homecoming)] if homecoming else [*held]
