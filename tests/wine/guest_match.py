"""A whole evening on the laptops that guests bring. It builds the game for Windows, so it runs only when named:

python3.14 scripts/run.py test --windows tests/wine/guest_match.py -s
"""

import re
import shutil
import sys

import pytest

from scripts.checkout import wine
from tests.client.hands import Mouse
from tests.e2e.launching import ROBOT, WHOLE_GAME, player
from tests.e2e.robot import host_by_key_and_mouse, report, see, text_of
from tests.support.browser import download
from tests.support.processes import GAME, run

WINDOWS = "Windows NT 10.0; Win64; x64"


def share_then_host(app):
    """The organiser's script, for the robot."""
    mouse = Mouse(app)
    yield from mouse.use("Share the game")
    yield from mouse.use("Share")
    yield "wait", lambda: "http://" in text_of(app)
    yield from see(app)
    report("sharing", text=text_of(app), scale=app.canvas.scale)
    yield from mouse.use("Close")
    yield from host_by_key_and_mouse(app)


@pytest.mark.timeout(1200)
def test_a_scaled_russian_window_plays_the_windows_build_that_it_shared(lan, make_screen, tmp_path):
    assert sys.version_info >= (3, 14), "Use Python 3.14 or later, in a checkout that has no .venv of an older one."
    flags = player(tmp_path / "organiser", "Ярослава")
    builds = tmp_path / "organiser" / "builds"
    build = run(sys.executable, "scripts/run.py", "bundle", "--for", "windows", "--into", builds, timeout=600)
    assert build.status == 0, build

    organiser, guest = lan(2)
    screen = make_screen(2560, 1440, dpi=144, layout="ru", window_manager=True)
    window = organiser.spawn(*ROBOT, "tests.wine.guest_match:share_then_host", *flags, env=screen.env)
    sharing = window.wait_event("sharing")
    assert round(sharing["scale"], 1) == 1.7
    archive = download(guest, re.search(r"http://\S+", sharing["text"])[0], tmp_path / "Загрузки", WINDOWS)
    assert archive.read_bytes() == (builds / archive.name).read_bytes()
    shutil.unpack_archive(archive, archive.parent)
    copy = archive.parent / "cosmic-conquest"
    assert not list(copy.rglob("bcryptprimitives*")), "what stands in for Windows under Wine must stay there"
    notices = (copy / "THIRD-PARTY-LICENCES.txt").read_text("utf-8")
    assert all(f"\n{name}\n====" in notices for name in ("expat", "libffi", "zlib")) and "PYTHON SOFTWARE" in notices

    def on_windows(*arguments, **options):
        data = ("--json", "--data-dir", wine.windows_path(tmp_path / "guest"))
        program = (*wine.launcher(tmp_path / "prefix"), copy / "cosmic-conquest.exe")
        return guest.spawn(*program, *arguments, *data, cwd=copy, **options)

    window.wait_event("lobby")
    doctor = on_windows("doctor", env=make_screen().env)
    assert doctor.wait(WHOLE_GAME) == 0, doctor
    said = {finding["check"]: finding["text"] for finding in doctor.events()}
    assert "run as Cosmic Conquest.exe" in said["program"] and f"answers at {organiser.address}" in said["games"]

    bot = on_windows("join", "--bot", "normal", "--name", "Windows guest", "--pace", 0)
    window.wait_for(lambda: len(window.events("turn")) >= 6, "six turns", WHOLE_GAME)
    screen.picture().save(tmp_path / "match.png")
    result = window.wait_event("result", 3 * WHOLE_GAME)
    screen.picture().save(tmp_path / "result.png")
    assert (bot.wait(), bot.stderr, window.stderr) == (0, "", "")
    assert bot.events("turn") == window.events("turn") and bot.wait_event("over")["state"] == result["state"]
    assert "Ярослава" in result["text"] and "Windows guest" in result["text"]
    for side in ("organiser", "guest"):
        (verdict,) = run(*GAME, "verify", *(tmp_path / side).rglob("replays/*.replay"), "--json").events()
        assert (verdict["state"], verdict["confirmed"]) == (result["state"], True)
    assert not list(tmp_path.glob("*/errors.log"))

    passed_on = on_windows("share").wait_event("share")["urls"][0]
    assert download(organiser, passed_on, tmp_path / "passed on", WINDOWS).read_bytes() == archive.read_bytes()
    print(f"\n{len(bot.events('turn'))} turns, {verdict['result']}. The pictures are in {tmp_path}")
