"""Fits the weights to stored games, and measures how honest they are."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.review.chances import LEAST_SWING, chances_in, sharpness_of
from core.review.features import Features, Stage, features_of
from core.review.weights import WEIGHTS
from core.state import ALL_HOMES, State
from scripts.review.games import Game

Numbers = NDArray[np.float64]

_RIDGE = 30.0
_STEADINESS = 0.3  # The price of a change from one turn to the next, lest the chances swing on noise.
_NEWTON_STEPS = 7
_FACTORS = np.arange(0.25, 3, 0.01)


class Samples(NamedTuple):
    """A row for each position before a turn, in the order of play, and in it a column for each side."""

    features: Numbers
    stages: Numbers  # Times the table's sharpness, which so multiplies every weight.
    seated: Numbers  # 0 for an empty seat.
    won: Numbers
    games: NDArray[np.int64]
    kinds: NDArray[np.str_]


def samples_of(games: Iterable[Game]) -> Samples:
    rows = []
    for number, states in enumerate(games):
        sides, final = states[-1].sides, chances_in(states[-1])
        empty = [0.0] * (len(ALL_HOMES) - len(sides))
        won = [final[side[0]] for side in sides] + empty
        for state in states[:-1]:
            stage, features = features_of(state)
            padded = np.array([*features, *[[0] * len(Features._fields)] * len(empty)], dtype=float)
            sharpened = sharpness_of(state) * np.array(stage)
            rows.append((padded, sharpened, [1.0] * len(sides) + empty, won, number, _kind(state)))
    return Samples(*(np.array([row[column] for row in rows]) for column in range(len(Samples._fields))))


def _kind(state: State) -> str:
    teams = f" in {len(state.teams)} teams" if state.teams else ""
    return f"{'With' if state.options.supply else 'No'} `supply`, {len(state.players)}{teams}"


def stored_weights() -> Numbers:
    return np.array([WEIGHTS[name] for name in Features._fields]).ravel()


def predicted(samples: Samples, weights: Numbers) -> Numbers:
    blended = samples.stages @ weights.reshape(len(Features._fields), -1).T
    strengths = np.where(samples.seated > 0, np.einsum("psf,pf->ps", samples.features, blended), -np.inf)
    odds = np.exp(strengths - strengths.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def fitted(samples: Samples) -> Numbers:
    """The likeliest weights, with penalties on their size and on restless chances, by Newton's method."""
    size = len(Features._fields) * len(Stage._fields)
    weights = np.zeros(size)
    games = np.split(np.arange(len(samples.games)), np.flatnonzero(np.diff(samples.games)) + 1)
    for _ in range(_NEWTON_STEPS):
        chances, slope, curve = predicted(samples, weights), _RIDGE * weights, _RIDGE * np.eye(size)
        for rows in games:
            given = chances[rows]
            terms = np.einsum("psf,pg->psfg", samples.features[rows], samples.stages[rows]).reshape(*given.shape, size)
            terms -= np.einsum("ps,pst->pt", given, terms)[:, None]
            spread = (terms * np.sqrt(given)[..., None]).reshape(-1, size)
            steps = (np.diff(terms, axis=0) * np.sqrt((given[1:] + given[:-1]) / 2)[..., None]).reshape(-1, size)
            restless = _STEADINESS * steps.T @ steps
            slope = slope - np.einsum("ps,pst->t", samples.won[rows], terms) + restless @ weights
            curve += spread.T @ spread + restless
        weights -= np.linalg.solve(curve, slope)
    return weights


def best_factor(samples: Samples, weights: Numbers) -> float:
    """What to multiply all the weights by, for these results to be likeliest."""
    chances = predicted(samples, weights)
    winning = (samples.won[samples.won > 0] * np.log(chances[samples.won > 0])).sum()
    return float(max(_FACTORS, key=lambda factor: factor * winning - np.log((chances**factor).sum(axis=1)).sum()))


def report(samples: Samples, weights: Numbers) -> str:
    """A Markdown table, whose columns docs/review.md explains."""
    chances = predicted(samples, weights)
    fifths = [f"{20 * fifth}-{20 * fifth + 20}%" for fifth in range(5)]
    rows = [["Rules, players", "Games", *fifths, "Skill", "Swings that hold", "Factor"], ["---"] * 10]
    swings, surprises = np.diff(chances, axis=0), (samples.won - chances)[:-1]
    large = (np.diff(samples.games) == 0) & (np.abs(swings).max(axis=1) >= LEAST_SWING)
    for kind in sorted(set(samples.kinds), reverse=True):
        chosen = samples.kinds == kind
        seats = (samples.seated > 0) & chosen[:, None]
        given, won = chances[seats], samples.won[seats]
        even = (samples.seated / samples.seated.sum(axis=1, keepdims=True))[seats]
        in_fifth = [np.minimum(4, (given * 5).astype(int)) == fifth for fifth in range(5)]
        gaps = [f"{100 * (won - given)[inside].mean():+.1f}" if inside.any() else "" for inside in in_fifth]
        skill = 1 - ((won - given) ** 2).mean() / ((won - even) ** 2).mean()
        shown = large & chosen[:-1]
        held = (swings * surprises)[shown].sum() / (swings**2)[shown].sum()
        factor = best_factor(Samples(*(column[chosen] for column in samples)), weights)
        games = len(set(samples.games[chosen]))
        rows.append([kind, str(games), *gaps, f"{skill:.2f}", f"{held:.0%}", f"{factor:.2f}"])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def as_module(weights: Numbers) -> str:
    by_feature = zip(Features._fields, weights.reshape(len(Features._fields), -1), strict=True)
    rows = "".join(f'    "{name}": ({", ".join(f"{weight:.4f}" for weight in row)}),\n' for name, row in by_feature)
    about = f"Written by scripts/review. The columns: {', '.join(Stage._fields)}."
    return f'"""{about}"""\n\nWEIGHTS = {{\n{rows}}}\n'
