"""A computer for the real peer code to run on, and the person who sits at it."""

import random
from dataclasses import replace
from functools import lru_cache

from client.text.reasons import chat_text, detail, headline
from core.actions import HANDS_OVER, Place
from core.bots.levels import plan_turn
from core.cards import GRAVITY
from core.engine import apply, choices
from core.hexes import cells_in
from net.peer import Peer
from net.types.reasons import Remedy
from net.types.requests import Close, Play, Resume, TakeSeatsBack, VoteToDrop
from net.types.session import PeerConfig
from net.types.snapshots import Phase
from tests.net.simulator.disk import Disk, PowerCut

PORT = 24816
_TICK = 0.5


class Machine:
    """The Environment of one peer. Its secrets depend on `name` alone, so deals repeat and can be cached."""

    def __init__(self, network, name):
        self.network = network
        self.name = name
        self.address = f"10.0.0.{len(network.machines) + 1}"
        self.disk = Disk(network.dice)
        self.config = PeerConfig(self.disk.folder, pace=0.5, patience=network.patience)
        self.peer = None
        self.life = 0
        self.port = 0
        self.advert = None
        self.clock_stops = False  # In sleep, as on Linux and macOS. On Windows it runs on.
        self._slept_at = None
        self._time_lost = 0.0
        self.discovers = True
        self.plays = False  # Whether the person takes their turns,
        self.votes = False  # and uses a ballot or returns when that is offered.
        self.uses_real_bots = False
        self.thinking_time = 0.0
        self.after_each_step = None
        self.received = []
        self._secrets = random.Random(name)
        self._put_off = []
        network.machines.append(self)

    @property
    def asleep(self):
        return self._slept_at is not None

    @asleep.setter
    def asleep(self, asleep):
        if asleep and not self.asleep:
            self._slept_at = self.network.now
        elif self.asleep and not asleep:
            self._time_lost += self.network.now - self._slept_at if self.clock_stops else 0
            self._slept_at = None

    # The Environment.

    def now(self):
        return self.network.now - self._time_lost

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
        return tuple(_as_heard(other.advert, other.address) for other in heard if other.advert and self.discovers)

    def think(self, task, done):
        life = self.life
        if self.uses_real_bots:
            plan = plan_turn(task.level, task.view, task.seed, cards=task.cards)
        else:
            plan = self.plan(task.view, cards=task.cards)
        self.network.later(self.network.delay(), lambda: self.life == life and self.handle(lambda peer: done(plan)))

    # Events.

    def handle(self, event):
        if self.asleep:
            self._put_off.append(event)
        elif self.peer:
            try:
                if event(self.peer) is not False:
                    self.peer.do_due_work()
            except PowerCut:
                self.crash(power=True)
            else:
                if self.after_each_step:
                    self.after_each_step(self)

    def ask(self, request):
        self.handle(lambda peer: peer.handle(request))

    def receive(self, wire, data):
        self.received.append(data)
        self.handle(lambda peer: peer.links.received(wire, data))

    def lose(self, wire):
        self.handle(lambda peer: peer.links.lost(wire))

    def start(self, request):
        self.peer, life = Peer(self, self.config), self.life
        self.ask(request)

        def tick():
            if self.life == life:
                self.network.later(_TICK, tick)
                if not self.asleep:
                    self.handle(Peer.tick)
                    self._attend()

        tick()
        return self

    def resume(self):
        return self.start(Resume(self.disk.journals()[-1]))

    def crash(self, *, power=False):
        for wire in self.network.wires:
            if wire.machine is self and power:
                wire.open = False
            elif wire.machine is self:
                wire.close(gently=False)
        self.disk.crash(power=power)
        self.peer, self.advert, self.port, self.asleep, self._put_off = None, None, 0, False, []
        self.life += 1

    def quit(self):
        self.ask(Close())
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
        self.ask(Play(self.plan(self.view)))

    def _attend(self):
        match = self.peer and self.peer.match
        if not match or not match.signer:
            return
        if self.plays and match.signer.acting and match.waited >= self.thinking_time and (seen := self.seen).acting:
            self.ask(Play(self.plan(_view_of(seen))))
        elif self.votes and (trouble := match.troubles.find(match.waited)):
            if Remedy.DROP in trouble.remedies:
                self.ask(VoteToDrop())
            elif Remedy.RETURN in trouble.remedies:
                self.ask(TakeSeatsBack())

    # What tests look at.

    @property
    def seen(self):
        return self.peer.snapshot()

    @property
    def view(self):
        return _view_of(self.seen)

    @property
    def log(self):
        return self.peer.match.log

    @property
    def trouble(self):
        trouble = self.seen.trouble
        return headline(trouble) if trouble else ""

    @property
    def detail(self):
        return detail(self.seen.trouble)

    @property
    def remedies(self):
        trouble = self.seen.trouble
        return trouble.remedies if trouble else ()

    @property
    def heard(self):
        return [chat_text(line) for line in self.seen.chat]

    def is_in(self, phase):
        return self.peer is not None and self.seen.phase is phase

    def has_finished(self):
        return self.is_in(Phase.OVER) and self.seen.confirmed

    def describe(self):
        return self.peer and (self.seen.phase, len(self.seen.turns), self.trouble)


def _view_of(seen):
    return seen.state.with_hand(seen.acting, seen.hands[seen.acting])


@lru_cache
def _as_heard(advert, address):
    return replace(advert, addresses=(address,))
