"""Who sits where, as the opener keeps it."""

from collections import Counter
from collections.abc import Collection, Sequence

from core.bots.levels import LEVELS
from core.options import Options
from core.setup import most_seats
from core.state import ALL_HOMES, State
from net.lobby.sides import Sides
from net.log.genesis import STAND_IN, SeatConfig, distinct_name
from net.types.snapshots import Human
from net.types.text import clean_name


class Seating:
    """With a `start`, its homes are the only ones, and bots fill those that nobody has taken."""

    def __init__(self, start: State | None, most: int, sides: Sides, kept: Collection[str] = ()) -> None:
        """The `kept` homes were people's in the last match. They are the last to go to someone who wants any."""
        self._kept = kept
        self._sides = sides
        self.people: dict[bytes, list[Human]] = {}  # By key, the opener's first. Each has a home, and their own name.
        self._bots: dict[str, str] = {}
        self._continued = start is not None
        self._homes = [home for home in ALL_HOMES if start is None or home in start.players]
        self._most = self.most_seats = len(self._homes) if start else most

    def fit_to(self, options: Options) -> None:
        """Nobody is turned out. The lobby says why it cannot start."""
        self.most_seats = self._most if self._continued else min(self._most, most_seats(options))

    def sit(self, key: bytes, humans: Sequence[Human]) -> bool:
        """Replace that computer's people, unless there is no room. Whoever cannot have a home stays or takes any."""
        others = [human for other, people in self.people.items() if other != key for human in people]
        taken = {human.home for human in others} | set(() if self._continued else self._bots)
        if not 0 < len(humans) <= max(self.most_seats - len(taken), len(self.people.get(key, ()))):
            return False
        free = sorted((home for home in self._homes if home not in taken), key=lambda home: home in self._kept)
        homes: list[str | None] = [None] * len(humans)
        before = [human.home for human in self.people.get(key, ())]
        for wishes in ([human.home for human in humans], before):
            for number, wish in enumerate(wishes[: len(humans)]):
                if homes[number] is None and wish in free:
                    homes[number] = free.pop(free.index(wish))
        # Whoever changes seats asks under the name that they are shown, which may have a number.
        shown = {seat.home: seat.name for seat in self.seats()} if before else {}
        own = {shown[human.home]: human.name for human in self.people.get(key, ()) if human.home}
        self.people[key] = [
            Human(own.get(human.name, clean_name(human.name) or "Player"), home or free.pop(0))
            for human, home in zip(humans, homes, strict=True)
        ]
        if len(before) == len(humans) and not self._continued:  # There, each home has its team.
            self._sides.move(before, [human.home for human in self.people[key]])
        return True

    def key_at(self, home: str) -> bytes | None:
        return next((key for key, people in self.people.items() if any(one.home == home for one in people)), None)

    def free_homes(self) -> list[str]:
        return [home for home in self._homes if home not in self._bots and not self.key_at(home)]

    def set_bot(self, home: str, level: str) -> None:
        has_room = home in self.free_homes() and len(self._homes) - len(self.free_homes()) < self.most_seats
        if level in LEVELS and (home in self._bots or has_room):
            self._bots[home] = level

    def set_people_against_bots(self, level: str) -> None:
        """A person who is alone gets a bot as a partner."""
        people = [human.home for humans in self.people.values() for human in humans if human.home]
        size = max(len(people), 2)
        self._bots = dict(list(self._bots.items())[: 2 * size - len(people)])
        for home in self.free_homes()[: 2 * size - len(people) - len(self._bots)]:
            self.set_bot(home, level)
        self._sides.deal([*people, *self._bots], size)

    def remove_bot(self, home: str) -> None:
        self._bots.pop(home, None)

    def remove_bots(self) -> None:
        self._bots.clear()

    def seats(self) -> tuple[SeatConfig, ...]:
        """A name that is taken gets a number. A bot goes to the computer with the fewest seats, of its team if any."""
        seats: list[SeatConfig] = []
        people = [(human, peer) for peer, humans in enumerate(self.people.values()) for human in humans]
        bots = [home for home in self._homes if not self.key_at(home) and (home in self._bots or self._continued)]
        sides = self._sides.of([*(human.home for human, _ in people if human.home), *bots])

        def add(name: str, home: str, peer: int, level: str | None = None) -> None:
            name = distinct_name(name, [seat.name for seat in seats])
            seats.append(SeatConfig(name, home, peer, level, sides.get(home)))

        for human, peer in people:
            assert human.home
            add(human.name, human.home, peer)
        loads = Counter(seat.peer for seat in seats)
        for home in bots:
            partners = [seat.peer for seat in seats if not seat.bot and seat.side == sides.get(home)]
            level, peer = self._bots.get(home, STAND_IN), min(partners or loads, key=loads.__getitem__)
            loads[peer] += 1
            add(f"{level.capitalize()} bot", home, peer, level)
        return tuple(seats)
