"""What all screens share: settings, progress, sound, the session being played, and the way home."""

import time
from collections.abc import Callable
from datetime import date
from typing import Any, Protocol

from client.attendance import Attendance
from client.phones.entering import Entries
from client.phones.phones import Phones
from client.storage.crash_log import log_error
from client.storage.kept_hands import HandKeeper
from client.storage.progress import Progress, ProgressFile
from client.storage.settings import Settings, SettingsFile, account_name
from client.text.catalogue import english, first_spoken, set_language, tr
from client.text.evening import act_text
from client.text.keys import key_for, use_bindings
from client.text.share_page import share_page
from client.text.system_language import system_language
from client.ui.screen import Screen
from client.ui.screen_stack import ScreenStack
from client.ui.text_field import TextField
from net.connect import Sharing, Website, recover_endings
from net.types.session import PeerConfig, Session
from net.types.snapshots import Snapshot
from net.types.text import LONGEST_CHAT, clean_name

# So many errors within so many seconds mean that this screen cannot go on.
_ERROR_BURST, _BURST_SECONDS = 3, 2.0


class Window(Protocol):
    def play_sound(self, name: str, volume: float) -> None: ...
    def call_player(self, reason: str) -> None: ...
    def fill_screen(self, wanted: bool) -> None: ...
    def set_clipboard_text(self, text: str) -> None: ...
    def quit(self) -> None: ...


class Router(Protocol):
    def first_screen(self, app: "App") -> Screen: ...

    def open_evening(self, app: "App") -> None: ...

    def record(self, app: "App", snapshot: Snapshot) -> str:
        """Counts a finished match towards the player's progress, once. Returns a notice if it could not be saved."""

    def screen_for(self, app: "App", snapshot: Snapshot) -> Screen | None:
        """None if the screen on show still suits the snapshot."""


class App(ScreenStack):
    window: Window

    def __init__(
        self,
        config: PeerConfig,
        router: Router,
        name: str = "",
        clock: Callable[[], float] = time.monotonic,
        language: str = "",
    ) -> None:
        """`name` and `language` hold for this run, in place of the settings'."""
        super().__init__(clock)
        self.config = config
        self.session: Session | None = None
        self.rejoin: Callable[[], Session] | None = None  # Joins the same game again.
        self.on_snapshot: Callable[[Snapshot], None] | None = None
        self.attendance = Attendance(config)
        website = Website(config.interface)
        self.sharing = Sharing(website, config.data_dir, share_page)
        self.phones = Phones(website, config.data_dir)
        self._entries = Entries(self.attendance)
        self.chat_field = TextField(LONGEST_CHAT, lambda _: None)  # One for all the screens of a session.
        self.shift = False
        self.fatal = ""
        self.today: Callable[[], date] = date.today
        self._router = router
        self._file = SettingsFile(config.data_dir)
        use_bindings(self.settings.keys)
        self.set_text_scale(self.settings.text_size / 100)
        if code := first_spoken([language, self.settings.language]):
            set_language(code)
        self._progress_file = ProgressFile(config.data_dir)
        self._hands = HandKeeper(config.data_dir)
        self._given_name = clean_name(name) if name else ""
        self._recovered = False
        self._followed: Snapshot | None = None
        self._called_to = ""  # The evening's table that was last rung for.
        self._day = date.min  # The one that the screen was drawn on.
        self._errors: list[float] = []
        if problems := " ".join(filter(None, (self._file.problem, self._progress_file.problem))):
            self.notify(problems, 15)

    @property
    def settings(self) -> Settings:
        return self._file.settings

    @property
    def progress(self) -> Progress:
        return self._progress_file.progress

    @property
    def name(self) -> str:
        return self._given_name or clean_name(self.settings.name) or account_name() or tr("Player")

    @property
    def has_name(self) -> bool:
        """Whether the player chose `name`."""
        return bool(self._given_name or clean_name(self.settings.name))

    def rename(self, typed: str) -> None:
        if name := clean_name(typed):
            self._given_name = ""
            self.change_settings(name=name)
            self.attendance.name = name  # Joining an evening may follow before the next tick.

    def change_settings(self, **changes: Any) -> None:
        if problem := self._file.change(**changes):
            self.notify(problem)
        use_bindings(self.settings.keys)
        if "language" in changes:
            set_language(self.settings.language or system_language())
        self.set_text_scale(self.settings.text_size / 100)
        self.window.fill_screen(self.settings.full_screen)
        self.redraw()

    def change_progress(self, update: Callable[[Progress], Progress]) -> str:
        """Shows and returns a notice if it could not be saved."""
        if problem := self._progress_file.change(update):
            self.notify(problem)
        self.redraw()
        return problem

    def recover_endings(self) -> None:
        """Once in a run, keeps what follows from the matches that ended just before a crash."""
        if not self._recovered:
            self._recovered = True
            recover_endings(self.config.data_dir, self._keep_ending)

    def copy(self, text: str) -> None:
        self.window.set_clipboard_text(text)
        self.notify(tr("Copied. Paste it wherever you like."), 2)

    def sound(self, name: str) -> None:
        if self.settings.volume and not self.settings.muted:
            self.window.play_sound(name, self.settings.volume / 100)

    def call_player(self, reason: str) -> None:
        self.window.call_player(reason)

    def enter_session(self, session: Session, rejoin: Callable[[], Session] | None = None) -> None:
        self._leave_session()
        self.session, self.rejoin = session, rejoin
        self.show(Screen())
        self._follow_session()

    def go_home(self) -> None:
        self._leave_session()
        self.show(self._router.first_screen(self))

    def open_evening(self) -> None:
        self._router.open_evening(self)

    def close(self) -> None:
        self.show(Screen())
        self._leave_session()
        self.phones.close()
        self.sharing.stop()
        self.attendance.close()

    def tick(self) -> None:
        self._follow_room()
        self._follow_phones()
        self._follow_session()
        if self._day != (today := self.today()):
            self._day = today
            self.redraw()
        super().tick()

    def hold_shift(self, held: bool) -> None:
        self.shift = held
        self.move_pointer(self.pointer, held)

    def recover(self, error: Exception) -> None:
        """Log an unexpected error in drawing or keeping time, and go on.

        If errors keep coming, make the screen afresh, then leave the session, then quit. The match is in its journal.
        """
        where, now = log_error(error, self.config.data_dir), self.clock()
        notice = where()
        self._errors = [*(moment for moment in self._errors if now - moment < _BURST_SECONDS), now]
        if len(self._errors) > 3 * _ERROR_BURST:
            with english():
                self.fatal = where()
            self.window.quit()
        elif len(self._errors) == _ERROR_BURST and self.session:
            self.show(Screen())  # The next tick puts the session's screen in its place.
        elif len(self._errors) in (_ERROR_BURST, 2 * _ERROR_BURST):
            notice = tr("{notice}. Your match is kept under Resume.", notice=notice) if self.session else notice
            self.go_home()
        self.notify(notice, 20)

    def report(self, error: Exception) -> None:
        """Log an unexpected error in handling input. However many there are, the player stays in the match."""
        self.notify(log_error(error, self.config.data_dir)(), 20)

    def _act_anywhere(self, action: str) -> None:
        if action == "full_screen":
            self.change_settings(full_screen=not self.settings.full_screen)
        elif action == "mute":
            self.change_settings(muted=not self.settings.muted)
            off = tr("Sound is off. {key} turns it back on.", key=key_for("mute"))
            self.notify(off if self.settings.muted else tr("Sound is on."), 2)

    def _follow_room(self) -> None:
        if not self._shown_before:  # The first frame does not wait for the room.
            return
        attendance, said = self.attendance, self.attendance.evening.announcement
        if attendance.tick(self.name if self.has_name else "", self.session):
            self.redraw()
        line = attendance.evening.announcement
        if line and line != said and attendance.names and not self.screens[-1].announces:
            self.notify(act_text(attendance.evening, line), 15)
        if (table := attendance.own_table) and table.id != self._called_to:
            self._called_to = table.id
            self.sound("chime")
            self.call_player(tr("Your table is ready"))
            if self.session and not self.session.snapshot().switches.table:  # No other screen would say so.
                self.notify(tr("Your table is ready"))

    def _follow_phones(self) -> None:
        attendance = self.attendance
        if self.phones.tick(self.session, attendance.evening, attendance.name, attendance.own_table):
            self.redraw()
        self._entries.follow(self.phones.status())
        if self.phones.want_to_go() and (session := attendance.go_to_table()):
            self.enter_session(session)

    def _follow_session(self) -> None:
        if self.session:
            snapshot = self.session.snapshot()
            if self.on_snapshot:
                self.on_snapshot(snapshot)
            if snapshot is not self._followed:
                self._followed = snapshot
                self._keep_ending(snapshot)  # At once: the player may leave before the board has shown the last turn.
            if screen := self._router.screen_for(self, snapshot):
                self.show(screen)

    def _leave_session(self) -> None:
        session, self.session = self.session, None
        self.chat_field.clear()
        if session:
            session.close()
            self._keep_ending(session.snapshot())  # It may have ended since the last tick, and its journal is gone.

    def _keep_ending(self, snapshot: Snapshot) -> bool:
        """False if something could not be saved."""
        if problem := self._hands.follow(snapshot):
            self.notify(problem)
        return not (self._router.record(self, snapshot) or problem)
