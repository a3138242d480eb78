"""The stage of a peer that dials a game and waits in its lobby, with or without a seat."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from core.state import HOMES
from net.links.link import Link
from net.links.refusals import REFUSALS, explain_failures
from net.links.stage import Failure
from net.links.station import Station
from net.lobby.lobby import Lobby
from net.log.genesis import Genesis, read_genesis
from net.match.match import begin_match
from net.match.resuming import CannotResume, resume_match
from net.text import LONGEST_CHAT, LONGEST_NAME, clean_name
from net.views import Human, Phase, Snapshot, Trouble
from net.wire.frames import frame
from net.wire.handshake import Credentials, Hello
from net.wire.identity import Identity, follows, lock_from
from net.wire.shapes import Address, as_index, as_list, as_text, expect

_FIRST_TRIES = 4.0
_RECONNECTING = 15.0
_MOST_ADDRESSES = 48
_REMEMBERED_DRAFTS = 64
_HOST_LOST = Trouble("The connection to the host was lost.", detail="The lobby has closed. Anyone can host a new game.")


@dataclass(frozen=True)
class Destination:
    addresses: tuple[Address, ...]
    lobby: bytes | None = None  # None: whichever is there.
    password: str = ""
    any_peer: bool = False  # The match is on, so every peer that advertises it will do.
    after: bytes | None = None  # For a rematch: the last lobby,
    lock: bytes | None = None  # and its lock in place of a password.

    def is_reached(self, lobby: bytes) -> bool:
        return follows(lobby, self.after) if self.after else self.lobby in (None, lobby)


class Guest(Lobby):
    def __init__(self, station: Station, destination: Destination, humans: Sequence[Human]) -> None:
        super().__init__(station)
        self._destination = destination
        self._addresses = dict.fromkeys(destination.addresses)
        self._humans = list(humans[: len(HOMES)])
        self._host: bytes | None = None
        self._failures: dict[Address, Failure] = {}
        self._give_up_at = station.world.now() + _FIRST_TRIES
        self._readied: list[bytes] = []
        self._told: bytes | None = None
        self._passwords_set: int | None = None
        self._unusable_journal: Trouble | None = None
        station.board.credentials = None

    def sit(self, humans: Sequence[Human]) -> None:
        if self._humans and 0 < len(humans) <= len(HOMES):
            super().sit(humans)
            self._humans = list(humans)
            self._board.broadcast(self._request())

    def say(self, text: str) -> None:
        if not self._humans:
            self._station.chat.announce("Spectators cannot chat.")
        elif self._board.links and self._station.may_chat():
            self._board.broadcast(frame("say", "", text))

    def wants(self, hello: Hello, address: Address) -> bool:
        destination = self._destination
        if self._board.credentials:
            return (hello.lobby, hello.key) == (self._board.credentials.lobby, self._host) and not self._board.links
        if not destination.is_reached(hello.lobby):
            return False
        if self._humans and self._rejoin(hello, address):
            return self._board.stage.wants(hello, address)
        lock = destination.lock or lock_from(destination.password, hello.lobby)
        self._board.credentials = Credentials(Identity(self._station.world.random(32)), hello.lobby, lock)
        self._host = hello.key
        return not self._humans or self._station.listen()

    def vouches_for(self, key: bytes) -> bool:
        return self._draft is not None and key == self._host

    def linked(self, link: Link) -> None:
        self._told = None
        if self._humans:
            link.send(self._request())

    def parted(self, link: Link, bye: str | None) -> None:
        if bye in REFUSALS:
            self._station.shut(REFUSALS[bye])
        elif self._draft:
            self._failures.clear()
            self._give_up_at = self._station.world.now() + _RECONNECTING
        elif link.dialled:
            self.failed(link.dialled, Failure("hung up"))

    def failed(self, address: Address, failure: Failure) -> None:
        if address not in self._addresses or self._board.links:
            return
        self._failures[address] = failure
        all_failed = self._failures.keys() >= self._addresses.keys()
        reasons = {other.reason for other in self._failures.values()}
        # A crowd at the door, or a host who is still leaving the last match, may be gone in a moment.
        passing = {"hung up", *(("timed out", "unreachable") if self._draft else ())}
        passing |= {"other game"} if self._destination.after and not self._draft else set()
        may_retry = reasons & passing and self._station.world.now() < self._give_up_at
        answered = failure.reason == "version" or (failure.reason in REFUSALS and failure.reason != "other game")
        if answered or (all_failed and not may_retry):
            failures = {f"{host}:{port}": failure for (host, port), failure in self._failures.items()}
            trouble = explain_failures(failures, password_given=bool(self._destination.password))
            self._station.shut(_HOST_LOST if self._draft else trouble)

    def heard(self, link: Link, kind: str, fields: list[Any]) -> None:
        if kind == "lobby":
            self._hear_draft(link, *as_list(fields, 3))
        elif kind == "genesis":
            self._hear_genesis(link, read_genesis(as_list(fields, 1)[0]))
        elif kind == "say":
            name, text = as_list(fields, 2)
            speakers = [chair for chair in self._draft.chairs if chair.name == name] if self._draft else []
            if speakers:
                self._station.chat.add(as_text(name, LONGEST_NAME), as_text(text, LONGEST_CHAT), speakers[0].home)
        else:
            expect(kind == "have", "the frame is of an unknown type")

    def tick(self) -> None:
        for advert in self._station.world.adverts() if self._destination.any_peer and self._host is None else ():
            if advert.lobby == self._destination.lobby and len(self._addresses) < _MOST_ADDRESSES:
                self._addresses |= dict.fromkeys((host, advert.port) for host in advert.addresses)
        self._board.dialler.seek(() if self._board.links else self._addresses)

    def settle(self) -> bool:
        draft = self._draft
        ready = draft.id if draft and self._wants_ready and self._me(draft) is not None else None
        if ready != self._told and self._board.links:
            self._told = ready
            self._readied = [*self._readied, ready][-_REMEMBERED_DRAFTS:] if ready else self._readied
            self._board.broadcast(frame("ready", ready))
        return True

    def picture(self) -> Snapshot:
        seated = self._draft is not None and self._me(self._draft) is not None
        picture = super().picture() if seated or not self._humans else Snapshot(Phase.CONNECTING)
        trouble = Trouble("Reconnecting to the host...") if self._draft and not self._board.links else None
        return replace(picture, spectating=not self._humans, trouble=trouble)

    def _request(self) -> bytes:
        wishes = [[clean_name(human.name), human.home if human.home in HOMES else None] for human in self._humans]
        return frame("join", wishes)

    def _rejoin(self, hello: Hello, address: Address) -> bool:
        for path in self._station.world.disk.journals(hello.lobby.hex()):
            try:
                resume_match(self._station, path, even_if_finished=False).contacts.add_typed(address)
            except CannotResume as error:
                self._unusable_journal = error.trouble if error.damaged else self._unusable_journal
            else:
                return True
        return False

    def _hear_draft(self, link: Link, value: Any, ready: Any, lock: Any) -> None:
        draft, credentials = read_genesis(value, draft=True), self._station.credentials
        expect((draft.lobby, draft.roster[0]) == (credentials.lobby, link.key), "the draft is not the opener's")
        self._ready_peers = [as_index(peer, len(draft.roster)) for peer in as_list(ready, most=len(HOMES))]
        passwords_set, locked = (as_index(number, 1 << 32) for number in as_list(lock, 2))
        if self._passwords_set not in (None, passwords_set):
            credentials.lock = None if locked else b""
        self._passwords_set = passwords_set
        self._adopt(draft)
        if (ours := draft.humans_of(self._me(draft))) and not self._moving:
            self._humans = [Human(chair.name, chair.home) for chair in ours]

    def _hear_genesis(self, link: Link, genesis: Genesis) -> None:
        ours = genesis.lobby == self._station.credentials.lobby and link.key in genesis.roster
        expect(ours, "the genesis is of another game")
        if self._me(genesis) is not None:
            expect(genesis.id in self._readied, "this peer never agreed to that genesis")
        elif self._humans:
            self._station.shut(self._unusable_journal or REFUSALS["begun"])
            return
        begin_match(self._station, genesis, late=self._draft is None)
