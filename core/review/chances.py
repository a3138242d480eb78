"""Each player's chance to win: a multinomial logistic model, fitted on games between bots by scripts/review."""

from collections.abc import Iterable
from math import exp
from operator import mul

from core.review.features import Features, features_of
from core.review.weights import WEIGHTS
from core.scoring import result
from core.state import State

Chances = dict[str, float]  # By player. Partners have their team's. The sides' add up to 1, and a shared win is shared.

LEAST_SWING = 0.08  # A smaller change is within the estimate's error.

# By players and teams. The weights come from two to four players without teams, and by them alone a lead would count
# too little in a larger crowd and too much in a team. docs/review.md says how to measure these.
_SHARPNESS = {(5, 0): 1.2, (6, 0): 1.39, (4, 2): 0.81, (6, 2): 0.77, (6, 3): 0.93}


def sharpness_of(state: State) -> float:
    """What every weight is multiplied by at this table."""
    return _SHARPNESS.get((len(state.players), len(state.teams)), 1.0)


def chances_in(state: State, *, sharpened: bool = True) -> Chances:
    if outcome := result(state):
        share = len(state.sides[0]) / len(outcome.winners)
        return {player: (player in outcome.winners) * share for player in state.players}
    stage, sides = features_of(state)
    sharpness = sharpness_of(state) if sharpened else 1.0
    weights = [sharpness * sum(map(mul, WEIGHTS[name], stage)) for name in Features._fields]
    strengths = [sum(map(mul, weights, features)) for features in sides]
    odds = [exp(strength - max(strengths)) for strength in strengths]
    by_side = dict(zip(state.sides, odds, strict=True))
    return {player: by_side[state.side(player)] / sum(odds) for player in state.players}


def chances_in_each(states: Iterable[State]) -> list[Chances]:
    return [chances_in(state) for state in states]
