"""What teams are called."""

from collections.abc import Sequence

from client.text.catalogue import Phrase, tr
from client.text.names import label_of, listed
from net.types.snapshots import Seat

_NAMES = Phrase("Team Sun"), Phrase("Team Moon"), Phrase("Team Comet")


def team_name(side: int) -> str:
    return _NAMES[side]()


def side_of(home: str, seats: Sequence[Seat]) -> int | None:
    return next((seat.side for seat in seats if seat.home == home), None)


def who_won(winners: Sequence[str], seats: Sequence[Seat]) -> str:
    """For more than one winner: a team, or else those who share the win."""
    side, *others = {side_of(home, seats) for home in winners}
    if side is not None and not others:
        return tr("{team} wins", team=team_name(side))
    return tr("{names} share the win", names=listed([label_of(home, seats) for home in winners]))
