"""Which evening this computer is in, and what that evening's items say."""

from dataclasses import replace

from net.evening.exchange import RoomEnvironment
from net.evening.inbox import Inbox, casual_evening
from net.evening.items import ID_SIZE, About, Charter, day_of
from net.evening.ledger import Ledger, current_evening, organised_evenings, stored_evenings
from net.evening.tournament import Tournament
from net.evening.views import recorded, tournament_of
from net.types.evening import Evening

_LONGEST_BREAK = 3 * 3600  # An organised evening that is still being played outlasts the turn of the day.


class Today:
    def __init__(self, env: RoomEnvironment) -> None:
        self.inbox = Inbox(env)
        self.left: dict[bytes, Charter] = {}  # Today's other unfinished evenings, which this computer can go back to.
        self.past: set[bytes] = set()  # The evenings that it must never offer.
        self._env = env
        self._is_looking = False
        self._current = current_evening(env.disk)
        self._worked_out: tuple[Ledger, int, Tournament | None, Evening] | None = None
        self.ledger = Ledger(env.disk, self._current or self._new(bytes(ID_SIZE)))
        if self._current and not self._is_over():
            self.enter(self.ledger.id)
        else:
            self.inbox.empty(None)
            self.go_casual()
        self.refresh()

    @property
    def tournament(self) -> Tournament | None:
        return self._work_out()[0]

    @property
    def evening(self) -> Evening:
        return self._work_out()[1]

    def refresh(self) -> None:
        if self._is_looking:
            self.ledger.refresh()
            return
        disk = self._env.disk
        known, self._current = self._current, current_evening(disk)
        if self._current and self._current != known and self._current.evening != self.ledger.id:
            self._open(self._current)  # Another copy of the game with this data folder has gone there.
        self.ledger.refresh()
        if self._is_over():
            self.go_casual()
        if not self.ledger.items:  # The game may have been started before the Wi-Fi.
            self.ledger.about = replace(self.ledger.about, addresses=self._env.own_addresses())
        self.inbox.empty(self.ledger)
        if self.ledger.items and (self._current is None or self._current.evening != self.ledger.id):
            self.keep()

    def enter(self, evening: bytes) -> None:
        self._open(self._new(evening))

    def join(self, charter: Charter) -> None:
        self.enter(charter.id)
        self.ledger.about = replace(self.ledger.about, day=day_of(self._env.date()))  # It may go on from yesterday.
        self.ledger.add(charter)
        self.keep()

    def look_at(self, charter: Charter) -> None:
        """Matches that end at this computer meanwhile are left for the evening that it is really in."""
        self.enter(charter.id)
        self.ledger.add(charter)
        self._is_looking = True

    def go_casual(self) -> None:
        about = casual_evening(self._env.disk, day_of(self._env.date()))
        self._open(about or self._new(self._env.random(ID_SIZE)))

    def keep(self) -> None:
        """Be in this evening after a restart too."""
        self.ledger.make_current()
        self._current = current_evening(self._env.disk)

    def _open(self, about: About) -> None:
        disk, day = self._env.disk, day_of(self._env.date())
        self.ledger, self._is_looking = Ledger(disk, about), False
        self.past = {one.evening for one in stored_evenings(disk) if one.day != day or not one.party}
        others = [one for one in organised_evenings(disk) if one.day == day and one.evening != self.ledger.id]
        tournaments = [tournament_of(Ledger(disk, one)) for one in others]
        self.left = {one.charter.id: one.charter for one in tournaments if one and not one.is_finished}

    def _new(self, evening: bytes) -> About:
        return About(evening, day_of(self._env.date()), self._env.random(8), addresses=self._env.own_addresses())

    def _is_over(self) -> bool:
        now = self._env.date()
        if self.ledger.about.day == day_of(now):
            return False
        times = [*(match.began for match in self.evening.matches), *(act.at for act in self.evening.acts)]
        return not (self.evening.plan and any(abs(now - time) < _LONGEST_BREAK for time in times))

    def _work_out(self) -> tuple[Tournament | None, Evening]:
        ledger = self.ledger
        if self._worked_out is None or self._worked_out[:2] != (ledger, ledger.revision):
            tournament = tournament_of(ledger)
            self._worked_out = ledger, ledger.revision, tournament, recorded(ledger, tournament)
        return self._worked_out[2:]
