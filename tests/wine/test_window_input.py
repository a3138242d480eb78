"""The window's Windows side, under Wine, at a scale of 125% and on a French keyboard.

Wine gives the letter keys of a Russian layout other codes than Windows does, so that one is replayed instead.
"""

from scripts.checkout import wine


def test_the_window_fits_and_takes_clicks_keys_and_text(make_screen, tmp_path):
    screen, python = make_screen(1366, 768, layout="fr"), wine.python(tmp_path / "prefix")
    with (tmp_path / "prefix" / "user.reg").open("a") as registry:
        registry.write('\n[Control Panel\\\\Desktop]\n"LogPixels"=dword:00000078\n')
    (tmp_path / "clip").write_text("Zoë?", encoding="utf-8")
    screen.spawn("xclip", "-quiet", "-selection", "clipboard", tmp_path / "clip")
    game = screen.spawn(*python, "-m", "tests.wine.watched_window", "--no-discovery", "--data-dir", tmp_path)

    def shows(**facts):
        return game.wait_for(lambda: [one for one in game.events()[-1:] if facts.items() <= one.items()], facts, 120)[0]

    first = shows(screen="BrowserScreen", scale=1.25)
    assert not first["keeps_its_pixels"]
    screen.wait_for_window(game)
    left, top, width, height = shows()["place"]
    assert top >= 38 and top + height <= 768 - 60 and left >= 0 and left + width <= 1366
    assert not [name for name in first["threads"] if "_get_state" in name], "XInput's thread"
    x, y = (round(axis * width / 1280) for axis in first["settings_button"])
    screen.xdotool("mousemove", left + x, top + y, "click", 1)
    shows(screen="SettingsOverlay")
    screen.xdotool("key", 47)  # The key codes of M; N, ^ and E; and V.
    shows(muted=True)
    screen.xdotool("key", 57, 34, 26)
    shows(typed="ê")
    screen.xdotool("key", "ctrl+55")
    shows(typed="êZoë🚀")
    screen.xdotool("key", "Return", "F11")
    game.wait_for(lambda: [0, 0, 1366, 768] in [one["place"] for one in game.events()], "the full screen", 120)
    shows(place=[left, top, width, height])
    assert not (tmp_path / "errors.log").exists()


def test_a_start_with_no_console_and_old_graphics_says_so_in_a_box(screen, tmp_path):
    no_console = "import runpy, sys; sys.stdout = sys.stderr = None; runpy.run_module('client', run_name='__main__')"
    command = *wine.python(tmp_path / "prefix"), "-c", no_console, "--no-discovery", "--data-dir", tmp_path
    game, log = screen.spawn(*command, env={"MESA_GL_VERSION_OVERRIDE": "3.1"}), tmp_path / "errors.log"
    game.wait_for(lambda: log.exists() and log.stat().st_size, "the log", 120)
    assert "lack OpenGL 3.3" in log.read_text(encoding="utf-8")

    def box_is_shown():
        """Nothing else on this screen is light."""
        return sum(screen.picture().convert("L").histogram()[200:]) > 10_000

    game.wait_for(box_is_shown, "the box")
