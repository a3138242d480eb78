"""What happened, step by step. Previews, animation, sound and the written log are all made from these.

They are tuples for speed, so tell them apart by type, not by equality.
"""

from typing import NamedTuple


class CourseSet(NamedTuple):
    ship: int
    speed: int
    heading: int
    paid: int


class Entered(NamedTuple):
    ship: int
    origin: int
    at: int
    heading: int


class Assisted(NamedTuple):
    """An uninhabitable planet acted. `speed` is the new one, which may be 0 or less for an instant."""

    ship: int
    at: int
    boost: int
    speed: int
    heading: int


class Steered(NamedTuple):
    ship: int
    at: int
    heading: int


class Jumped(NamedTuple):
    ship: int
    origin: int
    at: int


class Rested(NamedTuple):
    ship: int
    at: int
    paid: int


class Landed(NamedTuple):
    ship: int
    at: int
    paid: int


class Lost(NamedTuple):
    ship: int
    at: int
    card: str


class Claimed(NamedTuple):
    """Colonized, or captured from `loser`."""

    player: str
    at: int
    loser: str | None


class Returned(NamedTuple):
    player: str


class Placed(NamedTuple):
    player: str
    card: str
    at: int
    heading: int | None


class Refuelled(NamedTuple):
    """By a refuel turn, or by a new colony (house rule `supply`)."""

    ship: int
    gained: int


class Offered(NamedTuple):
    player: str
    to: str


class Answered(NamedTuple):
    player: str
    asker: str
    accepted: bool


class TurnEnded(NamedTuple):
    player: str


Event = (
    CourseSet
    | Entered
    | Assisted
    | Steered
    | Jumped
    | Rested
    | Landed
    | Lost
    | Claimed
    | Returned
    | Placed
    | Refuelled
    | Offered
    | Answered
    | TurnEnded
)
