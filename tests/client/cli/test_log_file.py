"""game.log and --verbose, from real processes on loopback."""

from core.cards import CARD_NAMES
from tests.support.processes import GAME, Process, run


def test_the_log_tells_of_states_links_and_refusals_but_no_secret_and_is_rotated(tmp_path):
    flags = ("--no-discovery", "--interface", "127.0.0.1", "--port", 0, "--pace", 0, "--json", "--bot", "random")
    (tmp_path / "game.log").write_bytes(b"old\n" * (1 << 18))
    with Process(*GAME, "host", "--rule=clock=1", "--password", "sesame", "--data-dir", tmp_path, *flags) as opener:
        joining = (*GAME, "join", f"127.0.0.1:{opener.wait_event('lobby')['port']}", *flags, "--data-dir")
        assert run(*joining, tmp_path / "guest", "--password", "barley").status == 1
        guest = run(*joining, tmp_path / "guest", "--password", "sesame", "--verbose")
        assert (guest.status, opener.wait(), opener.stderr) == (0, 0, "")
    log = (tmp_path / "game.log").read_text("utf-8")
    for words in ("Idle -> Opener", "away: password", "linked to 127.0.0.1", "Opener -> Match", "Match -> Closed"):
        assert words in log
    assert "Guest -> Match" in guest.stderr and guest.stderr in (tmp_path / "guest" / "game.log").read_text("utf-8")
    assert not [word for word in ("sesame", "barley", "old\n", *CARD_NAMES) if word in log + guest.stderr]
    assert (tmp_path / "game.log.1").stat().st_size == 1 << 20
