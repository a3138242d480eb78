"""Everything that a player can say to the engine."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Fly:
    ship: int
    speed: int
    heading: int


@dataclass(frozen=True, slots=True)
class Stop:
    ship: int


@dataclass(frozen=True, slots=True)
class Land:
    pass


@dataclass(frozen=True, slots=True)
class Onward:
    pass


@dataclass(frozen=True, slots=True)
class Steer:
    heading: int


@dataclass(frozen=True, slots=True)
class Exit:
    at: int


@dataclass(frozen=True, slots=True)
class Place:
    card: str
    at: int
    heading: int | None = None


@dataclass(frozen=True, slots=True)
class Refuel:
    ship: int


@dataclass(frozen=True, slots=True)
class Offer:
    to: str


@dataclass(frozen=True, slots=True)
class Accept:
    pass


@dataclass(frozen=True, slots=True)
class Decline:
    pass


@dataclass(frozen=True, slots=True)
class End:
    pass


Action = Fly | Stop | Land | Onward | Steer | Exit | Place | Refuel | Offer | Accept | Decline | End

# After one of these, somebody else acts.
HANDS_OVER = (End, Refuel, Offer, Accept, Decline)
