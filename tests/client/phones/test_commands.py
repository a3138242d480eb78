"""`host --browser-seats`, killed and resumed, and the file that makes that possible."""

import shutil
from contextlib import suppress
from http.client import HTTPException

import pytest

from client.phones.codes import Seal
from client.phones.guest_files import GuestFiles
from tests.client.phones.phone import Phone
from tests.net.share.offer import is_refused
from tests.support.processes import GAME, ROOT, Process, run
from tests.support.seeded import SEEDED_GAME

SAMPLE = ROOT / "tests/samples/phones-v1.json"


def test_seats_and_drafts_outlast_a_kill(tmp_path):
    flags = "--json", "--interface", "127.0.0.1", "--no-discovery", "--pace", 0, "--data-dir", tmp_path
    table = "--players", 3, "--browser-seats", 2, "--preset", "party", "--rule", "clock=2"
    with Process(*SEEDED_GAME, "host", "--bot", "random", *table, *flags) as host:
        ana, bo = phones = [Phone(url) for url in host.wait_event("browser_seats")["urls"]]
        ana.sit("Ana").wait_for(lambda view: view["screen"] == "lobby")
        bo.sit("Bo")
        first = host.wait_for(lambda: next((phone for phone in phones if phone.look() and phone.on_turn), None))
        second = bo if first is ana else ana
        first.try_card(next(iter(first.cards())))
        first.press("Place")
        first.move()
        second.look()
        second.do("ship", number=second.match["fleet"][0]["number"])
        second.move()
        before = [(phone.match["board"], phone.match["hand"], phone.view["you"]) for phone in phones]
        assert [player["name"] for player in ana.view["players"] if player["home"] == ana.view["you"]] == ["Ana"]
    assert is_refused(ana.address)

    with Process(*SEEDED_GAME, "resume", "--bot", "random", "--patience", 1, *flags) as resumed:
        resumed.wait_for(lambda: not is_refused(ana.address))
        first.wait_for(lambda _: first.on_turn)
        second.look()
        assert [(phone.match["board"], phone.match["hand"], phone.view["you"]) for phone in phones] == before
        assert ana.claim()[0] == 200

        def play():
            for phone in phones:
                with suppress(ConnectionError, HTTPException):  # The game stays only a few seconds after the result.
                    if phone.look() and phone.on_turn:
                        phone.play_turn()
            return resumed.events("over")

        resumed.wait_for(play, timeout=120)
        assert resumed.wait() == 0 and not resumed.stderr
    turn = next(turn for turn in resumed.events("turn") if turn["home"] == first.view["you"])
    assert turn["actions"][0]["do"] == "place" and not list(tmp_path.glob("phones/*"))


@pytest.mark.parametrize(
    ("flags", "complaint"), [(["1"], "needs --bot"), (["3", "--bot", "easy"], "--players is only 2")]
)
def test_seats_that_cannot_be_served_are_refused(flags, complaint, tmp_path):
    host = run(*GAME, "host", "--no-discovery", "--data-dir", tmp_path, "--browser-seats", *flags)
    assert host.status == 2 and complaint in host.stderr


def test_the_sample_of_version_1_is_read_and_written_unchanged(tmp_path):
    (tmp_path / "phones").mkdir()
    path = shutil.copy(SAMPLE, tmp_path / "phones/guest.json")
    (tmp_path / "phones/damaged.json").write_text(SAMPLE.read_text().replace('"key": "', '"key": "?'))
    files = GuestFiles(tmp_path)
    (guest,), problem = files.guests_in("ab" * 32)
    assert guest.name == "Ana" and guest.matches["ab" * 32].seals["Cyra"] == Seal(0, (3, 0, 7, 5, 5, 1))
    assert "key must be in base 32" in problem
    assert not files.save(guest) and path.read_text() == SAMPLE.read_text().strip()
