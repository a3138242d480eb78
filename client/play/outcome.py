"""Why a game ended as it did, and how the evening stands."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from client.text.catalogue import Phrase, tr
from client.text.names import listed, seat_label
from core.scoring import placings
from core.state import State
from net.types.snapshots import ReplaySummary

# A longer gap between two matches begins a new evening.
_LONGEST_BREAK = 6 * 3600
_TIE_BREAKS = {
    "planets": Phrase("Points are level, so {player} wins the tie-break: it holds more planets."),
    "returned": Phrase("Points are level, so {player} wins the tie-break: it has returned home."),
    "fuel": Phrase("Points are level, so {player} wins the tie-break: it has more fuel left."),
}


class EveningScore(NamedTuple):
    name: str
    matches: int = 0
    wins: int = 0
    points: int = 0


def ranking(state: State) -> list[str]:
    return [placing.player for placing in placings(state)]


def why_it_ended(state: State) -> str:
    if state.over == "clock":
        reason = tr("The clock ran out: round {round} was the last.", round=state.round)
    elif set(state.returned) == set(state.players):
        reason = tr("Every planet is colonized and everyone has returned home.")
    else:
        reason = tr("Every planet is colonized, and everyone who still could has returned home.")
    return f"{reason} {_tie_break(state)}".strip()


def evening_standings(matches: Sequence[ReplaySummary]) -> list[EveningScore]:
    """Wins and points by name over the run of matches that ends with the first, which is the newest."""
    tallies: dict[str, list[tuple[bool, int]]] = defaultdict(list)
    for index, match in enumerate(matches):
        if index and matches[index - 1].played_at - match.played_at > _LONGEST_BREAK:
            break
        names = [seat_label(seat) for seat in match.seats]
        for seat, name in zip(match.seats, names, strict=True):
            unique = name if names.count(name) == 1 else f"{name} ({seat.home})"
            tallies[unique].append((seat.home in match.winners, match.scores[seat.home]))
    rows = [
        EveningScore(name, len(results), sum(won for won, _ in results), sum(points for _, points in results))
        for name, results in tallies.items()
    ]
    return sorted(rows, key=lambda row: (-row.wins, -row.points, row.name))


def _tie_break(state: State) -> str:
    winners = [placing for placing in placings(state) if placing.place == 1]
    if len(winners) > 1:
        names = listed([winner.player for winner in winners])
        return tr("{names} are level on every tie-break, and share the win.", names=names)
    player, _, ahead_on = winners[0]
    return _TIE_BREAKS[ahead_on](player=player) if ahead_on in _TIE_BREAKS else ""
