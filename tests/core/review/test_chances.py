"""The chances at large tables and with teams. docs/review.md has the full measurements."""

import json
import lzma
from pathlib import Path
from statistics import fmean

import numpy as np
import pytest

from core.bots import foresight
from core.notation.read_position import read_position
from core.options import PRESETS
from core.review.chances import chances_in
from scripts.review import fit
from tests.core.bots.positions import opening


def two_planets_ahead(seats, teams):
    start = opening(1, seats, PRESETS["party"]._replace(teams=teams))
    return start._replace(owners=(*start.owners[:-2], start.turn, start.turn))


def test_the_leader_of_six_wins_as_often_as_the_review_says():
    # One position, drawn from those with a leader at 40% or more, from each of the games 0-99 that has one, of
    # `simulate --preset party` with six `normal` (seed 82000) and six `hard` (82001). No fit used them.
    surprises = []
    for line in lzma.decompress(Path(__file__).with_name("six_players.jsonl.xz").read_bytes()).splitlines():
        game = json.loads(line)
        leader, chance = max(chances_in(read_position(game["position"])).items(), key=lambda item: item[1])
        surprises.append((leader in game["winners"]) / len(game["winners"]) - chance)
    assert abs(fmean(surprises)) < 0.05


@pytest.mark.parametrize(
    ("seats", "teams", "by_weights", "direction"),
    [
        (2, 0, 0.746, 0),
        (3, 0, 0.723, 0),
        (4, 0, 0.497, 0),
        (5, 0, 0.429, 1),
        (6, 0, 0.371, 1),
        (4, 2, 0.756, -1),
        (6, 2, 0.779, -1),
        (6, 3, 0.600, -1),
    ],
)
def test_a_lead_counts_more_in_a_crowd_and_less_in_a_team_but_not_to_level8(seats, teams, by_weights, direction):
    state = two_planets_ahead(seats, teams)
    assert np.sign(round(chances_in(state)[state.turn] - by_weights, 2)) == direction
    assert 1 / (1 + np.exp(-foresight._score(state, state.turn))) == pytest.approx(by_weights, abs=0.001)


@pytest.mark.parametrize(("seats", "teams"), [(4, 0), (6, 0), (6, 2)])
def test_the_script_measures_the_chances_that_the_review_gives(seats, teams):
    state = two_planets_ahead(seats, teams)
    samples = fit.samples_of([[state, state._replace(over="clock")]])
    given = [chances_in(state)[side[0]] for side in state.sides]
    assert fit.predicted(samples, fit.stored_weights())[0, : len(given)] == pytest.approx(given)


@pytest.mark.parametrize("factor", [0.5, 1, 1.7])
def test_the_script_finds_the_factor_that_the_results_call_for(factor):
    state, weights = two_planets_ahead(6, 0), fit.stored_weights()
    samples = fit.samples_of([[state, state._replace(over="clock")]])
    samples = samples._replace(won=fit.predicted(samples, factor * weights))
    assert fit.best_factor(samples, weights) == pytest.approx(factor, abs=0.01)
