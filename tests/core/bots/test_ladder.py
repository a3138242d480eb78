"""The ladder's mistakes, and its top step's look ahead. docs/bots.md has the measured strengths."""

import random
from collections import Counter

import pytest

from core.actions import Place
from core.bots import foresight
from core.bots.levels import own_view, plan_turn
from core.cards import CARD_NAMES, DECK
from core.dice import Dice
from core.options import PRESETS
from core.scoring import result
from core.setup import deal_openly, new_game
from core.state import HOMES
from tests.core.bots.positions import opening, turns

PARTY = PRESETS["party"]._replace(deck="single", supply=0, ties="planets")


@pytest.fixture(scope="module")
def lost_ending():
    """The first player is on turn with three planets free, and would lose as `hard`."""
    start = deal_openly(new_game(b"1 2", HOMES[:2], PARTY), b"1 2")
    return next(state for state in turns(start, ["hard", "hard"], 17) if state.round == 17)


@pytest.fixture(scope="module")
def crowded_ending():
    states = turns(opening(2, 3, PARTY), ["normal"] * 3, 30)
    return next(state for state in states if state.owners.count(None) <= 1)


def test_the_top_step_wins_an_ending_that_hard_loses(lost_ending):
    for level, winner in (("hard", lost_ending.players[1]), ("level8", lost_ending.players[0])):
        *_, last = turns(lost_ending, [level, "hard"], 60)
        assert result(last).winners == (winner,)


def test_it_looks_ahead_from_its_own_view_alone(lost_ending, crowded_ending, monkeypatch):
    pictured, rng = [], random.Random(0)
    monkeypatch.setattr(
        foresight, "usual_turn", lambda view, real=foresight.usual_turn: pictured.append(view) or real(view)
    )
    for state in (lost_ending, crowded_ending):
        changed, thoughts = state, []
        for other in state.players:
            if other != state.actor:
                changed = changed.with_hand(other, tuple(rng.choices(CARD_NAMES, k=len(state.hand(other)))))
        for given in (state, changed, state.seen_by(state.actor)):
            pictured.clear()
            thoughts.append((plan_turn("level8", given, b"s"), [*pictured]))
        assert changed != state and thoughts[0] == thoughts[1] == thoughts[2]
        assert {view.actor for view in pictured} == set(state.players)


def test_what_it_remembers_changes_nothing(lost_ending):
    warm = [plan_turn("level8", lost_ending, b"") for _ in range(2)][-1]
    foresight.usual_turn.cache_clear()
    assert plan_turn("level8", lost_ending, b"") == warm != plan_turn("hard", lost_ending, b"")


def test_it_counts_the_cards(lost_ending, crowded_ending):
    def guessed(state):
        return foresight.with_likely_hands(own_view(state), Dice(b"", ""))

    assert lost_ending.hands[1] and sorted(guessed(lost_ending).hands[1]) == sorted(lost_ending.hands[1])
    guess = guessed(crowded_ending)
    assert [*map(len, guess.hands)] == [*map(len, crowded_ending.hands)]
    assert sum(map(Counter, guess.hands), Counter(card.name for card in guess.board.cards)) == Counter(DECK)


def test_an_end_too_far_off_gets_the_usual_turn(lost_ending):
    stuck = lost_ending._replace(options=PARTY._replace(clock=99), deadline=900, ships=lost_ending.ships[:1])
    stuck = stuck._replace(ships=(stuck.ships[0]._replace(speed=1, heading=0, fuel=0),))
    assert plan_turn("level8", stuck, b"") == plan_turn("hard", stuck, b"")


@pytest.mark.parametrize("number", range(3))
def test_the_lowest_step_forgets_its_cards_but_flies_with_purpose(number):
    *_, last = turns(opening(number, options=PARTY), ["level1", "level1"], 60)
    assert last.over == "conquest" and not last.board.cards
    assert len(last.returned) == 2 and min(map(last.owners.count, last.players)) >= 4


def test_a_middle_step_takes_either_its_good_turn_or_a_beginners():
    states = turns(opening(1, options=PARTY), ["normal"] * 2, 4)
    state = next(state for state in states if isinstance(plan_turn("normal", state, b"")[0], Place))
    good, slip = plan_turn("normal", state, b""), plan_turn("level1", state, b"")
    slips = {
        level: Counter(plan_turn(level, state, bytes([seed])) for seed in range(25)) for level in ("level2", "level5")
    }
    assert {*slips["level2"], *slips["level5"]} == {good, slip}
    assert slips["level5"][slip] < 8 < 17 < slips["level2"][slip]
