"""The chain of entries and drops, with the notices and the evidence gathered beside it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

from net.log.ballot import Ballot, voters_at
from net.log.genesis import Genesis
from net.log.notices import (
    Confirmation,
    DesyncReport,
    NoVote,
    Resignation,
    Returning,
    Statement,
    Talk,
    Vote,
    YesVote,
)
from net.log.records import Entry, Notice, Record, is_notice, sign_entry
from net.log.state import LogState, Rejected, first_state
from net.types.reasons import Code, Reason
from net.wire.identity import Identity

MOST_ENTRIES = 50_000
_MOST_REPORTS = 16
_Says = TypeVar("_Says", bound=Statement)


@dataclass(frozen=True)
class Offence:
    """A cheat, proved by signed records that this peer has checked itself."""

    author: int
    deed: Code
    evidence: tuple[Record, ...]
    cause: str = ""


class Log:
    """The same records in the same order always give the same log. `me` is None for a spectator."""

    def __init__(self, genesis: Genesis, me: int | None = None) -> None:
        self.genesis = genesis
        self.me = me
        self.states = [first_state(genesis)]
        self.places = {genesis.id: 0}
        self.known: set[bytes] = set()  # The ids of all records kept.
        self.written: dict[bytes, Entry] = {}  # The writer's entry after each head, accepted or not.
        self.rejections: dict[bytes, Rejected] = {}
        self.open_ballots: dict[bytes, None] = {}
        self.overruled: dict[bytes, Record] = {}  # By the id of a `yes`, the `no` that answers it.
        self.resigned: frozenset[int] = frozenset()
        self.fatal: Offence | None = None
        self.intrusions: dict[int, Offence] = {}
        self._notices: dict[bytes | None, dict[tuple[type[Statement], int], Notice[Statement]]] = {}
        self._reports: Counter[int] = Counter()

    @property
    def now(self) -> LogState:
        return self.states[-1]

    @property
    def halted(self) -> bool:
        return self.fatal is not None or (self.now.length >= MOST_ENTRIES and not self.now.over)

    @property
    def confirmed(self) -> bool:
        return self.now.over and self.signers(Confirmation, self.now.head) >= set(self.now.active)

    @property
    def void(self) -> bool:
        return self.halted and not self.confirmed

    @property
    def bound(self) -> frozenset[int]:
        """Those whose `yes` at an earlier head is still open. They follow the log, but sign nothing that adds to it."""
        earlier = (head for head in self.open_ballots if head != self.now.head and self.ballot(head).can_pass)
        return frozenset(voter for head in earlier for voter in self.signers(YesVote, head))

    @property
    def accusation(self) -> Reason:
        """Why the match halted."""
        if self.fatal is None:
            return Reason("too_many_entries", count=MOST_ENTRIES)
        return Reason(self.fatal.deed, name=self.genesis.name_of(self.fatal.author))

    def state_at(self, head: bytes) -> LogState:
        return self.states[self.places[head]]

    def notices(self, kind: type[_Says], head: bytes | None = None) -> list[Notice[_Says]]:
        return [notice for notice in self._notices.get(head, {}).values() if is_notice(notice, kind)]

    def signers(self, kind: type[Statement], head: bytes | None = None) -> frozenset[int]:
        return frozenset(author for said, author in self._notices.get(head, ()) if said is kind)

    def ballot(self, head: bytes) -> Ballot:
        log_state = self.state_at(head)
        resigned = log_state.writer in self.resigned
        return Ballot(voters_at(log_state), self.signers(YesVote, head), self.signers(NoVote, head), resigned)

    def waiting_returns(self) -> list[Notice[Returning]]:
        return [notice for drop in self.now.drops if drop for notice in self.notices(Returning, drop)]

    def receive(self, record: Record) -> bool:
        """Whether the record is news, to be journalled and relayed."""
        if record.id in self.known:
            return False
        kept = self._take_entry(record) if isinstance(record, Entry) else self._take_notice(record)
        if kept:
            self.known.add(record.id)
        return kept

    def write(self, identity: Identity, kind: str, payload: object) -> Entry:
        """Sign and accept this peer's entry. Raises Rejected before anything is signed."""
        now = self.now
        assert now.writer == self.me and now.head not in self.written
        after = now.after(kind, payload, own=True)
        entry = sign_entry(self.genesis, identity, now.length, now.head, kind, payload, now.hash_to_sign(after))
        self.known.add(entry.id)
        self.written[now.head] = entry
        self._append(after.at(entry.id))
        return entry

    def records_from(self, place: int) -> Iterator[Record]:
        """All that a peer at that place lacks, in an order that it can accept. The log may move meanwhile."""
        while place < len(self.states):
            log_state = self.states[place]
            place += 1
            yield from list(self._notices.get(log_state.head, {}).values())
            if place < len(self.states) and self.states[place].dropped is not None:
                yield from (notice for notice in self.notices(Resignation) if notice.author == log_state.writer)
            elif log_state.head in self.written:
                yield self.written[log_state.head]
        yield from (*self._notices.get(None, {}).values(), *self.waiting_returns())
        yield from [vote for head in self.open_ballots for vote in self.notices(YesVote, head)]
        for offence in (*self.intrusions.values(), self.fatal):
            yield from offence.evidence if offence else ()

    def _take_entry(self, entry: Entry) -> bool:
        if entry.prev not in self.places or self.fatal:
            return False
        if entry.author != self.state_at(entry.prev).writer:
            offence = Offence(entry.author, "out_of_turn", (entry,))
            return self.intrusions.setdefault(entry.author, offence) is offence
        first = self.written.setdefault(entry.prev, entry)
        if first is entry:
            self._advance()
        else:
            self.fatal = Offence(entry.author, "signed_twice", (first, entry))
        return True

    def _advance(self) -> None:
        head = self.now.head
        entry = self.written.get(head)
        if entry is None or self.halted or head in self.rejections:
            return
        try:
            self._append(self.now.after_entry(entry))
        except Rejected as rejection:
            self.rejections[head] = rejection
            if self.now.state is None:
                self.fatal = Offence(entry.author, "cheated_in_deal", (entry,), str(rejection))

    def _take_notice(self, notice: Notice[Statement]) -> bool:
        if not self._has_standing(notice):
            return False
        about = self._notices.setdefault(notice.head, {})
        if about.setdefault((type(notice.says), notice.author), notice) is not notice:
            return False
        if isinstance(notice.says, Resignation):
            self.resigned |= {notice.author}
        elif isinstance(notice.says, DesyncReport):
            self._reports[notice.author] += 1
        elif isinstance(notice.says, Vote):
            self.open_ballots[notice.says.head] = None
            both = tuple(about[vote, notice.author] for vote in (YesVote, NoVote) if (vote, notice.author) in about)
            if len(both) == 2 and not self.fatal:
                self.fatal = Offence(notice.author, "voted_both_ways", both)
        self._count_ballots()
        return True

    def _has_standing(self, notice: Notice[Statement]) -> bool:
        if notice.head is None:
            return not isinstance(notice.says, Talk)
        if notice.head not in self.places:
            return False
        log_state = self.state_at(notice.head)
        match notice.says:
            case Confirmation():
                return log_state.over
            case Returning():
                return log_state.dropped == notice.author
            case DesyncReport():
                return log_state.state is not None and self._reports[notice.author] < _MOST_REPORTS
        return notice.author in voters_at(log_state)

    def _count_ballots(self) -> None:
        for head in list(self.open_ballots):
            if head not in self.open_ballots or self.halted:
                continue
            ballot = self.ballot(head)
            if ballot.no or ballot.passed:
                del self.open_ballots[head]
            for no in self.notices(NoVote, head)[:1]:
                self.overruled |= {yes.id: no for yes in self.notices(YesVote, head)}
            if ballot.passed:
                self._drop_writer_at(head)

    def _drop_writer_at(self, head: bytes) -> None:
        while self.now.head != head:
            undone = self.states.pop().head
            del self.places[undone]
            self.open_ballots.pop(undone, None)
        self._append(self.now.after_drop())

    def _append(self, log_state: LogState) -> None:
        self.places[log_state.head] = log_state.length
        self.states.append(log_state)
