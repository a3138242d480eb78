"""An organised evening on simulated computers, whose people go to their tables and play real matches."""

from core.options import Options
from net.evening.player import player_identity
from net.types.evening import Attend, JoinEvening, NextRound, Plan, StartEvening
from net.types.requests import Place, Reservation
from tests.net.simulator.network import Network
from tests.net.simulator.room import RoomMachine, computers, deal, play_out

RULES = Options(clock=2, deck="double")


class Cup:
    """A name may be several, for people who share a computer. The first is the organiser."""

    def __init__(self, names, seed=0, *, begin=True, **plan):
        self.network = Network(seed, patience=6)
        self.plan = Plan(**{"name": "Cup", "options": RULES, "rounds": 2} | plan)
        self.rooms = {}
        self.organiser = self.arrive(names[0])
        self.organiser.ask(StartEvening(self.plan, names[0].split("+")[0], tuple(names[0].split("+"))))
        self.id = self.organiser.evening.id
        for name in names[1:]:
            self.arrive(name)
        for name in names[1:]:
            self.join(name)
        self.settle()
        if begin:
            self.order(NextRound())

    @property
    def running(self):
        return [room for room in dict.fromkeys(self.rooms.values()) if room.peer]

    @property
    def evening(self):
        return self.running[0].evening

    def arrive(self, names):
        room = RoomMachine(*computers(1, self.network)).start(silent=True)
        self.rooms |= dict.fromkeys(names.split("+"), room)
        return room

    def join(self, names):
        room = self.rooms[names.split("+")[0]]
        self.network.run_until(lambda: room.evening.offers, 30)
        room.ask(JoinEvening(self.id, tuple(names.split("+"))))

    def player(self, name):
        return next(person.player for person in self.evening.people if person.name == name)

    def order(self, order, by=None):
        room = self.rooms[by] if by else self.organiser
        room.ask(order)
        refusal = room.evening.refusal
        self.settle()
        return refusal

    def settle(self, rooms=None):
        self.network.run(1)
        self.network.run_until(lambda: len({story(room.evening) for room in rooms or self.running}) == 1, 60)

    def await_round(self, number, rooms=None, seconds=60):
        rooms = rooms or self.running
        self.network.run_until(lambda: all(len(room.evening.rounds) == number for room in rooms), seconds)
        self.settle(rooms)

    def cut(self, some, others):
        self.network.cut(*([one for room in side for one in (room, room.owner)] for side in (some, others)))

    def sit_down(self, table, names=None, **plan):
        """Gives the rooms of those who play."""
        people = {}
        for name in names or [person.name for person in table.people if self.rooms[person.name].peer]:
            people.setdefault(self.rooms[name], []).append(name)
        for room in people:
            room.ask(Attend(doing="playing", table=table.id))
        terms = {"options": self.plan.options, "timer": 0, "switches": table.switches} | plan
        places = tuple(Place(name, player_identity(room).key) for room in people for name in people[room])
        terms["reservation"] = Reservation(**terms, places=places) if terms["switches"].table else None
        deal([room.owner for room in people], ["+".join(names) for names in people.values()], **terms)
        return list(people)

    def stand_up(self, rooms):
        ending = play_out([room.owner for room in rooms])
        for room in rooms:
            room.ask(Attend())
        return ending

    def play(self, table, names=None, **plan):
        return self.stand_up(self.sit_down(table, names, **plan))

    def play_round(self):
        for rooms in [self.sit_down(table) for table in self.evening.round.tables]:
            self.stand_up(rooms)


def seating(evening):
    return tuple(tuple(tuple(one.name for one in table.people) for table in each.tables) for each in evening.rounds)


def story(evening):
    """All that every computer must agree on."""
    people = tuple((person.player, person.withdrawn) for person in evening.people)
    matches = tuple(match._replace(replay=None) for match in evening.matches)
    return evening.id, evening.stage, evening.standings, evening.podium, evening.acts, seating(evening), people, matches
