"""When the server's thread works, counted in calls and not in seconds."""

import json
from types import SimpleNamespace

import pytest

from client.phones import pacing, seated
from client.phones.guest import BrowserGuest
from client.phones.reception import Reception
from client.phones.roster import Roster
from client.phones.status import Surroundings
from core.bots.levels import plan_turn
from core.setup import deal_openly, new_game
from net.types.web import Ask
from tests.client.desk import PuppetSession
from tests.client.phones.phone import SHORT


class _Window:
    """Stands in for the clock and for the event. It is busy for `parts` waits, each of which takes 10 ms."""

    def __init__(self, parts):
        self.parts, self.now, self.waits = parts, 100.0, 0

    def is_set(self):
        return self.waits >= self.parts

    def wait(self, _):
        self.waits, self.now = self.waits + 1, self.now + 0.0101


@pytest.mark.parametrize(("parts", "waits"), [(0, 0), (1, 1), (2, 2), (99, 5)])
def test_the_server_waits_out_every_part_of_a_frame_but_not_for_ever(monkeypatch, parts, waits):
    window = _Window(parts)
    monkeypatch.setattr(pacing, "time", SimpleNamespace(perf_counter=lambda: window.now))
    for name, value in (("_between_frames", window), ("_began", [0.0, 0.0]), ("_may_work_until", 0.0)):
        monkeypatch.setattr(pacing, name, value)
    pacing.give_way()
    assert window.waits == waits
    pacing.give_way()
    assert window.waits == waits, "it gets some time after a wait"


def test_a_change_builds_one_view_and_wakes_every_tab_of_the_seat(tmp_path, monkeypatch):
    built, build = [], seated.match_json
    monkeypatch.setattr(seated, "match_json", lambda *parts: built.append(1) or build(*parts))
    state = deal_openly(new_game(b"", ("Zarv", "Cyra"), SHORT), b"")
    session, roster = PuppetSession.playing(state, people=state.players[1:]), Roster(tmp_path)
    roster.add(BrowserGuest("a", "Player 2", state.players[1], token="token", address="phone", key="0" * 99))
    reception = Reception(roster, tmp_path, lambda: 0.0, unattended=False)
    reception.around = Surroundings(session)

    def poll(version=""):
        answer = reception.answer(Ask("GET", "/api/view", "phone", token="token", version=version))
        return answer and json.loads(answer.body)["version"]

    version = poll()
    assert reception.tick() and not any(reception.tick() or poll(version) for _ in range(5)) and len(built) == 1
    session.play(plan_turn("random", state, b""))
    assert poll(version) == poll() != version
    assert reception.tick(), "another tab's long poll is still waiting"
    assert not reception.tick() and len(built) == 2
