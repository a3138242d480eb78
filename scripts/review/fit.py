"""Fits the weights to stored games, and measures how honest they are on games that they were not fitted to."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.dice import Dice
from core.review.features import Features, Stage, features_of
from core.scoring import result
from core.state import HOMES
from scripts.review.games import KINDS, Game

Numbers = NDArray[np.float64]

_POSITIONS_A_GAME = 20
_RIDGE = 30.0
_NEWTON_STEPS = 7
_FOLDS = 7  # Shares no factor with the cycles of kinds and tables, so that every fold has them all.


class Samples(NamedTuple):
    """A row for each position, and in it a column for each seat."""

    terms: Numbers  # Each feature times each part of the stage.
    seated: Numbers  # 0 for an empty seat.
    won: Numbers
    games: NDArray[np.int64]

    def where(self, chosen: NDArray[np.bool_]) -> "Samples":
        return Samples(self.terms[chosen], self.seated[chosen], self.won[chosen], self.games[chosen])


def samples_of(games: Iterable[Game]) -> Samples:
    terms, seated, won, numbers = [], [], [], []
    for game in games:
        outcome, players = result(game.states[-1]), game.states[-1].players
        assert outcome
        empty = [0.0] * (len(HOMES) - len(players))
        drawn = Dice(str(game.number).encode(), "positions").shuffled(range(len(game.states) - 1))
        for index in sorted(drawn[:_POSITIONS_A_GAME]):
            stage, features = features_of(game.states[index])
            padded = np.array([*features, *[[0] * len(Features._fields)] * len(empty)], dtype=float)
            terms.append(np.multiply.outer(padded, np.array(stage, dtype=float)).reshape(len(HOMES), -1))
            seated.append([1.0] * len(players) + empty)
            won.append([(player in outcome.winners) / len(outcome.winners) for player in players] + empty)
            numbers.append(game.number)
    return Samples(np.array(terms), np.array(seated), np.array(won), np.array(numbers))


def predicted(samples: Samples, weights: Numbers) -> Numbers:
    strengths = np.where(samples.seated > 0, samples.terms @ weights, -np.inf)
    odds = np.exp(strengths - strengths.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def fitted(samples: Samples) -> Numbers:
    """The likeliest weights, with a ridge penalty, by Newton's method."""
    size = samples.terms.shape[-1]
    weights, flat = np.zeros(size), samples.terms.reshape(-1, size)
    for _ in range(_NEWTON_STEPS):
        chances = predicted(samples, weights)
        means = np.einsum("ps,pst->pt", chances, samples.terms)
        slope = flat.T @ (chances - samples.won).ravel() + _RIDGE * weights
        curve = flat.T @ (flat * chances.reshape(-1, 1)) - means.T @ means + _RIDGE * np.eye(size)
        weights -= np.linalg.solve(curve, slope)
    return weights


def held_out(samples: Samples) -> Numbers:
    """The chances in each position, by weights fitted without any position of its game."""
    chances = np.zeros_like(samples.won)
    for fold in range(_FOLDS):
        aside = samples.games % _FOLDS == fold
        chances[aside] = predicted(samples.where(aside), fitted(samples.where(~aside)))
    return chances


def report(samples: Samples, chances: Numbers) -> str:
    """A Markdown table: for each tenth, the share that was won less the mean chance given, in points."""
    tenths = [f"{10 * tenth}-{10 * tenth + 10}%" for tenth in range(10)]
    rows = [["Games", "Count", *tenths, "Skill"], ["---"] * 13]
    kinds = samples.games % len(KINDS)
    groups = {f"`{preset}`, {players}": kinds == index for index, (preset, players) in enumerate(KINDS)}
    for name, chosen in (groups | {"All": kinds >= 0}).items():
        seats = (samples.seated > 0) & chosen[:, None]
        given, won = chances[seats], samples.won[seats]
        even = (samples.seated / samples.seated.sum(axis=1, keepdims=True))[seats]
        in_tenth = [np.minimum(9, (given * 10).astype(int)) == tenth for tenth in range(10)]
        gaps = [f"{100 * (won - given)[inside].mean():+.1f}" if inside.any() else "" for inside in in_tenth]
        skill = 1 - ((won - given) ** 2).mean() / ((won - even) ** 2).mean()
        rows.append([name, str(len(set(samples.games[chosen]))), *gaps, f"{skill:.2f}"])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def as_module(weights: Numbers) -> str:
    by_feature = zip(Features._fields, weights.reshape(len(Features._fields), -1), strict=True)
    rows = "".join(f'    "{name}": ({", ".join(f"{weight:.4f}" for weight in row)}),\n' for name, row in by_feature)
    about = f"Written by `python -m scripts.review fit`. The columns: {', '.join(Stage._fields)}."
    return f'"""{about}"""\n\nWEIGHTS = {{\n{rows}}}\n'
