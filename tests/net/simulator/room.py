"""The room's side of a simulated computer: a second address that shares the machine's disk and clock."""

from dataclasses import replace
from functools import lru_cache

from net.evening.outcomes import check_replay
from net.evening.room import Room
from net.types.evening import Attend
from tests.net.simulator.machine import Machine

_check = lru_cache(maxsize=64)(check_replay)


class RoomMachine(Machine):
    """It is one of `network.machines`, so cuts apply to it. It sleeps with its owner, and is crashed on its own."""

    def __init__(self, owner):
        super().__init__(owner.network, f"{owner.name}'s room")
        self.owner, self.disk = owner, owner.disk
        self.room_advert = None
        self.checked = 0

    def date(self):
        return self.owner.date()

    def advertise(self, advert):
        self.room_advert = advert

    def adverts(self):
        rooms = [other for other in self.network.machines if isinstance(other, RoomMachine) and other is not self]
        heard = [room for room in rooms if room.room_advert and self.network.passes(self, room)]
        return tuple(replace(room.room_advert, addresses=(room.address,)) for room in heard)

    def check(self, replay, done):
        life, self.checked = self.life, self.checked + 1
        self.network.later(
            0.5 + self.network.delay(), lambda: self.life == life and self.handle(lambda room: done(_check(replay)))
        )

    def start(self, name=None):
        """With a name, its player wants a table."""
        self.peer, life = Room(self, networked=True), self.life
        if name:
            self.ask(Attend(name))

        def tick():
            if self.life == life:
                self.network.later(0.5, tick)
                if self.owner.asleep:
                    self.asleep = True
                    return
                if self.asleep:
                    self.wake()
                self.handle(Room.tick)

        tick()
        return self

    def crash(self, *, power=False):
        """Leaves the disk alone: the owner's crash tears it."""
        for wire in self.network.wires:
            if wire.machine is self:
                wire.close(gently=False)
        self.peer, self.room_advert, self.port, self.asleep, self._put_off = None, None, 0, False, []
        self.life += 1

    @property
    def evening(self):
        return self.peer.evening()

    @property
    def rows(self):
        return [(row.name, row.played, row.wins) for row in self.evening.standings]

    def describe(self):
        return self.peer and (self.evening.computers, self.rows)


def rooms_for(machines):
    return [RoomMachine(machine).start() for machine in machines]


def agree(rooms, matches):
    """Whether all show one ranking, of that many matches."""
    evenings = [room.evening for room in rooms]
    return all((len(one.matches), one.standings) == (matches, evenings[0].standings) for one in evenings)


class RoomsInChaos:
    """For a schedule of faults: each player's room crashes and restarts with its peer. Call `check` at the end."""

    def __init__(self, players):
        self._network = players[0].network
        self._rooms = rooms_for(players)
        self._lives = [machine.life for machine in players]
        self._follow_owners()

    def check(self, stayers):
        """All who stayed, and a computer that comes afterwards, rank the last match alike."""
        last = stayers[0].seen
        expected = {last.match_id} if sum(not seat.bot for seat in last.seats) > 1 else set()
        rooms = [room for room in self._rooms if room.owner in stayers]
        rooms.append(RoomMachine(Machine(self._network, "Late")).start())

        def is_settled():
            return all(room.peer for room in rooms) and agree(rooms, len(expected))

        assert self._network.run(120, is_settled), [room.describe() for room in rooms]
        assert rooms[-1].evening.matches == expected

    def _follow_owners(self):
        self._network.later(0.5, self._follow_owners)
        for number, room in enumerate(self._rooms):
            if room.peer and room.owner.life != self._lives[number]:
                room.crash()
            if room.owner.peer and not room.peer:
                self._lives[number] = room.owner.life
                room.start()
