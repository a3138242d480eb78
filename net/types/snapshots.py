"""Immutable snapshots of a lobby or match: all that the client ever learns from the network."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from core.actions import Action
from core.events import Event
from core.options import Options
from core.state import State
from net.types.addresses import Address
from net.types.invite import Invite
from net.types.reasons import Reason, Trouble
from net.types.switches import Switches


class Phase(Enum):
    CONNECTING = auto()
    LOBBY = auto()
    DEAL = auto()
    PLAYING = auto()
    OVER = auto()
    VOID = auto()  # Stopped without a result; `trouble` says why.
    CLOSED = auto()  # Refused, removed, unreachable or left; `trouble` says why.


class Presence(Enum):
    HERE = auto()
    UNREACHABLE = auto()
    DROPPED = auto()  # A bot plays the seat until its player returns.
    LEFT = auto()  # Resigned: a bot plays the seat for good.


@dataclass(frozen=True)
class Human:
    """A person at this computer, and the home they want (None: any free one)."""

    name: str
    home: str | None = None


@dataclass(frozen=True)
class Seat:
    home: str
    name: str
    bot: str | None = None  # The level, if the seat was given to a bot in the lobby.
    local: bool = False  # A person at this computer sits here.
    host: bool = False  # A person at the opener's computer sits here.
    ready: bool = False
    holder: str = ""  # For a bot: the player whose computer sees its cards.
    presence: Presence = Presence.HERE
    voted: bool | None = None  # None unless this player has a say in a ballot that is open.
    hints: int = 0  # How many the player has taken.
    side: int | None = None  # Its team, from 0, if there are teams.


class Shared(NamedTuple):
    """What one seat shows its team. Another computer's plan need not be legal."""

    hand: tuple[str, ...] | None = None  # None until its computer has told this one.
    plan: tuple[Action, ...] = ()
    mark: int | None = None  # A cell.


class Spectator(NamedTuple):
    name: str  # Empty if they gave none.
    address: str


@dataclass(frozen=True)
class ChatLine:
    """What a player said or, with a `reason` and no name or text, what the game announces."""

    name: str
    text: str
    home: str | None = None
    after_turns: int = 0  # How many turns had been played when it arrived, earlier turns included.
    reason: Reason | None = None
    side: int | None = None  # The team that it was said to, if not everyone.


@dataclass(frozen=True)
class Turn:
    """One accepted `action` entry. Both states are public: every card in hand is hidden."""

    seq: int
    home: str
    actions: tuple[Action, ...]
    events: tuple[Event, ...]
    before: State
    after: State
    state_hash: str


@dataclass(frozen=True)
class Snapshot:
    phase: Phase
    game: str = ""
    seats: tuple[Seat, ...] = ()
    options: Options = field(default_factory=Options)
    timer: int = 0  # Seconds a turn; 0 is none.
    chat: tuple[ChatLine, ...] = ()  # The latest few hundred lines.
    trouble: Trouble | None = None

    networked: bool = False
    hosting: bool = False
    spectating: bool = False
    locked: bool = False  # The table has a password.
    spectators: tuple[Spectator, ...] = ()  # Only players are told.
    may_remove: bool = False  # This is the host or, in a match without the host, the first player who is here.
    addresses: tuple[str, ...] = ()  # Where this peer listens, likeliest first.
    port: int = 0
    invite: Invite | None = None  # For the host.
    invited: bool = False  # The host has sent InviteFriend,
    public: Address | None = None  # with this address.
    password: str = ""  # For the host, if the game made it up.
    unready_reason: Reason | None = None  # Why this computer's Ready was cleared, until it is set again.
    homes: tuple[str, ...] = ()  # In a lobby: those taken or on offer. Beyond four, one is offered when all are taken.
    obstacle: Reason | None = None  # Why these seats cannot start under these rules, such as uneven teams.

    match_id: str = ""
    continued: bool = False  # The match began from a position, not from a fresh layout.
    resumed: bool = False  # Opened from a journal, or joined after play had begun.
    awaited: tuple[str, ...] = ()  # During the deal: who must write next. At a reserved table: who has not come.
    dealt: float = 0.0  # How much of the deal is done, from 0 to 1.
    start: State | None = None  # Public. In a lobby, set only for a continued match.
    turns: tuple[Turn, ...] = ()  # A rewind shortens it.
    earlier_turns: tuple[Turn, ...] = ()  # Those that this computer saw in the match that this one continues.
    state_hash: str = ""
    hands: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # Of the people at this computer only.
    shared: Mapping[str, Shared] = field(default_factory=dict)  # Every seat of a team that has a person here, by home.
    acting: str | None = None  # The home that a person at this computer must play now, if any.
    playing_out: bool = False  # Bots are finishing the match, after PlayOut.
    played_out_from: State | None = None  # Where that began, on a daily board.
    turn_began: float = 0.0  # time.monotonic() when the timer last restarted, moved on by any pauses since.
    paused_at: float | None = None  # time.monotonic() when the pause began, if there is one.
    free_homes: tuple[str, ...] = ()  # Those that a spectator could ask for now.
    confirmed: bool = False  # Every active peer has signed the result.
    delivered: bool = False  # Confirmed, and every connected spectator has the last entry too.
    replay: Path | None = None  # Set by the time the phase is OVER, unless it could not be written.
    switches: Switches = field(default_factory=Switches)

    @property
    def state(self) -> State | None:
        """The public state now."""
        return self.turns[-1].after if self.turns else self.start

    @property
    def is_engaged(self) -> bool:
        """Whether this computer sits in a lobby or an unfinished match, or is on its way to one."""
        return not self.spectating and self.phase not in (Phase.OVER, Phase.VOID, Phase.CLOSED)


@dataclass(frozen=True)
class SavedMatch:
    """An unfinished match in the data folder that no running copy has open."""

    path: Path
    saved_at: float  # Seconds since the epoch.
    seats: tuple[Seat, ...]
    networked: bool
    round: int  # 0 during the deal.
    lobby: bytes = b""  # As in its adverts.
    daily: str = ""  # As in Switches,
    table: str = ""  # and so is this.
    match_id: str = ""


@dataclass(frozen=True)
class ReplaySummary:
    """A finished match, as lists show it."""

    path: Path
    match_id: str
    played_at: float  # Seconds since the epoch.
    seats: tuple[Seat, ...]
    scores: Mapping[str, int]  # By home.
    winners: tuple[str, ...]
    continued: bool
    daily: str = ""  # As in Switches.
