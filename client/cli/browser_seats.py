"""The seats that a peer without a window serves to browsers."""

import time
from argparse import Namespace

from client.attendance import Attendance
from client.phones.phones import Phones
from client.terminal import print_json, print_line, print_problem
from client.text.catalogue import english
from net.connect import Website
from net.types.requests import Sit
from net.types.session import Session
from net.types.snapshots import Human, Phase, Snapshot

_LEAST_STAY, _LONGEST_STAY = 3.0, 30.0  # After the result, for a guest to read it and ask for a rematch.


class BrowserSeats:
    def __init__(self, arguments: Namespace, session: Session, attendance: Attendance) -> None:
        """Only `host` asks for any. `resume` finds those that the match had."""
        self._phones = Phones(Website(arguments.interface), arguments.data_dir, unattended=True)
        self._session = session
        self._attendance = attendance
        self._to_offer: int = getattr(arguments, "browser_seats", 0)
        self._bot_plays = self._to_offer < getattr(arguments, "players", 1)
        self._as_json: bool = arguments.json
        self._stay = max(_LEAST_STAY, min(_LONGEST_STAY, arguments.patience))
        self._stay_for_sleepers = max(self._stay, arguments.patience)
        self._urls: dict[str, str] = {}  # By guest.
        self._over_at: float | None = None
        self._held_as: list[str] = []
        self._problem = ""

    def follow(self, snapshot: Snapshot) -> bool:
        """Always True, since it never wants to leave."""
        if self._to_offer and snapshot.phase is Phase.LOBBY:
            self._offer(snapshot)
        self._over_at = (self._over_at or time.monotonic()) if snapshot.phase is Phase.OVER else None
        with english():
            self._phones.tick(self._session, self._attendance.evening)
        status = self._phones.status()
        urls = self._urls | {guest.id: guest.url for guest in status.guests if guest.url}
        if urls != self._urls:
            self._urls = urls
            self._print()
        if status.problem != self._problem and (problem := status.problem):
            print_problem(f"cosmic-conquest: {problem}")
        self._problem = status.problem
        return True

    def plays(self, home: str, snapshot: Snapshot) -> bool:
        return home in self._phones.homes(snapshot)

    def are_taken(self, lobby: Snapshot) -> bool:
        """Whether every guest has typed a name, and sits under it."""
        held = {seat.home for seat in lobby.seats if seat.name not in self._held_as}
        return all(guest.name and guest.home in held for guest in self._phones.status().guests)

    @property
    def want_more_time(self) -> bool:
        guests = self._phones.status().guests
        stay = self._stay if all(guest.has_seen_result for guest in guests) else self._stay_for_sleepers
        return bool(guests) and self._over_at is not None and time.monotonic() < self._over_at + stay

    def close(self) -> None:
        self._phones.close()

    def _offer(self, lobby: Snapshot) -> None:
        """The seats are held from the start, so that no other computer takes them."""
        bot = [Human(seat.name, seat.home) for seat in lobby.seats if seat.local and self._bot_plays]
        self._held_as = names = [f"Browser seat {number + 1}" for number in range(self._to_offer)]
        self._to_offer = 0
        self._session.send(Sit((*bot, *map(Human, names))))
        for name in names:
            self._phones.add(seat_name=name)

    def _print(self) -> None:
        if self._as_json:
            print_json({"event": "browser_seats", "urls": list(self._urls.values())})
            return
        for guest in self._phones.status().guests:
            if guest.url:
                print_line(f"A seat for one browser: {guest.url}")
                print_line(f"  or, to type: {guest.short_url}")
