"""`standings` and `evening`, on stored evenings and with a stand-in for the room. tests/e2e has them on a network."""

import json
import shutil
import sys
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest

from client import attendance
from client.cli import bot_peer, log_file
from client.cli.main import main
from client.cli.parser import parse
from client.errors import JudgedWrong
from net.types.evening import Attend, Finish, LookAtEvening, Offer
from net.types.reasons import Reason, Remedy, Trouble
from net.types.requests import PlayAgain
from net.types.snapshots import Phase, Presence, Seat, Snapshot
from net.types.switches import Switches
from tests.client.evening_scenes import evening_of
from tests.support.processes import ROOT

SAMPLES = ROOT / "tests/samples"


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    def run(*words):
        monkeypatch.setattr(sys, "argv", ["cosmic-conquest", *map(str, words), "--data-dir", str(tmp_path)])
        return main(), *capsys.readouterr()

    monkeypatch.setattr(log_file, "start_logging", lambda *_, **__: None)
    return run


@pytest.fixture
def room(monkeypatch):
    class Room:
        """It shows its evenings in turn, and stays at the last."""

        def __init__(self):
            self.evenings, self.requests = [], []
            self.send, self.close = self.requests.append, lambda: None

        def evening(self):
            shown = self.evenings.pop(0) if self.evenings[1:] else self.evenings[0]
            return replace(shown, handled=len(self.requests), delivered=True)

    monkeypatch.setattr(attendance, "enter_room", lambda _: room)
    return (room := Room())


def test_a_stored_evening_is_found_by_name_or_date_and_the_latest_without(command, tmp_path):
    shutil.copytree(SAMPLES / "evening-v2", tmp_path, dirs_exist_ok=True)
    for flags in ((), ("--evening", " fRIDAY "), ("--evening", "2027-01-15")):
        status, out, _ = command("standings", "--no-discovery", "--json", *flags)
        first = {"rank": 1, "name": "Cy", "played": 2, "wins": 2, "rating": 8, "points": 8}
        assert status == 0 and json.loads(out.splitlines()[0]) == first
    status, out, error = command("standings", "--no-discovery", "--evening", "Saturday")
    assert (status, out) == (1, "") and "'Saturday'. Those here: Friday (2027-01-15)." in error


@pytest.mark.parametrize("words", [("standings",), ("evening", "status")])
def test_a_ranking_whose_source_has_left_is_not_passed_off_as_whole(command, room, words):
    whole = evening_of(stage="finished")
    partial = replace(whole, matches=whole.matches[:2], missing=5)
    room.evenings = [replace(partial, busy=True)] * 4 + [partial]
    status, out, error = command(*words, "--wait", 0)
    assert status == 1 and "Incomplete: only 2 of 7" in out.splitlines()[0] and "wins." not in out
    assert error.startswith("Catching up: 2 of 7 matches\n") and "incomplete: only 2 of 7" in error
    status, out, _ = command(*words, "--wait", 0, "--json")
    rows = list(map(json.loads, out.splitlines()))
    assert status == 1 and rows and all(row.get("partial") or (row["missing"] and not row["podium"]) for row in rows)

    room.evenings = [replace(partial, busy=True)] * 4 + [whole]
    status, out, _ = command(*words, "--wait", 0)
    assert status == 0 and f"{whole.podium[0].name} wins." in out


def test_looking_at_another_evening_never_takes_a_player_out_of_their_own(command, room):
    ours = evening_of()
    room.evenings = [replace(ours, offers=(Offer("e2", ours.plan._replace(name="Other"), "Olga", 9),))]
    assert command("standings", "--wait", 0)[0] == 0
    assert command("standings", "--wait", 0, "--evening", ours.date)[0] == 0
    assert all(isinstance(request, Attend) for request in room.requests)
    command("standings", "--wait", 0, "--evening", "Other")
    room.evenings = [replace(room.evenings[0], stage="finished")]
    command("standings", "--wait", 0)
    assert [request for request in room.requests if not isinstance(request, Attend)] == [LookAtEvening("e2")] * 2


def test_an_order_that_reached_nobody_says_so_and_a_second_evening_is_refused(command, room):
    room.evenings = [evening_of(computers=0, is_organiser=True)]
    status, _, error = command("evening", "finish", "--wait", 0)
    assert status == 0 and Finish() in room.requests and "Saved here" in error
    status, _, error = command("evening", "start", "Another")
    assert status == 1 and "is still under way" in error
    status, _, error = command("evening", "strike", "ffffffff", "--wait", 0)
    assert status == 1 and "has no match ffffffff" in error


@pytest.mark.parametrize("words", [("strike", "ffff"), ("finish",)])
def test_an_order_is_not_called_saved_where_nothing_can_be(command, room, tmp_path, words):
    (tmp_path / "matches").touch()
    room.evenings = [evening_of(computers=0, is_organiser=True)]
    status, _, error = command("evening", *words, "--wait", 0)
    assert (status, room.requests) == (2, []) and "Cannot write to the data folder" in error


def test_finishing_without_all_matches_does_not_pass_for_a_whole_ranking(command, room):
    ours = evening_of(is_organiser=True)
    room.evenings = [replace(ours, missing=2)]
    room.send = lambda request: (
        room.requests.append(request),
        request == Finish() and room.evenings.append(evening_of(stage="finished")),
    )
    status, out, error = command("evening", "finish", "--wait", 0)
    assert Finish() in room.requests and (status, out) == (1, "") and "incomplete" in error


@pytest.mark.parametrize(
    ("table", "presence", "continues"),
    [("t", Presence.UNREACHABLE, True), ("t", Presence.HERE, False), ("", Presence.UNREACHABLE, False)],
)
def test_a_bot_continues_a_stuck_heat_but_not_without_a_person_who_may_yet_vote(table, presence, continues):
    stuck = Snapshot(
        Phase.PLAYING,
        seats=(Seat("Zarv", "Hal", local=True, voted=True), Seat("Cyra", "Ann", presence=presence, voted=False)),
        switches=Switches(table=table),
        trouble=Trouble(Reason("out_of_reach", name="Cy"), (Remedy.CONTINUE,)),
    )
    sent, stays = [], iter([True, True, False])
    peer = bot_peer.BotPeer(parse(["resume", "--bot", "easy", "--patience", "0"]))
    session = SimpleNamespace(next_snapshot=lambda *_: stuck, send=sent.append)
    peer.play(session, lambda _: time.sleep(0.02) or next(stays))
    assert sent == [PlayAgain()] * continues


def test_a_bot_that_finds_neither_players_nor_a_result_gives_up(monkeypatch):
    monkeypatch.setattr(bot_peer, "_LEAST_WAIT_FOR_PLAYERS", 0)
    alone = Snapshot(Phase.PLAYING, trouble=Trouble(Reason("nobody_found")))
    peer = bot_peer.BotPeer(parse(["resume", "--bot", "easy", "--patience", "0"]))
    with pytest.raises(JudgedWrong, match="no computer has this match's result"):
        peer.play(SimpleNamespace(next_snapshot=lambda *_: alone), lambda _: True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("evening", "start", " \u200b"), "1 to 40 characters, not 0"),
        (("evening", "start", "x" * 41), "1 to 40 characters, not 41"),
        (("evening", "start", "x", "--rounds", 13), "from 1 to 12"),
        (("evening", "start", "x", "--rule", "teams=3", "--rule", "deck=single"), "need deck=double"),
        (("evening", "start", "x", "--players", 4, "--wait", 5), "not allowed with"),
        (("evening", "strike", "Ann"), "digits of a match's id"),
        (("standings", "--evening", ""), "takes an evening's name"),
        (("join", "--evening"), "needs --bot"),
        (("join", "10.0.0.1", "--evening", "--bot", "easy"), "takes no address"),
    ],
)
def test_bad_input_names_its_cause(command, room, words, cause):
    status, out, error = command(*words)
    assert (status, out, room.requests) == (2, "", []) and cause in error
