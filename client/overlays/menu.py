"""The menu of a match."""

from collections.abc import Callable
from functools import partial

from client.app import App
from client.graphics.painter import Rect
from client.overlays.overlay import Overlay
from client.overlays.prompt import PromptOverlay
from client.overlays.settings import SettingsOverlay
from client.overlays.share import ShareOverlay
from client.ui.canvas import Canvas
from client.ui.widgets import button
from net.lan.addresses import BadAddress, parse_address
from net.table import Table
from net.views import Phase, Presence


class MenuOverlay(Overlay):
    def __init__(self, app: App, table: Table, replay_last_round: Callable[[], object]) -> None:
        super().__init__(app)
        self._table = table
        self._replay_last_round = replay_last_round
        self._resigning = False

    def draw(self, canvas: Canvas) -> None:
        app, snapshot = self.app, self._table.snapshot()
        playing = snapshot.phase is Phase.PLAYING
        seated = playing and any(seat.local and seat.presence is not Presence.LEFT for seat in snapshot.seats)
        entries: list[tuple[str, str, str, Callable[[], object]]] = [
            (
                "Replay the last round",
                "l",
                "See again what everyone did",
                partial(self._close_and, self._replay_last_round),
            ),
            ("Settings", "o", "Sound, animation and full screen", lambda: app.open(SettingsOverlay(app))),
            ("Share the game", "g", "Let a guest download it from this computer", lambda: app.open(ShareOverlay(app))),
        ]
        if snapshot.networked and playing:
            own = f"This one is at {snapshot.addresses[0]}:{snapshot.port}" if snapshot.addresses else "Type an address"
            entries.append(("Find a lost computer", "j", own, self._ask_address))
        if snapshot.networked and seated:
            label = "Really resign?" if self._resigning else "Resign"
            entries.append((label, "r", "A bot takes your seat for good", self._resign))
        entries.append(
            ("Leave", "x", "The match is kept under Resume" if seated else "Back to the first screen", app.go_home)
        )
        entries.append(("Quit", "q", "Close the window", app.window.quit))
        rect = self.frame(canvas, 460, 98 + 70 * len(entries), "Menu")
        for index, (label, key, note, act) in enumerate(entries):
            place = Rect(rect.x + 24, rect.y + 80 + 70 * index, 412, 62)
            danger = key == "r" and self._resigning
            button(
                canvas, place, label, act, key, note=note, style="danger" if danger else "plain", name="Resign" * danger
            )

    def _close_and(self, act: Callable[[], object]) -> None:
        self.app.close_overlay()
        act()

    def _resign(self) -> None:
        if self._resigning:
            self._close_and(self._table.resign)
        self._resigning = True

    def _ask_address(self) -> None:
        hint = "Type the address shown in that computer's menu."
        PromptOverlay(self.app, "Find a lost computer", hint, "", 120, self._look_at).open()

    def _look_at(self, typed: str) -> None:
        try:
            parse_address(typed)
        except BadAddress as error:
            self.app.notify(str(error))
        else:
            self._close_and(partial(self._table.add_address, typed))
