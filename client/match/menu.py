"""The menu of a match."""

import math
from collections.abc import Callable
from functools import partial

from client.app import App
from client.graphics.painter import Rect
from client.match.phone_seats import PhonesOverlay
from client.overlays.frame import frame
from client.overlays.prompt import PromptOverlay
from client.overlays.rules import RulesOverlay
from client.overlays.settings import SettingsOverlay
from client.overlays.share import ShareOverlay
from client.table.follower import may_pause
from client.text.catalogue import tr
from client.text.reasons import sentence
from client.ui.canvas import Canvas
from client.ui.screen import Screen
from client.ui.widgets import Style, button
from net.types.addresses import BadAddress, parse_address
from net.types.requests import AddAddress, PlayOut, Request, Resign, SetPaused
from net.types.session import Session
from net.types.snapshots import Phase, Presence

_MOST_IN_A_COLUMN = 8
_CONTROL_NAMES = {"play_out": "Play it out", "resign": "Resign"}  # Of the entries whose label changes.


class MenuOverlay(Screen):
    place = "menu"

    def __init__(self, app: App, session: Session, replay_last_round: Callable[[], object]) -> None:
        self.app = app
        self._session = session
        self._replay_last_round = replay_last_round
        self._confirming = ""  # The action of an entry that has been pressed once.

    def draw(self, canvas: Canvas) -> None:
        app, snapshot = self.app, self._session.snapshot()
        playing = snapshot.phase is Phase.PLAYING
        seated = playing and any(seat.local and seat.presence is not Presence.LEFT for seat in snapshot.seats)
        replay = partial(self._close_and, self._replay_last_round)
        rules = partial(app.open, RulesOverlay(app, snapshot.options))
        settings, share = partial(app.open, SettingsOverlay(app)), lambda: app.open(ShareOverlay(app))
        entries: list[tuple[str, str, str, Callable[[], object]]] = [
            (tr("Replay the last round"), "menu_last_round", tr("See again what everyone did"), replay),
            (tr("How to play"), "rules", tr("The rules in pictures"), rules),
            (tr("Settings"), "menu_settings", tr("Sound, animation and full screen"), settings),
            (tr("Share the game"), "menu_share", tr("Let a guest download it from this computer"), share),
        ]
        if may_pause(snapshot):
            running = snapshot.paused_at is None
            toggle = partial(self._close_and, partial(self._session.send, SetPaused(running)))
            note = tr("Stop the timers and ballots for everyone") if snapshot.networked else tr("Stop the timer")
            entries.insert(
                0,
                (tr("Pause"), "menu_pause", note, toggle)
                if running
                else (tr("Resume"), "menu_pause", tr("End the pause"), toggle),
            )
        if snapshot.networked:
            evening = partial(self._close_and, app.open_evening)
            entries.append((tr("The evening"), "", tr("The ranking and the other tables"), evening))
        if seated:
            phones = partial(self._close_and, partial(app.open, PhonesOverlay(app, self._session)))
            entries.append((tr("Phones"), "", tr("Move a seat to a phone or a browser, or back"), phones))
        if snapshot.networked and playing:
            own = tr("Type an address")
            if snapshot.addresses:
                own = tr("This one is at {address}:{port}", address=snapshot.addresses[0], port=snapshot.port)
            entries.append((tr("Find a lost computer"), "find_computer", own, self._ask_address))
        if playing and not snapshot.networked and not snapshot.playing_out:
            label = tr("Really play it out?") if self._confirming == "play_out" else tr("Play it out")
            note = tr("Bots finish the match at once, and the result counts")
            entries.append((label, "play_out", note, partial(self._confirm, "play_out", PlayOut())))
        label = tr("Really resign?") if self._confirming == "resign" else tr("Resign")
        if snapshot.networked and seated:
            note = tr("A bot takes your seat for good")
            note = tr("Bots take all of this computer's seats for good") if app.phones.guests_homes(snapshot) else note
            entries.append((label, "resign", note, partial(self._confirm, "resign", Resign())))
        elif seated and sum(seat.local for seat in snapshot.seats) == 1:
            note = tr("Give up, and go straight to the result")
            entries.append((label, "resign", note, partial(self._confirm, "resign", Resign())))
        kept = tr("The match is kept under Resume") if seated else tr("Back to the first screen")
        entries.append((tr("Leave"), "leave", kept, app.go_home))
        entries.append((tr("Quit"), "quit", tr("Close the window"), app.window.quit))
        gap, columns = canvas.flex(8, 4), 1 + (len(entries) > _MOST_IN_A_COLUMN)
        rows = math.ceil(len(entries) / columns)
        rect = frame(self.app, canvas, 40 + 420 * columns, 98 + 70 * rows, tr("Menu"))
        grid = Rect(rect.x + 24, rect.y + 80, rect.width - 48, rect.height - 106)
        places = (place for column in grid.columns(columns, 8) for place in column.rows(rows, gap))
        for place, (label, action, note, act) in zip(places, entries, strict=False):
            style: Style = "danger" if action and action == self._confirming else "plain"
            button(canvas, place, label, act, action, note=note, style=style, name=_CONTROL_NAMES.get(action, ""))

    def _close_and(self, act: Callable[[], object]) -> None:
        self.app.close_overlay()
        act()

    def _confirm(self, action: str, request: Request) -> None:
        """Sends the request at the second press."""
        if self._confirming == action:
            self.app.close_overlay()
            self._session.send(request)
        self._confirming = action

    def _ask_address(self) -> None:
        hint = tr("Type the address shown in that computer's menu.")
        PromptOverlay(self.app, tr("Find a lost computer"), hint, "", 120, self._look_at).open()

    def _look_at(self, typed: str) -> None:
        try:
            parse_address(typed)
        except BadAddress as error:
            self.app.notify(sentence(error.reason))
        else:
            self._close_and(partial(self._session.send, AddAddress(typed)))
