"""A round's tables: people of like rank, who have met as little as possible. Those at one computer stay together."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, permutations, product

from core.options import Options
from core.setup import most_seats

Players = tuple[bytes, ...]

_SIZE_COSTS = (0, 50, 6, 1, 0, 4, 5)  # By the number of people. Larger tables wait longer for their turns.
_BOT_COST = 4
_IMPOSSIBLE = 1000


def bots_for(people: int, options: Options) -> int:
    """How many make the teams even, and at least two strong."""
    return max(2 * options.teams - people, -people % options.teams) if options.teams else 0


def draw_tables(parties: Sequence[Players], played: Iterable[Players], options: Options) -> list[Players]:
    """`parties` are best first, and so are the tables. Someone is left out only if no table has room."""
    meetings = Counter(pair for table in played for pair in permutations(table, 2))
    places = range(len(parties))
    waiting = list(places)

    def next_party(size: int) -> int:
        return waiting.pop(next(index for index, place in enumerate(waiting) if len(parties[place]) == size))

    tables = [[next_party(size) for size in shape] for shape in _shapes([len(party) for party in parties], options)]
    # Meeting someone again is as bad as sitting with someone half the ranking away.
    costs = [
        [
            2 * abs(one - other) + len(parties) * sum(meetings[pair] ** 2 for pair in product(ours, theirs))
            for other, theirs in enumerate(parties)
        ]
        for one, ours in enumerate(parties)
    ]

    def gain(table: list[int], leaver: int, newcomer: int) -> int:
        return sum(costs[leaver][other] - costs[newcomer][other] for other in table if other != leaver)

    improved = True
    while improved:
        improved = False
        for one, other in combinations(tables, 2):
            for here, there in product(range(len(one)), range(len(other))):
                is_alike = len(parties[one[here]]) == len(parties[other[there]])
                if is_alike and gain(one, one[here], other[there]) + gain(other, other[there], one[here]) > 0:
                    one[here], other[there], improved = other[there], one[here], True
    seated = [tuple(player for place in table for player in parties[place]) for table in sorted(map(sorted, tables))]
    return [table for table in seated if 2 <= len(table) <= most_seats(options)]


def _shapes(sizes: list[int], options: Options) -> list[list[int]]:
    """The sizes of the parties at each table, with the largest tables first."""

    def cost(people: int) -> int:
        if people > most_seats(options):
            return _IMPOSSIBLE * people
        if options.teams and people > 1:
            return _BOT_COST * bots_for(people, options) + (people > 4)
        return _SIZE_COSTS[people]

    def packed(count: int) -> list[list[int]]:
        tables: list[list[int]] = [[] for _ in range(count)]
        for size in sorted(sizes, reverse=True):
            min(tables, key=sum).append(size)
        for one, other in permutations(tables, 2):
            size, here, there = min(one, default=0), sum(one), sum(other)
            if cost(here - size) + cost(there + size) < cost(here) + cost(there):
                one.remove(size)
                other.append(size)
        return sorted(filter(None, tables), key=sum, reverse=True)

    counts = range(1, min(len(sizes), sum(sizes) // 2 + 1) + 1)
    return min(map(packed, counts), key=lambda tables: sum(cost(sum(table)) for table in tables), default=[])
