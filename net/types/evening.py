"""The evening as the client sees it, and what the client can ask of the room.

A player is a computer's key and a name, so everyone at one computer is a player of their own.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple, Protocol, get_args

from core.options import Options
from net.types.addresses import Address
from net.types.reasons import Reason
from net.types.requests import Request
from net.types.switches import Switches

LONGEST_EVENING_NAME = 40
LONGEST_ANNOUNCEMENT = 120
MOST_ROUNDS = 12
POINTS = (4, 2, 1)  # For first, second and third. Whoever comes last gets none, at any table.
Doing = Literal["free", "waiting", "playing"]  # Waiting is in a lobby.
DOINGS: tuple[Doing, ...] = get_args(Doing)
Stage = Literal["casual", "gathering", "rounds", "final", "finished"]  # All but the first are organised.
Refusal = Literal[
    "no_evening", "not_organiser", "finished", "no_player", "no_match", "no_table", "table_begun", "table_full",
    "too_few", "bad_plan", "no_key", "evening_full",
]  # fmt: skip
ActKind = Literal[
    "start", "round", "move", "withdraw", "readmit", "strike", "restore", "pause", "resume", "announce", "deputy",
    "finish",
]  # fmt: skip


class Person(NamedTuple):
    player: bytes
    name: str
    tag: str = ""  # Tells apart people who share a name.
    doing: Doing | None = None  # None if their computer is not here.
    local: bool = False  # At this computer.
    withdrawn: bool = False  # They left, or were withdrawn. Their points stay.
    computer: bytes = b""  # The key of their computer's `player.key`.
    lobby: Address | None = None  # In a Table: where another computer of theirs has its lobby open.


class RankedPlayer(NamedTuple):
    rank: int  # By place in the final, then points, then `opponents`. Equals share it.
    name: str
    played: int
    wins: int
    points: int
    player: bytes
    tag: str = ""
    opponents: int = 0  # The points of each opponent, added up over all their matches.
    moved: int = 0  # Ranks gained in the latest round with a result or, without rounds, by the latest match.
    final_place: int = 0  # 0 unless they played the final.


class Placing(NamedTuple):
    player: bytes
    name: str
    tag: str
    home: str
    place: int  # Among people, from 1. Partners share it.
    points: int


class EveningMatch(NamedTuple):
    id: str  # As Snapshot.match_id.
    placings: tuple[Placing, ...]  # Best first.
    replay: Path | None  # For net.connect.load_replay.
    began: float  # Seconds since the epoch, by its players' clocks.
    round: int = 0  # 0 in a casual evening.
    table: int = 0
    final: bool = False
    struck_by: str = ""  # If it is struck, and so counts for nothing.


class Table(NamedTuple):
    """A match counts for it if its lobby has the evening's options and timer and these switches.

    Each person must sit under exactly their name here. Nobody else scores, and at least two of them must play.
    """

    number: int  # From 1.
    people: tuple[Person, ...]  # Best first, without those who have been withdrawn.
    switches: Switches  # Its `table` is the table's id.
    state: Literal["waiting", "playing", "done"] = "waiting"  # Done also if too few are left to play it.
    arrived: frozenset[bytes] = frozenset()  # The players whose computer is in its lobby or match.
    match: str = ""  # The id of its result.
    hubs: frozenset[bytes] = frozenset()  # The keys of its computers that are linked to all of its people who are here.

    @property
    def id(self) -> str:
        return self.switches.table


class Round(NamedTuple):
    number: int  # From 1. The final's is above `Plan.rounds`.
    tables: tuple[Table, ...]
    final: bool = False


class Plan(NamedTuple):
    """What holds for all tables of an organised evening."""

    name: str
    options: Options
    timer: int = 0
    rounds: int = 3  # Before the final. 1 to MOST_ROUNDS.
    switches: Switches = Switches()
    players: int = 0  # The first round is drawn once so many are here. With 0 it awaits NextRound.


class Act(NamedTuple):
    """Something that the organiser or the deputy has signed."""

    kind: ActKind
    author: str
    subject: str = ""  # The player's name, the match's id or the announced line.
    number: int = 0  # Of the round that was drawn, or the table moved to.
    at: float = 0  # Seconds since the epoch, by the author's clock.


class Offer(NamedTuple):
    """An organised evening in this room that this computer has not joined, or is still silent about."""

    id: str
    plan: Plan
    organiser: str
    computers: int
    players: int = 0
    finished: bool = False


@dataclass(frozen=True)
class Evening:
    id: str = ""
    date: str = ""  # Such as 2026-03-14. A day turns at five in the morning.
    name: str = ""  # A casual evening has none.
    stage: Stage = "casual"
    standings: tuple[RankedPlayer, ...] = ()  # Those who have played.
    matches: tuple[EveningMatch, ...] = ()  # Oldest first, with those that are struck.
    missing: int = 0  # Matches that are known of, and not yet here and checked. With any, the ranking is partial.
    people: tuple[Person, ...] = ()  # All who entered or, in a casual evening, who are here. By name.

    plan: Plan | None = None
    organiser: str = ""
    deputy: str = ""
    rounds: tuple[Round, ...] = ()  # Those drawn so far. The last is being played.
    acts: tuple[Act, ...] = ()  # Oldest first.
    paused_by: str = ""  # While all tables are to pause.
    announcement: Act | None = None

    # The rest is about this computer and the room now, and is empty in a past evening.
    may_organise: bool = False  # This is the organiser's computer or the deputy's.
    is_organiser: bool = False  # Only the organiser names a deputy.
    offers: tuple[Offer, ...] = ()
    computers: int = 0  # The others that are linked.
    loaded: bool = False  # The data folder has been read.
    busy: bool = False  # Something is being fetched or checked. Matches `missing` without this have no source.
    delivered: bool = False  # Every linked computer of this evening holds all that this one does.
    problem: Reason | None = None
    handled: int = 0  # How many requests the room has dealt with, so that a command can await its own.
    refusal: Refusal | None = None  # Why the last of them, Attend aside, came to nothing.

    @property
    def round(self) -> Round | None:
        return self.rounds[-1] if self.rounds and self.stage != "finished" else None

    @property
    def own_table(self) -> Table | None:
        """In the round that is being played."""
        tables = self.round.tables if self.round else ()
        return next((table for table in tables if any(person.local for person in table.people)), None)

    @property
    def podium(self) -> tuple[RankedPlayer, ...]:
        """Empty until the evening is finished and whole. Shared ranks can make it more than three."""
        is_decided = self.stage == "finished" and not self.missing
        return tuple(row for row in self.standings if row.rank <= 3) if is_decided else ()


class Attend(Request):
    """Take part. Until the first of these, or a request about an organised evening, the room is told nothing.

    Send it once the person hosts, joins or opens the evening, and whenever a field changes. `offers` come without.
    """

    names: tuple[str, ...] = ()  # Shown as here in a casual evening. A projector has none.
    doing: Doing = "free"
    table: str = ""  # The `switches.table` of the lobby or match that this computer is in.
    port: int = 0  # Of that table's lobby, if it is open on this computer.
    # Raise it each time that the person takes part anew. On another day or network, the room waits for that.
    occasion: int = field(default=0, compare=False)


class StartEvening(Request):
    plan: Plan
    organiser: str  # Their name.
    names: tuple[str, ...] = ()  # Who plays at this computer. The organiser need not.


class JoinEvening(Request):
    """It is remembered for the day. Send it again to change who plays here. Without names, only watch."""

    id: str  # Of an offer, or of the evening that this computer is in.
    names: tuple[str, ...] = ()  # They are always seated at one table.


class LookAtEvening(Request):
    """Fetch an offered evening for this run only. It signs nothing, and the data folder stays in the one it is in."""

    id: str


class Rename(Request):
    """Someone at this computer has a new name, and keeps their results and their seat. It is not taking part."""

    old: str
    new: str


class LeaveEvening(Request):
    """Withdraw this computer's people, and go back to the room's casual evening. Nothing is deleted."""


class Order(Request):
    """Refused unless `may_organise`."""


class NextRound(Order):
    """Draw the first round, or the next without waiting for this one. Later rounds are drawn by themselves."""


class Move(Order):
    """Seat a player, with all at their computer, at a table of this round that has not begun and has room."""

    player: bytes
    table: int


class Withdraw(Order):
    player: bytes
    withdrawn: bool = True  # False lets them back in.


class Strike(Order):
    match: str
    struck: bool = True  # False restores it. A struck final is played again.


class PauseAll(Order):
    paused: bool


class Announce(Order):
    text: str  # Empty takes the line down.


class NameDeputy(Order):
    player: bytes  # Empty for none.


class Finish(Order):
    """End the evening as it stands. The final's result ends it without this."""


class RoomSession(Protocol):
    """This computer's part in the room. No method raises."""

    def evening(self) -> Evening:
        """Today's, which may be empty: the very same object until something changes."""

    def send(self, request: Request) -> None:
        """Never blocks."""

    def close(self) -> None: ...
