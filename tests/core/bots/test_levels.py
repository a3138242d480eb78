"""What holds for every built-in bot."""

import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from core.actions import HANDS_OVER, Place
from core.bots.levels import LADDER, LEVELS, PLAIN_LEVELS, plan_turn
from core.cards import CARD_NAMES
from core.engine import apply_all
from core.navigation.chart import chart_of
from core.options import Options
from core.scoring import result
from tests.core.bots.positions import mixed_rules, odd_position, opening, turns

PLANNERS = PLAIN_LEVELS[1:]
# The other steps of the ladder mix the same styles. test_ladder.py has the top one's secrecy.
SAMPLED = (*PLAIN_LEVELS, "level3")


@pytest.fixture(scope="module")
def early_states():
    return list(turns(opening(7, players=3), ["hard"] * 3, most_rounds=3))


@pytest.mark.parametrize("level", (*SAMPLED, LADDER[0], LADDER[-1]))
def test_any_valid_position_gets_a_legal_turn_that_hands_over_once(level):
    for number in range(40 if level in LADDER else 120):
        state = odd_position(number)
        actions = plan_turn(level, state, b"")
        apply_all(state, actions)
        assert [isinstance(action, HANDS_OVER) for action in actions] == [False] * (len(actions) - 1) + [True], number


def test_the_largest_board_is_playable():
    state = odd_position(5, size=(64, 64))
    assert isinstance(plan_turn("hard", state, b"")[-1], HANDS_OVER)


@pytest.mark.parametrize("number", range(6))
def test_games_under_mixed_house_rules_finish(number):
    rng = random.Random(number)
    levels = [PLANNERS[(number + seat) % 3] for seat in range(2 + number % 3)]
    *_, last = turns(opening(number, len(levels), mixed_rules(rng)), levels, most_rounds=150)
    assert last.over


@pytest.mark.parametrize("level", PLANNERS)
def test_with_no_clock_and_no_cards_they_colonize_everything_and_go_home(level):
    state = opening(3, options=Options(clock=0, colonies="contested"))._replace(hands=((), ()))
    *_, last = turns(state, [level, level], most_rounds=100)
    assert last.over == "conquest"


@pytest.mark.parametrize(("weaker", "stronger"), list(zip(PLAIN_LEVELS, PLANNERS, strict=False)))
def test_each_level_beats_the_one_below_when_moving_second(weaker, stronger):
    *_, last = turns(opening(11), [weaker, stronger], most_rounds=150)
    assert result(last).winners == (last.players[1],)


@pytest.mark.parametrize("level", SAMPLED)
def test_other_hands_never_change_a_choice(level, early_states):
    rng = random.Random(0)
    for state in early_states:
        changed = state
        for other in set(state.players) - {state.actor}:
            changed = changed.with_hand(other, tuple(rng.choices(CARD_NAMES, k=len(state.hand(other)))))
        assert changed != state
        assert plan_turn(level, changed, b"s") == plan_turn(level, state, b"s")


@pytest.mark.parametrize("level", SAMPLED)
def test_no_card_is_placed_from_a_hidden_hand_or_when_cards_are_off(level, early_states):
    def places(view, **options):
        return any(isinstance(action, Place) for action in plan_turn(level, view, b"s", **options))

    assert any(places(state) for state in early_states)
    assert not any(places(state, cards=False) or places(state.seen_by(None)) for state in early_states)


def test_a_finished_game_gets_no_actions():
    assert {plan_turn(level, opening(1)._replace(over="clock"), b"") for level in LEVELS} == {()}


def test_the_seed_changes_random_play():
    assert len({plan_turn("random", opening(1), bytes([seed])) for seed in range(10)}) > 5


def test_what_was_planned_before_changes_nothing(early_states):
    warm = [plan_turn("hard", state, b"") for state in early_states]
    for state, planned in reversed(list(zip(early_states, warm, strict=True))):
        chart_of.cache_clear()
        assert plan_turn("hard", state, b"") == planned


def test_another_process_with_another_hash_seed_plays_the_same_game():
    script = (
        "from tests.core.bots.positions import *\n"
        "*_, last = turns(opening(5, 4), ['hard', 'normal', 'easy', 'random'], 6)\n"
        "print(last.ships, last.owners, last.board.cards)"
    )
    *_, last = turns(opening(5, 4), ["hard", "normal", "easy", "random"], 6)
    for hash_seed in "12":
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        printed = subprocess.check_output(
            [sys.executable, "-c", script], env=environment, cwd=Path(__file__).parents[3]
        )
        assert printed.decode().strip() == f"{last.ships} {last.owners} {last.board.cards}"
