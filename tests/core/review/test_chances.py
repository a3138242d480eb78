"""The chances at large tables and with teams. docs/review.md has the full measurements."""

import json
import lzma
import math
from pathlib import Path
from statistics import fmean

import pytest

from core.bots import foresight
from core.notation.read_position import read_position
from core.review.chances import chances_in
from tests.core.bots.positions import two_planets_ahead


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
    change = round(chances_in(state)[state.turn] - by_weights, 2)
    assert (change > 0) - (change < 0) == direction
    assert 1 / (1 + math.exp(-foresight._score(state, state.turn))) == pytest.approx(by_weights, abs=0.001)
