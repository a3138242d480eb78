"""The review of a whole match."""

from collections.abc import Callable, Mapping, Sequence
from operator import call
from typing import Any, NamedTuple, Protocol

from core.actions import Action, Place
from core.cards import HIDDEN
from core.review.chances import Chances, chances_in_each
from core.review.judge import Verdict, can_be_judged, judge
from core.state import State

Unplayed = Mapping[str, tuple[str, ...]]  # The cards left at the end, of the players whose cards are known.

_TURNING_POINTS = 3
_MOST_TURNING_POINTS = 4
_FEWEST_SUSPECTS, _MOST_SUSPECTS = 6, 12
_OWN_SUSPECTS = 4
_POSITIONS_A_JOB = 12


class PlayedTurn(Protocol):
    @property
    def before(self) -> State: ...
    @property
    def actions(self) -> tuple[Action, ...]: ...
    @property
    def after(self) -> State: ...


class Review(NamedTuple):
    chances: list[Chances]  # Before each turn, and at the end.
    turning_points: dict[int, Verdict]  # By the turn's index, in the order of play.


def review(
    turns: Sequence[PlayedTurn],
    unplayed: Unplayed,
    run: Callable[..., Any] = call,
    report: Callable[[float], object] = lambda _: None,
) -> Review:
    """`run(function, *arguments)` does each piece of the work, and `report` is told the share that is done."""
    states = [turn.before for turn in turns[:1]] + [turn.after for turn in turns]
    chances: list[Chances] = []
    for first in range(0, len(states), _POSITIONS_A_JOB):
        chances += run(chances_in_each, states[first : first + _POSITIONS_A_JOB])
        report(0.2 * len(chances) / len(states))
    movers = [turn.before.actor for turn in turns]
    judged = [index for index, turn in enumerate(turns) if can_be_judged(turn.before, turn.actions)]
    falls = {index: chances[index][movers[index]] - chances[index + 1][movers[index]] for index in judged}
    steepest = sorted(falls, key=falls.__getitem__, reverse=True)
    own = [index for index in steepest if movers[index] in unplayed]
    count = max(_FEWEST_SUSPECTS, min(_MOST_SUSPECTS, len(turns) // 4))
    suspects = sorted({*steepest[:count], *own[:_OWN_SUSPECTS]})
    verdicts, costs = {}, {}
    for done, index in enumerate(suspects, 1):
        if verdict := run(judge, position_at(turns, index, unplayed).seen_by(movers[index]), turns[index].actions):
            gain = verdict.chance - chances[index + 1][movers[index]]
            verdicts[index], costs[index] = verdict, min(falls[index], gain)
        report(0.2 + 0.8 * done / len(suspects))
    ranked = sorted(costs, key=costs.__getitem__, reverse=True)
    chosen = ranked[:_TURNING_POINTS]
    shown = {movers[index] for index in chosen}
    chosen += [index for index in ranked if movers[index] in unplayed and movers[index] not in shown]
    return Review(chances, {index: verdicts[index] for index in sorted(chosen[:_MOST_TURNING_POINTS])})


def position_at(turns: Sequence[PlayedTurn], index: int, unplayed: Unplayed) -> State:
    """Before that turn, with every card face up that its holder went on to place, or is known to have kept."""
    state = turns[index].before
    for player in state.players:
        later = (action for turn in turns[index:] if turn.before.actor == player for action in turn.actions)
        known = sorted([*(action.card for action in later if isinstance(action, Place)), *unplayed.get(player, ())])
        state = state.with_hand(player, (*known, *[HIDDEN] * (len(state.hand(player)) - len(known))))
    return state
