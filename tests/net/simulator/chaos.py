"""One seed's evening of faults, and what must hold throughout. `python -m tests.net.simulator.chaos 2000` runs many."""

import sys
import traceback
from collections import Counter

from core.options import Options
from net.log.ballot import voters_at
from net.storage.replay import read_replay
from net.types.reasons import Remedy
from net.types.requests import Follow, PlayAgain, Resign
from net.types.snapshots import Phase
from tests.net.simulator.party import cached_curve, get_ready, guest, lobby

# Few, so that their deals are computed once: peers, bots, house rules and timer.
_TABLES = (
    (2, (), Options(clock=4), 0),
    (2, ("easy",), Options(clock=3, deck="double"), 20),
    (3, (), Options(clock=4, colonies="contested"), 0),
    (3, ("easy",), Options(clock=3), 0),
    (3, (), Options(clock=4, fleet="one"), 10),
    (4, (), Options(clock=3), 0),
    (4, (), Options(clock=4, launch="free"), 0),
)


class Violation(AssertionError):
    pass


class Referee:
    """Sees every log after every step."""

    def __init__(self):
        self.counts = Counter()
        self._final = {}  # What follows each head, once that can no longer change.
        self._chains = {}

    def check(self, machine):
        match = machine.peer.match
        if match is None or match.store.failure:
            return
        log = match.log
        if log.fatal or log.intrusions or log.rejections:
            raise Violation(f"{machine.name} blames an honest peer: {log.fatal or log.intrusions or log.rejections}")
        chain = self._chains.setdefault((machine, log.genesis.id), [log.genesis.id])
        if chain[-1] == log.now.head:
            return
        shared = next(place + 1 for place in reversed(range(len(chain))) if chain[place] in log.places)
        if shared < len(chain):
            if shared == len(log.states) or log.states[shared].dropped is None:
                raise Violation(f"{machine.name} lost an accepted entry")
            self.counts["rewinds"] += 1
        for before, after in zip(log.states[shared - 1 :], log.states[shared:], strict=False):
            if after.dropped is not None or log.me in voters_at(before):
                self._record_final(before, after)
        chain[shared:] = [log_state.head for log_state in log.states[shared:]]

    def _record_final(self, before, after):
        if before.head not in self._final:
            self.counts["drops"] += after.dropped is not None
            self.counts["returns"] += len(after.active) > len(before.active)
            self.counts["turns"] += bool(after.actions)
        if self._final.setdefault(before.head, after.head) != after.head:
            raise Violation(f"honest peers disagree on final entry {before.length}")


class Evening:
    def __init__(self, seed):
        peers, bots, options, timer = _TABLES[seed % len(_TABLES)]
        self.network, self.players = lobby(
            peers, seed, patience=(0, 3, 15)[seed % 3], bots=bots, options=options, timer=timer
        )
        self.dice = self.network.dice
        self.referee = Referee()
        self.counts = self.referee.counts
        self.gone = []
        self.watchers = [guest(self.players[0], "Watcher", watching=True)] if self.dice.random() < 0.3 else []
        get_ready(self.players)
        self.network.longest_delay = self.dice.choice((0.02, 0.3, 1.5))
        self.network.run_until(lambda: all(machine.peer.match for machine in self.players))
        for machine in (*self.players, *self.watchers):
            machine.after_each_step = self.referee.check
        for machine in self.players:
            machine.plays = machine.votes = True
            machine.clock_stops = (seed + self.players.index(machine)) % 2
            machine.thinking_time = self.dice.uniform(0, 8)

    def run(self):
        faults = (self.snap, self.partition, self.isolate_writer, self.heal, self.kill, self.tear, self.sleep)
        faults += (self.fill_disk, self.idle, self.hasty_vote, self.hasty_vote, self.depart)
        for _ in range(self.dice.randint(5, 25)):
            fault = self.dice.choice(faults)
            if running := [machine for machine in self.players if machine.peer and not machine.asleep]:
                self.counts[fault.__name__] += 1
                fault(self.dice.choice(running))
            self.network.run(self.dice.choice((0.1, 1, 4, 12, 25)) * self.dice.random())
            self.restart(0.4)
        self.calm_down()
        self.check_ending()
        return self.counts

    def snap(self, machine):
        for wire in self.network.wires:
            if wire.open and wire.machine is machine and self.dice.random() < 0.7:
                wire.snap()

    def partition(self, _):
        everyone = self.dice.sample(self.network.machines, len(self.network.machines))
        split = self.dice.randrange(1, len(everyone))
        self.network.cut(everyone[:split], everyone[split : self.dice.randint(split + 1, len(everyone))])

    def isolate_writer(self, machine):
        writer = self.players[machine.log.now.writer or 0]
        self.network.cut([writer], [other for other in self.network.machines if other is not writer])
        self.network.run(self.dice.uniform(8, 20))

    def heal(self, _):
        self.network.heal()

    def kill(self, machine):
        machine.crash(power=self.dice.random() < 0.5)

    def tear(self, machine):
        machine.disk.cut_power = self.dice.choice(("before", "after"))

    def sleep(self, machine):
        machine.asleep = True
        self.network.later(self.dice.uniform(1, 40), machine.wake)

    def fill_disk(self, machine):
        machine.disk.full = True
        self.network.later(self.dice.uniform(1, 20), lambda: setattr(machine.disk, "full", False))

    def idle(self, machine):
        machine.plays = False
        self.network.later(self.dice.choice((20, 140)), lambda: setattr(machine, "plays", True))

    def hasty_vote(self, _):
        """Clocks differ, so a vote may race the writer's entry. Safety must not depend on when people vote."""

        def vote(peer):
            if peer.match.signer.can_vote():
                peer.match.signer.sign("yes", peer.match.log.now.head)

        for machine in self.players:
            if self.dice.random() < 0.8:
                machine.handle(vote)

    def depart(self, machine):
        if self.gone or not machine.is_in(Phase.PLAYING) or self.dice.random() < 0.5:
            return
        self.gone.append(machine)
        if self.dice.random() < 0.5:
            machine.ask(Resign())
            self.network.run(self.dice.uniform(0, 3))
        machine.crash()

    def restart(self, chance):
        for machine in self.players:
            if machine.peer is None and machine not in self.gone and self.dice.random() < chance:
                if self.dice.random() < 0.3:
                    machine.address = f"10.0.{machine.life}.{self.players.index(machine) + 1}"
                machine.resume()
                if machine.peer and not machine.peer.match:
                    raise Violation(f"{machine.name} cannot resume: {machine.trouble}")

    def calm_down(self):
        self.network.longest_delay = 0.02
        self.network.heal()
        for machine in self.players:
            machine.disk.cut_power, machine.thinking_time = None, 0
        self.restart(1)
        self.stayers = [machine for machine in self.players if machine not in self.gone]
        self.network.run(400, lambda: self.is_over() or self.is_paused_for_good())
        if not self.is_over():
            self.continue_without_the_departed()

    def is_over(self):
        """A player who has gone for good may still be active, and then never confirms."""
        if not all(machine.peer.match and machine.log.now.over for machine in self.stayers):
            return False
        ends = {machine.is_in(Phase.OVER) and machine.seen.state_hash for machine in self.stayers}
        return (
            all(ends)
            and len(ends) == 1
            and all(m.seen.replay and (self.gone or m.seen.confirmed) for m in self.stayers)
        )

    def is_paused_for_good(self):
        waits = [machine.peer.match.waited for machine in self.stayers]
        awake = not any(machine.asleep for machine in self.stayers)
        return self.gone and awake and min(waits) > 60 and any(map(self.awaits_the_departed, self.stayers))

    def continue_without_the_departed(self):
        """The one pause that never ends: no ballot can pass without a player who has gone for good."""
        if not any(map(self.awaits_the_departed, self.stayers)):
            raise Violation(f"the match does not end: {[machine.describe() for machine in self.stayers]}")
        self.counts["continued"] += 1
        first, *others = sorted(self.stayers, key=self.awaits_the_departed, reverse=True)
        first.ask(PlayAgain())
        for machine in others:
            self.network.run_until(lambda machine=machine: Remedy.FOLLOW in machine.remedies, 30)
            machine.ask(Follow())
        self.network.run_until(lambda: all(machine.is_in(Phase.LOBBY) for machine in self.stayers), 30)
        get_ready(self.stayers)
        self.watchers = []
        self.network.run_until(self.is_over)

    def awaits_the_departed(self, machine):
        log, gone = machine.log, {self.players.index(machine) for machine in self.gone}
        ballot = log.ballot(log.now.head)
        needed = ballot.voters - ballot.yes if ballot.binds(log.me) else set() if ballot.can_pass else {log.now.writer}
        return bool(needed & gone) and Remedy.CONTINUE in machine.remedies

    def check_ending(self):
        last = self.stayers[0].seen
        if read_replay(self.stayers[0].disk.files[last.replay]).now.state_hash.hex() != last.state_hash:
            raise Violation("the replay ends elsewhere")
        for watcher in self.watchers:
            if watcher.peer.match and not self.network.run(60, lambda w=watcher: w.seen.state_hash == last.state_hash):
                raise Violation(f"the spectator does not catch up: {watcher.describe()}")


def main(count, first=0):
    totals, failed = Counter(), []
    with cached_curve():
        for seed in range(first, first + count):
            try:
                totals += Evening(seed).run()
            except Exception:
                failed.append(seed)
                print(f"seed {seed}: {traceback.format_exc(-3)}", flush=True)
    print(f"{count} seeds; failed: {failed}; {dict(totals)}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
