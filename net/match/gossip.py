"""Telling each link how far this peer's log goes, and sending what the other side lacks."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from net.links.link import Link
from net.log.log import Log
from net.log.records import Record
from net.wire.allowance import Allowance
from net.wire.messages import Have

_WHOLE_LOG_GAP = 10.0
_ROOM = 32 << 10  # Catching up waits while this much is queued.


@dataclass
class _Listener:
    head: bytes | None = None
    length: int = 0
    stuck_at: bytes | None = None  # Our head when theirs was last unknown to us.
    whole_log_at: float = -math.inf
    answer: Iterator[Record] | None = None
    # Below what the other side will read, and a bound on what it can cost us.
    pace: Allowance = field(default_factory=lambda: Allowance(400))


class Gossip:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._listeners: dict[Link, _Listener] = {}

    def have(self, linked: tuple[tuple[int, str, int], ...]) -> Have:
        return Have(self._log.now.head, self._log.now.length, linked)

    def head_of(self, link: Link | None) -> bytes | None:
        return self._listeners[link].head if link in self._listeners else None

    def longest_heard_of(self) -> int | None:
        return max((listener.length for listener in self._listeners.values()), default=None)

    def on_have(self, link: Link, head: bytes, length: int, now: float) -> None:
        listener = self._listeners.setdefault(link, _Listener())
        listener.head, listener.length = head, length
        ours, place = self._log.now, self._log.places.get(head)
        stuck, listener.stuck_at = listener.stuck_at == ours.head, None if place is not None else ours.head
        if listener.answer:
            return
        if place is not None:
            listener.answer = self._log.records_from(place)
        elif (stuck or length <= ours.length) and now - listener.whole_log_at >= _WHOLE_LOG_GAP:
            listener.whole_log_at = now
            listener.answer = self._log.records_from(0)

    def pump(self, now: float) -> None:
        for link, listener in list(self._listeners.items()):
            if link.closed:
                del self._listeners[link]
            elif listener.answer:
                self._send_some(link, listener, now)

    def _send_some(self, link: Link, listener: _Listener, now: float) -> None:
        room = _ROOM - link.wire.queued()
        while listener.answer and room > 0 and listener.pace.has(now):
            if record := next(listener.answer, None):
                link.send(record.message)
                listener.pace.spend()
                room -= len(record.body)
            else:
                listener.answer = None
