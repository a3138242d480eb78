"""Whether a move was the game's own route. A replay does not say, so the routes are planned again."""

from collections.abc import Iterator, Sequence

from core.actions import Action, Refuel
from core.engine import apply_all
from core.navigation.tradeoff import prizes
from core.navigation.voyages import best, cheapest, quickest
from core.review.played import PlayedTurn, position_at
from core.review.reasons import ship_of, steps_of
from core.state import State

_LONGEST_ORDER = 6  # Steps, back from the one in question.
_NEAREST_PRIZES = 4

_Step = tuple[Action, ...]


def is_on_route(turns: Sequence[PlayedTurn], index: int, ship: int) -> bool:
    """Whether some route on offer in that turn, or in an earlier one, has all the ship's moves since."""
    steps = list(_steps(turns, index, ship))
    if not steps or steps[-1][0] != index:
        return False
    for target in _targets(turns, index, ship):
        for first in range(len(steps) - 1, max(-1, len(steps) - 1 - _LONGEST_ORDER), -1):
            flown = [step for _, _, step in steps[first:]]
            for planner in (best, quickest, cheapest):
                voyage = planner(steps[first][1], ship, target)
                if voyage and [leg.actions for leg in voyage.legs if leg.actions][: len(flown)] == flown:
                    return True
            start = steps[first][1]
            if start.is_landed(start.ships[ship]) and not isinstance(flown[0][0], Refuel):
                break  # It set out from here.
    return False


def _steps(turns: Sequence[PlayedTurn], last: int, ship: int) -> Iterator[tuple[int, State, _Step]]:
    """The ship's moves and refuel turns up to that turn, each with its turn and the position just before it."""
    for index, turn in enumerate(turns[: last + 1]):
        if turn.before.turn == turn.before.ships[ship].owner and not turn.before.pending:
            state = position_at(turns, index, {})
            for step in steps_of(turn.actions):
                if ship_of(step) == ship:
                    yield index, state, step
                state, _ = apply_all(state, step)


def _targets(turns: Sequence[PlayedTurn], index: int, ship: int) -> list[int]:
    """Where the ship went on to land; and, since an order may have been stopped, its home and the nearest prizes."""
    state, owner = turns[index].before, turns[index].before.ships[ship].owner
    later = ((turn.before.ships[ship], turn.after.ships[ship]) for turn in turns[index:])
    landings = [now.at for was, now in later if now.at != was.at and state.is_landed(now)][:2]
    at = turns[index].after.ships[ship].at
    distances = state.board.grid.distances_from((state.ships[ship].at or 0) if at is None else at)
    nearest = sorted(prizes(state, owner), key=distances.__getitem__)[:_NEAREST_PRIZES]
    homes = [planet.at for planet in state.board.planets if planet.home == owner]
    return [at for at in dict.fromkeys([*landings, *nearest, *homes]) if at is not None]
