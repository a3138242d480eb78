"""The top of the ladder: it plays its best few turns a little way on in its head before it chooses one.

It gives each rival a hand and a style at random, and tries every turn against those same rivals, so that luck favours
none of them. The review's model scores the positions on the way.
"""

from collections import Counter
from contextlib import suppress
from math import log
from statistics import fmean
from typing import NamedTuple

from core.actions import Action
from core.bots import pilot
from core.bots.candidates import candidates
from core.bots.strategy.ending import suited_to_ending
from core.bots.styles import HARD, Style
from core.cards import DECK, HIDDEN
from core.dice import Dice
from core.engine import apply_all
from core.errors import IllegalAction
from core.hexes import STANDARD_SIZE
from core.review.chances import chances_in
from core.state import State

# Readier than `hard` to spend cards and fuel on getting there first.
KEEN = HARD._replace(patience=0.945, fuel=0.09, raid=0.78, guard=1.15, caution=0.4, card_price=0.1, late_fuel=0.35)
_RIVALS = KEEN, HARD, HARD._replace(raid=1.2, block=1.3, card_price=0.12)

_MOST_TURNS, _MOST_TRIED = 5, 3
_CLOSE = 0.5  # A turn that the planner puts this many points below its best is not looked at.
_WORK = 24  # For playing one turn on. See `_work_of`.
# Scores are the logarithm of the odds of winning.
_PER_POINT = 1.6  # Of the planner's own value, which knows the hand as the model does not.
_BEHIND = 0.5  # A turn this far behind the best at first sight is not tried.
_SETTLED = 2.8  # Nor is any, in a game that is won or lost by this much.
_SURE = 0.015  # The model is not trusted to tell smaller chances apart.


class TriedTurn(NamedTuple):
    actions: tuple[Action, ...]
    after: State
    value: float  # The planner's, as a score.
    first_sight: float  # The model's.


def play(view: State, dice: Dice) -> tuple[Action, ...]:
    if view.pending or pilot.trade_offer(view, suited_to_ending(view, KEEN)):
        return pilot.actions_of(pilot.plan(view, KEEN))
    lines, turns = best_lines(view), _WORK // _work_of(view)
    if len(lines) == 1 or not turns or abs(lines[0].first_sight) > _SETTLED:
        return lines[0].actions
    hands = sampled_hands(view, dice)
    styles = {player: KEEN if player == view.turn else dice.pick(_RIVALS) for player in view.players}

    def tried(line: TriedTurn) -> float:
        state = line.after._replace(hands=hands).with_hand(view.turn, line.after.hand(view.turn))
        return line.value + _play_on(state, view.turn, styles, turns)

    return max(lines, key=tried).actions


def sampled_hands(view: State, dice: Dice) -> tuple[tuple[str, ...], ...]:
    """Each hidden card is drawn on its own from a whole deck, so nothing is deduced from the cards already seen."""
    return tuple(tuple(dice.pick(DECK) if card == HIDDEN else card for card in hand) for hand in view.hands)


def best_lines(view: State) -> list[TriedTurn]:
    """The best turns at first sight that differ in their outcome, best first, or only one if it wins the game."""
    lines: dict[object, TriedTurn] = {}
    turns = candidates(view, suited_to_ending(view, KEEN)._replace(thorough=True))
    for turn in turns:
        actions = pilot.actions_of(turn.steps)
        with suppress(IllegalAction):  # A block may lie where this turn has put a ship.
            after, _ = apply_all(view, actions)
            if after.over and chances_in(after)[view.turn] == 1:
                return [TriedTurn(actions, after, turn.value, 0.0)]
            outcome = frozenset(Counter(after.ships).items()), after.board.cards
            is_close = not lines or turn.value > turns[0].value - _CLOSE
            if is_close and outcome not in lines and len(lines) < _MOST_TURNS:
                lines[outcome] = TriedTurn(actions, after, _PER_POINT * turn.value, _score(after, view.turn))
    ranked = sorted(lines.values(), key=lambda line: -line.value - line.first_sight)[:_MOST_TRIED]
    least = ranked[0].value + ranked[0].first_sight - _BEHIND
    return [line for line in ranked if line.value + line.first_sight > least]


def _play_on(state: State, player: str, styles: dict[str, Style], turns: int) -> float:
    scores = []
    for _ in range(turns):
        if not state.over:
            view = state.seen_by(state.turn)
            turn = pilot.best_turn(view, suited_to_ending(view, styles[state.turn]))
            state, _ = apply_all(state, pilot.actions_of(turn.steps))
        scores.append(_score(state, player))
    return fmean(scores)


def _score(state: State, player: str) -> float:
    # The thresholds above are on the scale of the weights alone, whatever the table.
    chance = min(1 - _SURE, max(_SURE, chances_in(state, sharpened=False)[player]))
    return log(chance / (1 - chance))


def _work_of(state: State) -> int:
    """What it takes to plan a turn: from 2 to 6 in a standard duel, by the planets that are free."""
    columns, rows = STANDARD_SIZE
    boards = max(1, len(state.board.grid.cells) // (columns * rows))
    return (2 + min(4, state.owners.count(None))) * boards
