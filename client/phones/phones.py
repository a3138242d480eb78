"""The browsers that this computer serves, for the window or a host without one. No method waits for a browser."""

import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from client.phones import pacing
from client.phones.codes import new_ticket
from client.phones.guest import BrowserGuest, new_tickets, seats_of
from client.phones.roster import Roster
from client.phones.seating import Usher
from client.phones.status import GuestStatus, PhonesStatus, Surroundings
from client.text.sharing import share_problem
from net.connect import Website
from net.types.evening import Evening, Table
from net.types.session import Session
from net.types.snapshots import Phase, Snapshot

if TYPE_CHECKING:
    from client.phones.reception import Reception

_UNREACHED_AFTER = 30.0
_STATUS_SECONDS = 0.1
_LAST_WORDS_SECONDS = 2.0  # For the last page to learn that its seat is gone, and not just out of reach.


class Phones:
    def __init__(
        self, website: Website, data_dir: Path, clock: Callable[[], float] = time.monotonic, *, unattended: bool = False
    ) -> None:
        """An `unattended` computer decides by itself when its match starts."""
        self.watched: Callable[[], Sequence[Session]] = tuple  # More tables for watchers, besides this computer's own.
        self._website = website
        self._data_dir = data_dir
        self._clock = clock
        self._unattended = unattended
        self._roster = Roster(data_dir)
        self._usher = Usher(self._roster)
        self._reception: Reception | None = None
        self._around = Surroundings()
        self._invited: frozenset[str] = frozenset()  # Those who were added in this session.
        self._recalled = ""
        self._evening = ""  # The id of the organised one that is under way.
        self._followed: tuple[object, object] = None, None
        self._homes: tuple[object, object, frozenset[str]] = None, None, frozenset()
        self._status, self._status_at = PhonesStatus(), -_STATUS_SECONDS
        self._offered_at: float | None = None
        self._needed_until = 0.0

    def add(self, home: str | None = None, seat_name: str = "") -> str:
        """Offers a seat, and returns the guest's id. With `seat_name`, it is the one of that name at this computer."""
        return self._offer(BrowserGuest(secrets.token_hex(8), home=home, seat_name=seat_name, tickets=new_tickets()))

    def lend(self, home: str) -> str:
        """Offers the seat of a person at this computer. Withdrawing it gives it back."""
        seats = self._around.session.snapshot().seats if self._around.session else ()
        name = next((seat.name for seat in seats if seat.local and seat.home == home), "")
        return self._offer(BrowserGuest(secrets.token_hex(8), name, home, lent=True, tickets=new_tickets()))

    def renew(self, guest_id: str) -> None:
        """A new code for the same seat. The browser that has it keeps it until the code is claimed."""
        self._roster.change(guest_id, tickets=new_tickets())
        self._follow()

    def withdraw(self, guest_id: str) -> None:
        """In a lobby the seat is freed. In a match it is played at this computer from now on."""
        self._roster.remove(guest_id)
        self._follow()

    def withdraw_code(self, guest_id: str) -> None:
        """Whoever has the seat keeps it. If no browser ever had it, the whole offer ends."""
        if (guest := self._roster.guests.get(guest_id)) and not guest.code:
            self._roster.remove(guest_id)
        elif guest and guest.token:
            self._roster.change(guest_id, tickets=())
        self._follow()

    def watch(self, on: bool) -> None:
        if on or self._reception:
            reception = self._opened()
            reception.watch_ticket = (reception.watch_ticket or new_ticket()) if on else None
            self._follow()

    def status(self) -> PhonesStatus:
        """The very same object until something changes."""
        return self._status

    def homes(self, snapshot: Snapshot) -> frozenset[str]:
        """Those of this computer's seats that browsers play."""
        self._recall(snapshot)
        if self._homes[0] is not snapshot or self._homes[1] is not self._roster.guests:
            guests = self._roster.guests
            self._homes = (
                snapshot,
                guests,
                frozenset(seat.home for seat in seats_of(guests.values(), snapshot).values()),
            )
        return self._homes[2]

    def guests_homes(self, snapshot: Snapshot) -> frozenset[str]:
        """Those of this computer's seats that are not its own people's."""
        guests = self._roster.guests
        seats = seats_of(guests.values(), snapshot)
        return frozenset(seat.home for guest_id, seat in seats.items() if not guests[guest_id].lent)

    def want_to_go(self) -> bool:
        """True once, after a guest has asked to be taken to the table at which this computer is due."""
        table = self._around.due_at
        if is_wanted := table is not None and table.id == self._roster.wanted_table:
            self._roster.wanted_table = ""
        return is_wanted

    def tick(
        self, session: Session | None, evening: Evening | None = None, owner: str = "", table: Table | None = None
    ) -> bool:
        """`table` is the evening's table that awaits this computer. True if the status has changed."""
        before = self._status
        if session is not self._around.session and self._around.session:
            self._invited = frozenset()
            for guest in self._roster.guests.values():
                if not (guest.code or guest.matches):  # An offer ends with the game that it was made in.
                    self._roster.remove(guest.id)
        due_at = None if session and session.snapshot().is_engaged else table  # No page may lead it away from a game.
        self._around = Surroundings(session, evening, self.watched(), owner, due_at)
        running = evening.id if evening and evening.plan and evening.stage != "finished" else ""
        if running and running != self._evening:
            self._roster.recall_evening(running)
        self._evening = running
        if session:
            self._recall(session.snapshot())
        if self._reception:
            self._reception.around = self._around
        if (self._reception or self._roster.guests) and self._clock() >= self._status_at + _STATUS_SECONDS:
            self._follow()
        return before is not self._status

    def frame(self) -> AbstractContextManager[None]:
        """Meanwhile the server's thread leaves the interpreter to the window."""
        return pacing.frame() if self._reception else nullcontext()

    def close(self) -> None:
        """Guests in an unfinished match or evening stay on the disk."""
        self._website.offer_pages(None)
        if self._reception:
            self._reception.close()

    def _offer(self, guest: BrowserGuest) -> str:
        self._invited |= {guest.id}
        self._roster.add(guest)
        self._follow()
        return guest.id

    def _recall(self, snapshot: Snapshot) -> None:
        if snapshot.match_id and snapshot.match_id != self._recalled:
            self._recalled = snapshot.match_id
            self._roster.recall(snapshot)

    def _opened(self) -> "Reception":
        if self._reception is None:
            from client.phones.reception import Reception  # Here, so that the first screen does not wait for it.

            self._reception = Reception(self._roster, self._data_dir, self._clock, self._unattended)
            self._reception.around = self._around
        return self._reception

    def _follow(self) -> None:
        reception, session = self._opened(), self._around.session
        snapshot = session.snapshot() if session else Snapshot(Phase.CLOSED)
        if session and (self._followed[0] is not snapshot or self._followed[1] is not self._roster.guests):
            self._followed = snapshot, self._roster.guests
            self._usher.follow(session, snapshot, self._invited, self._around.owner)
        guests = list(self._roster.guests.values())
        last_port = next((guest.port for guest in guests if guest.port), 0)
        if guests or reception.watch_ticket:
            self._needed_until = self._clock() + _LAST_WORDS_SECONDS
        self._website.offer_pages(reception if self._clock() < self._needed_until else None, last_port)
        for guest in guests if (port := self._website.status().port) else ():
            if guest.port != port:
                self._roster.change(guest.id, port=port)
        for guest in guests:
            if guest.evening != (evening := self._evening if guest.name and not guest.lent else ""):
                self._roster.change(guest.id, evening=evening)
                self._roster.save(guest.id)
        self._status_at, status = self._clock(), self._status_now(reception, snapshot)
        self._status = self._status if status == self._status else status

    def _status_now(self, reception: "Reception", snapshot: Snapshot) -> PhonesStatus:
        now, web, guests = self._clock(), self._website.status(), self._roster.guests.values()
        site = web.urls[0] if web.urls else ""
        own_site = site if self._website.interface else f"http://127.0.0.1:{web.port}"
        seats, listed = seats_of(guests, snapshot), []
        for guest in guests:
            seat, seated = seats.get(guest.id), reception.seated.get(guest.id)
            shown = GuestStatus(
                guest.id,
                guest.name,
                seat.home if seat else None,
                guest.home,
                claimed=bool(guest.token),
                needs_code=bool(guest.tickets and guest.code),
                lent=guest.lent,
                has_seen_result=bool(seated and seated.seen_result == snapshot.match_id != ""),
            )
            if guest.tickets and site:
                scanned, typed = guest.tickets[0], guest.tickets[-1]
                shown = shown._replace(
                    url=scanned.url(site), short_url=typed.to_type(site), local_url=scanned.url(own_site)
                )
            listed.append(shown)
        is_offering = any(guest.url and not guest.lent for guest in listed)
        if not is_offering or self._offered_at is None:
            self._offered_at = now if is_offering else None
        return PhonesStatus(
            tuple(listed),
            reception.watch_ticket.url(site) if reception.watch_ticket and site else "",
            share_problem(web.problem)[0] if web.problem else self._roster.problem,
            self._offered_at is not None and now > self._offered_at + _UNREACHED_AFTER and not reception.reached,
        )
