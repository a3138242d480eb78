"""What a puzzle is, and how an attempt at one is played and judged."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from core.actions import Action
from core.engine import apply_all
from core.events import CourseSet, Event, Landed, Rested
from core.puzzles.rival import rival_turn
from core.routes import Route
from core.state import State

SOLVER, RIVAL = "Zarv", "Cyra"
SHIP = 0  # The solver's only ship. The rival's, if it has one, is the next.
THEMES = ("slingshot", "braking", "wormholes", "edge", "raid", "blocking", "empty-tank")
DIFFICULTIES = ("easy", "medium", "hard")
MOST_STARS = 3
SPARE_TURNS = 3  # How far past par an attempt may go.

Actions = tuple[Action, ...]


class Goal(Enum):
    COLONIZE = auto()
    RACE = auto()  # Colonize, before the rival does.
    CAPTURE = auto()
    RETURN = auto()


class PuzzleStatus(Enum):
    OPEN = auto()
    SOLVED = auto()
    SHIP_LOST = auto()
    NO_FUEL = auto()
    BEATEN = auto()  # The rival landed there first.
    OUT_OF_TURNS = auto()


class Cost(NamedTuple):
    """The lesser cost is the better: turns count first."""

    turns: int
    fuel: int  # All that is burnt, the landing included.


class Puzzle(NamedTuple):
    theme: str
    number: int  # Within its theme, from 1.
    difficulty: str
    start: State
    target: int  # The planet to land on.
    par: Cost
    solution: tuple[Actions, ...]  # One way to meet par, turn by turn.

    @property
    def name(self) -> str:
        """What its stars are stored under."""
        return f"{self.theme}-{self.number}"

    @property
    def last_turn(self) -> int:
        return self.par.turns + SPARE_TURNS

    @property
    def goal(self) -> Goal:
        board = self.start.board
        home = board.planets[board.planet_at[self.target]].home
        if home in (SOLVER, RIVAL):
            return Goal.RETURN if home == SOLVER else Goal.CAPTURE
        return Goal.RACE if self.start.fleet(RIVAL) else Goal.COLONIZE


def play_round(state: State, target: int, actions: Sequence[Action]) -> tuple[Route, ...]:
    """The solver's turn, and then the rival's unless that settled it."""
    after, events = apply_all(state, actions)
    ours = Route(tuple(actions), tuple(events), after)
    if after.over or has_landed(after, SOLVER, target):
        return (ours,)
    return ours, rival_turn(after, target)


def has_landed(state: State, player: str, target: int) -> bool:
    return any(ship.owner == player and ship.at == target and not ship.speed for ship in state.ships)


def verdict(puzzle: Puzzle, state: State) -> PuzzleStatus:
    """How an attempt stands between two rounds."""
    ship = state.ships[SHIP]
    if has_landed(state, RIVAL, puzzle.target):
        return PuzzleStatus.BEATEN
    if has_landed(state, SOLVER, puzzle.target):
        return PuzzleStatus.SOLVED
    if ship.at is None:
        return PuzzleStatus.SHIP_LOST
    if not ship.fuel and not state.is_landed(ship):
        return PuzzleStatus.NO_FUEL
    return PuzzleStatus.OUT_OF_TURNS if state.over or state.round > puzzle.last_turn else PuzzleStatus.OPEN


def fuel_burnt(events: Iterable[Event]) -> int:
    """By the solver's ship."""
    return sum(event.paid for event in events if isinstance(event, CourseSet | Rested | Landed) and event.ship == SHIP)


def stars(par: Cost, cost: Cost) -> int:
    """One for the goal, two in par's turns, three with par's fuel as well. The route does not matter."""
    if cost <= par:
        return MOST_STARS
    return 2 if cost.turns <= par.turns else 1
