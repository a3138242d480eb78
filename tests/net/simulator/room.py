"""The room's side of a simulated computer: a second address that shares the machine's disk and clock."""

from dataclasses import replace
from functools import lru_cache

from net.evening.outcomes import check_replay
from net.evening.room import Room
from net.evening.views import past_evenings
from net.types.evening import Attend
from net.types.requests import Join, LobbyPlan
from net.types.snapshots import Human, Phase
from tests.net.simulator.machine import Machine
from tests.net.simulator.network import Network
from tests.net.simulator.party import SHORT, finish, get_ready

DAY = 24 * 3600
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
        return tuple(_as_heard(room.room_advert, room.address) for room in heard)

    def check(self, replay, done):
        life, self.checked = self.life, self.checked + 1
        self.network.later(
            0.5 + self.network.delay(), lambda: self.life == life and self.handle(lambda room: done(_check(replay)))
        )

    def start(self, *names, silent=False):
        self.peer, life = Room(self, networked=True, patience=self.config.patience), self.life
        if not silent:
            self.ask(Attend(names))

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
    def past(self):
        return past_evenings(self.disk)

    @property
    def rows(self):
        return [(row.name, row.played, row.wins) for row in self.evening.standings]

    def describe(self):
        return self.peer and (self.evening.id[:4], self.evening.computers, len(self.evening.rounds), self.rows)


@lru_cache
def _as_heard(advert, address):
    return replace(advert, addresses=(address,))


def computers(count, network=None):
    network = network or Network()
    return [Machine(network, f"Computer {len(network.machines)}") for _ in range(count)]


def rooms_for(machines):
    return [RoomMachine(machine).start() for machine in machines]


def onlooker(network):
    return RoomMachine(*computers(1, network)).start()


def deal(machines, names, **plan):
    """A name may be several, for people who share a computer."""
    people = [tuple(map(Human, name.split("+"))) for name in names]
    opener, network = machines[0], machines[0].network
    opener.start(LobbyPlan("Test", people[0], **{"options": SHORT} | plan))
    for machine, humans in zip(machines[1:], people[1:], strict=True):
        machine.start(Join(opener.address, humans, plan.get("password", ""), reservation=plan.get("reservation")))
        network.run_until(lambda machine=machine: machine.is_in(Phase.LOBBY), 30)
    get_ready(machines)
    network.run_until(lambda: all(machine.is_in(Phase.PLAYING) for machine in machines))


def play_out(machines):
    finish(machines)
    ending = machines[0].seen
    for machine in machines:
        machine.plays = False
        machine.quit()
    return ending


def play(machines, names, **plan):
    deal(machines, names, **plan)
    return play_out(machines)


def agree(rooms, matches):
    """Whether all show one whole ranking, of that many matches."""
    evenings = [room.evening for room in rooms]
    expected = matches, 0, evenings[0].standings
    return all((len(one.matches), one.missing, one.standings) == expected for one in evenings)


class RoomsInChaos:
    """For a schedule of faults: each player's room crashes and restarts with its peer. Call `check` at the end."""

    def __init__(self, players):
        self._network = players[0].network
        self._players = players
        self._rooms = {}
        self._lives = {}
        self._follow_owners()

    def check(self, stayers, ended):
        """All who stayed, and a computer that comes afterwards, rank the last match alike, and nobody twice.

        `ended` has the id of every match that ended anywhere, since one that was continued may have ended too.
        """
        last = stayers[0].seen
        people = [seat for seat in last.seats if not seat.bot]
        sides = {seat.home if seat.side is None else seat.side for seat in people}
        ranked = len(people) * (len(sides) > 1)
        rooms = [self._rooms[machine] for machine in stayers]
        rooms.append(RoomMachine(Machine(self._network, "Late")).start())

        def is_settled():
            is_agreed = all(room.peer for room in rooms) and agree(rooms, len(rooms[0].evening.matches))
            has_last = is_agreed and any(match.id == last.match_id for match in rooms[0].evening.matches)
            return is_agreed and has_last == bool(ranked) and len(rooms[0].rows) >= ranked

        assert self._network.run(120, is_settled), [room.describe() for room in rooms]
        listed, rows = {match.id for match in rooms[-1].evening.matches}, rooms[-1].rows
        assert listed <= ended and all(played == 1 for _, played, _ in rows), rows
        if ended == {last.match_id}:
            assert (len(listed), len(rows)) == (bool(ranked), ranked)
        self._players = ()
        for room in (*self._rooms.values(), rooms[-1]):
            room.crash()

    def _follow_owners(self):
        self._network.later(0.5, self._follow_owners)
        for machine in self._players:
            room = self._rooms.get(machine) or self._rooms.setdefault(machine, RoomMachine(machine))
            if room.peer and machine.life != self._lives[machine]:
                room.crash()
            if machine.peer and not room.peer:
                self._lives[machine] = machine.life
                room.start(machine.name)


def ledger_of(room):
    return room.peer._today.ledger


def files_of(machine):
    return {path: machine.disk.files[path] for path in machine.disk.listing("evenings/*/*")}
