"""Real windows on a virtual screen, driven by real pointer and key events."""

import json

import pytest

from client.window.placing import first_size
from tests.e2e.launching import ROBOT, WHOLE_GAME, player
from tests.support.processes import GAME, run


def test_two_windows_find_each_other_and_play_to_one_result_by_mouse(lan, make_screen, tmp_path):
    # Small screens keep software rendering quick.
    windows = [
        host.spawn(*ROBOT, script, *player(tmp_path / script, name), env=make_screen(960, 600).env)
        for host, script, name in zip(lan(2), ("host_by_mouse", "join_by_mouse"), ("Player 1", "Player 2"), strict=True)
    ]
    results = [window.wait_event("result", WHOLE_GAME) for window in windows]
    assert results[0]["state"] == results[1]["state"]
    for window, result in zip(windows, results, strict=True):
        assert "Player 1" in result["text"] and "Player 2" in result["text"] and "Rematch" in result["text"]
        assert len(window.events("turn")) >= 10 and window.stderr == ""
    verified = run(*GAME, "verify", windows[1].wait_event("over")["replay"], "--json")
    assert json.loads(verified.stdout)["state"] == results[0]["state"]
    assert not list(tmp_path.glob("*/errors.log"))


def test_a_solo_game_is_finished_by_keyboard_with_no_network(make_screen, tmp_path):
    window = make_screen(960, 600).spawn(*ROBOT, "solo_by_keyboard", *player(tmp_path), "--no-discovery")
    assert "Pip" in window.wait_event("result", WHOLE_GAME)["text"]
    assert len(window.events("turn")) >= 10 and not (tmp_path / "errors.log").exists()


@pytest.mark.parametrize(
    ("desktop", "dpi", "pixels"),
    [((1366, 768), None, [1174, 660]), ((2880, 1800), 192, [2707, 1523]), ((1920, 1080), 144.5, [1651, 929])],
)
def test_the_window_fits_the_desktop_and_clicks_land(make_screen, tmp_path, desktop, dpi, pixels):
    window = make_screen(*desktop, dpi=dpi).spawn(*ROBOT, "hit_small_controls", *player(tmp_path), "--no-discovery")
    hits = window.wait_for(lambda: window.events("hit")[1:] and window.events("hit"))
    assert [(hit["pixels"], hit["volume"]) for hit in hits] == [(pixels, 20), ([900, 700], 100)]


def test_the_first_window_never_outgrows_a_scaled_laptop_screen():
    assert first_size(1920, 1080, 2.0) == (1607, 904)


def test_the_first_window_fills_most_of_an_unscaled_screen():
    assert first_size(1920, 1080, 1.0) == (1651, 929)


def test_full_screen_comes_and_goes(screen, tmp_path):
    window = screen.spawn(*ROBOT, "go_full_screen", *player(tmp_path), "--no-discovery")
    sizes = window.wait_for(lambda: window.events("size")[1:] and window.events("size"))
    assert [(size["pixels"], size["saved"]) for size in sizes] == [([1366, 768], True), ([1174, 660], False)]


def test_text_is_pasted_into_a_field(screen, tmp_path):
    (tmp_path / "clip").write_text("Zoë\n宇宙!", encoding="utf-8")
    screen.spawn("xclip", "-quiet", "-selection", "clipboard", tmp_path / "clip")
    window = screen.spawn(*ROBOT, "paste_a_name", *player(tmp_path), "--no-discovery")
    assert window.wait_event("named")["name"] == "Zoë 宇宙x"


def test_an_unexpected_error_is_logged_and_the_window_stays(screen, tmp_path):
    window = screen.spawn(*ROBOT, "break_a_screen", *player(tmp_path), "--no-discovery")
    assert "errors.log" in window.wait_event("broken")["text"]
    assert "ZeroDivisionError" in (tmp_path / "errors.log").read_text()
    assert (window.status, window.stderr) == (None, "")


def test_your_turn_flags_a_window_in_the_background(screen, tmp_path):
    window = screen.spawn(*GAME, "host", "--port", 0, "--interface", "127.0.0.1", "--no-discovery", *player(tmp_path))
    window_id, port = screen.wait_for_window(window), window.wait_event("lobby")["port"]
    screen.xdotool("key", "space")
    other = screen.spawn(*GAME, *player(tmp_path / "other"), "--no-discovery")
    both = other.wait_for(
        lambda: set(screen.xdotool("search", "--onlyvisible", "--name", "Cosmic").split()) - {window_id}
    )
    screen.xdotool("windowfocus", both.pop())
    screen.spawn(*GAME, "join", f"127.0.0.1:{port}", "--bot", "easy", "--no-discovery", "--data-dir", tmp_path / "bot")
    window.wait_for(lambda: screen.xdotool("getwindowname", window_id).startswith("Your turn"), "the title to change")
    window.wait_for(lambda: "urgency" in run("xprop", "-id", window_id, "WM_HINTS", env=screen.env).stdout, "the flag")


@pytest.mark.parametrize(
    ("broken", "cause"), [({"MESA_GL_VERSION_OVERRIDE": "3.1"}, "OpenGL 3.3"), ({"DISPLAY": None}, "no display")]
)
def test_a_computer_that_cannot_show_the_game_is_told_why(screen, tmp_path, broken, cause):
    process = run(*GAME, *player(tmp_path), "--no-discovery", env=screen.env | broken)
    assert process.status == 1 and cause in process.stderr and len(process.error_lines) <= 2
