"""The evening's screens: against a room that shows what the test gives it, and against a real one."""

import json
import shutil
from dataclasses import replace

import pytest

from client.evening.screen import EveningOverlay
from client.graphics.palette import MUTED, TEXT
from client.lobby.screen import LobbyScreen
from client.match.screen import TableScreen
from client.overlays.prompt import ask_name
from client.storage.settings import SettingsFile
from client.text.evening import sum_of
from net.types import evening as asks
from net.types.reasons import Reason
from tests.client import evening_scenes as scenes
from tests.client.desk import PuppetSession
from tests.client.staging import MIDGAME, PLAIN_NAMES, bot_match, seats_named
from tests.support.processes import ROOT


def _use(desk, *controls):
    for control in controls:
        desk.use(control)
        desk.wait(0.1)


def _answer(desk, text):
    desk.type(text)
    desk.press("enter")
    desk.wait(0.1)


def _sent(room):
    return [request for request in room.requests if not isinstance(request, asks.Attend)]


def _main_buttons(desk):
    desk.app.drawn_canvas()
    return [control.name for control in desk.app.controls if control.action == "end_turn"]


def test_an_evening_is_organised_with_a_hot_seat_and_kept(desk):
    desk.app.drawn_canvas()
    _use(desk, "Organise an evening", "Name")
    _answer(desk, "Cup")
    _use(desk, "Preset: quick", "heats: 2", "timer: 60 s", "Custom rules", "landing: Last step", "Close")
    _use(desk, "Invite everyone")
    desk.wait_for_text("2 heats and a final · Organised by Player 1")
    plan = desk.app.attendance.evening.plan
    assert (plan.name, plan.rounds, plan.timer, plan.options.landing) == ("Cup", 2, 60, "exact")
    assert "two players" in desk.app.control("Start heat 1").blocked
    _use(desk, "At this computer")
    for name in ("Ann", "ann"):
        _use(desk, "Add a person")
        _answer(desk, name)
    assert "ann is already at this computer" in desk.text
    _use(desk, "Close")
    desk.wait_until(lambda: not desk.app.control("Start heat 1").blocked)
    _use(desk, "Start heat 1")
    desk.wait_for_text("Heat 1 of 2")
    _use(desk, "Join table")
    desk.wait_until(lambda: isinstance(desk.screen, LobbyScreen) and "Ann" in desk.text)
    assert desk.app.session.snapshot().options == plan.options
    desk.app.open_evening()
    assert _main_buttons(desk) == ["Back to your table"]
    _use(desk, "Past evenings", "Open 1")
    assert "Cup" in desk.text and not desk.app.control("Organise")


def test_one_click_on_the_first_screen_asks_a_name_and_joins(make_desk):
    desk = make_desk(name="")
    room = scenes.attend(desk, scenes.offered())
    assert "Friday night cup" in desk.text and _main_buttons(desk) == ["Join 1"] and room.requests == []
    desk.use("Join 1")
    _answer(desk, "Ann")
    assert _sent(room) == [asks.JoinEvening("e1", ("Ann",))] and isinstance(desk.screen, EveningOverlay)
    room.now = scenes.evening_of()
    _use(desk, "Close")
    others = [one for one in desk.app.drawn_canvas().controls if one.interactive and one.name != "Join 1"]
    assert "Your table is ready" in desk.text and len(others) <= 6  # Resume may be the seventh.


@pytest.mark.parametrize("answer", ["Same person", "Someone else"])
def test_a_new_name_takes_the_old_ones_points_only_if_its_person_says_so(desk, answer):
    old = desk.app.name
    room = scenes.attend(desk, scenes.evening_of((old, "Bob", "Cy"), 1, "casual"))
    for name in ("Ann", "Anna"):  # Ann has no points to ask about.
        ask_name(desk.app)
        _answer(desk, name)
        if name == "Ann":
            _use(desk, answer)
    assert desk.app.name == "Anna" and "Same person" not in desk.text
    assert _sent(room) == [asks.Rename(old, "Ann")] * (answer == "Same person")


def test_every_row_can_be_reached_and_two_of_one_name_are_told_apart(desk):
    room = scenes.attend(desk, scenes.evening_of((*(f"Guest {n}." for n in range(28)), "Sam", "Sam"), 1, "casual"))
    _use(desk, "The evening")
    assert "Guest 4." in desk.text
    seen = desk.text.partition("MATCHES")[0]
    for way in ("Ranking ↑", "Ranking ↓"):
        while desk.app.control(way):
            desk.use(way)
            seen += desk.text.partition("MATCHES")[0]
    assert all((f"Sam #{row.tag}" if row.tag else row.name) in seen for row in room.now.standings)


@pytest.mark.parametrize("heats", [3, 9])
def test_the_sum_beside_a_name_comes_to_its_points(heats):
    evening = scenes.evening_of(heats=heats)
    for row in evening.standings:
        terms = [term.rpartition("×") for term in sum_of(evening, row.player).split(" + ")]
        assert sum(int(times or 1) * int(each) for times, _, each in terms) == row.points and len(terms) <= 5
    struck = replace(evening, matches=tuple(match._replace(struck_by="Ann") for match in evening.matches))
    assert sum_of(struck, evening.standings[0].player) == ""


def test_a_partial_ranking_has_no_ranks_and_no_podium(desk):
    room = scenes.attend(desk, scenes.evening_of(stage="finished", missing=3, busy=True))
    _use(desk, "The evening")
    assert "Catching up: 7 of 10 matches" in desk.text and "Podium" not in desk.text and " 11 " not in desk.text
    room.now = replace(room.now, missing=0)
    desk.wait(0.1)
    assert "Catching up" not in desk.text and "Podium" in desk.text and " 11 " in desk.text


def test_a_bad_key_and_an_announcement_are_both_shown_and_only_organisers_have_tools(desk):
    line = asks.Act("announce", "Ann", "Pizza")
    acts = line, asks.Act("strike", "Bob", "m1-2")
    scenes.attend(desk, scenes.evening_of(problem=Reason("bad_player_key", path="k"), announcement=line, acts=acts))
    _use(desk, "The evening")
    assert "k is damaged" in desk.text and "Ann: Pizza" in desk.text and not desk.app.control("Organise")
    _use(desk, "show: Log")
    assert "Bob struck a result: Heat 1, table 2" in desk.text


def test_each_of_the_organisers_tools_sends_its_order(desk):
    room = scenes.attend(desk, scenes.evening_of(may_organise=True, is_organiser=True))
    _use(desk, "The evening", "Organise", "Person 1", "Table 3", "Person 1", "Make deputy", "Person 1", "Withdraw")
    _use(desk, "Pause all", "show: Matches", "Strike 6", "Announce")
    _answer(desk, "Pizza")
    room.now = replace(room.now, paused_by="Ann", matches=(room.now.matches[0]._replace(struck_by="Ann"),))
    desk.wait(0.1)
    _use(desk, "Pause all", "Strike 1", "Finish the evening", "Cancel", "Go on")
    desk.press("x")
    _use(desk, "Finish the evening", "Finish the evening")
    first = bytes([0])
    assert _sent(room) == [
        *(asks.Move(first, 3), asks.NameDeputy(first), asks.Withdraw(first), asks.PauseAll(True), asks.Strike("m2-3")),
        *(asks.Announce("Pizza"), asks.PauseAll(False), asks.Strike("m1-1", False), asks.NextRound(), asks.Finish()),
    ]
    room.now = replace(room.now, refusal="table_full")
    desk.wait(0.1)
    assert "That table is full." in desk.text


def test_it_opens_from_a_match_and_plays_a_replay(desk, monkeypatch):
    scenes.attend(desk)
    session = desk.sit(MIDGAME, networked=True)
    _use(desk, "Menu")
    assert {label.colour for label in desk.app.drawn_canvas().labels} <= {TEXT, MUTED}  # No entry is a warning.
    _use(desk, "The evening", "show: Matches", "Replay 6")
    assert isinstance(desk.screen, EveningOverlay) and "gone.replay" in desk.text
    assert desk.app.control("Join table").blocked
    monkeypatch.setattr("net.connect.load_replay", lambda _: bot_match())
    _use(desk, "Replay 6")
    assert "Replay, turn" in desk.text
    desk.press("escape", "escape")
    assert isinstance(desk.screen, TableScreen) and len(desk.app.screens) == 1 and desk.app.session is session


def test_the_result_of_a_heat_leads_to_the_next_table_and_not_to_a_rematch(desk):
    room = scenes.attend(desk)
    table = room.now.own_table
    desk.sit(
        PuppetSession(replace(bot_match(), seats=seats_named(PLAIN_NAMES), networked=True, switches=table.switches))
    )
    desk.wait(2)
    assert _main_buttons(desk) == ["See the ranking"] and "Rematch" not in desk.text and "friendly" not in desk.text
    room.now = scenes.evening_of(heats=3)
    desk.wait(0.1)
    assert _main_buttons(desk) == ["Join table"]


def test_a_stored_evening_opens_with_its_podium_and_replays(make_desk, tmp_path):
    shutil.copytree(ROOT / "tests/samples/evening-v2", tmp_path / "data")
    desk = make_desk()
    _use(desk, "The evening", "Past evenings")
    assert " wins" in desk.text
    _use(desk, "Open 1")
    assert "Podium" in desk.text and "Finalist" in desk.text
    _use(desk, "show: Matches", f"Replay {len(desk.screen.evening.matches)}")
    assert "Replay, turn" in desk.text


def test_settings_that_gave_keys_to_the_old_buttons_still_open(tmp_path):
    keys = dict(zip(("join_table", "name_evening", "new_evening", "undo_evening", "sit_out"), "abcde", strict=True))
    (tmp_path / "settings.json").write_text(json.dumps({"version": 1, "keys": keys}))
    assert dict(SettingsFile(tmp_path).settings.keys) == keys


def test_sharing_the_result_is_offered_once_there_is_a_password(desk):
    desk.use("Host a game")
    desk.wait_for_text("Routes")
    assert "Share result" not in desk.text
    desk.use("Password")
    desk.type("sesame")
    desk.press("enter")
    desk.wait_for_text("Share result")
    desk.use("share_result: On")
    desk.wait_until(lambda: desk.app.session.snapshot().switches.share_result)
