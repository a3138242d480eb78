"""All of a peer's connections: the handshake, one link for each key, and the limits on strangers."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from net.links.dialler import Dialler
from net.links.link import Link
from net.links.stage import Failure, Stage
from net.wire.codec import Malformed
from net.wire.frames import frame
from net.wire.handshake import DIALLER, LISTENER, Credentials, auth_frame, own_hello, read_auth, read_hello
from net.wire.shapes import Address, as_list, as_text, expect
from net.world import Wire, World

HEARTBEAT = 2.0
SILENCE = 10.0
_STALE = 2.5 * HEARTBEAT
_HANDSHAKE_TIME = 5.0
_MOST_STRANGERS = 16
_WRONG_PASSWORD_WAIT = 1.0
_MOST_QUEUED = 1 << 20
_FINAL_REFUSALS = ("password", "removed", "no spectators")


class Switchboard:
    def __init__(self, world: World) -> None:
        self.stage = Stage()
        self.credentials: Credentials | None = None
        self.port = 0
        self.dialler = Dialler(world)
        self.links: dict[bytes, Link] = {}  # Those that have proved their key.
        self._world = world
        self._by_wire: dict[Wire, Link] = {}
        self._beat_at = 0.0

    def connected(self, wire: Wire, dialled: Address | None) -> None:
        now = self._world.now()
        link = self._by_wire[wire] = Link(wire, dialled, now, now)
        if dialled:
            return
        if not self.stage.answers_calls():
            self.close(link)
            return
        strangers = [other for other in self._by_wire.values() if not other.key and not other.dialled]
        if len(strangers) > _MOST_STRANGERS:
            self.close(least_missed(strangers))
        self._say_hello(link)

    def dial_failed(self, address: Address, failure: Failure) -> None:
        self.dialler.ended(address, for_good=failure.reason in _FINAL_REFUSALS)
        self.stage.failed(address, failure)

    def received(self, wire: Wire, data: bytes) -> bool:
        """False if nothing came of it, so that there is nothing to settle or show."""
        link = self._by_wire.get(wire)
        if link:
            link.inbox += data
        return link is not None and self._read(link)

    def lost(self, wire: Wire) -> None:
        if link := self._by_wire.get(wire):
            self._end(link, "hung up")

    def tick(self) -> None:
        now = self._world.now()
        for link in list(self._by_wire.values()):
            if link.refuse_at is not None:
                if now >= link.refuse_at:
                    self.close(link, "password")
            elif now - link.heard_at > SILENCE if link.key else now - link.opened_at > _HANDSHAKE_TIME:
                self._end(link, "timed out")
            elif link.throttled:
                self._read(link)
        if now >= self._beat_at:
            self._beat_at = now + HEARTBEAT
            for link in self.links.values():
                self.stage.beat(link)

    def broadcast(self, data: bytes, but: Link | None = None) -> None:
        for link in self.links.values():
            if link is not but:
                link.send(data)

    def flush(self) -> None:
        for link in [link for link in self.links.values() if link.outbox]:
            link.wire.send(b"".join(link.outbox))
            link.outbox.clear()
            if link.wire.queued() > _MOST_QUEUED:
                self._end(link, "too slow")

    def close(self, link: Link, bye: str | None = None) -> None:
        if bye and not link.closed:
            link.wire.send(frame("bye", bye))
        self._end(link, "hung up", gently=bool(bye or link.key))

    def close_all(self, bye: str | None = None) -> None:
        for link in list(self._by_wire.values()):
            self.close(link, bye if link.key else None)

    def _end(self, link: Link, reason: str, *, gently: bool = False, said: bool = False) -> None:
        if link.closed:
            return
        link.closed = True
        del self._by_wire[link.wire]
        link.wire.close(gently=gently)
        if link.dialled and link.key:
            self.dialler.ended(link.dialled)
        elif link.dialled:
            self.dial_failed(link.dialled, Failure(reason, link.theirs))
        if self.links.get(link.key) is link:
            del self.links[link.key]
            self.stage.parted(link, reason if said else None)

    def _read(self, link: Link) -> bool:
        news = False
        try:
            while not link.closed and (taken := link.next_frame(self._world.now())):
                if not (link.key and self.stage.has_heard(*taken)):
                    news = True
                    self._handle(link, *taken)
        except Malformed:
            self._end(link, "not a game")
        return news or link.closed

    def _handle(self, link: Link, kind: str, fields: list[Any]) -> None:
        if kind == "bye":
            self._end(link, as_text(as_list(fields, 1)[0], 64), said=True)
        elif link.key:
            self.stage.heard(link, kind, fields)
        elif link.theirs is None:
            expect(kind == "hello", "the handshake starts with hello")
            link.theirs = read_hello(fields)
            self._greeted(link)
        else:
            expect(kind == "auth", "auth follows hello")
            self._authenticate(link, fields)

    def _say_hello(self, link: Link) -> None:
        assert self.credentials
        link.ours = own_hello(self.credentials, self._world.random(32))
        link.wire.send(frame("hello", *link.ours))

    def _greeted(self, link: Link) -> None:
        assert link.theirs
        hello = link.theirs
        if link.dialled is None:
            if not hello.compatible:
                self.close(link, "version")
            elif link.ours is None or hello.lobby != link.ours.lobby or hello.key == link.ours.key:
                self.close(link, "other game")
        elif not hello.compatible:
            self._end(link, "version")
        elif not self.stage.wants(hello, link.dialled):
            self._end(link, "other game")
        elif self.credentials and not link.closed:
            self._say_hello(link)
            link.wire.send(auth_frame(self.credentials, link.hellos, DIALLER, self.port))

    def _authenticate(self, link: Link, fields: list[Any]) -> None:
        assert self.credentials and link.theirs
        key, lock = link.theirs.key, self.credentials.lock
        auth = read_auth(fields, link.hellos, LISTENER if link.dialled else DIALLER)
        vouched = self.stage.vouches_for(key)
        if link.dialled:
            if not vouched and not auth.knows(lock or b""):
                expect(auth.knows(b""), "the listener does not know the password")
                self.credentials.lock = b""  # A password was typed for a game that has none.
        elif lock and not vouched and not auth.knows(lock):
            link.refuse_at = self._world.now() + _WRONG_PASSWORD_WAIT
            return
        elif refusal := self.stage.refusal(key, link.wire.host):
            self.close(link, refusal)
            return
        else:
            link.wire.send(auth_frame(self.credentials, link.hellos, LISTENER, self.port))
        link.key, link.port = key, auth.port
        self._adopt(link)

    def _adopt(self, link: Link) -> None:
        rival = self.links.get(link.key)
        if rival and self._world.now() - rival.heard_at < _STALE and _rank(rival) < _rank(link):
            self.close(link)
            return
        self.links[link.key] = link
        if rival:
            self.close(rival)
        self.stage.linked(link)
        self.stage.beat(link)


def least_missed(links: Iterable[Link]) -> Link:
    """The one to close for room: from the most crowded address, silent if possible, and the oldest."""
    links = list(links)
    crowds = Counter(link.wire.host for link in links)
    return min(links, key=lambda link: (-crowds[link.wire.host], link.theirs is not None, link.opened_at))


def _rank(link: Link) -> tuple[bytes, bytes]:
    """Both ends rank two connections alike, whatever order they came up in."""
    dialler = link.hellos[DIALLER]
    return dialler.key, dialler.nonce
