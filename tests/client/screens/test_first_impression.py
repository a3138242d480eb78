"""What someone sees who starts the game for the first time."""

import pytest

from client.lessons.lessons import all_lessons
from client.lobby import starting
from tests.client.basic_scenes import browser_empty, replays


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
    assert "Name: Player" in stranger(account).text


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
    desk.wait_for_text("Level 1")
    desk.wait(1)
    assert not desk.app.typing


def test_the_first_screen_leads_from_lessons_to_a_match_to_puzzles_beside_the_lan_games(desk):
    def advice():
        desk.app.go_home()
        assert "Games on this network" in desk.text
        return [label.text for label in desk.app.drawn_canvas().labels if label.text.startswith(("Next:", "New here"))]

    names = tuple(lesson.name for lesson in all_lessons())
    assert advice() == ["New here? Start with this"]
    desk.app.change_settings(lessons_done=names[:8])
    assert advice() == ["Next: lesson 9 of 10"]
    desk.press("l", "enter")
    assert "LESSON 9 OF 10" in desk.text
    desk.app.change_settings(lessons_done=names)
    assert advice() == ["Next: a first match, against the level 1 bot"]
    replays(desk)
    assert advice() == ["Next: sharpen your flying"]
    desk.app.change_progress(lambda done: done.with_stars("edge-1", 1, desk.day))
    assert advice() == []
