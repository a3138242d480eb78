"""What the window does with the evening's controller."""

from dataclasses import replace

from net.types.evening import Act
from tests.client import reserved_scenes
from tests.client.evening_scenes import attend, evening_of
from tests.client.team_scenes import lobby_of_four


def test_a_reserved_lobby_says_whom_it_waits_for_and_offers_nothing_to_change(desk):
    reserved_scenes.lobby_reserved(desk)
    assert "Player 3 Reserved Not here yet" in desk.text and "Waiting for Player 3" in desk.text
    usable = {control.name for control in desk.app.drawn_canvas().controls if control.act and not control.blocked}
    assert usable == {"Leave", "The evening", "Phone: Zarv", "Sit here: Vora", "Custom rules", "How to play", "Ready"}
    desk.use("Leave")  # It closes for nobody else, so nothing is asked.
    assert desk.app.session is None


def test_rules_that_cannot_be_chosen_here_are_fainter_than_those_that_can(desk):
    def ink():
        return sum(next(label.colour for label in desk.app.drawn_canvas().labels if label.text == "120 s"))

    lobby_of_four(desk)
    as_host = ink()
    reserved_scenes.lobby_reserved(desk)
    assert ink() < as_host


def test_any_other_lobby_says_that_it_is_a_friendly(desk):
    reserved_scenes.lobby_friendly(desk)
    assert f"A friendly: it does not count for {evening_of().name}." in desk.text


def test_a_player_in_another_game_is_called_once_and_hears_the_organiser(desk):
    room = attend(desk, evening_of(stage="gathering"))
    desk.sit({"ships": [{"at": [2, 2]}]})
    desk.calls.clear()
    room.now = evening_of()
    desk.wait(1)
    assert "Your table is ready" in desk.text
    room.now = replace(room.now, announcement=Act("announce", "Olga", "Pizza"))
    desk.wait(1)
    assert "Olga: Pizza" in desk.text and desk.calls.count("Your table is ready") == 1
