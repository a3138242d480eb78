"""A clock and a TCP network that do only what one seed decides."""

import heapq
import itertools
import random
from collections import deque

from net.links.state import Failure

_DIAL_TIME = 6.0
_WINDOW = 64 << 10  # What the system takes off a sender's hands before it must queue.


class Network:
    def __init__(self, seed=0, patience=60):
        self.patience = patience
        self.dice = random.Random(seed)
        self.now = 0.0
        self.machines = []
        self.wires = []
        self.longest_delay = 0.01
        self.routers = {}  # The public address of each machine that is behind one.
        self.forwarded = {}  # Machines by public address and port.
        self._cuts = set()
        self._events = []
        self._order = itertools.count()

    def later(self, delay, action):
        heapq.heappush(self._events, (self.now + delay, next(self._order), action))

    def delay(self):
        return self.longest_delay * self.dice.random() ** 3

    def run(self, seconds, until=None):
        """Whether `until` came true. It is asked twice a simulated second."""
        end = self.now + seconds
        while self.now < end:
            if until and until():
                return True
            pause = min(self.now + 0.5, end)
            while self._events and self._events[0][0] <= pause:
                self.now, _, action = heapq.heappop(self._events)
                action()
            self.now = pause
        return bool(until and until())

    def run_until(self, condition, seconds=900):
        assert self.run(seconds, condition), [(machine.name, machine.describe()) for machine in self.machines]

    def cut(self, some, others):
        self._cuts |= {frozenset((one, other)) for one in some for other in others}

    def heal(self):
        self._cuts.clear()
        self.stir()

    def stir(self):
        self.wires = [wire for wire in self.wires if wire.open]
        for wire in self.wires:
            self.later(self.delay(), wire.deliver)

    def passes(self, one, other):
        return frozenset((one, other)) not in self._cuts

    def dial(self, caller, address):
        life = caller.life

        def fail(reason):
            if caller.life == life:
                caller.handle(lambda peer: peer.links.dial_failed(address, Failure(reason)))

        def arrive():
            callee, port = self._reached(caller, address)
            if callee is None or not self.passes(caller, callee) or callee.asleep or caller.asleep:
                self.later(_DIAL_TIME, lambda: fail("timed out"))
            elif callee.port != port:
                fail("refused")
            elif caller.life == life:
                ours, theirs = self.connect(caller, callee)
                caller.handle(lambda peer: peer.links.connected(ours, address))
                callee.handle(lambda peer: peer.links.connected(theirs, None))

        self.later(self.delay(), arrive)

    def is_near(self, one, other):
        return self.routers.get(one) == self.routers.get(other)

    def _reached(self, caller, address):
        if address in self.forwarded:
            return self.forwarded[address], self.forwarded[address].port
        near = (machine for machine in self.machines if self.is_near(caller, machine))
        return next((machine for machine in near if machine.address == address[0]), None), address[1]

    def connect(self, caller, callee):
        seen = [one.address if self.is_near(caller, callee) else self.routers[one] for one in (callee, caller)]
        ours, theirs = Wire(self, caller, seen[0]), Wire(self, callee, seen[1])
        ours.other, theirs.other = theirs, ours
        self.wires += [ours, theirs]
        return ours, theirs


class Wire:
    """One end of a connection. Bytes arrive in order, in pieces of any size, once the network lets them."""

    def __init__(self, network, machine, host):
        self.network = network
        self.machine = machine
        self.host = host
        self.other = None
        self.open = True
        self.reading = True
        self.arriving = deque()  # Of (time, bytes); None for bytes ends the connection.

    def send(self, data):
        if not self.open:
            return
        if not self.other.open:
            self._post(None)  # A reset.
            return
        split = self.network.dice.randrange(4 * len(data))
        for piece in (data[:split], data[split:]):
            if piece:
                self.other._post(piece)

    def queued(self):
        return max(0, sum(len(data or b"") for _, data in self.other.arriving) - _WINDOW)

    def set_reading(self, reading):
        self.reading = reading
        self.network.later(0, self.deliver)

    def close(self, *, gently):
        if self.open:
            self.open = False
            while not gently and self.other.arriving and self.network.dice.random() < 0.5:
                self.other.arriving.pop()
            self.other._post(None)

    def snap(self):
        """The connection breaks, and whatever was under way is lost."""
        for end in (self, self.other):
            end.arriving.clear()
            end._post(None)

    def deliver(self):
        network, machine = self.network, self.machine
        while self.open and self.reading and self.arriving and self.arriving[0][0] <= network.now:
            if machine.asleep or not network.passes(machine, self.other.machine):
                return
            _, data = self.arriving.popleft()
            if data is None:
                self.open = False
                machine.lose(self)
            else:
                machine.receive(self, data)

    def _post(self, data):
        delay = self.network.delay()
        self.arriving.append((self.network.now + delay, data))
        self.network.later(delay, self.deliver)
