"""Choosing a step of the ladder, and the record of solo duels."""

from dataclasses import replace

import pytest

from client.result.screen import ResultScreen
from client.storage.progress import Duel, ProgressFile
from client.text.names import bot_words, seat_label
from core.options import PRESETS
from net.types.snapshots import Presence, Seat
from tests.client.ladder_scenes import duel_with, ending
from tests.client.solo_lobby import bots, change, lobby_of

PERSON, BOT = duel_with("level3")


def stored(desk):
    return list(ProgressFile(desk.app.config.data_dir).progress.duels.values())


def test_a_level_is_chosen_from_the_list_or_by_the_arrows(desk):
    session = lobby_of(desk)
    desk.use("Level: Cyra")
    desk.press("7")
    desk.wait_for_text("Sable")
    change(desk, "Harder: Cyra")
    assert bots(session) == ["level8"] and "hardest" in desk.app.control("Harder: Cyra").blocked
    assert "Omen" in desk.text and bot_words("level8").about in desk.text


def test_added_bots_are_new_faces_and_twins_are_told_apart(desk):
    session = lobby_of(desk)
    change(desk, "Add bot: Nexar")
    change(desk, "Add bot: Vora")
    assert bots(session) == ["level1", "level2", "level3"]
    change(desk, "Easier: Nexar")
    assert [seat_label(seat) for seat in session.snapshot().seats if seat.bot] == ["Pip", "Pip 2", "Mochi"]


def test_a_win_is_kept_once_and_opens_the_next_step(make_desk):
    desk = make_desk()
    desk.sit(ending(), seats=(PERSON, BOT))
    desk.wait(3)
    assert stored(desk) == [Duel("level3", "won")]
    assert "1 win" in desk.text and "Play against Dash" in desk.text
    assert bots(lobby_of(make_desk())) == ["level4"]
    desk.press("space")
    desk.wait_until(lambda: desk.turn)
    assert bots(desk.app.session) == ["level4"] and "Dash" in desk.text


@pytest.mark.parametrize(
    ("winner", "person", "outcome", "shown"),
    [
        ("Cyra", PERSON, "lost", "1 loss"),
        (None, PERSON, "tied", "1 tie"),
        ("Zarv", replace(PERSON, presence=Presence.LEFT), "resigned", "1 loss"),
    ],
)
def test_only_a_win_of_the_players_own_climbs(desk, winner, person, outcome, shown):
    before = desk.app.settings
    desk.sit(ending(winner), seats=(person, BOT))
    assert stored(desk) == [Duel("level3", outcome)] and desk.app.settings == before
    assert shown in desk.text and "Play against Pip" in desk.text


def test_the_top_step_stays_on_offer_once_beaten(desk):
    desk.sit(ending(), seats=duel_with("level8"))
    assert "Play against Omen" in desk.text and "beaten the top level" in desk.text


@pytest.mark.parametrize(
    "other",
    [
        {"networked": True},
        {"continued": True},
        {"seats": duel_with("hard")},
        {"seats": (PERSON, Seat("Cyra", "Player 2", local=True))},
    ],
)
def test_other_games_leave_the_record_alone(desk, other):
    desk.sit(ending(), **{"seats": (PERSON, BOT)} | other)
    assert "You win" in desk.text or "Player 1 wins" in desk.text
    assert not stored(desk) and "Play against" not in desk.text


def test_each_real_duel_and_rematch_is_counted_and_no_click_meant_for_the_game_leaves_the_result(desk):
    desk.app.change_settings(rules=PRESETS["quick"]._replace(clock=1), solo_bots=("level1",))
    lobby_of(desk)
    for played in (1, 2):
        desk.wait_until(lambda: desk.app.control("Ready") or desk.app.control("Menu"))
        if desk.app.control("Ready"):
            desk.use("Ready")
        desk.wait_until(lambda: desk.app.control("End turn"))
        main_button = desk.app.control("End turn").rect.centre
        for control in ("Menu", "Resign", "Resign"):
            desk.use(control)
        desk.wait_until(lambda: isinstance(desk.screen, ResultScreen))
        desk.app.click(main_button)
        assert desk.app.control("Next step") and stored(desk) == [Duel("level1", "resigned")] * played
        desk.use("Rematch")
