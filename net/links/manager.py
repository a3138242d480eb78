"""All of a peer's connections: the handshake, one link for each key, and the limits on strangers."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable

from net.links.dialler import Dialler
from net.links.guesses import Guesses
from net.links.link import Link
from net.links.state import Failure, PeerState
from net.types.addresses import Address
from net.types.environment import Outside, Wire
from net.types.snapshots import Spectator
from net.types.text import clean_name
from net.wire.channel import Channel
from net.wire.codec import Malformed
from net.wire.handshake import (
    DIALLER,
    LISTENER,
    Credentials,
    binding_of,
    check_knock,
    check_signature,
    is_compatible,
    own_auth,
    own_hello,
)
from net.wire.messages import Auth, Bye, Challenge, Hello, Knock, Message, Proof, Watching
from net.wire.password import Challenger, Prover
from net.wire.shapes import expect

HEARTBEAT = 2.0
SILENCE = 10.0
MOST_SPECTATORS = 8
_STALE = 2.5 * HEARTBEAT
_HANDSHAKE_TIME = 5.0
_MOST_STRANGERS = 16
_WRONG_PASSWORD_WAIT = 1.0
_MOST_QUEUED = 1 << 20
_FINAL_REFUSALS = ("password", "no password", "removed", "no spectators")
_logger = logging.getLogger(__name__)


class LinkManager:
    def __init__(self, env: Outside, current_state: Callable[[], PeerState], guesses: Guesses | None = None) -> None:
        self._current_state = current_state
        self.credentials: Credentials | None = None
        self.port = 0
        self.dialler = Dialler(env)
        self.by_key: dict[bytes, Link] = {}  # Those that have proved their key.
        self.on_knock: Callable[[Wire], None] = lambda wire: None  # It takes the connection over.
        self._env = env
        self._by_wire: dict[Wire, Link] = {}
        self._guesses = guesses or Guesses()
        self._heartbeat_at = 0.0

    @property
    def state(self) -> PeerState:
        """The peer's state, which hears of all that happens here."""
        return self._current_state()

    def connected(self, wire: Wire, dialled: Address | None) -> None:
        now = self._env.now()
        link = self._by_wire[wire] = Link(wire, dialled, now, now, Channel(self._env.random(32)))
        if dialled:
            return
        if not self.state.accepts_connections():
            self.close(link)
            return
        strangers = [other for other in self._by_wire.values() if not other.key and not other.dialled]
        if len(strangers) > _MOST_STRANGERS:
            self.close(first_to_close(strangers))
        self._say_hello(link)

    def dial_failed(self, address: Address, failure: Failure) -> None:
        _logger.info("no link to %s: %r", address, failure.reason)
        self.dialler.ended(address, for_good=failure.reason in _FINAL_REFUSALS)
        self.state.on_dial_failed(address, failure)

    def received(self, wire: Wire, data: bytes) -> bool:
        """False if nothing came of it, so that there is nothing to do or show."""
        link = self._by_wire.get(wire)
        if link:
            link.inbox += data
        return link is not None and self._read(link)

    def lost(self, wire: Wire) -> None:
        if link := self._by_wire.get(wire):
            self._end(link, "hung up")

    def tick(self) -> None:
        now = self._env.now()
        for link in list(self._by_wire.values()):
            if link.refuse_at is not None:
                if now >= link.refuse_at:
                    self.close(link, "password")
            elif now - link.heard_at > SILENCE if link.key else now - link.opened_at > _HANDSHAKE_TIME:
                self._end(link, "timed out")
            elif link.throttled:
                self._read(link)
        if now >= self._heartbeat_at:
            self._heartbeat_at = now + HEARTBEAT
            for link in self.by_key.values():
                self.state.send_heartbeat(link)

    def broadcast(self, message: Message, but: Link | None = None) -> None:
        for link in self.by_key.values():
            if link is not but:
                link.send(message)

    def flush(self) -> None:
        for link in [link for link in self.by_key.values() if link.outbox]:
            link.send_now(*link.outbox)
            link.outbox.clear()
            if link.wire.queued() > _MOST_QUEUED:
                self._end(link, "too slow")

    def close(self, link: Link, bye: str | None = None) -> None:
        if bye and not link.closed:
            _logger.info("turning %s away: %s", link, bye)
            link.send_now(Bye(bye))
        self._end(link, "hung up", gently=bool(bye or link.key))

    def close_all(self, bye: str | None = None) -> None:
        for link in list(self._by_wire.values()):
            self.close(link, bye if link.key else None)

    def close_unproved(self) -> None:
        for link in [link for link in self._by_wire.values() if not link.key]:
            self.close(link)

    def _end(self, link: Link, reason: str, *, gently: bool = False, said: bool = False) -> None:
        if link.closed:
            return
        link.closed = True
        _logger.info("link %s ended: %r", link, reason)
        del self._by_wire[link.wire]
        link.wire.close(gently=gently)
        if link.dialled and link.key:
            self.dialler.ended(link.dialled)
        elif link.dialled:
            self.dial_failed(link.dialled, Failure(reason, link.theirs))
        if self.by_key.get(link.key) is link:
            del self.by_key[link.key]
            self.state.on_unlinked(link, reason if said else None)

    def _read(self, link: Link) -> bool:
        news = False
        try:
            while not link.closed and (message := link.next_message(self._env.now())):
                if not (link.key and self.state.is_duplicate(message)):
                    news = True
                    self._handle(link, message)
        except Malformed as error:
            _logger.warning("%s sent a bad frame: %r", link, error)
            self._end(link, "not a game")
        return news or link.closed

    def _handle(self, link: Link, message: Message) -> None:
        match message:
            case Bye(reason):
                self._end(link, reason, said=True)
            case Watching(name) if link.key and link.name is None:
                link.name = clean_name(name)
            case _ if link.key:
                self.state.on_message(link, message)
            case Hello() if link.theirs is None:
                link.theirs = message
                self._on_hello(link, message)
            case Knock() if link.ours and link.theirs is None:
                check_knock(message, link.ours)
                if self.state.knows_key(message.key):
                    self.on_knock(link.wire)
                self._end(link, "knocked")
            case Auth() if link.dialled and link.theirs:
                self._on_listeners_auth(link, message)
            case Auth() if link.theirs and link.password is None:
                self._on_diallers_auth(link, message)
            case Challenge() if link.dialled and link.theirs and link.password is None:
                self._on_challenge(link, message)
            case Proof() if isinstance(link.password, Challenger):
                self._on_proof(link, link.password.confirm(message))
            case _:
                raise Malformed("the handshake is hello, then auth")

    def _say_hello(self, link: Link) -> None:
        assert self.credentials
        link.ours = own_hello(self.credentials, link.channel.key)
        link.send_now(link.ours)

    def _on_hello(self, link: Link, hello: Hello) -> None:
        if link.dialled is None:
            if not is_compatible(hello):
                self.close(link, "version")
                return
            link.channel.open(hello.channel_key, dialler=False)
            if link.ours is None or hello.lobby != link.ours.lobby or hello.key == link.ours.key:
                self.close(link, "other game")
        elif not is_compatible(hello):
            self._end(link, "version")
        elif not self.state.accepts_listener(hello, link.dialled):
            self._end(link, "other game")
        elif self.credentials and not link.closed:
            self._say_hello(link)
            link.channel.open(hello.channel_key, dialler=True)
            link.send_now(own_auth(self.credentials, link.hellos, DIALLER, self.port))

    def _on_diallers_auth(self, link: Link, auth: Auth) -> None:
        assert self.credentials and link.theirs
        check_signature(auth, link.hellos, DIALLER)
        link.port = auth.port
        lock = self.credentials.lock
        if lock and self._guesses.begin(link.wire.host, self._env.now()):
            link.password = Challenger(lock, binding_of(link.hellos), self._env.random(32))
            link.send_now(link.password.challenge)
        elif lock == b"" or self.state.knows_key(link.theirs.key):
            self._admit(link, None)
        else:
            self.close(link, "no spectators" if lock is None else None)

    def _on_challenge(self, link: Link, challenge: Challenge) -> None:
        """The listener has proved nothing yet, and can test one guess on each proof that it is sent."""
        assert self.credentials
        if not self._guesses.begin(link.wire.host, self._env.now()):
            self.close(link)
            return
        link.password = Prover(self.credentials.lock or b"", binding_of(link.hellos), self._env.random(32), challenge)
        link.send_now(link.password.proof)

    def _on_proof(self, link: Link, confirmation: bytes | None) -> None:
        assert link.theirs
        if confirmation:
            self._guesses.was_right(link.wire.host)
        if confirmation or self.state.knows_key(link.theirs.key):
            self._admit(link, confirmation)
        else:
            link.refuse_at = self._env.now() + _WRONG_PASSWORD_WAIT

    def _admit(self, link: Link, confirmation: bytes | None) -> None:
        assert self.credentials and link.theirs
        if refusal := self.state.refusal_for(link.theirs.key, link.wire.host):
            self.close(link, refusal)
        else:
            link.send_now(own_auth(self.credentials, link.hellos, LISTENER, self.port, confirmation))
            self._adopt(link, link.theirs.key)

    def _on_listeners_auth(self, link: Link, auth: Auth) -> None:
        assert self.credentials and link.theirs
        check_signature(auth, link.hellos, LISTENER)
        is_known = self.state.knows_key(link.theirs.key)
        if isinstance(link.password, Prover):
            expect(is_known or link.password.accepts(auth.password_proof), "the listener does not know the password")
            self._guesses.was_right(link.wire.host)
        elif self.credentials.lock != b"" and not is_known:
            self._end(link, "no password")
            return
        link.port = auth.port
        self._adopt(link, link.theirs.key)

    def _adopt(self, link: Link, key: bytes) -> None:
        link.key, link.password = key, None
        rival = self.by_key.get(link.key)
        if rival and self._env.now() - rival.heard_at < _STALE and _rank(rival) < _rank(link):
            self.close(link)
            return
        self.by_key[link.key] = link
        if rival:
            self.close(rival)
        _logger.info("linked to %s", link)
        self.state.on_linked(link)
        self.state.send_heartbeat(link)


def spectators_at(links: Iterable[Link]) -> tuple[Spectator, ...]:
    return tuple(Spectator(link.name or "", link.wire.host) for link in links)


def first_to_close(links: Iterable[Link]) -> Link:
    """The one to close for room: from the most crowded address, silent if possible, and the oldest."""
    links = list(links)
    crowds = Counter(link.wire.host for link in links)
    return min(links, key=lambda link: (-crowds[link.wire.host], link.theirs is not None, link.opened_at))


def _rank(link: Link) -> tuple[bytes, bytes]:
    """Both ends rank two connections alike, whatever order they came up in."""
    dialler = link.hellos[DIALLER]
    return dialler.key, dialler.channel_key
