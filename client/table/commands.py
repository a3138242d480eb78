"""All that a player can wish at a table, in the game's own terms. A command that does not fit the moment is ignored."""

from enum import Enum, auto

from client.table.preview import Pointer
from net.types.requests import Request
from net.types.value import Value


class Do(Enum):
    """The commands that need no details."""

    CHOOSE = auto()  # What the view shows for the hex that is pointed at.
    CANCEL = auto()
    UNDO = auto()
    NEXT_SHIP = auto()
    NEXT_MOVE = auto()  # Another move that begins in the same way.
    REFUEL = auto()
    OFFER_SWAP = auto()
    ACCEPT = auto()
    DECLINE = auto()
    END_TURN = auto()
    HINT = auto()

    INSPECT = auto()
    NEXT_PLANET = auto()
    NEXT_RIVAL = auto()
    OTHER_WAY = auto()
    FLY_ROUTE = auto()
    AUTO = auto()
    END_ORDERS = auto()
    MARK = auto()  # The hex that is pointed at, for partners. A second time takes the mark away.
    MARK_IF_IDLE = auto()  # The same, unless a card, a refuel or a question is there to be cancelled.

    TAKE_COMPUTER = auto()
    SKIP = auto()  # Counts as used only if it skips more than the player's own step.
    REPLAY_ROUND = auto()
    PAUSE = auto()


class PointAt(Value):
    pointer: Pointer
    moved: bool = True  # False if only the board has moved under the pointer.


class Nudge(Value):
    """Changes the course, the cursor or the level to refuel to."""

    direction: str  # "left", "right", "up" or "down".


class Confirm(Value):
    """Does what is on show; with nothing on show, what the keyboard's course says."""

    fly_on: bool = False


class Scroll(Value):
    """Through the moves, or the ways, to the hex that is pointed at."""

    steps: int


class SelectShip(Value):
    number: int


class PickCard(Value):
    card: str
    by_keyboard: bool = False


class RefuelTo(Value):
    level: int


# A request is passed on to the session.
Command = Do | PointAt | Nudge | Confirm | Scroll | SelectShip | PickCard | RefuelTo | Request
