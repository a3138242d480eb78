"""A person who plays in a browser, and which seat is theirs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from client.phones.codes import LONG_KEY, SHORT_KEY, Seal, Ticket, new_ticket
from net.types.snapshots import Seat, Snapshot
from net.types.text import LONGEST_NAME


class KeptDraft(NamedTuple):
    state_hash: str
    steps: tuple[tuple[object, ...], ...]  # Actions as written, since reading them takes the match's board.
    refuelling: int | None


class Sitting(NamedTuple):
    """A guest's part in one match."""

    home: str
    seals: Mapping[str, Seal] = {}  # Their own hand and their partners', by home.
    draft: KeptDraft | None = None


@dataclass(frozen=True)
class BrowserGuest:
    id: str
    name: str = ""  # Empty until they have typed one.
    home: str | None = None  # The one that they last had, or were offered.
    seat_name: str = ""  # What their seat is called until it has their name.
    lent: bool = False  # The seat is that of a person at the window, who also decides where they sit.
    tickets: tuple[Ticket, ...] = ()  # On offer: the one to scan, and the one to type.
    code: str = ""  # The rest is of the browser that has claimed the seat.
    token: str = ""
    address: str = ""
    key: str = ""
    used: int = 0  # Digits of the key's pad.
    port: int = 0
    evening: str = ""  # The id of the organised one that they are playing.
    matches: Mapping[str, Sitting] = field(default_factory=dict)  # By id.

    @property
    def outlasts_the_game(self) -> bool:
        return bool(self.matches or self.evening)


def new_tickets() -> tuple[Ticket, ...]:
    return new_ticket(LONG_KEY), new_ticket(SHORT_KEY)


def seats_of(guests: Iterable[BrowserGuest], snapshot: Snapshot) -> dict[str, Seat]:
    """By guest. A lobby may move people and number their names, so there a seat is found by the best likeness."""
    free = {seat.home: seat for seat in snapshot.seats if seat.local}
    found: dict[str, Seat] = {}
    likenesses = [(_likeness(guest, seat, snapshot), guest.id, home) for guest in guests for home, seat in free.items()]
    for likeness, guest_id, home in sorted(likenesses, reverse=True):
        if likeness and guest_id not in found and home in free:
            found[guest_id] = free.pop(home)
    return found


def _likeness(guest: BrowserGuest, seat: Seat, snapshot: Snapshot) -> int:
    if sitting := guest.matches.get(snapshot.match_id):
        return 4 * (sitting.home == seat.home)
    names = [name for name in (guest.name, guest.seat_name) if name]
    if seat.name in names:
        return 3 if seat.home == guest.home else 1
    # A number means that the plain name is another's, who may be at this computer too.
    stem, _, number = seat.name.rpartition(" ")
    is_numbered = number.isdecimal() and any(stem == name[: LONGEST_NAME - 2].rstrip() for name in names)
    is_anothers = any(other.name in names and not other.local for other in snapshot.seats)
    return 2 * (is_numbered and (seat.home == guest.home or is_anothers))
