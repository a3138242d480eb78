"""The standalone game, from its build to a guest's finished match."""

import re
import sys
import tomllib

import pytest

from scripts.bundle.__main__ import has_shared_python
from scripts.bundle.macos import DECLARATIONS
from tests.support.browser import download
from tests.support.outsider import play_to_the_end
from tests.support.processes import ROOT, run

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


@pytest.mark.skipif(not has_shared_python(), reason="this Python has no shared library to build with")
def test_a_guest_downloads_the_game_plays_it_against_hard_bots_and_passes_it_on(lan, screen, tmp_path):
    build = run(sys.executable, "-m", "scripts.bundle", "--into", tmp_path / "dist", timeout=700)
    assert build.status == 0, str(build)
    (built,) = (tmp_path / "dist").glob("*.tar.gz")
    owner, guest, third = lan(3)

    def start(host, folder, *arguments):
        bare = ("env", "-i", "PATH=/nowhere", f"XDG_CACHE_HOME={tmp_path}", f"DISPLAY={screen.display}", "LANG=C.UTF-8")
        # The worst place for a player's files: among the game's own.
        return host.spawn(*bare, folder / "cosmic-conquest", *arguments, "--json", "--data-dir", folder, cwd=tmp_path)

    original = tmp_path / "dist" / "cosmic-conquest"
    (url,) = start(owner, original, "share").wait_event("share")["urls"]
    archive = download(guest, url, tmp_path / "Télé chargements")
    assert archive.read_bytes() == built.read_bytes()
    guest.run("tar", "-xf", archive, cwd=archive.parent)
    copy = archive.parent / "cosmic-conquest"

    bots = [start(owner, original, "host", "--bot", "hard", "--players", 3, "--rule", "clock=1", "--pace", 0)]
    bots.append(start(third, original, "join", "--bot", "hard", "--pace", 0))
    window = start(guest, copy, "join")
    over = play_to_the_end(screen, window)
    assert [(bot.wait_event("over")["state"], bot.wait(), bot.stderr) for bot in bots] == [(over["state"], 0, "")] * 2
    assert (window.status, window.stderr) == (None, "")
    assert not (copy / "errors.log").exists()

    ranking = start(third, original, "standings", "--no-discovery")
    assert (ranking.wait(), [row["played"] for row in ranking.events()]) == (0, [1, 1, 1]), str(ranking)

    assert over["replay"].startswith(str(copy))
    (url,) = start(guest, copy, "share").wait_event("share")["urls"]
    assert download(third, url, tmp_path / "passed on").read_bytes() == built.read_bytes()

    # Both of these start child processes, which a frozen program must do by running itself.
    tournament = start(guest, copy, "simulate", "--bot", "easy", "--bot", "random", "--games", 4)
    doctor = start(guest, copy, "doctor")
    assert (tournament.wait(), sum(tournament.events()[-1]["wins"])) == (0, 4)
    assert (doctor.wait(), doctor.events()[-1]["text"][:7]) == (0, "OpenGL ")
    assert run(copy / "cosmic-conquest", "--version").lines == [f"cosmic-conquest {PROJECT['version']}"]

    notices = (copy / "THIRD-PARTY-LICENCES.txt").read_text("utf-8")
    for name in [*(re.match(r"[\w-]+", each)[0] for each in PROJECT["dependencies"]), "Python", "pyinstaller"]:
        assert re.search(rf"^{name} [\d.]+\n=+\n", notices, re.M | re.I), name
    assert all(f"\n{name}\n====" in notices for name in ("expat", "libffi", "mpdecimal", "zlib"))
    assert "SIL OPEN FONT LICENSE" in notices.upper()
    assert not [*copy.rglob("libstdc++*"), *copy.rglob("numpy"), *copy.rglob("direct_url.json")]


def test_the_mac_app_declares_the_services_that_it_browses():
    assert DECLARATIONS["NSBonjourServices"] == ["_cosmicconquest._tcp", "_cosmicevening._tcp"]
    assert "network" in DECLARATIONS["NSLocalNetworkUsageDescription"]
