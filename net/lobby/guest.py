"""The state of a peer that dials a game and waits in its lobby, with or without a seat."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.state import ALL_HOMES, State
from net.context import BeginMatch, PeerContext, Rejoin
from net.evening.player import NoPlayerKey, player_identity
from net.evening.proofs import prove
from net.links.link import Link
from net.links.refusals import REFUSALS, trouble_from, trouble_of_invite
from net.links.state import Failure
from net.lobby.lobby import Lobby
from net.log.genesis import Genesis, read_genesis
from net.storage.resuming import CannotResume, open_journal
from net.types.addresses import Address
from net.types.adverts import GameAdvert
from net.types.invite import Invite
from net.types.reasons import Reason, Trouble
from net.types.requests import PickSide, Request, Say, ServeSeats, Sit
from net.types.snapshots import Human, Phase, Snapshot
from net.types.text import clean_chat, clean_name
from net.wire.handshake import Credentials
from net.wire.identity import Identity, follows, is_as_late, lock_from, may_keep_identity
from net.wire.messages import (
    Begin,
    Hello,
    LobbyChat,
    LobbyUpdate,
    Lock,
    Message,
    Moving,
    NoSeat,
    Ready,
    SeatWishes,
    Served,
    SideWish,
    TakeSeat,
    Ticket,
    Watching,
    WhoWatches,
    served_by,
)
from net.wire.shapes import WIRE_SEATS, expect

_FIRST_TRIES = 4.0
_RECONNECTING = 15.0
_MOST_ADDRESSES = 48
_REMEMBERED_DRAFTS = 64


@dataclass(frozen=True)
class Destination:
    addresses: tuple[Address, ...]
    lobby: bytes | None = None  # None: whichever is there.
    password: str = ""
    after: bytes | None = None  # For a rematch: the last lobby,
    lock: bytes | None = b""  # its lock in place of a password,
    identity: Identity | None = None  # who this computer was there,
    roster: tuple[bytes, ...] = ()  # and who played.
    agreed: tuple[Genesis, State] | None = None  # The terms and position for which this computer is ready unasked.
    invite: Invite | None = None  # Only its host will do.

    def is_reached(self, lobby: bytes) -> bool:
        return follows(lobby, self.after) if self.after else self.lobby in (None, lobby)

    def lock_for(self, lobby: bytes) -> bytes | None:
        if self.identity:
            return self.lock
        return self.invite.lock if self.invite and not self.password else lock_from(self.password, lobby)


class Guest(Lobby):
    def __init__(
        self, context: PeerContext, destination: Destination, humans: Sequence[Human], *, ready: bool = False
    ) -> None:
        super().__init__(context)
        self._wants_ready = ready
        self._destination = destination
        self._addresses = dict.fromkeys(destination.addresses)
        self._humans = list(humans[:WIRE_SEATS])
        self._host = destination.invite.host if destination.invite else None
        self._either_host: dict[bytes, bytes] = {}  # Lobbies by key, once the host has gone over to another.
        self._agreed = destination.agreed
        self._failures: dict[Address, Failure] = {}
        self._give_up_at = context.env.now() + (_RECONNECTING if destination.after else _FIRST_TRIES)
        self._readied: list[bytes] = []
        self._told: bytes | None = None
        self._passwords_set = 0 if destination.identity else None
        self._unusable_journal: Trouble | None = None
        context.links.credentials = None

    def on_request(self, request: Request) -> None:
        match request:
            case Sit(humans) if self._humans and 0 < len(humans) <= WIRE_SEATS:
                self._note_move()
                self._humans = list(humans)
                self._links.broadcast(SeatWishes(_wishes_of(humans)))
            case Sit(humans) if self._draft and 0 < len(humans) <= WIRE_SEATS:
                self._take_seat(humans)
            case ServeSeats():
                self._links.broadcast(served_by(request))
            case PickSide(home, side) if home in ALL_HOMES and side in range(WIRE_SEATS):
                self._links.broadcast(SideWish(home, side))
            case Say(text) if self._links.by_key or not self._humans:
                if self._context.may_chat(text, seated=bool(self._humans)):
                    self._links.broadcast(LobbyChat("", clean_chat(text)))
            case _:
                super().on_request(request)

    def accepts_listener(self, hello: Hello, address: Address) -> bool:
        destination = self._destination
        if self._links.credentials:
            if self._either_host.get(hello.key) == hello.lobby and not self._links.by_key:
                self._take_as_host(hello.key)
            if hello.key == self._host and self._draft and not self._links.by_key:
                self._follow_host(hello.lobby)
            return (hello.lobby, hello.key) == (self._links.credentials.lobby, self._host) and not self._links.by_key
        if not destination.is_reached(hello.lobby) or self._host not in (None, hello.key):
            return False
        if self._humans and self._rejoin(hello, address):
            return self._links.state.accepts_listener(hello, address)
        lock = destination.lock_for(hello.lobby)
        self._links.credentials = Credentials(self._identity_for(hello.lobby), hello.lobby, lock)
        self._host = hello.key
        return not self._humans or self._context.listen()

    def knows_key(self, key: bytes) -> bool:
        if key in self._either_host:
            return True
        return key == self._host and (self._draft is not None or key in self._destination.roster)

    def on_linked(self, link: Link) -> None:
        if len(self._links.by_key) > 1:
            self._links.close(link)
            return
        if link.key in self._either_host:
            self._take_as_host(link.key)
        self._told = None
        if self._context.reservation and self._humans and not self._show_ticket(link):
            return
        link.send(SeatWishes(_wishes_of(self._humans)) if self._humans else Watching(self._context.name))

    def on_unlinked(self, link: Link, bye: str | None) -> None:
        has_other_host = bye in ("full", "closed", "crowded") and self._give_up_host(link.key)
        if bye in REFUSALS and link.dialled and not has_other_host:
            self._close(replace(REFUSALS[bye], address="{}:{}".format(*link.dialled)))
        elif self._draft:
            self._failures.clear()
            self._give_up_at = self._context.env.now() + _RECONNECTING
        elif link.dialled:
            self.on_dial_failed(link.dialled, Failure("hung up"))

    def on_dial_failed(self, address: Address, failure: Failure) -> None:
        if address not in self._addresses or self._links.by_key:
            return
        invite = None if self._draft else self._destination.invite
        if invite and failure.hello and failure.hello.key != invite.host:
            failure = Failure("other game", failure.hello)  # Whatever it said, it does not speak for the host.
        elif invite and failure.reason == "no password" and self._drop_lock():
            return
        self._failures[address] = failure
        all_failed = self._failures.keys() >= self._addresses.keys()
        reasons = {other.reason for other in self._failures.values()}
        # A crowd at the door, or a host who is still leaving the last match, may be gone in a moment.
        passing = {"hung up", *(("timed out", "unreachable") if self._draft or self._destination.after else ())}
        passing |= {"other game"} if self._destination.after and not self._draft else set()
        may_retry = reasons & passing and self._context.env.now() < self._give_up_at
        answered = failure.reason == "version" or (failure.reason in REFUSALS and failure.reason != "other game")
        if answered or (all_failed and not may_retry):
            failures = {f"{host}:{port}": failure for (host, port), failure in self._failures.items()}
            trouble = trouble_from(failures, password_given=bool(self._destination.password) and not self._draft)
            trouble = trouble_of_invite(failures, trouble) if invite else trouble
            is_lost = self._draft and failure.reason not in ("password", "removed")
            self._close(Trouble(Reason("host_lost")) if is_lost else trouble)

    def on_message(self, link: Link, message: Message) -> None:
        match message:
            case LobbyUpdate():
                self._on_draft(link, message)
            case WhoWatches(spectators):
                self._spectators = spectators
            case Served():
                self._served = message
            case Lock(lock):
                self._context.credentials.lock = lock
            case Moving():
                self._on_moving(link, message)
            case NoSeat():
                self._context.chat.announce(Reason("full"))
            case Begin(genesis):
                self._on_genesis(link, read_genesis(genesis))
            case LobbyChat(name, text) if self._draft:
                if speaker := next((seat for seat in self._draft.seats if seat.name == name), None):
                    self._context.chat.add(name, text, speaker.home)

    def tick(self) -> None:
        for advert in self._context.env.adverts():
            if self._leads_to_host(advert) and len(self._addresses) < _MOST_ADDRESSES:
                self._addresses |= dict.fromkeys((host, advert.port) for host in advert.addresses)
        self._links.dialler.seek(() if self._links.by_key else self._addresses)

    def do_due_work(self) -> bool:
        draft = self._draft
        is_ready = draft and self._wants_ready and self._me(draft) is not None and self._keeps_reservation(draft)
        ready = draft.id if draft and is_ready else None
        if ready != self._told and self._links.by_key:
            self._told = ready
            self._readied = [*self._readied, ready][-_REMEMBERED_DRAFTS:] if ready else self._readied
            self._links.broadcast(Ready(ready))
        return True

    def snapshot(self) -> Snapshot:
        seated = self._draft is not None and self._me(self._draft) is not None
        snapshot = super().snapshot() if seated or not self._humans else Snapshot(Phase.CONNECTING)
        trouble = Trouble(Reason("reconnecting")) if self._draft and not self._links.by_key else None
        return replace(snapshot, spectating=not self._humans, trouble=trouble)

    def _show_ticket(self, link: Link) -> bool:
        """False, with the session closed, if this computer has no player key."""
        try:
            link.send(Ticket(prove(player_identity(self._context.env), self._context.credentials.identity.key)))
        except NoPlayerKey as error:
            self._context.close(Trouble(error.reason))
            return False
        return True

    def _is_wrong_table(self, genesis: Genesis) -> bool:
        """Closes the session if so."""
        reservation = self._context.reservation
        if is_wrong := reservation is not None and reservation.switches.table != genesis.switches.table:
            self._context.close(REFUSALS["other game"])
        return is_wrong

    def _close(self, trouble: Trouble) -> None:
        """A password that is typed next must go to the same host."""
        invite = self._destination.invite
        self._context.close(replace(trouble, address=invite.text) if invite and trouble.address else trouble)

    def _drop_lock(self) -> bool:
        """The host has removed the password since the invite was sent. Its key still tells it from any other."""
        credentials = self._links.credentials
        if self._destination.password or credentials is None:
            return False
        credentials.lock = b""
        self._links.dialler.start_afresh()
        return True

    def _leads_to_host(self, advert: GameAdvert) -> bool:
        """An address may change at any time, but an advert's key and lobby do not."""
        return advert.key == self._host if self._host else advert.lobby == self._destination.lobby

    def _identity_for(self, lobby: bytes) -> Identity:
        identity, after = self._destination.identity, self._destination.after
        kept = identity if after is None or may_keep_identity(lobby, after) else None
        return kept or Identity(self._context.env.random(32))

    def _follow_host(self, lobby: bytes) -> None:
        """The host began while the link was down, and has gone back to a lobby for want of this computer."""
        credentials = self._context.credentials
        if follows(lobby, credentials.lobby) and may_keep_identity(lobby, credentials.lobby):
            credentials.lobby, self._wants_ready, self._passwords_set = lobby, False, 0
            self._either_host.clear()

    def _on_moving(self, link: Link, moving: Moving) -> None:
        lobby, (host, port) = self._context.credentials.lobby, moving.address
        # This computer keeps its key, so an earlier lobby could offer it a genesis that it has already dealt.
        expect(is_as_late(moving.lobby, lobby), "the host moves to an earlier lobby or another table")
        self._either_host = {link.key: lobby, moving.key: moving.lobby}
        if len(self._addresses) < _MOST_ADDRESSES:  # The host's loopback is the host's computer.
            self._addresses[link.wire.host if host.startswith("127.") else host, port] = None

    def _take_as_host(self, key: bytes) -> None:
        if key != self._host:
            self._host, self._context.credentials.lobby = key, self._either_host[key]
            self._wants_ready, self._passwords_set = False, None

    def _give_up_host(self, key: bytes) -> bool:
        """Whether there is another to wait for."""
        self._either_host.pop(key, None)
        for other in self._either_host:
            self._take_as_host(other)
        return bool(self._either_host)

    def _take_seat(self, humans: Sequence[Human]) -> None:
        if trouble := self._context.check_disk():
            self._context.chat.announce(trouble.reason)
        elif self._context.listen():
            self._links.broadcast(TakeSeat(_wishes_of(humans), self._links.port))

    def _rejoin(self, hello: Hello, address: Address) -> bool:
        disk = self._context.env.disk
        for path in disk.journals(hello.lobby.hex()):
            try:
                saved = open_journal(disk, path)
            except CannotResume as error:
                if error.reason.code == "cannot_resume":
                    self._unusable_journal = Trouble(error.reason)
                continue
            if not saved.finished:
                self._context.request(Rejoin(saved, address))
                return True
            saved.file.close()
        return False

    def _on_draft(self, link: Link, message: LobbyUpdate) -> None:
        draft, credentials = read_genesis(message.genesis, draft=True), self._context.credentials
        expect((draft.lobby, draft.roster[0]) == (credentials.lobby, link.key), "the draft is not the opener's")
        if self._is_wrong_table(draft):
            return
        self._ready_peers = message.ready_peers
        self._note_password(*message.password)
        self._adopt(draft)
        if self._agreed:
            (last, position), self._agreed = self._agreed, None
            same_terms = (draft.options, draft.timer, draft.switches) == (last.options, last.timer, last.switches)
            self._wants_ready = same_terms and draft.start == position
        if (ours := draft.humans_of(self._me(draft))) and not self._moving:
            self._humans = [Human(draft.own_name(seat), seat.home) for seat in ours]

    def _note_password(self, times_set: int, locked: int) -> None:
        """A seated guest is not asked for a new one. It is handed the lock when the match begins."""
        credentials = self._context.credentials
        has_changed, self._passwords_set = self._passwords_set not in (None, times_set), times_set
        if locked and (has_changed or not credentials.is_locked):
            credentials.lock = None
            self._context.chat.announce(Reason("password_set"))
        elif not locked and credentials.is_locked:
            credentials.lock, reason = b"", Reason("password_removed")
            self._context.chat.announce(reason)
            self._wants_ready, self._agreed, self._unready_reason = False, None, reason

    def _on_genesis(self, link: Link, genesis: Genesis) -> None:
        ours = genesis.lobby == self._context.credentials.lobby and link.key in genesis.roster
        expect(ours, "the genesis is of another game")
        if self._is_wrong_table(genesis):
            return
        is_new_to_it = self._draft is not None and self._draft.lobby != genesis.lobby
        if is_new_to_it and self._give_up_host(link.key):
            self._links.close(link)
        elif self._me(genesis) is None and not (self._humans and self._unusable_journal):
            self._context.request(BeginMatch(genesis, late=self._draft is None, wishes=tuple(self._humans)))
        elif self._me(genesis) is None or self._draft is None:
            self._context.close(self._unusable_journal or REFUSALS["begun"])
        else:
            expect(genesis.id in self._readied, "this peer never agreed to that genesis")
            self._context.request(BeginMatch(genesis))


def _wishes_of(humans: Sequence[Human]) -> tuple[tuple[str, str | None], ...]:
    return tuple((clean_name(one.name), one.home if one.home in ALL_HOMES else None) for one in humans)
