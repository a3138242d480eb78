"""The words of hints."""

import re

import pytest

from client.text.hints import hint_text
from core.actions import End
from core.bots.hint import Advice, Hint, hint
from tests.client.staging import MIDGAME
from tests.core.bots.positions import duel

EASTBOUND = {"at": [5, 6], "speed": 1, "dir": "E", "fuel": 1}
RAIDER = {"owner": "Cyra", "at": [3, 0], "speed": 3, "dir": "W", "fuel": 3}


@pytest.mark.parametrize(
    ("state", "text"),
    [
        (
            duel([EASTBOUND], [{"at": [12, 6]}]),
            "Fly ship A as drawn. It can land on the ringed planet in 7 turns, for 1 fuel.",
        ),
        (duel([EASTBOUND], [{"at": [6, 6], "home": "Vora"}]), "Land ship A to colonize Vora: 2 points, for 1 fuel."),
        (
            duel([EASTBOUND, RAIDER], [{"at": [12, 6]}], moved=[0], hands={"Zarv": ["gravity+2"]}),
            "This card spoils the best route of Cyra's ship A. It can land on your home in 1 turn, for 3 fuel.",
        ),
    ],
    ids=["trip", "landing", "block"],
)
def test_a_hint_names_the_planet_the_turns_and_the_fuel(state, text):
    assert hint_text(state, hint(state)) == text


def test_a_hint_about_a_card_names_a_small_planet_by_its_ring():
    state = duel([EASTBOUND], [{"at": [12, 6]}])
    helping = Hint((End(),), Advice.ASSIST, 0, state.board.grid.cell(12, 6), 2, 3)
    assert hint_text(state, helping).endswith("It can land on the ringed planet in 2 turns, for 3 fuel.")


def test_each_kind_of_advice_has_its_own_words():
    state = duel([EASTBOUND])
    assert len({hint_text(state, Hint((End(),), advice, 0, 8, 3, 2)) for advice in Advice}) == len(Advice)


def test_a_hint_on_show_follows_a_change_of_language(desk):
    desk.sit(MIDGAME)
    desk.use("Hint")
    desk.app.change_settings(language="de")
    assert "Denkt nach" in desk.text
    desk.wait_for_text("Tipp:")
    desk.app.change_settings(language="en")
    desk.wait(0.1)
    assert "Hint:" in desk.text and not re.search("Tipp|Schiff", desk.text)
