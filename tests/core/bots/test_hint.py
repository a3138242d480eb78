import pytest

from core.actions import Fly, Land, Place
from core.bots.hint import hint
from core.bots.levels import plan_turn
from core.engine import apply_all
from core.scoring import result
from core.state import MoveQuestion
from tests.core.bots.positions import duel, odd_position, opening

CYRA_AT_HOME = {"owner": "Cyra", "at": [8, 0]}
EASTBOUND = {"at": [5, 6], "speed": 1, "dir": "E", "fuel": 5}


def follow(state):
    """The state after one hint, which must be one whole legal step with one short sentence."""
    actions, reason, _ = hint(state)
    assert len(reason) <= 80 and reason.endswith(".") and ". " not in reason and "speed" not in reason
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
        elif "through this" in hint(state).reason:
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


def test_a_landing_comes_with_its_answer_and_its_points():
    state = duel([{"at": [0, 0], "fuel": 0}, EASTBOUND, CYRA_AT_HOME], [{"at": [6, 6], "home": "Vora"}])
    assert hint(state)[:2] == ((Fly(1, 1, 0), Land()), "Land ship B to colonize this planet: 2 points.")


@pytest.mark.parametrize(
    ("ships", "fields", "reason"),
    [
        (
            [{"at": [0, 0], "fuel": 0}, {"at": [0, 0], "fuel": 1}],
            {"returned": ["Zarv"]},
            "Refuel ship B for the trip to a free planet.",
        ),
        (
            [{"at": [0, 0], "fuel": 1}],
            {},
            "Refuel ship A while it guards this planet: no move gains as much.",
        ),
        ([EASTBOUND | {"fuel": 1}], {}, "Fly ship A at velocity 1, bound for a free planet."),
        ([EASTBOUND], {"moved": [0]}, "End your turn: nothing else would gain you enough."),
        ([EASTBOUND], {"over": "clock"}, "The game is over."),
        (
            [EASTBOUND | {"fuel": 0}],
            {"cards": [{"at": [6, 6], "card": "blackhole"}]},
            "Nothing saves ship A, and a flying ship must move.",
        ),
        (
            [EASTBOUND, {"owner": "Cyra", "at": [3, 0], "speed": 3, "dir": "W", "fuel": 3}],
            {"moved": [0], "hands": {"Zarv": ["gravity+2"]}},
            "This gravity card spoils Cyra's best route to your home.",
        ),
    ],
)
def test_reasons(ships, fields, reason):
    assert hint(duel([*ships, CYRA_AT_HOME | {"fuel": 0}], [{"at": [12, 6]}], **fields)).reason == reason
