"""The puzzles in assets/puzzles, and an attempt at one."""

import json
from collections.abc import Mapping, Sequence
from functools import cache

from assets.files import asset
from client.table.exercise import Exercise
from core.actions import Action, End, Fly, Place, Refuel, Stop
from core.engine import apply_all
from core.puzzles.notation import read_puzzle
from core.puzzles.puzzle import (
    DIFFICULTIES,
    SOLVER,
    THEMES,
    Actions,
    Cost,
    Puzzle,
    PuzzleStatus,
    fuel_burnt,
    play_round,
    stars,
    verdict,
)
from core.state import State
from net.types.snapshots import Turn


@cache
def all_puzzles() -> tuple[Puzzle, ...]:
    """Easiest first, and theme by theme within each difficulty."""
    puzzles = [
        read_puzzle(given, theme, number)
        for theme in THEMES
        for number, given in enumerate(json.loads(asset("puzzles", f"{theme}.json").read_bytes()), 1)
    ]
    return tuple(sorted(puzzles, key=lambda puzzle: DIFFICULTIES.index(puzzle.difficulty)))


def next_puzzle(earned: Mapping[str, int], after: Puzzle | None = None) -> Puzzle:
    """The next that is unsolved, or else the next with the fewest stars."""
    puzzles = all_puzzles()
    start = puzzles.index(after) + 1 if after else 0
    others = (puzzle for puzzle in puzzles[start:] + puzzles[:start] if puzzle != after)
    return min(others, key=lambda puzzle: earned.get(puzzle.name, 0))


class PuzzleAttempt(Exercise):
    """A puzzle under way."""

    def __init__(self, puzzle: Puzzle, name: str) -> None:
        self.puzzle = puzzle
        self.hinted = False
        super().__init__(puzzle.start, name)

    @property
    def is_open(self) -> bool:
        return self.verdict is PuzzleStatus.OPEN

    @property
    def verdict(self) -> PuzzleStatus:
        return verdict(self.puzzle, self.state)

    @property
    def cost(self) -> Cost:
        """Of the turns ended so far."""
        ours = [turn for turn in self.snapshot.turns if turn.home == SOLVER]
        return Cost(len(ours), sum(fuel_burnt(turn.events) for turn in ours))

    @property
    def stars(self) -> int:
        if self.verdict is not PuzzleStatus.SOLVED:
            return 0
        return 1 if self.hinted else stars(self.puzzle.par, self.cost)

    def play(self, actions: Sequence[Action]) -> None:
        turns, before = self.snapshot.turns, self.state
        ours, *replies = play_round(before, self.puzzle.target, actions)
        if replies and not replies[0].events[:-1]:  # A rival with nothing to move passes unseen.
            ours, replies = ours._replace(state=replies[0].state), []
        for route in ours, *replies:
            turns += (Turn(len(turns), before.turn, route.actions, route.events, before, route.state, ""),)
            before = route.state
        self._publish(turns)

    def next_step(self, drafted: State) -> Actions | None:
        """The stored solution's next card, move or end of turn, if the attempt is still on its path."""
        state = self.puzzle.start
        for turn in self.puzzle.solution:
            now = state
            for step in _steps(turn):
                if now == drafted:
                    return step
                now, _ = apply_all(now, step)
            state = play_round(state, self.puzzle.target, turn)[-1].state
        return None


def _steps(turn: Actions) -> list[Actions]:
    starts = [index for index, action in enumerate(turn) if isinstance(action, Fly | Stop | Place | Refuel | End)]
    return [turn[start:end] for start, end in zip(starts, [*starts[1:], len(turn)], strict=True)]
