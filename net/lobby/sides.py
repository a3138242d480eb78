"""Who is on which team, as the opener keeps it."""

from collections.abc import Mapping, Sequence

from core.state import State


class Sides:
    """Until someone picks, neighbours in the order of joining are partners. After that, a newcomer fills the gap.

    A home keeps its side while it is empty, so whoever comes back to it is on the same team again.
    """

    def __init__(self, teams: int, least_seats: int, chosen: Mapping[str, int]) -> None:
        self._teams = teams
        self._least_seats = least_seats
        self._chosen = dict(chosen)

    def set_teams(self, teams: int) -> None:
        if teams != self._teams:
            self._teams, self._chosen = teams, {}

    def of(self, homes: Sequence[str]) -> dict[str, int]:
        """`homes` are those taken, in the order of joining. Empty without teams."""
        if not self._teams:
            return {}
        if not self._chosen:
            seats = max(len(homes), self._least_seats, 2 * self._teams)
            return {home: place * self._teams // seats for place, home in enumerate(homes)}
        for home in homes:
            if home not in self._chosen:
                taken = [self._chosen.get(other) for other in homes]
                self._chosen[home] = min(range(self._teams), key=taken.count)
        return {home: self._chosen[home] for home in homes}

    def pick(self, homes: Sequence[str], home: str, side: int) -> None:
        if home in homes and side in range(self._teams):
            self._chosen |= self.of(homes) | {home: side}

    def deal(self, homes: Sequence[str], size: int) -> None:
        """So many neighbours in `homes` to each team."""
        self._chosen = {home: min(place // size, self._teams - 1) for place, home in enumerate(homes)}

    def move(self, old: Sequence[str | None], new: Sequence[str | None]) -> None:
        """People take their sides along to other homes, and leave none behind for a newcomer."""
        moves = zip(old, new, strict=True)
        self._chosen |= {to: self._chosen.pop(at) for at, to in moves if to and at in self._chosen}


def sides_in(position: State | None) -> dict[str, int]:
    """For a position that comes from no match, and so has no sides to keep."""
    return {home: side for side, team in enumerate(position.teams if position else ()) for home in team}
