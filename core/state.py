"""A whole position. Players are named after their homes, and a ship's number is its index in `ships`."""

from dataclasses import dataclass, replace
from typing import Any, Final, Literal, NamedTuple, TypeVar

from core.board import Board
from core.cards import HIDDEN
from core.options import Options

HOMES = ("Zarv", "Cyra", "Nexar", "Vora")  # Those of the printed game.
ALL_HOMES = (*HOMES, "Talis", "Ombra")  # A `Setup` says which are on the board.
TOP_SPEED = 5
FULL_TANK = 10

Ending = Literal["conquest", "clock"]
_Item = TypeVar("_Item")


class Ship(NamedTuple):
    owner: str
    at: int | None  # None once it is lost.
    speed: int = 0
    heading: int | None = None  # Only a flying ship has one.
    fuel: int = FULL_TANK


class MoveQuestion(NamedTuple):
    """A ship waits in mid-move on the hex it has just entered, `steps` hexes along."""

    ask: Literal["land", "steer", "exit"]
    ship: int
    steps: int


class SwapQuestion(NamedTuple):
    to: str


@dataclass(slots=True, unsafe_hash=True)
class State:
    """Never changed once made. `Final` holds that: a frozen class is slow to make, and a named tuple slow to read."""

    board: Final[Board]
    options: Final[Options]
    players: Final[tuple[str, ...]]  # In turn order.
    owners: Final[tuple[str | None, ...]]  # One for each of board.planets.
    ships: Final[tuple[Ship, ...]]
    hands: Final[tuple[tuple[str, ...], ...]]  # One for each of players.
    turn: Final[str]
    round: Final[int]
    deadline: Final[int]
    teams: Final[tuple[tuple[str, ...], ...]] = ()  # Empty if everyone plays alone.
    returned: Final[tuple[str, ...]] = ()
    moved: Final[tuple[int, ...]] = ()
    placed: Final[tuple[str, ...]] = ()
    offered: Final[tuple[str, ...]] = ()
    pending: Final[MoveQuestion | SwapQuestion | None] = None
    over: Final[Ending | None] = None

    @property
    def actor(self) -> str:
        """Who gives the next action: the player on turn, or the one asked to trade."""
        return self.pending.to if isinstance(self.pending, SwapQuestion) else self.turn

    @property
    def sides(self) -> tuple[tuple[str, ...], ...]:
        """Those who win or lose together: the teams, or else each player."""
        return self.teams or tuple((player,) for player in self.players)

    def side(self, player: str) -> tuple[str, ...]:
        """The player and any partners."""
        for team in self.teams:
            if player in team:
                return team
        return (player,)

    def rivals(self, player: str) -> list[str]:
        side = self.side(player)
        return [other for other in self.players if other not in side]

    def hand(self, player: str) -> tuple[str, ...]:
        return self.hands[self.players.index(player)]

    def fleet(self, player: str) -> list[int]:
        """The numbers of a player's ships, lost ones included."""
        return [number for number, ship in enumerate(self.ships) if ship.owner == player]

    def is_landed(self, ship: Ship) -> bool:
        return not ship.speed and ship.at in self.board.planet_at

    def holder_of_home(self, player: str) -> str | None:
        index = self.board.homes.get(player)
        return None if index is None else self.owners[index]

    def _replace(self, **changes: Any) -> "State":
        """As on the named tuples that it is made of."""
        return replace(self, **changes)

    # The next three stand in for `_replace`, which is ten times slower, in the engine's commonest steps.
    # fmt: off

    def with_move(self, number: int, ship: Ship, moved: tuple[int, ...], ask: MoveQuestion | None) -> "State":
        ships = [*self.ships]
        ships[number] = ship
        return State(
            self.board, self.options, self.players, self.owners, tuple(ships), self.hands,
            self.turn, self.round, self.deadline, self.teams, self.returned, moved, self.placed, self.offered, ask,
        )

    def with_placing(self, board: Board, hands: tuple[tuple[str, ...], ...], placed: tuple[str, ...]) -> "State":
        return State(
            board, self.options, self.players, self.owners, self.ships, hands,
            self.turn, self.round, self.deadline, self.teams, self.returned, self.moved, placed, self.offered,
        )

    def with_new_turn(self, ships: tuple[Ship, ...], turn: str, round_number: int) -> "State":
        return State(
            self.board, self.options, self.players, self.owners, ships, self.hands,
            turn, round_number, self.deadline, self.teams, self.returned,
        )

    # fmt: on

    def with_hand(self, player: str, hand: tuple[str, ...]) -> "State":
        return self._replace(hands=with_item(self.hands, self.players.index(player), hand))

    def seen_by(self, viewer: str | None) -> "State":
        """A seat's view, with every rival's hand face down (rule 5). None gives the public state."""
        shown = self.side(viewer) if viewer else ()
        pairs = zip(self.players, self.hands, strict=True)
        return self._replace(hands=tuple(hand if player in shown else (HIDDEN,) * len(hand) for player, hand in pairs))


def with_item(items: tuple[_Item, ...], index: int, item: _Item) -> tuple[_Item, ...]:
    changed = [*items]
    changed[index] = item
    return tuple(changed)
