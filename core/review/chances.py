"""Each player's chance to win: a multinomial logistic model, fitted on games between bots by scripts/review."""

from collections.abc import Iterable
from math import exp
from operator import mul

from core.review.features import Features, features_of
from core.review.weights import WEIGHTS
from core.scoring import result
from core.state import State

Chances = dict[str, float]  # By player. They add up to 1, and players who share a win share it.

LEAST_SWING = 0.08  # A smaller change is within the estimate's error.


def chances_in(state: State) -> Chances:
    if outcome := result(state):
        return {player: (player in outcome.winners) / len(outcome.winners) for player in state.players}
    stage, players = features_of(state)
    weights = [sum(map(mul, WEIGHTS[name], stage)) for name in Features._fields]
    strengths = [sum(map(mul, weights, features)) for features in players]
    odds = [exp(strength - max(strengths)) for strength in strengths]
    return {player: own / sum(odds) for player, own in zip(state.players, odds, strict=True)}


def chances_in_each(states: Iterable[State]) -> list[Chances]:
    return [chances_in(state) for state in states]
