"""What teams are called."""

from collections.abc import Sequence

from client.text.catalogue import Phrase
from net.types.snapshots import Seat

_NAMES = Phrase("Team Sun"), Phrase("Team Moon"), Phrase("Team Comet")


def team_name(side: int) -> str:
    return _NAMES[side]()


def side_of(home: str, seats: Sequence[Seat]) -> int | None:
    return next((seat.side for seat in seats if seat.home == home), None)
