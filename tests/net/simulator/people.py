"""What sensible people do to get their computers into one match again, whatever has happened."""

from core.state import ALL_HOMES, HOMES
from net.types.reasons import Remedy
from net.types.requests import (
    AnswerLatecomer,
    Follow,
    Join,
    PlayAgain,
    Resume,
    SetBot,
    SetPaused,
    SetReady,
    ShuffleSides,
)
from net.types.snapshots import Human, Phase
from tests.net.simulator.referee import Violation

_GIVE_UP_ON_A_LOBBY = 50


class People:
    def __init__(self, players, plan, referee):
        self.players = players  # The first is the host.
        self.gone = []
        self.latecomer = None
        self._plan = plan
        self._referee = referee
        self._network = players[0].network
        self._in_lobby_since = {}

    @property
    def stayers(self):
        return [machine for machine in self.players if machine not in self.gone]

    def attend(self, chance=1, *, ready=True, unpause=True):
        """Each person does the next thing that their screen suggests, with that chance."""
        for machine in self.stayers:
            if machine.asleep or self._network.dice.random() >= chance:
                continue
            phase = None if machine.peer and machine.peer.match else machine.peer and machine.seen.phase
            if phase is not Phase.LOBBY:
                self._in_lobby_since.pop(machine, None)
            if machine.peer is None or phase is Phase.CLOSED:
                self._come_back(machine)
            elif phase is Phase.LOBBY and ready:
                self._wait_in_lobby(machine)
            elif machine.peer.match:
                self._answer(machine, unpause)

    def continue_if_stuck(self):
        """The one stall that never ends: no ballot can pass without a player who has gone for good."""
        waiting = [machine for machine in self.stayers if machine.peer and machine.peer.match]
        stuck = [
            machine for machine in waiting if machine.peer.match.waited > 20 and self._awaits_the_departed(machine)
        ]
        if stuck and not any(machine.asleep for machine in self.stayers):
            self._referee.counts["continued"] += 1
            stuck[0].ask(PlayAgain())

    def _awaits_the_departed(self, machine):
        log = machine.log
        if log.now.writer is None or Remedy.CONTINUE not in machine.remedies:
            return False
        gone = {peer for peer, key in enumerate(log.genesis.roster) if self._referee.owners.get(key) in self.gone}
        ballot = log.ballot(log.now.head)
        needed = set(machine.peer.match.contacts.missing_voters(log))
        if not ballot.can_pass or log.bound:
            needed.add(log.now.writer)
        return bool((needed | (ballot.voters if not self._is_here(log, log.now.writer) else set())) & gone)

    def _is_here(self, log, peer):
        return self._referee.owners.get(log.genesis.roster[peer]) not in self.gone

    def _come_back(self, machine):
        dice = self._network.dice
        if machine.peer:
            self._check_not_thrown_out(machine)
            machine.crash()
        elif dice.random() < 0.3:
            machine.address = f"10.0.{machine.life}.{self._network.machines.index(machine) + 1}"
        if journals := machine.disk.journals():
            self._resume(machine, journals[-1])
        elif machine is self.players[0] and not self._referee.counts["turns"]:
            machine.start(self._plan)
        elif games := [other for other in self.stayers if other.advert and other is not machine]:
            game = min(games, key=lambda other: other.advert.phase != "lobby")
            machine.start(Join(game.address, (Human(machine.name),)))

    def _check_not_thrown_out(self, machine):
        """Whoever followed from an unfinished match is back in it, unless they got to another."""
        match = self._referee.last_match.get(machine)
        if match and match.shared.peer is machine.peer.context and match.signer and not match.store.finished:
            is_under_way = (match.log.now.state or match.log.genesis.start) and not match.log.now.over
            if is_under_way and machine.seen.trouble.reason.code != "you_left":
                raise Violation(f"{machine.name} is thrown out: {machine.trouble}")

    def _resume(self, machine, journal):
        machine.start(Resume(journal))
        if machine.is_in(Phase.CLOSED):
            # Only a journal whose very first write was torn may be of no use. Nothing was sent from it.
            if (machine, journal.name.partition("-")[0]) in self._referee.saved:
                raise Violation(f"{machine.name} cannot resume: {machine.trouble}")
            machine.disk.open_journal(journal).close(delete=True)

    def _wait_in_lobby(self, machine):
        seen, now = machine.seen, self._network.now
        # Whoever joins again before their old seat is given up gets a number after their name.
        names = [seat.name for seat in seen.seats]
        awaited = [other for other in self.stayers if not any(name.startswith(other.name) for name in names)]
        if self.gone and len(seen.seats) == 1 and not awaited:  # The other player left before the deal was done here.
            machine.ask(SetBot(next(home for home in HOMES if home != seen.seats[0].home), "easy"))
        elif seen.obstacle and seen.hosting and not awaited:
            free = [home for home in ALL_HOMES if home not in [seat.home for seat in seen.seats]]
            machine.ask(SetBot(free[0], "easy") if len(seen.seats) < self._plan.least_seats else ShuffleSides())
        elif awaited in ([], [self.latecomer]):
            if any(seat.local and not seat.ready for seat in seen.seats):
                machine.ask(SetReady(True))
        elif now - self._in_lobby_since.setdefault(machine, now) > _GIVE_UP_ON_A_LOBBY and machine.disk.journals():
            self._referee.counts["lobbies given up"] += 1
            machine.quit()

    def _answer(self, machine, unpause):
        match = machine.peer.match
        trouble = None if match.log.now.over or match.store.failure else match.troubles.find(match.waited)
        remedies = trouble.remedies if trouble else ()
        if Remedy.FOLLOW in remedies:
            machine.ask(Follow())
        elif Remedy.ADMIT in remedies:
            machine.ask(AnswerLatecomer(admit=self._network.dice.random() < 0.95))
        elif unpause and Remedy.UNPAUSE in remedies and machine is self._unpauser(match):
            machine.ask(SetPaused(False))
        elif trouble and match.log.now.state is None and match.waited > 30 and self._is_abandoned(match):
            journal = machine.disk.journals()[-1:]
            machine.quit()
            for path in journal if match.log.genesis.start is None else ():
                machine.disk.open_journal(path).close(delete=True)

    def _unpauser(self, match):
        """Always the same person, so that a pause which only some know of would never end."""
        owners = (self._referee.owners.get(key) for key in match.log.genesis.roster)
        return next((machine for machine in owners if machine and machine not in self.gone), None)

    def _is_abandoned(self, match):
        """The host has lost the lobby, and opened one that has nothing to do with it."""
        host, genesis = self.players[0], match.log.genesis
        return genesis.start is None and host.advert is not None and host.advert.key != genesis.roster[0]
