"""What must hold on every honest computer after every step."""

from collections import Counter

from net.log.ballot import voters_at
from net.log.notices import Unpause
from net.match.table_talk import TableTalk


class Violation(AssertionError):
    pass


class Referee:
    """Sees every log after every step."""

    def __init__(self):
        self.counts = Counter()
        self._final = {}  # What follows each head, once that can no longer change.
        self._chains = {}
        self._paused = {}  # For each machine, its match, head and any entry there, while it knows of a pause.
        self._begun_paused = set()  # Continuations of a paused match, until their first move.
        self.last_match = {}
        self.ended = set()  # The id of each match that some computer saw end.
        self.owners = {}  # Machines by key.
        self.saved = set()  # Each machine with each lobby whose match it has had on disk.

    def check(self, machine):
        match = machine.peer.match
        if match is None or match.store.failure:
            return
        log = match.log
        if (earlier := self.last_match.get(machine)) is not match:
            self.last_match[machine] = match
            if earlier and earlier.paused and log.genesis.start and earlier.shared.peer is match.shared.peer:
                self._begun_paused.add(match)
        if log.now.over:
            self.ended.add(log.genesis.id.hex())
        if match in self._begun_paused:
            self._check_first_move(machine, match)
        if match.paused or machine in self._paused:
            self._check_pause(machine, match)
        if log.fatal or log.intrusions or log.rejections:
            raise Violation(f"{machine.name} blames an honest peer: {log.fatal or log.intrusions or log.rejections}")
        keeper = match if log.me is None else (machine, log.genesis.id)  # A spectator starts afresh each time.
        chain = self._chains.get(keeper)
        if chain is None:
            chain = self._chains[keeper] = [log.genesis.id]
            if log.me is not None:
                self.owners[log.genesis.roster[log.me]] = machine
                self.saved.add((machine, log.genesis.lobby.hex()))
        # A voter follows the log past its open `yes`, but has accepted none of that.
        states = log.states
        if log.me in log.bound:
            voted_at = min(log.places[head] for head in log.open_ballots if log.me in log.ballot(head).yes)
            states = states[: voted_at + 1]
        if chain[-1] == states[-1].head:
            return
        shared = next(place + 1 for place in reversed(range(len(chain))) if chain[place] in log.places)
        if shared < len(chain):
            if shared >= len(states) or states[shared].dropped is None:
                raise Violation(f"{machine.name} lost an accepted entry")
            self.counts["rewinds"] += 1
        for before, after in zip(states[shared - 1 :], states[shared:], strict=False):
            if after.dropped is not None or log.me in voters_at(before):
                self._record_final(before, after)
        chain[shared:] = [log_state.head for log_state in states[shared:]]

    def _check_first_move(self, machine, match):
        log = match.log
        if log.now.state is None or log.now.length == log.now.deal.written:
            return
        self._begun_paused.remove(match)
        self.counts["pauses carried"] += 1
        first, talk = log.states[log.now.deal.written : log.now.deal.written + 2], match.shared.part(TableTalk)
        was_ended = log.resigned or any(talk.count(Unpause, peer) for peer in range(len(log.genesis.roster)))
        if first[0].writer == log.me and first[1].actions and not was_ended:
            raise Violation(f"{machine.name} continues a paused match with a move")

    def _check_pause(self, machine, match):
        before, now = self._paused.pop(machine, None), match.log.now
        if not match.paused:
            return
        self._paused[machine] = match, now.head, match.log.written.get(now.head)
        if before and before[0] is match and before[2] is None:
            entry = match.log.written.get(before[1])
            if entry and entry.author == match.log.me and entry.kind == "action":
                raise Violation(f"{machine.name} moves during a pause")

    def _record_final(self, before, after):
        if before.head not in self._final:
            self.counts["drops"] += after.dropped is not None
            self.counts["returns"] += len(after.active) > len(before.active)
            self.counts["turns"] += bool(after.actions)
        if self._final.setdefault(before.head, after.head) != after.head:
            raise Violation(f"honest peers disagree on final entry {before.length}")
