"""What the serving computer tells its browsers' thread, and what it can show about them."""

from collections.abc import Sequence
from typing import NamedTuple

from net.types.evening import Evening, Table
from net.types.session import Session


class Surroundings(NamedTuple):
    """Where this computer is."""

    session: Session | None = None
    evening: Evening | None = None
    watched: Sequence[Session] = ()  # By a projector.
    owner: str = ""  # The name of the person whose computer it is.
    due_at: Table | None = None  # The evening's table to which this computer is free to go now.


class GuestStatus(NamedTuple):
    id: str
    name: str = ""  # Empty until they have typed one.
    home: str | None = None  # None while they have no seat.
    wish: str | None = None
    url: str = ""  # For a QR code. Like the next two, it is empty while no code is on offer or no port is open.
    short_url: str = ""
    local_url: str = ""  # For a browser on this computer.
    claimed: bool = False
    needs_code: bool = False  # They have a seat, and must scan `url` to go on.
    lent: bool = False
    has_seen_result: bool = False


class PhonesStatus(NamedTuple):
    guests: tuple[GuestStatus, ...] = ()
    watch_url: str = ""
    problem: str = ""
    unreached: bool = False  # A code has been on offer for a while, and no phone has reached this computer.
