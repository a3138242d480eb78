"""How much of a game was worth playing."""

from dataclasses import dataclass

from core.actions import Action, End, Refuel
from core.scoring import standing
from core.state import State


@dataclass
class Pace:
    """Counts over one game, of all players' turns. An idle turn refuels, or ends with no move and no card."""

    turns: int = 0
    idle_turns: int = 0
    longest_idle_run: int = 0
    last_scoring_turn: int = 0
    last_colony_round: int = 0
    _idle_run: int = 0

    def count(self, before: State, action: Action, after: State) -> None:
        if _points(before) != _points(after):
            self.last_scoring_turn = self.turns + 1
        if after.owners.count(None) < before.owners.count(None):
            self.last_colony_round = before.round
        if isinstance(action, End | Refuel):
            idle = not before.moved and not before.placed
            self.turns += 1
            self.idle_turns += idle
            self._idle_run = self._idle_run + 1 if idle else 0
            self.longest_idle_run = max(self.longest_idle_run, self._idle_run)

    @property
    def turns_after_last_score(self) -> int:
        return self.turns - self.last_scoring_turn


def _points(state: State) -> list[int]:
    return [standing(state, player).points for player in state.players]
