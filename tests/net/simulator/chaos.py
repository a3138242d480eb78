"""One seed's evening of faults: in the lobby, at the start, in play, in the last round and at the rematch."""

from core.options import Options
from core.rules.clock import rounds_left
from net.lobby.opener import Opener
from net.log.notices import YesVote
from net.storage.replay import read_replay
from net.types.reasons import Remedy
from net.types.requests import LobbyPlan, MarkHex, PlayAgain, Resign, SayToTeam, SetPaused, SetReady, SetRules
from net.types.snapshots import Human, Phase
from tests.net.simulator.machine import Machine
from tests.net.simulator.party import get_ready, guest, lobby
from tests.net.simulator.people import People
from tests.net.simulator.referee import Referee, Violation
from tests.net.simulator.room import RoomsInChaos

# Peers, bots, house rules and timer.
_TABLES = (
    (2, (), Options(clock=4), 0),
    (2, ("easy",), Options(clock=3, deck="double"), 20),
    (3, (), Options(clock=4, colonies="contested"), 0),
    (3, ("easy",), Options(clock=3), 0),
    (3, (), Options(clock=4, fleet="one"), 10),
    (4, (), Options(clock=3), 0),
    (4, (), Options(clock=4, launch="free"), 0),
)
LARGE_SEEDS = 1_000_000  # From here on, seeds take these tables, and cost several times as much.
_LARGE_TABLES = (
    (6, (), Options(clock=2, deck="double", teams=2), 0),
    (3, ("easy",), Options(clock=3, teams=2), 10),
    (5, (), Options(clock=2, deck="double"), 0),
    (4, ("easy", "easy"), Options(clock=2, deck="double", teams=3), 0),
    (6, (), Options(clock=2, deck="double"), 20),
)


class Evening:
    def __init__(self, seed):
        tables = _TABLES if seed < LARGE_SEEDS else _LARGE_TABLES
        peers, bots, options, timer = tables[seed % len(tables)]
        terms = {"bots": bots, "options": options, "timer": timer, "least_seats": peers + len(bots)}
        self.network, self.players = lobby(peers, seed, patience=(0, 3, 15)[seed % 3], **terms)
        self.dice = self.network.dice
        self.referee = Referee()
        self.counts = self.referee.counts
        self.plan = LobbyPlan("Test", (Human(self.players[0].name),), **terms)
        self.people = People(self.players, self.plan, self.referee)
        self.ambush = None  # The fault that awaits whoever next opens a lobby.
        self.is_ended = False  # From then on nobody restarts a computer, so no ambush may spring.
        self.watchers = [guest(self.players[0], "Watcher", watching=True)] if self.dice.random() < 0.3 else []
        self.network.longest_delay = self.dice.choice((0.02, 0.3, 1.5))
        for machine in self.watchers:
            machine.after_each_step = self.referee.check
        for number, machine in enumerate(self.players):
            self.seat(machine, clock_stops=(seed + number) % 2)

    @property
    def stayers(self):
        return self.people.stayers

    def seat(self, machine, clock_stops):
        machine.after_each_step, machine.clock_stops = self.watch, clock_stops
        machine.plays = machine.votes = True
        machine.thinking_time = self.dice.uniform(0, 8)

    def watch(self, machine):
        self.referee.check(machine)
        if self.ambush and isinstance(machine.peer.links.state, Opener):
            fault, life, self.ambush = self.ambush, machine.life, None
            self.counts["openers ambushed"] += 1

            def spring():
                if machine.life == life and not self.is_ended:
                    fault(machine)

            self.network.later(
                self.dice.choice((0, 1, 4, 12)) * self.network.longest_delay * self.dice.random(), spring
            )

    def run(self, *, rooms=True):
        """With `rooms`, each computer also runs the room's ranking, through the same faults."""
        anywhere = (self.snap, self.partition, self.heal, self.kill, self.tear, self.sleep, self.fill_disk)
        in_play = (self.isolate_writer, self.idle, self.hasty_vote, self.hasty_vote, self.depart)
        in_play += (self.pause, self.step_out, self.come_late, self.leave_a_vote_open, self.lose_patience)
        in_play += (self.confer,) * 3 * bool(self.plan.options.teams)
        if self.happens("lobby faults", 0.2):
            self.strike((*anywhere, self.change_rules), self.dice.randint(1, 3), attend=False)
        if self.happens("start faults", 0.25):
            self.start_amid((*anywhere, self.cut_power, self.cut_power))
        else:
            self.start()
        ranking = RoomsInChaos(self.players) if rooms else None
        self.strike((*anywhere, *in_play), self.dice.randint(4, 18))
        if self.happens("last round faults", 0.25):
            self.calm_down(until=self.is_in_last_round)
            self.network.longest_delay = self.dice.choice((0.02, 1.5))
            self.strike((*anywhere, *in_play, self.kill, self.cut_power), self.dice.randint(1, 3), longest=4)
            self.network.run(self.dice.uniform(0, 15))
        self.calm_down(until=self.is_over)
        self.ambush, self.is_ended = None, True
        self.check_ending()
        if ranking:
            ranking.check(self.finishers(), self.referee.ended)
        if self.happens("rematches", 0.15):
            self.check_rematch()
        return self.counts

    def happens(self, what, chance):
        happens = self.dice.random() < chance
        self.counts[what] += happens
        return happens

    def strike(self, faults, count, *, attend=True, longest=25):
        for _ in range(count):
            fault = self.dice.choice(faults)
            if running := [machine for machine in self.stayers if machine.peer and not machine.asleep]:
                self.counts[fault.__name__] += 1
                fault(self.dice.choice(running))
            self.network.run(min(longest, self.dice.choice((0.1, 1, 4, 12, 25))) * self.dice.random())
            if attend:
                self.people.attend(0.5)

    def start(self):
        self.calm_down(until=self.has_begun, delay=None)

    def start_amid(self, faults):
        """The faults fall just before the last player is ready, and in the deal."""
        self.calm_down(until=self.is_in_one_lobby, delay=None, ready=False)
        *early, last = self.dice.sample(self.players, len(self.players))
        get_ready(early)
        self.network.run(self.dice.uniform(0, 2))
        self.network.later(self.dice.choice((0, 0.01, 0.3, 1)) * self.dice.random(), lambda: last.ask(SetReady(True)))
        self.network.run(self.dice.choice((0, 0, 0.02, 1)))
        self.strike(faults, self.dice.randint(1, 3), longest=self.dice.choice((0.05, 25)))
        self.start()

    # Faults. Each is given a machine that is running and awake.

    def snap(self, machine):
        for wire in self.network.wires:
            if wire.open and wire.machine is machine and self.dice.random() < 0.7:
                wire.snap()

    def partition(self, _):
        everyone = self.dice.sample(self.network.machines, len(self.network.machines))
        split = self.dice.randrange(1, len(everyone))
        self.network.cut(everyone[:split], everyone[split : self.dice.randint(split + 1, len(everyone))])

    def isolate_writer(self, machine):
        log = machine.peer.match and machine.log
        writer = self.referee.owners.get(log.genesis.roster[log.now.writer or 0], machine) if log else machine
        self.isolate(writer)
        self.network.run(self.dice.uniform(8, 20))

    def isolate(self, machine):
        self.network.cut([machine], [other for other in self.network.machines if other is not machine])

    def cut_off(self, machine):
        self.isolate(machine)
        self.network.later(self.dice.uniform(3, 90), self.network.heal)

    def heal(self, _):
        self.network.heal()

    def kill(self, machine):
        machine.crash(power=self.dice.random() < 0.5)

    def cut_power(self, machine):
        machine.crash(power=True)

    def step_out(self, machine):
        if machine.is_in(Phase.PLAYING):
            machine.quit()

    def tear(self, machine):
        machine.disk.cut_power = self.dice.choice(("before", "after"))

    def sleep(self, machine):
        machine.asleep = True
        self.network.later(self.dice.uniform(1, 40), machine.wake)

    def fill_disk(self, machine):
        machine.disk.full = True
        self.network.later(self.dice.uniform(1, 20), lambda: setattr(machine.disk, "full", False))

    def change_rules(self, _):
        self.players[0].ask(SetRules(self.plan.options, 30 - self.plan.timer))

    def idle(self, machine):
        machine.plays = False
        self.network.later(self.dice.choice((20, 20, 140)), lambda: setattr(machine, "plays", True))

    def pause(self, machine):
        machine.ask(SetPaused(self.dice.random() < 0.8))

    def hasty_vote(self, _):
        """Clocks differ, so a vote may race the writer's entry. Safety must not depend on when people vote."""

        def vote(peer):
            if peer.match and peer.match.signer and peer.match.signer.can_vote():
                peer.match.shared.sign(YesVote(peer.match.log.now.head))

        for machine in self.players:
            if self.dice.random() < 0.8:
                machine.handle(vote)

    def depart(self, machine):
        if self.people.gone or not machine.is_in(Phase.PLAYING) or self.dice.random() < 0.5:
            return
        if machine is not self.people.latecomer:
            self.people.gone.append(machine)
            if self.dice.random() < 0.5:
                machine.ask(Resign())
                self.network.run(self.dice.uniform(0, 3))
            machine.crash()

    def come_late(self, machine):
        """From now on one more person tries to get a seat."""
        if self.people.latecomer is None and (self.plan.bots or self.people.gone) and machine.is_in(Phase.PLAYING):
            self.people.latecomer = Machine(self.network, "Latecomer")
            self.seat(self.people.latecomer, clock_stops=True)
            self.players.append(self.people.latecomer)
            self.lay_ambush()
            pauses = self.dice.random() < 0.4
            for _ in range(self.dice.randint(1, 4)):
                if pauses:
                    machine.ask(SetPaused(True))
                self.people.attend(unpause=not pauses)
                self.network.run(self.dice.uniform(0, 3))

    def confer(self, machine):
        if machine.is_in(Phase.PLAYING):
            for seat in (seat for seat in machine.seen.seats if seat.local):
                machine.ask(MarkHex(seat.home, self.dice.choice(machine.seen.state.board.grid.cells)))
                machine.ask(SayToTeam(seat.home, "over here"))

    def lay_ambush(self):
        faults = (self.kill, self.kill, self.tear, self.snap, self.sleep, self.cut_off, self.cut_off)
        self.ambush = self.dice.choice((None, None, *faults))

    def leave_a_vote_open(self, machine):
        """It votes to drop the writer, and another voter vanishes before it hears of that."""
        match = machine.peer.match
        if not (match and match.signer and match.signer.can_vote()):
            return
        log = match.log
        others = sorted(log.ballot(log.now.head).undecided - {log.me})
        voter = others and self.referee.owners.get(log.genesis.roster[self.dice.choice(others)])
        if voter and voter.peer:
            self.counts["votes left open"] += 1
            if not self.people.gone and voter is not self.people.latecomer and self.dice.random() < 0.5:
                self.people.gone.append(voter)
            voter.crash()
            machine.handle(lambda peer: match.shared.sign(YesVote(log.now.head)))
            self.lay_ambush()

    def lose_patience(self, machine):
        """Continue without those who are away, although they will be back."""
        if machine.is_in(Phase.PLAYING) and Remedy.CONTINUE in machine.remedies:
            self.counts["continued in haste"] += 1
            self.lay_ambush()
            machine.ask(PlayAgain())

    # The end.

    def calm_down(self, until, *, delay=0.02, ready=True):
        """With the network whole again, the people must get there."""
        self.network.longest_delay = delay or self.network.longest_delay
        self.network.heal()
        for machine in self.players:
            machine.disk.cut_power = None
            machine.thinking_time *= delay is None
        deadline = self.network.now + 500
        while not until():
            if self.network.now > deadline:
                raise Violation(f"no end to {until.__name__}: {[(m.name, m.describe()) for m in self.stayers]}")
            self.people.attend(ready=ready)
            self.people.continue_if_stuck()
            self.network.run(2, until)

    def is_in_one_lobby(self):
        seats = len(self.players) + len(self.plan.bots)
        return all(machine.is_in(Phase.LOBBY) and len(machine.seen.seats) == seats for machine in self.players)

    def has_begun(self):
        return all(machine.peer and machine.peer.match for machine in self.players)

    def is_in_last_round(self):
        states = [machine.log.now.state for machine in self.stayers if machine.peer and machine.peer.match]
        return any(state and (state.over or rounds_left(state) <= 1) for state in states)

    def finishers(self):
        """The players of the last match, once it is over. A latecomer may be too late, or have another's seat."""
        playing = [m for m in self.stayers if m.peer and m.peer.match and m.log.me is not None]
        over = [machine.log.genesis for machine in playing if machine.log.now.over]
        if not over:
            return []
        last = max(over, key=lambda genesis: genesis.lobby[8])
        seated = {self.referee.owners.get(key) for key in last.roster}
        return [m for m in self.stayers if m in seated or not (last.start or m is self.people.latecomer)]

    def is_over(self):
        """A player who has gone for good may still be active, and then never confirms."""
        machines = self.finishers()
        if not machines or not all(
            machine.peer and machine.peer.match and machine.log.now.over for machine in machines
        ):
            return False
        ends = [machine.seen for machine in machines]
        return len({(end.phase, end.match_id, end.state_hash) for end in ends}) == 1 and all(
            end.phase is Phase.OVER and end.replay and (self.people.gone or end.confirmed) for end in ends
        )

    def check_ending(self):
        finishers = self.finishers()
        last = finishers[0].seen
        self.counts["latecomers seated"] += self.people.latecomer in finishers
        left_behind = [m for m in self.stayers if m not in finishers and m is not self.people.latecomer]
        self.counts["left behind"] += len(left_behind)
        if read_replay(finishers[0].disk.files[last.replay]).now.state_hash.hex() != last.state_hash:
            raise Violation("the replay ends elsewhere")
        if last.options.teams:
            self.check_teams(finishers)
        for watcher in self.watchers:
            watches_it = watcher.peer.match and watcher.log.genesis.id.hex() == last.match_id
            if watches_it and not self.network.run(60, lambda w=watcher: w.seen.state_hash == last.state_hash):
                raise Violation(f"the spectator does not catch up: {watcher.describe()}")

        def all_know_a_result():
            return all(machine.is_in(Phase.OVER) or not machine.disk.journals() for machine in left_behind)

        self.calm_down(until=all_know_a_result)

    def check_teams(self, finishers):
        """Whatever has happened, partners see each other's true hands and marks, and nobody sees a rival's."""

        def partners_agree():
            seen = [machine.seen for machine in finishers]
            own = {home: one.shared[home] for one in seen for home in one.hands}
            is_true = all(own[home].hand == hand for one in seen for home, hand in one.hands.items())
            return is_true and all(one.shared[home] == own[home] for one in seen for home in one.shared.keys() & own)

        if not self.network.run(60, partners_agree):
            raise Violation("partners do not see the same")
        for seen in (machine.seen for machine in (*finishers, *self.watchers) if machine.peer.match):
            side = {partner for home in seen.hands for partner in seen.state.side(home)}
            if not {*seen.shared, *(line.home for line in seen.chat if line.side is not None)} <= side:
                raise Violation("a team's secret reaches an outsider")

    def check_rematch(self):
        machines = self.finishers()

        def are_linked():
            return all(
                one.peer.match.contacts.link_to(other.log.me)
                for one in machines
                for other in machines
                if other is not one
            )

        self.network.run_until(are_linked, 60)
        if any(machine.remedies for machine in machines):
            return  # Someone who was left behind has a lobby open.
        self.network.longest_delay = self.dice.choice((0.02, 0.3, 1.5))
        is_split = self.happens("split rematches", 0.5)
        if is_split:
            self.partition(None)
            self.network.run(self.dice.uniform(0, 15))
        for machine in machines:
            self.network.later(self.network.delay(), lambda machine=machine: machine.ask(PlayAgain()))
        if is_split:
            self.network.run(self.dice.uniform(0, 20))
            self.network.heal()

        def is_one_lobby():
            people = {seat.name for seat in machines[0].seen.seats if not seat.bot}  # A latecomer may be among them.
            lobbies = {tuple(seat.name for seat in m.seen.seats) for m in machines}
            in_lobby = all(m.is_in(Phase.LOBBY) and any(seat.local for seat in m.seen.seats) for m in machines)
            return in_lobby and len(lobbies) == 1 and len(people) >= len(machines)

        self.network.run_until(lambda: not any(machine.asleep for machine in machines), 60)
        if not self.network.run(60 if is_split else 30, is_one_lobby):
            raise Violation(f"the rematch splits the table: {[(m.name, m.describe()) for m in machines]}")
