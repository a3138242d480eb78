"""Telling each link how far this peer's log goes, and sending what the other side lacks."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from net.links.link import Link
from net.log.log import Log
from net.log.records import Record
from net.wire.messages import Have
from net.wire.rate_limit import RateLimit

_WHOLE_LOG_GAP = 10.0
_ROOM = 32 << 10  # Catching up waits while this much is queued.


@dataclass
class _Receiver:
    head: bytes | None = None
    length: int = 0
    stuck_at: bytes | None = None  # Our head when theirs was last unknown to us.
    whole_log_at: float = -math.inf
    answer: Iterator[Record] | None = None
    # Below what the other side will read, and a bound on what it can cost us.
    pace: RateLimit = field(default_factory=lambda: RateLimit(400))


class LogSync:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._receivers: dict[Link, _Receiver] = {}

    def have(self, linked: tuple[tuple[int, str, int], ...]) -> Have:
        return Have(self._log.now.head, self._log.now.length, linked)

    def head_of(self, link: Link | None) -> bytes | None:
        return self._receivers[link].head if link in self._receivers else None

    def longest_heard_of(self) -> int | None:
        return max((receiver.length for receiver in self._receivers.values()), default=None)

    def on_have(self, link: Link, head: bytes, length: int, now: float) -> None:
        receiver = self._receivers.setdefault(link, _Receiver())
        receiver.head, receiver.length = head, length
        ours, place = self._log.now, self._log.places.get(head)
        stuck, receiver.stuck_at = receiver.stuck_at == ours.head, None if place is not None else ours.head
        if receiver.answer:
            return
        if place is not None:
            receiver.answer = self._log.records_from(place)
        elif (stuck or length <= ours.length) and now - receiver.whole_log_at >= _WHOLE_LOG_GAP:
            receiver.whole_log_at = now
            receiver.answer = self._log.records_from(0)

    def pump(self, now: float) -> None:
        for link, receiver in list(self._receivers.items()):
            if link.closed:
                del self._receivers[link]
            elif receiver.answer:
                self._send_some(link, receiver, now)

    def _send_some(self, link: Link, receiver: _Receiver, now: float) -> None:
        room = _ROOM - link.wire.queued()
        while receiver.answer and room > 0 and receiver.pace.has(now):
            if record := next(receiver.answer, None):
                link.send(record.message)
                receiver.pace.spend()
                room -= len(record.body)
            else:
                receiver.answer = None
