"""Last call, homecoming and the short opening, as the game screen tells them."""

from core.actions import End, Fly, Land, Refuel
from tests.client.play.paced_duels import duel
from tests.client.play.positions import flying


def test_last_call_is_foretold_announced_logged_and_counted_down(desk):
    session = desk.sit(duel(flying(2, 2, 1), planets=[{"at": [3, 2]}], deadline=14))
    desk.point_at(3, 2)
    assert "Starts last call: round 11 will be the last" in desk.text and "Last call:" not in desk.text
    desk.click_hex(3, 2)
    desk.press("space")
    desk.wait(0.5)
    assert "Last call! Every planet is taken, and round 11 is the last." in desk.text and "bell" in desk.sounds
    desk.wait(6)
    desk.use("Log")
    assert "Last call!" not in desk.text and "took the last planet: last call" in desk.text
    for left in range(9, 1, -1):
        assert f"Last call: {left} rounds left" in desk.text
        session.play([Refuel(2)])
        session.play([Refuel(1)] if left > 2 else [Refuel(0)])
        desk.wait(1.5)
    assert "Last round! The game ends when everyone has played." in desk.text


def test_the_countdown_never_shows_the_old_deadline(desk):
    session = desk.sit(
        duel(flying(2, 2, 1), flying(2, 6, 5), planets=[{"at": [3, 2]}], deadline=14, round=5), people=("Cyra",)
    )
    session.play([Fly(0, 1, 0), Land(), Fly(1, 5, 0), End()])
    for _ in range(100):
        desk.wait(0.05)
        assert "Last call:" not in desk.text or "Last call: 9 rounds left" in desk.text


def test_classic_has_no_last_call_and_no_point_for_returning(desk):
    desk.sit(duel(flying(2, 2, 1), flying(0, 10, 1), planets=[{"at": [3, 2]}], preset="classic"))
    desk.click_hex(3, 2)
    desk.point_at(1, 10)
    assert "Return home" in desk.text and "ast call" not in desk.text and "+1" not in desk.text


def test_returning_home_shows_its_point(desk):
    desk.sit(duel(flying(0, 10, 1), planets=[{"at": [3, 2]}]))
    desk.point_at(1, 10)
    assert "Return home +1 point" in desk.text and "Yet to return (+1)" in desk.app.control("Returning").tip


def test_the_short_opening_is_named_as_such(desk):
    desk.sit(duel({"at": [1, 10]}, planets=[{"at": [3, 2]}], round=1))
    desk.point_at(2, 10)
    assert "Opening turn" in desk.text and "burn" not in desk.text
    desk.click_hex(2, 10)
    assert desk.app.control("Ship B").blocked == "Opening turn: only one ship moves"


def test_a_last_turn_warns_of_nothing_that_cannot_happen(desk):
    taken = [{"at": [8, 8], "owner": "Cyra"}]
    session = desk.sit(duel(flying(2, 2, 2, 2), planets=taken, deadline=3))
    desk.click_hex(5, 2)
    assert "This is your last turn" in desk.text
    desk.press("space")
    assert session.requests
    session = desk.sit(duel(flying(2, 2, 2, 2), planets=taken, deadline=4))
    desk.click_hex(5, 2)
    desk.press("space")
    assert not session.requests and "can never land again" in desk.text
    assert "Return home by round 4 to score 1 more" in desk.app.control("End turn").tip
