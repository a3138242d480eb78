import pytest

from core.actions import Fly, Land, Place
from core.bots.hint import Advice, hint
from core.bots.levels import plan_turn
from core.engine import apply_all
from core.scoring import result
from core.state import MoveQuestion
from tests.core.bots.positions import duel, odd_position, opening

CYRA_AT_HOME = {"owner": "Cyra", "at": [8, 0]}
EASTBOUND = {"at": [5, 6], "speed": 1, "dir": "E", "fuel": 5}


def follow(state):
    """The state after one hint, which must be one whole legal step."""
    actions = hint(state).actions
    assert len(actions) == 1 or not any(isinstance(action, Place | Fly) for action in actions[1:])
    after, _ = apply_all(state, actions)
    assert after != state and not isinstance(after.pending, MoveQuestion)
    return after


def test_every_valid_position_has_a_hint():
    for number in range(200, 300):
        follow(odd_position(number))


def test_following_hints_wins_a_game_and_uses_each_card_laid_for_a_ship():
    state, assists = opening(2), 0
    me = state.turn
    while not state.over:
        if state.actor != me:
            state, _ = apply_all(state, plan_turn("easy", state, b""))
        elif hint(state).advice is Advice.ASSIST:
            assists += 1
            state, events = follow(state), []
            laid = state.board.cards[-1].at
            while state.turn == me and not state.over:
                state, more = apply_all(state, hint(state).actions)
                events += more
            assert any(getattr(event, "at", None) == laid for event in events)
        else:
            state = follow(state)
    assert assists
    assert result(state).winners == (me,)


def test_a_landing_comes_with_its_answer_and_its_cost():
    state = duel([{"at": [0, 0], "fuel": 0}, EASTBOUND, CYRA_AT_HOME], [{"at": [6, 6], "home": "Vora"}])
    assert hint(state) == ((Fly(1, 1, 0), Land()), Advice.COLONIZE, 1, state.board.grid.cell(6, 6), 1, 1)


FREE_PLANET, HOME = 6 * 16 + 12, 0
RAIDER = {"owner": "Cyra", "at": [3, 0], "speed": 3, "dir": "W", "fuel": 3}


@pytest.mark.parametrize(
    ("ships", "fields", "expected"),
    [
        (
            [{"at": [0, 0], "fuel": 0}, {"at": [0, 0], "fuel": 1}],
            {"returned": ["Zarv"]},
            (Advice.REFUEL_FOR_TRIP, 1, FREE_PLANET, 8, 5),
        ),
        ([{"at": [0, 0], "fuel": 1}], {}, (Advice.REFUEL_ON_GUARD, 0, HOME, None, None)),
        ([EASTBOUND | {"fuel": 1}], {}, (Advice.FLY, 0, FREE_PLANET, 7, 1)),
        ([EASTBOUND], {"moved": [0]}, (Advice.END, None, None, None, None)),
        ([EASTBOUND], {"over": "clock"}, (Advice.GAME_OVER, None, None, None, None)),
        (
            [EASTBOUND | {"fuel": 0}],
            {"cards": [{"at": [6, 6], "card": "blackhole"}]},
            (Advice.DOOMED, 0, None, None, None),
        ),
        ([EASTBOUND, RAIDER], {"moved": [0], "hands": {"Zarv": ["gravity+2"]}}, (Advice.BLOCK, 1, HOME, 1, 3)),
    ],
)
def test_advice_comes_with_its_ship_planet_turns_and_fuel(ships, fields, expected):
    assert hint(duel([*ships, CYRA_AT_HOME | {"fuel": 0}], [{"at": [12, 6]}], **fields))[1:] == expected


def test_a_ship_on_its_captured_home_is_not_said_to_guard_it():
    state = duel([{"at": [0, 0], "fuel": 1}, CYRA_AT_HOME], [{"at": [0, 0], "home": "Zarv", "owner": "Cyra"}])
    found = hint(state)
    assert (found.advice, found.goal, found.fuel) == (Advice.REFUEL_FOR_TRIP, HOME, 4)
