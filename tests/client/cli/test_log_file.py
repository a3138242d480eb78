"""game.log and --verbose, from real processes on loopback."""

import sys

import pytest

from core.cards import CARD_NAMES
from tests.support.processes import GAME, Process, run


def test_the_log_tells_of_states_links_and_refusals_but_no_secret_and_is_rotated(tmp_path):
    flags = ("--no-discovery", "--interface", "127.0.0.1", "--port", 0, "--pace", 0, "--json", "--bot", "random")
    (tmp_path / "game.log").write_bytes(b"earlier\n" * (1 << 17))
    with Process(*GAME, "host", "--rule=clock=1", "--password", "sesame", "--data-dir", tmp_path, *flags) as opener:
        joining = (*GAME, "join", f"127.0.0.1:{opener.wait_event('lobby')['port']}", *flags, "--data-dir")
        assert run(*joining, tmp_path / "guest", "--password", "barley").status == 1
        guest = run(*joining, tmp_path / "guest", "--password", "sesame", "--verbose")
        assert (guest.status, opener.wait(), opener.stderr) == (0, 0, "")
    log = (tmp_path / "game.log").read_text("utf-8")
    for words in ("Idle -> Opener", "away: password", "linked to 127.0.0.1", "Opener -> Match", "Match -> Closed"):
        assert words in log
    assert "Guest -> Match" in guest.stderr and guest.stderr in (tmp_path / "guest" / "game.log").read_text("utf-8")
    assert not [word for word in ("sesame", "barley", "earlier\n", *CARD_NAMES) if word in log + guest.stderr]
    assert (tmp_path / "game.log.1").stat().st_size == 1 << 20


def run_after(patch, *arguments):
    return run(sys.executable, "-c", f"{patch}\nfrom client.cli.main import main\nraise SystemExit(main())", *arguments)


def test_an_error_in_the_room_reaches_the_log_and_not_the_terminal(tmp_path):
    patch = "from net.runtime.room_driver import RoomDriver; RoomDriver.run = lambda _: 1 / 0"
    ranking = run_after(patch, "standings", "--no-discovery", "--interface", "127.0.0.1", "--data-dir", tmp_path)
    assert ranking.status == 1 and "ZeroDivisionError" in ranking.stderr and "Traceback" not in ranking.stderr
    assert "Traceback" in (tmp_path / "game.log").read_text("utf-8")


@pytest.mark.parametrize(("command", "module"), [("list", "list_games"), ("doctor", "doctor"), ("share", "share")])
def test_what_a_library_logs_stays_off_the_terminal(command, module, tmp_path):
    patch = (
        f"import logging, client.cli.{module} as command\n"
        "command.run = lambda _: logging.getLogger('asyncio').error('lost', exc_info=OSError()) or 7"
    )
    finished = run_after(patch, command, "--data-dir", tmp_path)
    assert (finished.status, finished.stderr) == (7, "")
