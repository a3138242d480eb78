"""Why a game ended as it did, and how the evening stands."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from client.text.names import listed
from core.scoring import place_of, standing
from core.state import State
from net.views import ReplaySummary

# A longer gap between two matches begins a new evening.
_LONGEST_BREAK = 6 * 3600
_TIE_BREAKS = {"planets": "holds more planets", "returned": "has returned home", "fuel": "has more fuel left"}


class Tally(NamedTuple):
    name: str
    matches: int = 0
    wins: int = 0
    points: int = 0


def ranking(state: State) -> list[str]:
    return sorted(state.players, key=lambda player: place_of(state, player))


def why_it_ended(state: State) -> str:
    if state.over == "clock":
        reason = f"The clock ran out: round {state.round} was the last."
    elif set(state.returned) == set(state.players):
        reason = "Every planet is colonized and everyone has returned home."
    else:
        reason = "Every planet is colonized, and everyone who still could has returned home."
    return f"{reason} {_tie_break(state)}".strip()


def evening_standings(matches: Sequence[ReplaySummary]) -> list[Tally]:
    """Wins and points by name over the run of matches that ends with the first, which is the newest."""
    tallies: dict[str, list[tuple[bool, int]]] = defaultdict(list)
    for index, match in enumerate(matches):
        if index and matches[index - 1].played_at - match.played_at > _LONGEST_BREAK:
            break
        names = [f"{seat.bot.capitalize()} bot" if seat.bot else seat.name for seat in match.seats]
        for seat, name in zip(match.seats, names, strict=True):
            unique = name if names.count(name) == 1 else f"{name} ({seat.home})"
            tallies[unique].append((seat.home in match.winners, match.scores[seat.home]))
    rows = [
        Tally(name, len(results), sum(won for won, _ in results), sum(points for _, points in results))
        for name, results in tallies.items()
    ]
    return sorted(rows, key=lambda row: (-row.wins, -row.points, row.name))


def _tie_break(state: State) -> str:
    winners = [player for player in state.players if place_of(state, player) == 1]
    if len(winners) > 1:
        return f"{listed(winners)} are level on every tie-break, and share the win."
    first, second = (standing(state, player) for player in ranking(state)[:2])
    if first.points != second.points:
        return ""
    decider = next(text for field, text in _TIE_BREAKS.items() if getattr(first, field) != getattr(second, field))
    return f"Points are level, so {winners[0]} wins the tie-break: it {decider}."
