"""Who is in the room, and the tables suggested for them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from net.evening.messages import Here
from net.evening.ranking import FIRST_RATING, RankedMatch, tags_for
from net.evening.tables import suggest_tables
from net.types.evening import EveningTable, Member, RankedPlayer


class Attendee(NamedTuple):
    here: Here
    host: str | None  # None at this computer.


def tables_for(
    attendees: Mapping[bytes, Attendee], standings: Sequence[RankedPlayer], matches: Sequence[RankedMatch]
) -> tuple[EveningTable, ...]:
    """Computers that see the same people and the same results suggest the same tables."""
    ratings = {row.player: row.rating for row in standings}
    players = sorted(attendees, key=lambda player: (-ratings.get(player, FIRST_RATING), player))
    played = [tuple(entrant.player for entrant in match.entrants) for match in matches]
    chosen = [attendee.here.table for player, attendee in attendees.items() if player in attendee.here.table]
    names = {row.player: row.name for row in standings} | {player: attendees[player].here.name for player in players}
    tags = tags_for(names)

    def table_of(seats: tuple[bytes, ...]) -> EveningTable:
        heres = {player: attendees[player].here for player in seats}
        seated = [player for player, here in heres.items() if set(seats) <= set(here.table)]
        members = tuple(Member(one, here.name, tags[one], here.doing, one in seated) for one, here in heres.items())
        # Of two lobbies that were opened at the same moment, all go to the one with the lower key.
        openers = sorted(player for player in seated if heres[player].port and heres[player].doing == "waiting")
        host = attendees[openers[0]].host if openers else None
        return EveningTable(members, (host, heres[openers[0]].port) if host else None)

    return tuple(map(table_of, suggest_tables(players, played, chosen)))
