"""The lobby: seats, house rules, chat and Ready."""

from functools import partial

from client.app import App
from client.board.sky import draw_sky
from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, EDGE, MUTED, RAISED, TEXT
from client.hud.house_rules import RuleRows
from client.hud.log_panel import LogPanel
from client.overlays.prompt import PromptOverlay
from client.overlays.rules import RulesOverlay
from client.play.log import log_lines
from client.screens.connecting import LONGEST_PASSWORD
from client.screens.seat_cards import SeatCards
from client.text.names import listed
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.screen import Screen
from client.ui.widgets import Style, button, heading, panel
from net.table import Table

_CHAT = Rect(648, 436, 600, 168)
_HOW_TO_WIN = (
    "Land on planets to claim them: 1 point each, 2 for a home.",
    "Ships keep their velocity. Turning, speeding up and landing burn fuel.",
    "Cards bend anyone's route, for free.",
    "When every planet is claimed and all are home, the top score wins.",
)


class LobbyScreen(Screen):
    def __init__(self, app: App, table: Table) -> None:
        self._app = app
        self._table = table
        self._snapshot = table.snapshot()
        self._seats = SeatCards(app, table)
        self._rules = RuleRows(table)
        self._chat = LogPanel(None if self._snapshot.spectating else table.say, app.chat_field)
        self._asked_name = app.has_name

    def tick(self) -> bool:
        before, self._snapshot = self._snapshot, self._table.snapshot()
        if self._snapshot.chat != before.chat:
            self._app.sound("pop")
        if not self._asked_name and self._snapshot.networked and self._app.screens[-1] is self:
            self._asked_name = self._seats.ask_name()  # The command line leads here without asking.
        return self._rules.tick(self._snapshot, self._app.now) or before is not self._snapshot

    def on_wheel(self, steps: int) -> None:
        self._chat.scroll(self._app.pointer, steps)

    def draw(self, canvas: Canvas) -> None:
        snapshot = self._snapshot
        draw_sky(canvas)
        button(canvas, Rect(32, 28, 116, 40), "Leave", self._app.go_home, "escape")
        canvas.text(168, 48, snapshot.game, 26, TEXT, "Bold", room=580)
        if snapshot.trouble:
            canvas.text(168, 81, snapshot.trouble.text, 13, CAUTION, room=1080)
        if snapshot.networked and snapshot.hosting:
            self._draw_address(canvas)
        self._seats.draw(canvas, snapshot)
        self._rules.draw(canvas, snapshot, self._app.now)
        if snapshot.networked:
            self._chat.draw(canvas, _CHAT, "Chat", log_lines((), snapshot.chat))
        else:
            panel(canvas, _CHAT)
            heading(canvas, 668, 459, "How to win")
            for index, line in enumerate(_HOW_TO_WIN):
                canvas.text(668, 490 + 29 * index, line)
        rules = partial(RulesOverlay, self._app, snapshot.options)
        button(
            canvas,
            Rect(648, 620, 292, 68),
            "How to play",
            lambda: self._app.open(rules()),
            "f1",
            note="The rules in pictures",
        )
        self._draw_ready(canvas)

    def _draw_address(self, canvas: Canvas) -> None:
        snapshot = self._snapshot
        button(
            canvas,
            Rect(1116, 28, 132, 40),
            "Locked" if snapshot.locked else "Password",
            self._ask_password,
            "p",
            name="Password",
        )
        if snapshot.locked:
            icons.padlock(canvas, 1197, 48)
        addresses = [f"{address}:{snapshot.port}" for address in snapshot.addresses]
        rect = Rect(924, 28, 184, 40)
        canvas.text(rect.x - 12, 48, "Friends can also join at", 14, MUTED, align="right")
        canvas.box(rect, RAISED, EDGE)
        canvas.text(*rect.centre, addresses[0] if addresses else "No network", 14, TEXT, "SemiBold", "middle")
        tip = "They type it on their first screen if this game is not listed there."
        canvas.controls.append(
            Control("Address", rect, tip="\n".join([tip, *(f"Or: {other}" for other in addresses[1:6])]))
        )

    def _draw_ready(self, canvas: Canvas) -> None:
        snapshot = self._snapshot
        ready = any(seat.local and seat.ready for seat in snapshot.seats)
        awaited = [seat.name for seat in snapshot.seats if not (seat.local or seat.bot or seat.ready)]
        label, blocked = "Ready and start" if snapshot.networked else "Start", ""
        note = "Everyone else is ready" if snapshot.networked else "Saved after every turn"
        if snapshot.spectating:
            label, note, blocked = "Watching", "The players are getting ready", "Spectators need not be ready."
        elif len(snapshot.seats) < 2:
            label, note = "Ready", "Wait for a friend, or add a bot" if snapshot.networked else "Add a bot or a player"
            blocked = "" if snapshot.networked else "A game needs two to four seats."
        elif awaited:
            label, note = "Ready", f"Waiting for {listed(awaited)}"
        elif ready:
            note = "Waiting for more players"
        if snapshot.unready_reason and not ready:
            note = snapshot.unready_reason
        act = partial(self._table.set_ready, not ready)
        rect, tip = Rect(956, 620, 292, 68), snapshot.unready_reason if not ready else ""
        style: Style = "plain" if ready else "primary"
        label = "Cancel ready" if ready else label
        button(canvas, rect, label, act, "space", style=style, note=note, blocked=blocked, tip=tip, name="Ready")

    def _ask_password(self) -> None:
        hint = "Newcomers must type it to join. Leave it empty for none."
        PromptOverlay(self._app, "Password", hint, "", LONGEST_PASSWORD, self._table.set_password).open()
