"""Enters the guests in the organised evening that their computer has joined."""

from client.attendance import Attendance
from client.phones.status import PhonesStatus
from core.setup import most_seats


class Entries:
    def __init__(self, attendance: Attendance) -> None:
        self._attendance = attendance
        self._evening = ""
        self._entered: set[str] = set()

    def follow(self, status: PhonesStatus) -> None:
        """Each is entered once, so that sitting out, or the organiser's word, holds."""
        attendance, evening = self._attendance, self._attendance.evening
        if evening.id != self._evening:
            self._evening, self._entered = evening.id, set()
        if not evening.plan or evening.stage == "finished":
            return
        names = {guest.name for guest in status.guests if guest.name and not guest.lent}
        for name in sorted(self._entered - names):
            attendance.remove_guest(name)
        for name in sorted(names - self._entered - set(attendance.names)):
            if len(attendance.names) < most_seats(evening.plan.options):
                attendance.add_guest(name)
            else:  # The room would refuse them. They are entered when a seat is free.
                names.remove(name)
        self._entered = names
