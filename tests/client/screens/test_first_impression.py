"""What someone sees who starts the game for the first time."""

import json

import pytest

from client.lessons.lessons import all_lessons
from client.lobby import starting
from core.options import PRESETS
from tests.client.basic_scenes import browser, browser_empty, replays
from tests.client.solo_lobby import bots, lobby_of


@pytest.fixture
def stranger(make_desk, monkeypatch):
    def make(account):
        monkeypatch.setattr("getpass.getuser", lambda: account)
        return make_desk(name="")

    return make


def test_an_empty_network_is_calm_and_the_advice_is_one_click_away(desk):
    browser_empty(desk)
    assert "No games are open yet" in desk.text and "firewall" not in desk.text
    desk.use("Advice")
    assert "firewall" in desk.text


@pytest.mark.parametrize("account", ["root", "Administrator", "administrateur", "admin", "User", "user1", "Админ"])
def test_nobody_is_named_after_a_system_account(stranger, account):
    assert stranger(account).app.name == "Player"


def test_a_name_is_asked_for_once_before_the_first_lan_game(stranger):
    desk = stranger("root")
    desk.use("Host a game")
    desk.press("enter")
    assert "What is your name?" in desk.text and desk.app.session is None
    desk.type("Zoë")
    desk.press("enter")
    desk.wait_for_text("Zoë's game")
    later = stranger("root")
    later.use("Host a game")
    later.wait_for_text("Zoë's game")


def test_joining_asks_too_and_suggests_a_personal_account(stranger):
    desk = stranger("zoë")
    desk.use("Address")
    desk.type("127.0.0.1:1")
    desk.press("enter")
    assert desk.app.typing.text == "Zoë" and desk.app.session is None
    desk.press("enter")
    assert desk.app.settings.name == "Zoë" and desk.app.session


def test_a_lobby_opened_from_the_command_line_asks_in_the_lobby(stranger):
    desk = stranger("root")
    starting.host(desk.app)
    desk.wait_for_text("Your name")
    desk.type("Zoë")
    desk.press("enter")
    desk.wait_until(lambda: [seat.name for seat in desk.app.session.snapshot().seats] == ["Zoë"])


def test_a_solo_game_asks_nothing(stranger):
    desk = stranger("root")
    desk.use("Play solo")
    desk.use("Start")
    desk.wait_until(lambda: desk.turn)
    assert not desk.app.typing


def controls(desk):
    return [control.name for control in desk.app.drawn_canvas().controls if control.interactive]


def main_button(desk):
    (name,) = (control.name for control in desk.app.drawn_canvas().controls if control.action == "end_turn")
    return name


def test_the_first_screen_has_seven_controls_at_most_and_games_take_room_when_there_are_some(desk):
    assert len(controls(desk)) <= 7 and "Games on this network" not in desk.text
    browser(desk)
    desk.wait(0.1)
    games = [name for name in controls(desk) if name.startswith(("Join", "Watch"))]
    assert len(games) == 3 and len(controls(desk)) - len(games) <= 7 and "Resume" in controls(desk)
    assert main_button(desk) == "Join 1"


@pytest.mark.parametrize("device", ["mouse", "keyboard"])
def test_a_solo_match_starts_from_six_controls_at_most(desk, device):
    hands = getattr(desk, device)
    desk.app.change_settings(solo_bots=("level2",) * 3, rules=PRESETS["party"]._replace(teams=2))
    desk.run(hands.use("Play solo"))
    assert len(controls(desk)) <= 6 and "Bolt" in desk.text
    for control in ("Rival", "Step 3", "Preset: original", "Start"):
        desk.run(hands.use(control))
    desk.wait_until(lambda: desk.turn)
    assert bots(desk.app.session) == ["level3"] and desk.turn.state.options == PRESETS["original"]


def test_a_duel_leaves_out_the_teams_of_the_last_lobby(desk):
    desk.app.change_settings(solo_bots=("level2",) * 3, rules=PRESETS["quick"]._replace(teams=2))
    desk.press("s", "space")
    desk.wait_until(lambda: desk.turn)
    assert bots(desk.app.session) == ["level2"] and desk.turn.state.options == PRESETS["quick"]


def test_the_first_screen_leads_from_the_guided_match_to_a_full_one(desk):
    assert "New here?" in desk.text and main_button(desk) == "Learn to play"
    desk.press("space")
    assert main_button(desk) == "Guided match"
    desk.app.change_settings(lessons_done=("guided",))
    desk.app.go_home()
    assert "New here?" not in desk.text and main_button(desk) == "Play alone"
    replays(desk)
    desk.app.go_home()
    assert main_button(desk) == "Play together"


@pytest.mark.parametrize("since", ["a match", "a puzzle", "the last lesson"])
def test_the_next_lesson_is_remembered(desk, since):
    names = tuple(lesson.name for lesson in all_lessons())
    desk.app.change_settings(lessons_done=names[:4] + names[-1:] * (since == "the last lesson"))
    if since == "a match":
        replays(desk)
    elif since == "a puzzle":
        desk.app.change_progress(lambda done: done.with_stars("edge-1", 1, desk.day))
    desk.app.go_home()
    assert "Next: lesson 5 of 10" in desk.text
    desk.press("l", "enter", "enter")
    assert "LESSON 5 OF 10" in desk.text


@pytest.mark.parametrize("key", ["space", "enter"])
@pytest.mark.parametrize("keys", ["u", "s", "d", "l"], ids=["puzzles", "solo", "daily", "learning"])
def test_one_key_goes_on_from_each_screen_to_a_turn(desk, keys, key):
    desk.press(keys, key)
    desk.wait_until(lambda: desk.turn)


@pytest.mark.parametrize("page", ["Play together", "Play alone", "Learn to play"])
@pytest.mark.parametrize(("key", "shown"), [("p", "Every match"), ("n", "Your name"), ("a", "firewall")])
def test_the_first_screens_keys_work_on_every_page(desk, page, key, shown):
    desk.use(page)
    desk.press(key)
    assert shown in desk.text


def test_settings_that_name_a_retired_action_load_and_the_chosen_key_goes_on_in_the_lobby(make_desk, tmp_path):
    keys = {"ready": "y", "next_puzzle": "q", "own_table": "w", "end_turn": "f5"}
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "settings.json").write_text(json.dumps({"version": 1, "volume": 20, "keys": keys}))
    desk = make_desk("old")
    assert (desk.app.settings.volume, dict(desk.app.settings.keys)) == (20, keys)
    lobby_of(desk)
    desk.press("f5")
    desk.wait_until(lambda: desk.turn)
