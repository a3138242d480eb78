"""A computer for the real peer code to run on, and the person who sits at it."""

import random
from dataclasses import replace

from core.actions import HANDS_OVER, Place
from core.cards import GRAVITY
from core.engine import apply, choices
from core.hexes import cells_in
from net.node import Node
from net.table import Computer
from net.views import Phase, Remedy
from tests.net.simulator.disk import Disk, PowerCut

PORT = 24816
_TICK = 0.5


class Machine:
    """The World of one node. The secrets that it draws depend on `name` alone, so deals repeat and can be cached."""

    def __init__(self, network, name):
        self.network = network
        self.name = name
        self.address = f"10.0.0.{len(network.machines) + 1}"
        self.disk = Disk(network.dice)
        self.computer = Computer(self.disk.folder, pace=0.5, patience=network.patience)
        self.node = None
        self.life = 0
        self.port = 0
        self.advert = None
        self.asleep = False
        self.discovers = True
        self.plays = False  # Whether the person takes their turns,
        self.votes = False  # and uses a ballot or returns when that is offered.
        self.thinking_time = 0.0
        self.after_each_step = None
        self.received = []
        self._secrets = random.Random(name)
        self._put_off = []
        network.machines.append(self)

    # The World.

    def now(self):
        return self.network.now

    def date(self):
        return 1_800_000_000 + self.network.now

    def random(self, size):
        return self._secrets.randbytes(size)

    def listen(self, last_port=0):
        self.port = PORT
        return PORT

    def own_addresses(self):
        return (self.address,)

    def dial(self, address):
        self.network.dial(self, address)

    def advertise(self, advert):
        self.advert = advert

    def adverts(self):
        heard = (other for other in self.network.machines if other is not self and self.network.passes(self, other))
        return tuple(
            replace(other.advert, addresses=(other.address,)) for other in heard if other.advert and self.discovers
        )

    def think(self, puzzle, done):
        life, plan = self.life, self.plan(puzzle.view, cards=puzzle.cards)
        self.network.later(self.network.delay(), lambda: self.life == life and self.handle(lambda node: done(plan)))

    # Events.

    def handle(self, event):
        if self.asleep:
            self._put_off.append(event)
        elif self.node:
            try:
                if event(self.node) is not False:
                    self.node.settle()
            except PowerCut:
                self.crash(power=True)
            else:
                if self.after_each_step:
                    self.after_each_step(self)

    def receive(self, wire, data):
        self.received.append(data)
        self.handle(lambda node: node.board.received(wire, data))

    def lose(self, wire):
        self.handle(lambda node: node.board.lost(wire))

    def start(self, request):
        self.node, life = Node(self, self.computer), self.life
        self.handle(request)

        def tick():
            if self.life == life:
                self.network.later(_TICK, tick)
                if not self.asleep:
                    self.handle(Node.tick)
                    self._attend()

        tick()
        return self

    def resume(self):
        return self.start(lambda node: node.resume(self.disk.journals()[-1]))

    def crash(self, *, power=False):
        for wire in self.network.wires:
            if wire.machine is self and power:
                wire.open = False
            elif wire.machine is self:
                wire.close(gently=False)
        self.disk.crash(power=power)
        self.node, self.advert, self.port, self.asleep, self._put_off = None, None, 0, False, []
        self.life += 1

    def quit(self):
        self.handle(Node.close)
        self.crash()

    def wake(self):
        self.asleep, events, self._put_off = False, self._put_off, []
        for event in events:
            self.handle(event)
        self.network.stir()

    # The person.

    def plan(self, view, *, cards=True):
        """Any legal turn. Not a real bot, which would cost more and change what a seed means whenever it is tuned."""
        dice, plan = self.network.dice, []
        while not (plan and isinstance(plan[-1], HANDS_OVER)):
            actions, placements = choices(view)
            if cards and placements and dice.random() < 0.15:
                card, mask = dice.choice(list(placements.items()))
                actions = [Place(card, dice.choice(list(cells_in(mask))), 0 if card in GRAVITY else None)]
            plan.append(dice.choice(actions))
            view, _ = apply(view, plan[-1])
        return tuple(plan)

    def take_turn(self):
        self.handle(lambda node: node.play(self.plan(self.view)))

    def _attend(self):
        match = self.node and self.node.match
        if not match or not match.member:
            return
        if self.plays and match.member.acting and match.waited >= self.thinking_time and self.seen.acting:
            self.take_turn()
        elif self.votes and (trouble := match.troubles.find(match.waited)):
            if Remedy.DROP in trouble.remedies:
                self.handle(Node.vote_to_drop)
            elif Remedy.RETURN in trouble.remedies:
                self.handle(Node.take_seats_back)

    # What tests look at.

    @property
    def seen(self):
        return self.node.picture()

    @property
    def view(self):
        seen = self.seen
        return seen.state.with_hand(seen.acting, seen.hands[seen.acting])

    @property
    def log(self):
        return self.node.match.log

    @property
    def trouble(self):
        trouble = self.seen.trouble
        return trouble.text if trouble else ""

    @property
    def remedies(self):
        trouble = self.seen.trouble
        return trouble.remedies if trouble else ()

    @property
    def heard(self):
        return [line.text for line in self.seen.chat]

    def is_in(self, phase):
        return self.node is not None and self.seen.phase is phase

    def has_finished(self):
        return self.is_in(Phase.OVER) and self.seen.confirmed

    def describe(self):
        return self.node and (self.seen.phase, len(self.seen.turns), self.trouble)
