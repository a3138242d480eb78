"""Who plays in the next round, and when a computer draws it unasked."""

import math
from collections import defaultdict

from net.evening.tables import Players, draw_tables
from net.evening.tournament import Tournament
from net.types.evening import Evening, Table

_FINALISTS = 4
# How long a round is waited for, in units of the computer's patience.
_FOR_THE_ABSENT = 1 / 3
_FOR_A_FINALIST = 1
_FOR_AN_EMPTY_TABLE = 1
_FOR_AN_IDLE_TABLE = 5
_WITHOUT_A_MAJORITY = 10


def next_tables(tournament: Tournament, evening: Evening) -> tuple[Players, ...]:
    """For those who are here. The last round is followed by one table of the best."""
    order = {row.player: place for place, row in enumerate(evening.standings)}
    here = [person.player for person in evening.people if person.doing and not person.withdrawn]
    here.sort(key=lambda player: (order.get(player, len(order)), player))
    if len(tournament.rounds) >= tournament.plan.rounds:
        finalists = tuple(here[: max(_FINALISTS, 2 * tournament.plan.options.teams)])
        return (finalists,) if len(finalists) > 1 else ()
    parties = defaultdict(list)
    for player in here:
        parties[tournament.entries[player].party].append(player)
    played = [tuple(one.player for one in match.entrants) for match in tournament.matches]
    return tuple(draw_tables(list(map(tuple, parties.values())), played, tournament.plan.options))


class RoundClock:
    """Only the side of a divided room that has most of the last round's players goes on soon, so one draw is made."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._seen_at: dict[bytes, float] = {}
        self._state: object = None
        self._since = 0.0
        self._due_since = math.inf

    def overdue(self, evening: Evening, now: float) -> float:
        """For how many seconds the next round has been due. Negative if it is not."""
        for person in evening.people:
            if person.doing or person.player not in self._seen_at:
                self._seen_at[person.player] = now
        wait = _wait_for(evening)
        state = evening.id, len(evening.rounds), len(evening.matches), wait
        if state != self._state:
            self._state, self._since = state, now
        is_final_next = evening.plan is not None and len(evening.rounds) >= evening.plan.rounds
        grace = self._patience * (_FOR_A_FINALIST if is_final_next else _FOR_THE_ABSENT)
        absent = [self._seen_at[one.player] for one in evening.people if not (one.doing or one.withdrawn)]
        is_due = wait < math.inf and now >= max([self._since + wait * self._patience, *(at + grace for at in absent)])
        self._due_since = min(self._due_since, now) if is_due and self._since < now else math.inf
        return now - self._due_since


def _wait_for(evening: Evening) -> float:
    if evening.plan is None or evening.paused_by or evening.stage == "finished":
        return math.inf
    unchecked = _FOR_AN_IDLE_TABLE if evening.missing or evening.busy else 0
    if evening.round is None:
        here = sum(bool(person.doing) and not person.withdrawn for person in evening.people)
        return unchecked if 0 < evening.plan.players <= here else math.inf
    tables = evening.round.tables
    open_tables = [table for table in tables if table.state != "done"]
    if any(table.state == "playing" for table in tables):
        return math.inf
    if any(map(_can_begin, open_tables)) and not any(table.match for table in tables):
        return math.inf  # The whole room is taking a break.
    waits = [_FOR_AN_IDLE_TABLE if _can_begin(table) else _FOR_AN_EMPTY_TABLE for table in open_tables]
    seated = sorted((person.player, bool(person.doing)) for table in tables for person in table.people)
    twice_here = 2 * sum(is_here for _, is_here in seated)
    has_majority = not seated or twice_here + seated[0][1] > len(seated)  # Of two halves, that with the lowest id.
    return max([unchecked, *waits, 0 if has_majority else _WITHOUT_A_MAJORITY])


def _can_begin(table: Table) -> bool:
    return sum(bool(person.doing) for person in table.people) > 1
