"""Starts the real game as if on macOS or Windows, and replays that system's events through its window.

    python -m tests.e2e.other_systems darwin|win32 [GAME ARGUMENTS...]

The events, and their order, are those of pyglet's window/cocoa and window/win32. Calls to the system go to stand-ins.
tests/wine has what needs pyglet's own Windows side.
"""

import ctypes
import fcntl
import json
import subprocess
import sys
import threading
import traceback
from contextlib import contextmanager
from importlib import import_module
from types import SimpleNamespace
from unittest.mock import MagicMock, patch

import pyglet

from client.cli.main import main
from client.evening.projector import ProjectorScreen
from client.ui.screen import Screen
from client.window import opening
from net.types.requests import Close, Say
from tests.client.desk import PuppetSession
from tests.client.staging import MIDGAME
from tests.e2e import fake_cocoa as cocoa

windll = MagicMock()
seen = SimpleNamespace(interval=None)


def _sit(window):
    window.app.enter_session(session := PuppetSession.playing(MIDGAME, networked=True))
    return session


def _shown(window):
    return " ".join(label.text for label in window.app.drawn_canvas().labels)


@contextmanager
def _listening(window):
    """Gives the names of the keys that reach a screen."""
    names, screen = [], Screen()
    screen.takes_any_key, screen.on_key = lambda: True, lambda key: names.append(key.name) or True
    window.app.show(screen)
    yield names


def _mac_key(window, code, text, modifiers=0):
    """Cocoa interprets a key as text first. pyglet then names it by its character, if that is ASCII."""
    cocoa.NSApplication.key_down(code, text)
    named = text.upper()
    symbol = {"\r": keys.RETURN}.get(text, ord(named.lower()) if named.isascii() else None)
    if not modifiers & keys.MOD_COMMAND:
        window.dispatch_event("on_text", text)
    window.dispatch_event("on_key_press", symbol, modifiers)
    window.dispatch_event("on_key_release", symbol, modifiers)


def _windows_key(window, symbol, text, modifiers=0):
    """WM_KEYDOWN names the key in Latin on any layout. One WM_CHAR follows for each UTF-16 unit."""
    window.dispatch_event("on_key_press", symbol, modifiers)
    for unit in memoryview(text.encode("utf-16-le")).cast("H"):
        window.dispatch_event("on_text", chr(unit))
    window.dispatch_event("on_key_release", symbol, modifiers)


def darwin_first_letter_is_kept(window):
    session = _sit(window)
    for code, text in ((17, "t"), (4, "h"), (34, "i"), (36, "\r")):
        _mac_key(window, code, text)
    assert session.requests == [Say("hi")], session.requests


def darwin_keys_outside_ascii_are_shortcuts_and_text(window):
    session = _sit(window)
    _mac_key(window, 46, "ь")
    assert window.app.settings.muted
    for code, text in ((17, "е"), *[(41, "ж")] * 12, (36, "\r")):
        _mac_key(window, code, text)
    assert session.requests == [Say("ж" * 12)] and not (window.app.config.data_dir / "errors.log").exists()


def darwin_french_digits_need_no_shift_and_a_comma_is_not_m(window):
    _sit(window)
    muted = window.app.settings.muted
    _mac_key(window, 46, ",")
    _mac_key(window, 18, "&")
    assert window.app.screens[-1].table.match.turn.preview().card and window.app.settings.muted == muted


def darwin_paste_works_in_russian_and_gives_up(window):
    _sit(window)
    _mac_key(window, 17, "е")
    run = subprocess.run
    for pbpaste in (["/bin/echo", "-n", "Zoë"], ["/bin/sleep", "60"]):
        with patch("subprocess.run", lambda _, pbpaste=pbpaste, **options: run(pbpaste, **options)):
            _mac_key(window, 9, "м", keys.MOD_COMMAND)
    assert window.app.typing.text == "Zoë" and "Nothing was pasted" in _shown(window)


def darwin_scrolls_the_right_way(window):
    window.dispatch_event("on_key_press", keys.F1, 0)
    delta_y = -1  # What Cocoa reports for scrolling down.
    window.dispatch_event("on_mouse_scroll", 0, 0, 0, -delta_y)
    assert "One card a turn" in _shown(window)


def _monitor(window, number, x, y, width, height):
    """As pyglet describes one. Its y counts down from the top of the main one, which is 900 high."""
    cocoas = cocoa.NSScreen(number, (x, 900 - y - height, width, height))
    facts = {"display": window.display, "x": x, "y": y, "width": width, "height": height}
    calls = {"get_display_id": lambda: number, "get_nsscreen": lambda: cocoas, "get_scale": lambda: 1.0}
    return SimpleNamespace(**facts, **calls, restore_mode=lambda: None)


@contextmanager
def _beside_a_projector(window, **replaced):
    monitors = [_monitor(window, 1, 0, 0, 1440, 900), _monitor(window, 2, 1440, -180, 1920, 1080)]
    display = {"get_screens": lambda: monitors, "get_default_screen": lambda: monitors[0]}
    with (
        patch.multiple(window.display, **display),
        patch.object(window, "_screen", monitors[0]),
        patch.multiple(type(window), **replaced),
    ):
        yield monitors


def darwin_full_screen_keeps_to_the_windows_display_and_gives_back_its_retina_size(window):
    points = window._width, window._height

    def make_anew(window, _changes):
        """pyglet hands Cocoa the monitor's corner as if both counted y the same way."""
        corner = (window.screen.x, window.screen.y) if window.fullscreen else (50, 50)
        window._nswindow = cocoa.NSWindow((*corner, window._width, window._height), displays)

    in_pixels = {"get_size": lambda self: (2 * self._width, 2 * self._height), "scale": 2.0}
    with _beside_a_projector(window, **in_pixels, _recreate=make_anew) as monitors:
        displays = [monitor.get_nsscreen() for monitor in monitors]
        window._nswindow = cocoa.NSWindow((1500, 200, *points), displays)
        window.dispatch_event("on_key_press", keys.F11, 0)
        assert window.fullscreen and window._nswindow.frame() == (1440, 0, 1920, 1080)
        assert (window._width, window._height) == (1920, 1080)
        window.dispatch_event("on_key_press", keys.F11, 0)
        assert (window._width, window._height) == points and window._nswindow.frame() == (1500, 200, *points)


def darwin_does_not_nap_in_a_match_or_on_the_projector(window):
    napping = []
    for enter in (_sit, lambda _: window.app.show(ProjectorScreen(window.app))):
        for step in (enter, lambda _: window.app.go_home()):
            step(window)
            window.dispatch_event("on_update", 0)
            napping.append(cocoa.NSProcessInfo.may_nap())
    assert napping == [False, True, False, True]


def darwin_both_turkish_i_keys_are_i_with_shift_too(window):
    with _listening(window) as names:
        for code, text in ((34, "ı"), (34, "I"), (39, "i"), (39, "İ")):
            _mac_key(window, code, text)
    assert names == ["i"] * 4, names


def darwin_timer_does_not_spin(window):
    assert 1 / 240 <= (seen.interval or 0) <= 1 / 60


def darwin_command_q_closes_the_table(window):
    session = _sit(window)
    cocoa.NSNotificationCenter.post("NSApplicationWillTerminateNotification")
    assert session.requests == [Close()]


def win32_emoji_and_altgr_arrive_whole(window):
    session = _sit(window)
    alt_gr, packet = keys.MOD_CTRL | keys.MOD_ALT, keys.user_key(0xE7)
    muted = window.app.settings.muted
    _windows_key(window, keys.M, "µ", alt_gr)
    assert window.app.settings.muted == muted
    for key in ((keys.T, "е"), (keys.G, "п"), (keys.V, "@", alt_gr), (packet, "🚀")):
        _windows_key(window, *key)
    for half in ("\ud83d", "!", "\ude00"):  # Halves with no partner.
        window.dispatch_event("on_text", half)
    _windows_key(window, keys.RETURN, "\r")
    assert session.requests == [Say("п@🚀!")], session.requests


def win32_input_method_is_on_only_in_a_field(window):
    _sit(window)
    window.dispatch_event("on_update", 0)
    switches = []
    for key in ((keys.T, "t"), (keys.ESCAPE, "")):
        _windows_key(window, *key)
        switches.append(bool(windll.imm32.ImmAssociateContextEx.call_args.args[2]))
    assert switches == [True, False]


def win32_paste_gives_up(window):
    _sit(window)
    _windows_key(window, keys.T, "t")
    for clipboard in (lambda: "Zoë", lambda: threading.Event().wait(20) or "late"):
        with patch.object(window, "get_clipboard_text", clipboard):
            _windows_key(window, keys.V, "", keys.MOD_CTRL)
    assert window.app.typing.text == "Zoë" and "Nothing was pasted" in _shown(window)


def win32_both_turkish_i_keys_are_i(window):
    """The dotted one has the virtual key of a US apostrophe, for which pyglet knows only signs."""
    windll.user32.MapVirtualKeyW = lambda virtual_key, _: ord({0xDE: "i", 0xBA: "ş"}[virtual_key])
    with _listening(window) as names:
        for key in ((keys.I, "ı"), (keys.user_key(0xDE), "i"), (keys.user_key(0xBA), "ş")):
            _windows_key(window, *key)
    assert [name == "i" for name in names] == [True, True, False], names


def win32_full_screen_keeps_to_the_windows_monitor_until_that_is_unplugged(window):
    place = [1300, 100]

    def restyle(window, _changes):
        assert window.screen in monitors
        if window.fullscreen:
            place[:] = window.screen.x, window.screen.y

    moving = {"get_location": lambda _: tuple(place), "set_location": lambda _, *to: place.__setitem__(slice(2), to)}
    with _beside_a_projector(window, **moving, _recreate=restyle) as monitors:
        window.dispatch_event("on_key_press", keys.F11, 0)
        assert (*place, *window.get_size()) == (1440, -180, 1920, 1080)
        window.dispatch_event("on_key_press", keys.F11, 0)
        assert place == [1300, 100]
        place[0] = 1600
        window.dispatch_event("on_key_press", keys.F11, 0)
        del monitors[1]
        window.dispatch_event("on_key_press", keys.F11, 0)
        assert not window.fullscreen and 0 <= place[0] <= 1440 - window.width


def any_number_of_input_errors_keeps_the_match(window):
    session = _sit(window)
    screen = window.app.screens[-1]
    screen.on_key = screen.on_pointer = screen.on_wheel = lambda *_: 1 / 0
    for _ in range(12):
        window.dispatch_event("on_key_press", keys.B, 0)
        window.dispatch_event("on_mouse_motion", 5, 5, 0, 0)
        window.dispatch_event("on_mouse_scroll", 5, 5, 0, 1)
    assert window.app.session is session and window.app.screens == [screen] and not window.app.fatal
    assert "errors.log" in _shown(window)


def _replay_all(interval):
    seen.interval, pyglet.window.Window._enable_event_queue = interval, False
    (window,) = pyglet.app.windows
    for name, scenario in list(globals().items()):
        if name.startswith((f"{sys.platform}_", "any_")):
            window.app.typing = None
            window.app.notify("")
            window.app.go_home()
            try:
                scenario(window)
                failure = ""
            except Exception:
                failure = traceback.format_exc()
            print(json.dumps({"event": "replayed", "name": name, "failure": failure}), flush=True)


if __name__ == "__main__":
    opening.prepare_pyglet()
    for module in ("client.cli.window", "client.window.window", "filelock", "wakepy"):  # For the real system.
        import_module(module)
    keys = pyglet.window.key
    sys.platform = sys.argv.pop(1)
    sys.modules["pyglet.libs.darwin.cocoapy"], ctypes.windll = cocoa, windll
    pyglet.window.Window._hwnd, fcntl.F_FULLFSYNC = 1, fcntl.F_GETFD  # Linux lacks both.
    pyglet.app.run = _replay_all
    sys.exit(main())
