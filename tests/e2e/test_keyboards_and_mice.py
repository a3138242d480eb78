"""Real key and button events from X11, on the layouts that players use."""

import signal
import string
import subprocess
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from client.evening.projector import start_projector
from client.home import lists
from client.ui.screen import Screen
from net import connect
from net.types.requests import Play, Resign, SetReady
from net.types.snapshots import Phase, SavedMatch, Snapshot
from tests.client.desk import PuppetSession
from tests.client.hands import Mouse
from tests.client.staging import MIDGAME, PLAIN_NAMES, seats_named
from tests.e2e.launching import ROBOT, player
from tests.e2e.robot import report, see, text_of
from tests.support.processes import run, wait_until

# English, Chinese, Hindi, Spanish, Arabic, French, Bengali, Portuguese, Russian, Urdu, German, Japanese, Turkish,
# Korean, and some that put punctuation or digits in other places.
LAYOUTS = (
    *("us", "cn", "in", "es", "ara", "fr", "bd", "br", "ru", "pk", "de", "jp", "tr", "kr"),
    *("gr", "il", "th", "cz", "us(dvorak)", "ru,fr"),
)
LETTER_ROWS = "qwertyuiop[]asdfghjkl;'zxcvbnm,./"
DIGIT_ROW = "1234567890"
KEY_PAD = {"down": "88", "up": "80"}  # X11's key codes.


@pytest.fixture
def play(tmp_path):
    def play(screen, script, **options):
        window = screen.spawn(*ROBOT, f"{__name__}:{script.__name__}", *player(tmp_path), "--no-discovery", **options)
        window.wait_event("done", 120)
        assert window.stderr == "" and not (tmp_path / "errors.log").exists()

    return play


def _copy(screen, path, text):
    path.write_text(text, encoding="utf-8")
    owner = screen.spawn("xclip", "-quiet", "-selection", "clipboard", path)
    wait_until(lambda: run("xclip", "-o", "-selection", "clipboard", env=screen.env).stdout == text, "the copy")
    return owner


def _switch_to(layout):
    subprocess.run(["setxkbmap", layout], check=True)


class _Listener(Screen):
    """Notes the name of each key, and what it would type."""

    def __init__(self):
        self.heard = []

    def on_key(self, key):
        self.heard.append([key.name, ""])
        return True

    def on_text(self, text):
        if self.heard:
            self.heard[-1][1] = text


def press_every_key(app):
    app.show(listener := _Listener())
    app.window.push_handlers(on_text=listener.on_text)
    for layout in LAYOUTS:
        _switch_to(layout)
        listener.heard.clear()
        yield "key", " ".join(LETTER_ROWS)
        names = [name for name, _ in listener.heard]
        assert set(string.ascii_lowercase) <= set(names), f"{layout}: {names}"
        untrue = [(name, typed) for name, typed in listener.heard if "a" <= typed <= "z" and name != typed]
        assert not untrue, f"{layout}: {untrue}"
        places = {"ru": ("m", "m"), "ru,fr": (";", "m"), "gr": ("q", "q"), "tr": ("i", "i")}
        if layout in places:
            assert names[LETTER_ROWS.index(places[layout][0])] == places[layout][1], f"{layout}: {names}"
        listener.heard.clear()
        yield "key", " ".join([*DIGIT_ROW, *(f"shift+{digit}" for digit in DIGIT_ROW)])
        assert [name for name, _ in listener.heard] == list(DIGIT_ROW * 2), f"{layout}: {listener.heard}"
    _switch_to("us(colemak_dh_iso)")
    yield "key", "94"  # Beside the left Shift.
    assert listener.heard[-1] == ["z", "z"]
    report("done")


def test_every_letter_and_digit_has_its_key_on_every_layout(make_screen, play):
    play(make_screen(700, 460, layout="us"), press_every_key)


def type_in_three_scripts(app):
    yield "move", (640, 60)
    yield "key", "m"
    assert app.settings.muted
    yield "key", "n shift+g h b space ctrl+v enter"
    assert app.settings.name == "При 宇宙"
    _switch_to("fr")
    yield "key", "[ n"  # A stray dead key does not swallow the shortcut.
    yield "key", "[ e shift+[ i 2 ISO_Level3_Shift+e [ space enter"
    assert app.settings.name == "êïé€^", app.settings.name
    _switch_to("ara")
    yield "key", "n b enter"
    assert app.settings.name == "لا", ascii(app.settings.name)
    report("done")


@pytest.mark.parametrize("locale", ["C.UTF-8", "C"])
def test_whatever_a_key_types_arrives_whole(make_screen, play, tmp_path, locale):
    screen = make_screen(700, 460, layout="ru")
    _copy(screen, tmp_path / "clip", "宇宙")
    play(screen, type_in_three_scripts, env={"LC_ALL": locale})


def paste_in_vain(app):
    yield "key", "n ctrl+v x"
    assert "Nothing was pasted" in text_of(app) and app.typing.text == "x"
    yield from see(app)
    report("done")


def test_a_paste_from_a_program_that_hangs_is_given_up(screen, play, tmp_path):
    _copy(screen, tmp_path / "clip", "never").signal(signal.SIGSTOP)
    play(screen, paste_in_vain)


def move_the_focus(app):
    for keys, focus in (
        ("tab tab shift+tab", "Play together"),
        (f"{KEY_PAD['down']} {KEY_PAD['down']}", "Learn to play"),
        (KEY_PAD["up"], "Play alone"),
        ("j shift+tab", "Advice"),
    ):
        yield "key", keys
        assert app._focus == focus, (keys, app._focus)
    yield "key", f"j Num_Lock {KEY_PAD['down']} Num_Lock"
    assert app.typing.text == "2"
    report("done")


def test_shift_tab_and_the_number_pad_move_the_focus(make_screen, play):
    play(make_screen(700, 460, layout="us"), move_the_focus)


def toggle_full_screen(app):
    windowed = app.canvas.pixels
    for presses, full in ((1, True), (1, False), (1, True), (3, False), (5, True), (1, False)):
        yield "key", " ".join(["F11"] * presses)
        assert app.settings.full_screen == full
        yield "wait", lambda full=full: app.canvas.pixels == ((800, 600) if full else windowed)
        yield from see(app)
    report("done")


def test_f11_always_toggles(make_screen, play):
    play(make_screen(800, 600, window_manager=True), toggle_full_screen)


def fill_the_second_monitor(app):
    window, display = app.window, app.window.display
    monitors = [SimpleNamespace(x=0, y=0, width=700, height=600), SimpleNamespace(x=700, y=100, width=800, height=500)]
    display.get_screens = lambda: monitors  # A virtual screen has only one of its own.
    window.set_size(640, 360)
    window.set_location(600, 120)
    yield "wait", lambda: (*window.get_location(), *app.canvas.pixels) == (600, 120, 640, 360)
    start_projector(app)
    yield "wait", lambda: app.canvas.pixels != (640, 360)
    assert (*window.get_location(), *app.canvas.pixels) == (700, 100, 800, 500)
    yield from see(app)
    report("done")


def test_without_a_window_manager_the_projector_fills_the_windows_own_monitor(make_screen, play):
    play(make_screen(1500, 600), fill_the_second_monitor)


def _double_click(app, name):
    yield "wait", lambda: app.control(name) and not app.control(name).blocked
    yield "double click", app.control(name).rect.centre


def _finish_the_turn(app):
    """As on a quick computer, the next player's button is there before the second click."""
    app.tick()
    app.screens[0].table.match.skip_animation()
    app.redraw()


def double_click_each_step(app):
    app.enter_session(session := PuppetSession.playing(MIDGAME, networked=True))
    yield from Mouse(app).use("Menu")
    menu = app.screens[-1]
    draw, menu.draw = menu.draw, lambda canvas: (time.sleep(0.6), draw(canvas))  # The second click is handled late.
    yield from _double_click(app, "Resign")
    menu.draw = draw
    assert session.requests == [] and "Really resign?" in text_of(app)
    yield from Mouse(app).use("Resign")
    assert session.requests == [Resign()]

    position = MIDGAME | {"hands": {"Vora": ["pulsar"]}}
    app.enter_session(session := PuppetSession.playing(position, people=("Zarv", "Vora")))
    yield "wait", lambda: app.control("Show my cards")
    yield from Mouse(app).use("Show my cards")
    yield "key", "r"
    app.window.push_handlers(on_mouse_release=lambda *_: _finish_the_turn(app))
    yield from _double_click(app, "End turn")
    app.window.pop_handlers()
    assert [type(request) for request in session.requests] == [Play]
    assert app.control("Show my cards"), "the next player's hand was shown"

    app.enter_session(session := PuppetSession(Snapshot(Phase.LOBBY, "A game", seats_named(PLAIN_NAMES))))
    yield from _double_click(app, "Ready")
    assert session.requests == [SetReady(True)]

    saved, connect.forget = [SavedMatch(Path(), 0, seats_named(PLAIN_NAMES), False, 6)] * 12, lambda _: None
    lists.open_saved(app, saved)
    yield from _double_click(app, "Spare 1")
    assert len(saved) == 12
    saved *= 2
    app.redraw()
    yield from _double_click(app, "↓")
    assert app.control("Resume 15"), "a harmless button takes both clicks"
    report("done")


def test_a_double_click_never_passes_two_steps(make_screen, play):
    play(make_screen(700, 460), double_click_each_step)
