"""The guests of this computer. The owner's thread and the server's both change the list, and neither waits for long."""

import threading
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from client.phones.guest import BrowserGuest, seats_of
from client.phones.guest_files import GuestFiles
from net.types.snapshots import Snapshot


class Roster:
    def __init__(self, data_dir: Path) -> None:
        self.guests: Mapping[str, BrowserGuest] = {}  # A new one for each change.
        self.leavers: list[BrowserGuest] = []  # Their seats in a lobby are yet to be freed.
        self.wanted_table = ""  # The id of the evening's table to which a guest has asked to be taken.
        self.problem = ""
        self.cannot_save = False
        self._files = GuestFiles(data_dir)
        self._saved: dict[str, BrowserGuest] = {}
        self._lock = threading.Lock()
        self._disk_lock = threading.Lock()

    def add(self, guest: BrowserGuest) -> None:
        with self._lock:
            self.guests = {**self.guests, guest.id: self.guests.get(guest.id, guest)}

    def recall(self, match: Snapshot) -> None:
        """Brings back those who sat in this match when the game last ended."""
        guests, self.problem = self._files.guests_in(match.match_id)
        seats = seats_of(guests, match)  # Another copy of the game may play in it from the same data folder.
        self._bring_back(guest for guest in guests if guest.id in seats)

    def recall_evening(self, evening_id: str) -> None:
        guests, self.problem = self._files.guests_in(evening_id)
        self._bring_back(guests)

    def _bring_back(self, guests: Iterable[BrowserGuest]) -> None:
        for guest in guests:
            self._saved.setdefault(guest.id, guest)
            self.add(guest)

    def change(self, guest_id: str, **changes: Any) -> None:
        with self._lock:
            if (guest := self.guests.get(guest_id)) and (changed := replace(guest, **changes)) != guest:
                self.guests = {**self.guests, guest_id: changed}

    def remove(self, guest_id: str) -> None:
        with self._disk_lock:
            with self._lock:
                guest = self.guests.get(guest_id)
                self.guests = {other.id: other for other in self.guests.values() if other is not guest}
            if guest:
                self.leavers.append(guest)
                self.problem = self._files.remove(guest)

    def save(self, guest_id: str) -> bool:
        """True if the disk has all that it needs of this guest."""
        with self._disk_lock:
            guest, saved = self.guests.get(guest_id), self._saved.get(guest_id)
            if guest and guest is not saved and (guest.outlasts_the_game or (saved and saved.outlasts_the_game)):
                self.problem = self._files.save(guest)
                self.cannot_save = bool(self.problem)
                if self.cannot_save:
                    return False
                self._saved[guest_id] = guest
            return guest is not None
