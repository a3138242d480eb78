"""What the parts of one match share, and how each of them hears of events."""

from typing import TypeVar

from net.context import EarlierMatch, PeerContext
from net.links.link import Link
from net.log.log import Log
from net.log.notices import Statement, Talk
from net.log.records import Notice, Record, is_notice, sign_notice
from net.match.contacts import Contacts
from net.match.log_sync import LogSync
from net.match.store import MatchStore
from net.storage.journal import Journal
from net.storage.resuming import Restored
from net.types.reasons import Reason
from net.types.requests import Request
from net.wire.messages import Have, Message

_Part = TypeVar("_Part", bound="MatchPart")


class MatchContext:
    """The log, and the one way by which a record gets into it, onto the disk and out to the others."""

    def __init__(self, peer: PeerContext, log: Log, journal: Journal | None, earlier: EarlierMatch | None) -> None:
        self.peer = peer
        self.log = log
        self.earlier = earlier  # The match that this one continues, if this computer came from it.
        self.store = MatchStore(peer.env, log, journal)
        self.contacts = Contacts(peer, log.genesis, log.me, self.store.remember)
        self.sync = LogSync(log)
        self.catching_up = False  # A spectator who came late is not told the old news.
        self.parts: list[MatchPart] = []

    def part(self, kind: type[_Part]) -> _Part:
        """The match's one part of that kind, made when it is first asked for."""
        return next((part for part in self.parts if isinstance(part, kind)), None) or kind(self)

    def sign(self, says: Statement) -> None:
        notice = sign_notice(self.log.genesis, self.peer.credentials.identity, says)
        if self._take(notice):
            self.publish(notice)

    def receive(self, record: Record, source: Link | None = None) -> None:
        before = self.log.now
        if self._take(record):
            self.publish(record, source)
            if isinstance(record, Notice) and self.log.now is not before:
                self.send_heartbeats()  # A ballot has ended, and entries that did not fit before may fit now.
        if source and (answer := self.log.overruled.get(record.id)):
            source.send(answer.message)  # It repeats each `yes` until it has heard how the ballot ended.

    def publish(self, record: Record, source: Link | None = None) -> None:
        if self.log.me is not None:  # A spectator only answers `have`: its echoes would cost more than they gave.
            self.peer.links.broadcast(record.message, but=source)
        if not is_notice(record, Talk):
            self.store.remember(record.value)
            for part in self.parts:
                part.on_record(record)

    def heartbeat(self) -> Have:
        return self.sync.have(self.contacts.report())

    def send_heartbeats(self, but: Link | None = None) -> None:
        self.peer.links.broadcast(self.heartbeat(), but)

    def _take(self, record: Record) -> bool:
        if is_notice(record, Talk):
            return any(part.take_talk(record) for part in self.parts)
        return self.log.receive(record)


class MatchPart:
    """One job in a match. Every part is offered every event, and each default ignores it."""

    def __init__(self, match: MatchContext) -> None:
        self._match = match
        self._log, self._contacts, self._store = match.log, match.contacts, match.store
        self._context, self._env, self._links = match.peer, match.peer.env, match.peer.links
        match.parts.append(self)

    @property
    def _has_seat(self) -> bool:
        return self._log.me is not None

    def restore(self, restored: Restored) -> None: ...

    def enter(self) -> None: ...

    def come_back(self, why: Reason) -> None:
        """The peer left for a new lobby, which came to nothing."""

    def on_request(self, request: Request) -> None: ...

    def on_linked(self, link: Link) -> None: ...

    def on_message(self, link: Link, message: Message) -> None: ...

    def on_record(self, record: Record) -> None:
        """The log has taken it."""

    def take_talk(self, notice: Notice[Talk]) -> bool:
        """Whether it is news, to be relayed."""
        return False

    def tick(self) -> None:
        """Only in a networked match."""
