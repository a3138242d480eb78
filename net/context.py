"""What all the states of one peer share, and the requests by which a state asks the peer for the next one."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from core.state import State
from net.links.manager import LinkManager
from net.log.genesis import Genesis
from net.log.log import Log
from net.storage.resuming import OpenJournal
from net.types.addresses import Address
from net.types.environment import Environment, JournalFile
from net.types.reasons import Reason, Trouble
from net.types.requests import Close, InviteFriend, PauseForAll, Request, Reservation, ShowAnnouncement
from net.types.session import PeerConfig
from net.types.snapshots import ChatLine, Human, Turn
from net.types.text import clean_chat
from net.wire.handshake import Credentials
from net.wire.rate_limit import RateLimit

_KEPT_LINES = 300


class BeginMatch(Request):
    genesis: Genesis
    late: bool = False  # A spectator arrives in mid-match,
    wishes: tuple[Human, ...] = ()  # perhaps having come for a seat.


@dataclass(frozen=True)
class CarriedOver:
    """What a lobby takes over from the match before it."""

    bots: Mapping[str, str] = field(default_factory=dict)  # Levels by home.
    homes: tuple[str, ...] = ()  # Those that people played.
    sides: Mapping[str, int] = field(default_factory=dict)  # By home.
    regulars: tuple[bytes, ...] = ()  # Keys that need no password.
    followers: Mapping[bytes, str] = field(default_factory=dict)  # Names by key. The start waits a while for them.
    seniors: Mapping[bytes, tuple[Address, ...]] = field(default_factory=dict)  # Their lobby would outrank this one.
    ready: bool = False


@dataclass(frozen=True)
class EarlierMatch:
    """What a continuation takes over at this computer."""

    genesis: Genesis
    position: State
    turns: tuple[Turn, ...]
    paused: bool
    paused_here: bool


class OpenNextLobby(Request):
    """This peer is the one to open the next lobby."""

    carried: CarriedOver
    lost: int | None = None  # The peer for want of which the deal never began.


class FollowToNextLobby(Request):
    """Join the next lobby, without a click."""

    agreed: bool = False  # Be ready there too, if the position and the terms are these.
    undealt: bool = False


class GiveWay(Request):
    """Another player of the last match has opened a lobby too, and this one's people move there."""

    address: Address
    lobby: bytes
    key: bytes


class ShowEnding(Request):
    """Give this match up for the continuation in which the other players finished it."""

    log: Log


class ResumeInstead(Request):
    """Give up a continuation that was never dealt, for the match that was finished instead."""

    journal: Path


class Rejoin(Request):
    journal: OpenJournal  # Of the match that was found at this address.
    address: Address


def disk_trouble(error: OSError, folder: Path, consequence: Reason) -> Trouble:
    reason = Reason("cannot_write", cause=error.strerror or Reason("disk_refuses"), folder=folder)
    return Trouble(reason, advice=consequence)


class Chat:
    """The lines that players and the game have said, from the lobby on."""

    def __init__(self) -> None:
        self.lines: tuple[ChatLine, ...] = ()
        self.turns = 0
        self._allowances: dict[bytes, RateLimit] = defaultdict(partial(RateLimit, per_second=1, burst=5))

    def allows(self, author: bytes, now: float) -> bool:
        allowance = self._allowances[author]
        if allowed := allowance.has(now):
            allowance.spend()
        return allowed

    def add(
        self, name: str, text: str, home: str | None = None, reason: Reason | None = None, side: int | None = None
    ) -> None:
        if (text := clean_chat(text)) or reason:
            self.lines = (*self.lines[1 - _KEPT_LINES :], ChatLine(name, text, home, self.turns, reason, side))

    def announce(self, reason: Reason, home: str | None = None) -> None:
        """`home` is that of the player whom it is about."""
        self.add("", "", home, reason)

    def clear(self) -> None:
        self.turns, self.lines = 0, ()


@dataclass
class PeerContext:
    env: Environment
    config: PeerConfig
    links: LinkManager
    request: Callable[[Request], None]  # The peer handles it before this returns.
    networked: bool = True
    chat: Chat = field(default_factory=Chat)
    name: str = ""  # What the players see of this computer while it watches.
    removed: set[str] = field(default_factory=set)  # Addresses turned out of this table, and so of its next lobbies.
    superseded: JournalFile | None = None  # Of the match being continued; deleted once the new one is dealt.
    reservation: Reservation | None = None  # While this computer is at its table of an evening.
    paused_by: str = ""  # The organiser whose pause of all tables holds this one.
    invited: InviteFriend | None = None  # It holds for this table's next lobbies too.
    made_password: str = ""

    @property
    def credentials(self) -> Credentials:
        assert self.links.credentials
        return self.links.credentials

    def listen(self, last_port: int = 0) -> bool:
        """False, with the session closed, if that is impossible."""
        try:
            self.links.port = self.env.listen(last_port)
        except OSError as error:
            cause = Reason("diagnostic", cause=error.strerror or "")
            where = self.config.interface or Reason("this_computer")
            self.close(Trouble(Reason("cannot_listen", where=where), causes=(cause,)))
        return bool(self.links.port)

    def check_disk(self) -> Trouble | None:
        """Why a match with others could not be saved, if so."""
        try:
            self.env.disk.check_writable()
        except OSError as error:
            return disk_trouble(error, self.env.disk.folder, Reason("needs_disk"))
        return None

    def may_chat(self, text: str, *, seated: bool = True) -> bool:
        """Whether this computer may send that line now. If not, the chat says why."""
        if not clean_chat(text):
            return False
        allowed = seated and self.chat.allows(self.credentials.identity.key, self.env.now())
        if not allowed:
            self.chat.announce(Reason("chat_too_fast") if seated else Reason("spectators_cannot_chat"))
        return allowed

    def follow_evening(self, request: Request) -> None:
        """What the evening says holds in every state. The state is shown the request afterwards."""
        match request:
            case Reservation():
                self.reservation = request
            case PauseForAll(author):
                self.paused_by = author
                if author:
                    self.chat.announce(Reason("paused_all", name=author))
            case ShowAnnouncement(author, text):
                self.chat.announce(Reason("announced", name=author, text=clean_chat(text)))

    def close(self, trouble: Trouble) -> None:
        self.request(Close(trouble))

    def release_superseded(self, *, delete: bool) -> None:
        if self.superseded:
            self.superseded.close(delete=delete)
            self.superseded = None
