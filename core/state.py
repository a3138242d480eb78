"""A whole position. Players are named after their homes, and a ship's number is its index in `ships`."""

from typing import Literal, NamedTuple, TypeVar

from core.board import Board
from core.cards import HIDDEN
from core.options import Options
from core.tuples import make

HOMES = ("Zarv", "Cyra", "Nexar", "Vora")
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


class State(NamedTuple):
    board: Board
    options: Options
    players: tuple[str, ...]  # In turn order.
    owners: tuple[str | None, ...]  # One for each of board.planets.
    ships: tuple[Ship, ...]
    hands: tuple[tuple[str, ...], ...]  # One for each of players.
    turn: str
    round: int
    deadline: int
    returned: tuple[str, ...] = ()
    moved: tuple[int, ...] = ()
    placed: tuple[str, ...] = ()
    offered: tuple[str, ...] = ()
    pending: MoveQuestion | SwapQuestion | None = None
    over: Ending | None = None

    @property
    def actor(self) -> str:
        """Who gives the next action: the player on turn, or the one asked to trade."""
        return self.pending.to if isinstance(self.pending, SwapQuestion) else self.turn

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

    # The next three stand in for `_replace`, which is three times slower, in the engine's commonest steps.

    def with_move(self, number: int, ship: Ship, moved: tuple[int, ...], ask: MoveQuestion | None) -> "State":
        board, rules, seats, owners, ships, hands, turn, now, last, back, _, placed, offered, _, _ = self
        ships = with_item(ships, number, ship)
        fields = board, rules, seats, owners, ships, hands, turn, now, last, back, moved, placed, offered, ask, None
        return make(State, fields)

    def with_placing(self, board: Board, hands: tuple[tuple[str, ...], ...], placed: tuple[str, ...]) -> "State":
        _, rules, seats, owners, ships, _, turn, now, last, back, moved, _, offered, _, _ = self
        fields = board, rules, seats, owners, ships, hands, turn, now, last, back, moved, placed, offered, None, None
        return make(State, fields)

    def with_new_turn(self, ships: tuple[Ship, ...], turn: str, round_number: int) -> "State":
        board, rules, seats, owners, _, hands, _, _, last, back, _, _, _, _, _ = self
        fields = board, rules, seats, owners, ships, hands, turn, round_number, last, back, (), (), (), None, None
        return make(State, fields)

    def with_hand(self, player: str, hand: tuple[str, ...]) -> "State":
        return self._replace(hands=with_item(self.hands, self.players.index(player), hand))

    def seen_by(self, viewer: str | None) -> "State":
        """A seat's view, with every other hand face down (rule 5). None gives the public state."""
        pairs = zip(self.players, self.hands, strict=True)
        return self._replace(hands=tuple(hand if player == viewer else (HIDDEN,) * len(hand) for player, hand in pairs))


def with_item(items: tuple[_Item, ...], index: int, item: _Item) -> tuple[_Item, ...]:
    changed = [*items]
    changed[index] = item
    return tuple(changed)
