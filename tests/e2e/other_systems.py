"""Starts the real game as if on macOS or Windows, and replays that system's events through its window.

    python -m tests.e2e.other_systems darwin|win32 [GAME ARGUMENTS...]

The events, and their order, are those of pyglet's window/cocoa and window/win32. Calls to the system go to mocks.
"""

import ctypes
import json
import subprocess
import sys
import threading
import traceback
from importlib import import_module
from types import SimpleNamespace
from unittest.mock import MagicMock, patch

import pyglet

from client.cli.main import main
from client.window import opening
from net.types.requests import Close, Say
from tests.client.desk import PuppetSession
from tests.client.staging import MIDGAME

cocoa = MagicMock(NSKeyDown=10)
windll = MagicMock()
seen = SimpleNamespace(interval=None, xinput_disabled=None)


def _sit(window):
    window.app.enter_session(session := PuppetSession.playing(MIDGAME, networked=True))
    return session


def _shown(window):
    return " ".join(label.text for label in window.app.drawn_canvas().labels)


def _mac_key(window, code, text, modifiers=0):
    """Cocoa interprets a key as text first. pyglet then names it by its character, if that is ASCII."""
    event = cocoa.ObjCClass().sharedApplication().currentEvent()
    event.type.return_value, event.keyCode.return_value = cocoa.NSKeyDown, code
    symbol = {"\r": keys.RETURN}.get(text, ord(text.lower()) if text.isascii() else None)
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
    assert window.app.screens[-1].match.turn.preview().card and window.app.settings.muted == muted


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


def darwin_retina_window_keeps_its_size_after_full_screen(window):
    points = window._width, window._height
    in_pixels = {"get_size": lambda self: (2 * self._width, 2 * self._height), "scale": 2.0}
    with patch.multiple(type(window), **in_pixels, _recreate=lambda *_: None):
        window.dispatch_event("on_key_press", keys.F11, 0)
        assert window.fullscreen
        window.dispatch_event("on_key_press", keys.F11, 0)
        assert (window._width, window._height) == points


def darwin_timer_does_not_spin(window):
    assert 1 / 240 <= (seen.interval or 0) <= 1 / 60


def darwin_command_q_closes_the_table(window):
    session = _sit(window)
    cocoa.get_NSString.assert_any_call("NSApplicationWillTerminateNotification")
    (method,) = cocoa.ObjCSubclass().method().call_args.args
    cocoa.get_selector.assert_called_with(method.__name__.replace("_", ":"))
    assert cocoa.ObjCSubclass() in vars(window.system).values(), "collecting the class would free its method"
    method(None, None)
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


def win32_polls_no_game_controllers(window):
    assert seen.xinput_disabled


def win32_is_left_to_scale_the_window(window):
    assert 0x02E4 not in window._event_handlers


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


class _ImportSpy:
    def find_spec(self, name, *_):
        if name == "pyglet.input":  # Importing it starts the thread.
            seen.xinput_disabled = pyglet.options.win32_disable_xinput


if __name__ == "__main__":
    sys.meta_path.insert(0, _ImportSpy())
    opening.prepare_pyglet()
    for module in ("client.cli.window", "client.window.window"):
        import_module(module)
    keys = pyglet.window.key
    sys.platform = sys.argv.pop(1)
    sys.modules["pyglet.libs.darwin.cocoapy"], ctypes.windll = cocoa, windll
    make_window = pyglet.window.Window.__init__

    def make_window_as_on_windows(window, *arguments, **options):
        make_window(window, *arguments, **options)
        window._hwnd, window._event_handlers[0x02E4] = 1, "pyglet's answer to WM_GETDPISCALEDSIZE"

    pyglet.window.Window.__init__ = make_window_as_on_windows
    pyglet.app.run = _replay_all
    sys.exit(main())
