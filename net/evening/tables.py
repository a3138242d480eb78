"""The next round's tables: people of like rank, who have met as little as possible."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, permutations, product

_USUAL_TABLE = 4  # Larger ones wait longer for their turns. Only five people are better off at one.

Players = tuple[bytes, ...]


def suggest_tables(
    players: Sequence[bytes], played: Iterable[Players], chosen: Iterable[Players] = ()
) -> list[Players]:
    """`players` are best first, and so is each table. A table that somebody has `chosen` stays as it is."""
    meetings = Counter(pair for table in played for pair in permutations(table, 2))
    tables = _draw(players, meetings)
    free, kept = list(players), []
    for table in sorted(set(chosen)):
        seated = tuple(player for player in free if player in table)
        if len(seated) > 1:
            kept.append(seated)
            free = [player for player in free if player not in seated]
    if not set(kept) <= set(tables):
        tables = kept + _draw(free, meetings)
    return sorted(tables, key=lambda table: players.index(table[0]))


def _draw(players: Sequence[bytes], meetings: Counter[tuple[bytes, bytes]]) -> list[Players]:
    """As few tables of four as can be, of even size, filled by rank. Then people swap for as long as that helps."""
    if len(players) < 2:
        return []
    count = 1 if len(players) == _USUAL_TABLE + 1 else math.ceil(len(players) / _USUAL_TABLE)
    places = range(len(players))
    tables = [[place for place in places if place * count // len(players) == number] for number in range(count)]
    # Meeting someone again is as bad as sitting with someone half the ranking away.
    costs = [
        [2 * abs(one - other) + len(players) * meetings[players[one], players[other]] ** 2 for other in places]
        for one in places
    ]

    def gain(table: list[int], leaver: int, newcomer: int) -> int:
        return sum(costs[leaver][other] - costs[newcomer][other] for other in table if other != leaver)

    improved = True
    while improved:
        improved = False
        for one, other in combinations(tables, 2):
            for here, there in product(range(len(one)), range(len(other))):
                if gain(one, one[here], other[there]) + gain(other, other[there], one[here]) > 0:
                    one[here], other[there], improved = other[there], one[here], True
    return [tuple(players[place] for place in sorted(table)) for table in tables]
