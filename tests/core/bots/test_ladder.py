"""How the ladder's steps play, and its top step's look ahead. docs/bots.md has the measured strengths."""

import random
from collections import Counter

import pytest

from core.actions import Place
from core.bots import foresight, pilot
from core.bots.ladder import FORMS
from core.bots.levels import LADDER, own_view, plan_turn
from core.cards import BLACK_HOLE, CARD_NAMES
from core.dice import Dice
from core.options import PRESETS
from core.scoring import result
from tests.core.bots.positions import opening, turns

PARTY = PRESETS["party"]


@pytest.fixture
def planned(monkeypatch):
    """Every position in which the planner is asked for a whole turn, with its style and its answer."""
    calls, real = [], pilot.best_turn

    def best_turn(view, style):
        calls.append((view, style, real(view, style)))
        return calls[-1][-1]

    monkeypatch.setattr(pilot, "best_turn", best_turn)
    return calls


@pytest.mark.parametrize("level", LADDER[:-1])
def test_each_step_lays_a_third_of_its_hand_and_from_the_second_some_against_the_rival(level, planned):
    *_, last = turns(opening(1, options=PARTY), [level, level], 60)
    purposes = Counter(step.purpose for *_, turn in planned for step in turn.steps)
    assert last.over and max(map(len, last.hands)) <= 8
    assert purposes["assist"] and bool(purposes["block"]) == (level != "level1")


def test_the_lowest_step_races_raids_and_comes_home():
    ends = [list(turns(opening(number, options=PARTY), ["level1"] * 2, 60))[-1] for number in range(3)]
    assert all(None not in last.owners for last in ends) and any(last.returned for last in ends)
    assert any(last.holder_of_home(player) != player for last in ends for player in last.players)


@pytest.mark.parametrize(("weaker", "stronger"), [("level1", "level4"), ("level3", "level7")])
def test_a_far_higher_step_wins_from_either_seat(weaker, stronger):
    for seat, levels in enumerate(([stronger, weaker], [weaker, stronger])):
        *_, last = turns(opening(2, options=PARTY), levels, 60)
        assert result(last).winners == (last.players[seat],)


def test_a_step_lapses_as_often_as_its_form_says(planned):
    view = own_view(opening(1, options=PARTY))._replace(hands=((), ()))
    for seed in range(60):
        plan_turn("level3", view, bytes([seed]))
    lapses = sum(style != FORMS[2].style for _, style, _ in planned)
    assert abs(lapses / 60 - FORMS[2].lapses / 100) < 0.15


@pytest.mark.parametrize("players", [2, 4])
def test_the_top_step_looks_ahead_from_round_one_and_from_its_own_view_alone(players, planned):
    starts = (opening(number, players, PARTY) for number in range(20))
    state = changed = next(start for start in starts if len(foresight.best_lines(own_view(start))) > 1)
    rng, thoughts = random.Random(0), []
    for other in state.players[1:]:
        changed = changed.with_hand(other, tuple(rng.choices(CARD_NAMES, k=len(state.hand(other)))))
    for given in (state, changed, state.seen_by(state.actor)):
        planned.clear()
        thoughts.append((plan_turn("level8", given, b"s"), [view for view, *_ in planned]))
    assert changed != state and thoughts[0] == thoughts[1] == thoughts[2]
    replies = [view for view in thoughts[0][1] if view.turn == state.players[1]]
    assert len({(view.ships, view.board.cards) for view in replies}) > 1


def test_it_deduces_no_hand_even_where_one_deck_would_give_it_away():
    view = own_view(opening(1, options=PARTY._replace(deck="single")))
    view = view.with_hand(view.actor, (BLACK_HOLE,) * 3)
    samples = [foresight.sampled_hands(view, Dice(bytes([seed]), "")) for seed in range(8)]
    assert {ours for ours, _ in samples} == {view.hands[0]} and {len(theirs) for _, theirs in samples} == {12}
    assert len(set(samples)) == 8 and any(BLACK_HOLE in theirs for _, theirs in samples)


def test_looking_ahead_changes_its_mind():
    views = (own_view(state) for number in range(5) for state in turns(opening(number, 2, PARTY), ["normal"] * 2, 6))
    views = (view for view in views if not view.pending and not pilot.trade_offer(view, foresight.KEEN))
    assert any(foresight.play(view, Dice(b"", "")) != foresight.best_lines(view)[0].actions for view in views)


def test_it_lays_no_card_for_an_absent_person():
    start = opening(4, options=PARTY)
    turns_by_cards = [plan_turn("level8", start, b"", cards=cards) for cards in (True, False)]
    assert [any(isinstance(action, Place) for action in turn) for turn in turns_by_cards] == [True, False]
