"""Keeps the guests in the seats of whichever lobby this computer is in."""

from client.phones.guest import BrowserGuest, seats_of
from client.phones.roster import Roster
from net.types.requests import ServeSeats, Sit
from net.types.session import Session
from net.types.snapshots import Human, Phase, Seat, Snapshot


class Usher:
    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._asked: object = None
        self._owner = ""  # Of this computer, who may have stood up since.

    def follow(self, session: Session, snapshot: Snapshot, invited: frozenset[str], owner: str) -> None:
        """Only the `invited` are led into a game that is not networked."""
        roster, self._owner = self._roster, owner or self._owner
        if snapshot.phase is not Phase.LOBBY or snapshot.switches.daily:
            self._asked = None
            roster.leavers.clear()
            if snapshot.phase is Phase.PLAYING:
                self._name_owner(
                    session, snapshot, {one.home for one in seats_of(roster.guests.values(), snapshot).values()}
                )
            return
        guests, leavers = list(roster.guests.values()), [guest for guest in roster.leavers if not guest.lent]
        seats = seats_of((*guests, *leavers), snapshot)
        if not any(guest.id in seats for guest in leavers):
            del roster.leavers[: len(leavers)]
        here = {seat.home: Human(seat.name, seat.home) for seat in snapshot.seats if seat.local}
        wanted = {home: human for home, human in here.items() if not _is_among(home, leavers, seats)}
        coming: list[BrowserGuest] = []
        for guest in guests:
            if seat := seats.get(guest.id):
                is_renamed = bool(guest.name and guest.seat_name == seat.name != guest.name)
                wanted[seat.home] = Human(guest.name, seat.home) if is_renamed else wanted[seat.home]
                roster.change(guest.id, home=seat.home)
            elif guest.name and not guest.lent and (snapshot.networked or guest.id in invited):
                coming += [] if snapshot.switches.table else [guest]  # The evening says who sits there.
        # One at a time, since a lobby takes all of a computer's wishes or none.
        humans = (*wanted.values(), *(Human(guest.name, guest.home) for guest in coming[:1] if _has_room(snapshot)))
        # Asking clears this computer's Ready, so a lobby that says no is not asked again until its seats change.
        asking = id(session), humans, tuple((seat.home, seat.name) for seat in snapshot.seats)
        if humans and humans != tuple(here.values()) and asking != self._asked:
            self._asked = asking
            session.send(Sit(humans))
        self._name_owner(session, snapshot, {seats[one.id].home for one in guests if one.id in seats and not one.lent})

    def _name_owner(self, session: Session, table: Snapshot, served: set[str]) -> None:
        local = [seat for seat in table.seats if seat.local]
        names = [*(seat.name for seat in local if seat.home not in served), self._owner, *(one.name for one in local)]
        self._owner = next(filter(None, names), "")
        if {seat.home: seat.holder for seat in local if seat.holder} != dict.fromkeys(served, self._owner):
            session.send(ServeSeats(tuple(served), self._owner))


def _is_among(home: str, guests: list[BrowserGuest], seats: dict[str, Seat]) -> bool:
    return any(guest.id in seats and seats[guest.id].home == home for guest in guests)


def _has_room(lobby: Snapshot) -> bool:
    """In a continued match, bots only fill the seats that nobody takes."""
    return len(lobby.homes) > sum(not (seat.bot and lobby.continued) for seat in lobby.seats)
