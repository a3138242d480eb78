"""A tournament's figures."""

from collections import Counter
from fractions import Fraction
from math import sqrt
from typing import Any

from client.tournament.games import Game
from core.scoring import Standing

ENDINGS = ("conquest", "clock", "cut_off", "forfeit")
DECIDERS = (*Standing._fields, "shared")
_Z_95 = 1.959964


def confidence_interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate."""
    centre = wins + _Z_95**2 / 2
    half = _Z_95 * sqrt(wins * (games - wins) / games + _Z_95**2 / 4)
    return max(0.0, (centre - half) / (games + _Z_95**2)), min(1.0, (centre + half) / (games + _Z_95**2))


class Tally:
    def __init__(self, bots: int, teams: int = 0) -> None:
        self._teams = teams
        self._wins = [Fraction()] * bots
        self._wins_by_turn_order = [Fraction()] * bots
        self._forfeits = [0] * bots
        self._endings = Counter[str]()
        self._decided_by = Counter[str]()
        self._rounds = Counter[int]()
        self._pace = Counter[str]()
        self._think_ms = [Counter[int]() for _ in range(bots)]

    def add(self, game: Game) -> None:
        for bot in game.winners:
            self._wins[bot] += Fraction(1, len(game.winners))
            self._wins_by_turn_order[game.order.index(bot)] += Fraction(1, len(game.winners))
        for bot in game.forfeits:
            self._forfeits[bot] += 1
        self._endings[game.ending] += 1
        self._decided_by[game.decided_by] += 1
        self._rounds[game.rounds] += 1
        self._pace["rounds_after_last_colony"] += game.rounds - game.pace.last_colony_round
        for count in ("turns", "idle_turns", "longest_idle_run", "turns_after_last_score"):
            self._pace[count] += getattr(game.pace, count)
        for counted, times in zip(self._think_ms, game.think_ms, strict=True):
            counted.update(times)

    def figures(self, timed: bool) -> dict[str, Any]:
        games = self._endings.total()
        figures = {
            "games": games,
            "wins": [float(wins) for wins in self._wins],
            "forfeits": self._forfeits,
            "intervals": [[round(end, 4) for end in confidence_interval(float(wins), games)] for wins in self._wins],
            "wins_by_turn_order": [float(wins) for wins in self._wins_by_turn_order],
            "endings": {ending: self._endings[ending] for ending in ENDINGS},
            "endings_by": {decider: self._decided_by[decider] for decider in DECIDERS},
            "rounds": _spread(self._rounds),
            "pace": {
                "turns": round(self._pace["turns"] / games, 2),
                "idle_share": round(self._pace["idle_turns"] / max(1, self._pace["turns"]), 4),
                "longest_idle_run": round(self._pace["longest_idle_run"] / games, 2),
                "turns_after_last_score": round(self._pace["turns_after_last_score"] / games, 2),
                "rounds_after_last_colony": round(self._pace["rounds_after_last_colony"] / games, 2),
            },
        }
        if self._teams:
            size = len(self._wins) // self._teams
            teams = range(self._teams)
            figures["team_wins"] = [float(sum(self._wins[team * size :][:size])) for team in teams]
            figures["team_wins_by_turn_order"] = [
                float(sum(self._wins_by_turn_order[team :: self._teams])) for team in teams
            ]
        return figures | ({"think_ms": [_spread(times) for times in self._think_ms]} if timed else {})


def _spread(counts: Counter[int]) -> dict[str, float] | None:
    if not counts:
        return None
    total, seen = counts.total(), 0
    for value in sorted(counts):
        seen += counts[value]
        if 100 * seen >= 95 * total:
            break
    mean = sum(each * count for each, count in counts.items()) / total
    return {"mean": round(mean, 1), "p95": value, "max": max(counts)}
