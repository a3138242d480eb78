"""The evening as the client sees it, and what the client can ask of the room."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol, get_args

from net.types.addresses import Address
from net.types.reasons import Reason
from net.types.requests import Request

LONGEST_EVENING_NAME = 40
Doing = Literal["free", "waiting", "playing"]  # Waiting is in a lobby.
DOINGS: tuple[Doing, ...] = get_args(Doing)


class RankedPlayer(NamedTuple):
    """One row of the ranking. `player` is an id that lasts; `tag` tells apart people who share a name."""

    rank: int
    name: str
    played: int
    wins: int
    rating: int
    player: bytes
    tag: str = ""


class Member(NamedTuple):
    player: bytes
    name: str
    tag: str = ""
    doing: Doing = "free"
    seated: bool = False  # Has chosen this table.


class EveningTable(NamedTuple):
    """A suggested table, best player first."""

    members: tuple[Member, ...]
    lobby: Address | None = None  # Where to join, unless nobody has opened it or this computer should keep its own.

    @property
    def players(self) -> tuple[bytes, ...]:
        return tuple(sorted(member.player for member in self.members))


@dataclass(frozen=True)
class Evening:
    name: str = ""
    standings: tuple[RankedPlayer, ...] = ()
    matches: frozenset[str] = frozenset()  # The ids of those that count.
    tables: tuple[EveningTable, ...] = ()
    me: bytes = b""  # This computer's player.
    computers: int = 0  # The others that are linked.
    lapsed: bool = False  # It ended long ago, and the next result begins another.
    can_undo: bool = False  # There is an earlier evening to go back to.
    loaded: bool = False  # The data folder has been read.
    busy: bool = False  # Something is being fetched or checked.
    delivered: bool = False  # Every linked computer holds all that this one does.
    problem: Reason | None = None


class Attend(Request):
    """Tell the room of this computer's player. Without a name, no table is suggested for them."""

    name: str = ""
    doing: Doing = "free"
    table: tuple[bytes, ...] = ()  # The players of the suggested table that they have chosen.
    port: int = 0  # Of that table's lobby, if it is open on this computer.


class NameEvening(Request):
    name: str


class NewEvening(Request):
    """Begin a ranking without the matches that have finished."""

    name: str = ""


class UndoNewEvening(Request):
    """Bring back the evening before, together with all that was played since."""


class RoomSession(Protocol):
    """This computer's part in the room. No method raises."""

    def evening(self) -> Evening:
        """The latest: the very same object until something changes."""

    def send(self, request: Request) -> None:
        """Never blocks."""

    def close(self) -> None: ...
