"""All that the client can ask of a session. A request that does not fit the moment is ignored."""

from pathlib import Path
from typing import NamedTuple

from core.actions import Action
from core.options import Options
from core.setup import MOST_SEATS
from core.state import State
from net.types.addresses import Address
from net.types.adverts import GameAdvert
from net.types.reasons import Reason, Trouble
from net.types.snapshots import Human
from net.types.switches import Switches
from net.types.value import Value


class Request(Value):
    """Its handler is a row of the table in net/peer.py if it changes the peer's state, or else in that state."""


class TurnRequest(Request):
    """Ignored if the position has moved on since the sender's snapshot: a second click must not play the next seat."""


class Place(NamedTuple):
    """A seat that is kept for one person."""

    name: str
    computer: bytes  # The player key that proves them.
    excused: bool = False  # The match may start without them.


class Reservation(Request):
    """The terms of an evening's table. Send it again whenever they change."""

    options: Options
    timer: int
    switches: Switches  # Its `table` is the table's id.
    places: tuple[Place, ...]  # Best first.


class InviteFriend(Request):
    """For the host: open the table to someone outside this network. The first time, that gives it a password."""

    public: Address | None = None  # Where a router forwards this computer's port. Port 0 is that same port.
    wants_password: bool = True


class LobbyPlan(Request):
    """Open a lobby."""

    game: str
    humans: tuple[Human, ...]
    networked: bool = True  # False opens no socket and starts no discovery.
    bots: tuple[str, ...] = ()  # Levels, seated on free homes.
    options: Options = Options()
    timer: int = 0
    password: str = ""
    spectators: bool = True
    least_seats: int = 2  # The match starts once this many seats are taken and all are ready.
    most_seats: int = MOST_SEATS
    start: State | None = None  # Play on from this public position; bots take the seats left over.
    switches: Switches = Switches()
    named: bool = False  # The host typed `game`, so it is advertised even with a password.
    reservation: Reservation | None = None  # For an evening's table, whose terms this plan must have.
    invite: InviteFriend | None = None
    ready: bool = False  # From the start.


class Join(Request):
    where: str | GameAdvert  # Text is an address as typed, or holds an invite.
    humans: tuple[Human, ...]  # Without any, watch. In mid-match, the first asks for a bot's seat.
    password: str = ""
    or_any: bool = False  # If the advertised game turns out to have no room, take another,
    tried: tuple[bytes, ...] = ()  # but none of these lobbies.
    name: str = ""  # What the players see of a spectator.
    reservation: Reservation | None = None  # Take this computer's seats at that table, and at no other.
    ready: bool = False  # From the start.


class Resume(Request):
    journal: Path


class Sit(Request):
    humans: tuple[Human, ...]  # They replace the people at this computer. A spectator takes a seat.


class ServeSeats(Request):
    """Tell the lobby which of this computer's seats are played on phones, and whose computer it is."""

    homes: tuple[str, ...]
    owner: str


class SetReady(Request):
    ready: bool


class SetRules(Request):
    options: Options
    timer: int


class SetSwitches(Request):
    switches: Switches


class SetPassword(Request):
    password: str  # Those already seated stay. Spectators must give it.


class NameGame(Request):
    game: str


class SetBot(Request):
    home: str  # A free one, or that of a bot whose level is to change.
    level: str


class PickSide(Request):
    home: str  # Of a person at this computer. The host may move any seat.
    side: int  # From 0.


class ShuffleSides(Request):
    """For the host: even teams at random."""


class PeopleAgainstBots(Request):
    """For the host: two teams, with the people on one. Bots are added or removed to make them even."""

    level: str  # Of those that are added.


class Remove(Request):
    home: str  # A bot's, or one held by the computer that is to be turned out.


class RemoveSpectator(Request):
    address: str


class Say(Request):
    text: str


class SayToTeam(Request):
    home: str  # As in the next two, that of a person at this computer.
    text: str


class SharePlan(Request):
    home: str
    actions: tuple[Action, ...]  # The turn as drafted or queued so far. Partners see it until that seat has played.


class MarkHex(Request):
    home: str
    cell: int | None  # Each seat has one mark. None takes it away.


class Play(TurnRequest):
    actions: tuple[Action, ...]  # Up to the end of the turn or an offer.
    finish: bool = False  # Time has run out, so they may stop short. Only what the rules demand is added.


class VoteToDrop(TurnRequest):
    """Vote for a bot to play for the player who is awaited."""


class TakeSeatsBack(Request):
    """Return after being dropped for idling. Whoever was dropped while out of reach returns unasked."""


class Resign(Request):
    """Give this computer's seats to bots for good. A match that is not networked is then played out."""


class PlayOut(Request):
    """Have bots finish a match that is not networked, for every seat and without pauses."""


class SetPaused(Request):
    paused: bool  # Any player may end any pause.


class PauseForAll(Request):
    """The evening's organiser has paused every table, or ended that. Any player can end it for their own table."""

    author: str  # Empty ends it.


class ShowAnnouncement(Request):
    """Put a line from the evening's organiser into this computer's chat."""

    author: str
    text: str


class TakeHint(TurnRequest):
    """Tell the table that the person on turn here has been shown a hint."""


class AskForSeat(Request):
    """As a spectator, ask the players for a seat that a bot plays. If all agree, the match is continued with it."""

    human: Human


class AnswerLatecomer(Request):
    admit: bool


class AddAddress(Request):
    typed: str  # Look for the other peers there too.


class PlayAgain(Request):
    """Open a new lobby, or join one that another player opens: a rematch after a result, or else a continuation."""


class Follow(Request):
    """Join the lobby that another player opened with PlayAgain."""


class Close(Request):
    trouble: Trouble = Trouble(Reason("you_left"))
