"""The game on Windows Python under Wine, beside the game on Linux."""

from PIL import ImageChops, ImageStat

from scripts.checkout import wine
from tests.support.processes import GAME, run

LONG_ENOUGH = 180


def test_windows_is_killed_in_a_match_against_linux_and_resumes_it(lan, tmp_path):
    linux_host, windows_host = lan(2)
    flags = ("--bot", "easy", "--json", "--pace", 0.2)

    def on_windows(command):
        folder = wine.windows_path(tmp_path / "Zoë's matches")
        return windows_host.spawn(*wine.python(tmp_path / "prefix"), *GAME[1:], command, *flags, "--data-dir", folder)

    linux = linux_host.spawn(*GAME, "host", "--rule", "clock=3", *flags, "--data-dir", tmp_path / "linux")
    linux.wait_event("lobby")
    killed = on_windows("join")
    killed.wait_for(lambda: len(killed.events("turn")) >= 3, "three turns", LONG_ENOUGH)
    killed.kill()
    assert not killed.events("over")

    resumed = on_windows("resume")
    assert [(peer.wait(LONG_ENOUGH), peer.stderr) for peer in (resumed, linux)] == [(0, "")] * 2, resumed
    assert resumed.events("start") == killed.events("start")
    assert resumed.events("turn")[: len(killed.events("turn"))] == killed.events("turn")
    assert resumed.events("turn") == linux.events("turn")
    (replay,) = (tmp_path / "Zoë's matches" / "replays").glob("*.replay")
    (verdict,) = run(*GAME, "verify", replay, "--json").events()
    assert (verdict["state"], verdict["confirmed"]) == (linux.wait_event("over")["state"], True)


def test_the_first_screen_looks_on_windows_as_it_does_on_linux(make_screen, tmp_path):
    programs = {"linux": GAME, "windows": (*wine.python(tmp_path / "prefix"), "-m", "tests.wine.wine_window")}
    screens, windows = {}, {}
    for system, program in programs.items():
        (tmp_path / system).mkdir()
        (tmp_path / system / "settings.json").write_text('{"name": "Player 1", "reduced_motion": true}')
        screens[system] = make_screen()
        windows[system] = screens[system].spawn(*program, "--no-discovery", "--data-dir", tmp_path / system)

    def picture(system):
        screen = screens[system]
        window = screen.wait_for_window(windows[system])
        place = dict(line.split("=") for line in screen.xdotool("getwindowgeometry", "--shell", window).splitlines())
        left, top, width, height = (int(place[name]) for name in ("X", "Y", "WIDTH", "HEIGHT"))
        shown = screen.picture().crop((left, top, left + width, top + height)).convert("RGB")
        shown.save(tmp_path / f"{system}.png")
        return shown

    def look_alike():
        on_linux, on_windows = picture("linux"), picture("windows")
        if on_linux.size != on_windows.size or len(on_linux.getcolors(1 << 20)) < 2000:
            return False
        wrong = ImageChops.difference(on_linux, on_windows).convert("L").point(lambda shade: shade > 40)
        return ImageStat.Stat(wrong).mean[0] < 0.002

    windows["windows"].wait_for(look_alike, f"the two pictures in {tmp_path} to look alike")
    assert not list(tmp_path.glob("*/errors.log"))


def test_libraries_written_in_rust_load_and_get_random_numbers(tmp_path):
    draw = "ctypes.windll.bcryptprimitives.ProcessPrng(drawn := ctypes.create_string_buffer(16), 16)"
    code = f"import ctypes, grimp; print({draw}, drawn.raw != bytes(16))"
    assert run(*wine.python(tmp_path / "prefix"), "-c", code).lines == ["1 True"]
