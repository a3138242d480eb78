"""All that one seat sees, already in words. It is immutable, and holds no card or plan of a rival's."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from client.table.commands import Command
from client.table.log import LogLine
from client.table.mode import Mode
from client.table.partners import Teamwork
from client.table.playback import Beat
from client.table.preview import Pointer, Preview
from client.table.recent import Recent
from client.table.ways import Leg
from client.text.people import People
from core.events import Event
from core.state import Ship, State
from net.types.snapshots import Snapshot, Turn

# A table offers only commands. Whoever draws its view may add buttons that call a function.
Act = Command | Callable[[], object]


class Button(NamedTuple):
    label: str
    act: Act
    action: str = ""  # Of `client.text.key_actions`, if a key presses it.
    style: Literal["plain", "primary", "danger"] = "plain"
    tip: str = ""
    name: str = ""  # Of its control, if its label changes.
    note: str = ""
    blocked: str = ""  # Why it cannot be used now.
    repeats: bool = False


class Headline(NamedTuple):
    """It always says what to do, or who is awaited."""

    badge: str
    text: str
    aside: str = ""
    home: str | None = None
    ours: bool = False  # This seat must act.
    alarm: bool = False
    detail: str = ""
    buttons: tuple[Button, ...] = ()
    caution: bool = False  # In the ink of an alarm, though nothing is wrong.
    banner: bool = False  # News that nobody may miss.
    doer: str | None = None  # Whose moment it tells.


class Course(NamedTuple):
    """A ship's way over several turns. A loud one is pointed at; a quiet one is a standing order."""

    legs: tuple[Leg, ...]
    loud: bool = False

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(event for leg in self.legs for event in leg.events)


class Marks(NamedTuple):
    """What lies on the board for information."""

    recent: Recent = Recent()
    courses: tuple[Course, ...] = ()
    rival: str | None = None  # Whose reach is shown.
    ringed: tuple[int, ...] = ()
    threat: tuple[Event, ...] = ()  # A move that would capture the player's home.
    hint: tuple[Event, ...] = ()
    planned: tuple[tuple[Event, ...], ...] = ()
    teamwork: Teamwork = Teamwork()


class ShipRow(NamedTuple):
    number: int
    letter: str
    ship: Ship
    status: str
    urgent: bool
    selected: bool
    blocked: str


class HandCard(NamedTuple):
    card: str
    copies: int  # With none left, it still keeps its place.
    playable: bool = False  # A turn is being drafted, though this card may be `blocked` in it.
    selected: bool = False
    blocked: str = ""


class RefuelLevels(NamedTuple):
    ship: Ship
    level: int  # What the tank will hold when the ship stops refuelling.
    about: str


class Dock(NamedTuple):
    ships: tuple[ShipRow, ...]  # Empty while nobody's hand may be seen.
    hand: tuple[HandCard, ...]
    levels: RefuelLevels | None
    orders: tuple[Button, ...]  # For standing orders, if there are any.
    buttons: tuple[Button, ...]  # Undo and Refuel, where they can be used.
    end_turn: Button


class TableView(NamedTuple):
    mode: Mode
    snapshot: Snapshot  # With only the secrets of the viewer's side. It can be ahead of the animation.
    viewer: str | None  # Whose hand may be seen.
    people: People
    state: State  # As far as the animation has got.
    beat: Beat | None
    progress: float  # Of the beat.
    pointer: Pointer
    inspecting: bool  # The keyboard has a cursor on the board.
    preview: Preview
    marks: Marks
    headline: Headline
    announcement: str
    seconds_left: int | None
    flash: float | None  # From 0 to 1, just after the turn has come.
    dock: Dock
    told_turns: tuple[Turn, ...]  # Those whose animation is over.
    log: tuple[LogLine, ...]

    @property
    def only_watches(self) -> bool:
        return not any(seat.local for seat in self.snapshot.seats)
