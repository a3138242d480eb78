"""The guided match: a short, real duel against the gentlest rival, who has only one ship. Planets lie close."""

from collections.abc import Sequence
from dataclasses import replace

from client.lessons.lessons import PUPIL
from client.table.exercise import Exercise
from core.actions import Action
from core.bots.levels import LADDER, plan_turn
from core.engine import apply_all
from core.notation.read_position import read_position
from core.options import PRESETS, Opening, Ties
from core.state import State
from net.types.snapshots import Turn
from net.types.switches import Switches

GUIDED = "guided"  # Its name among the lessons that are done.
RIVAL, RIVAL_LEVEL = "Cyra", LADDER[0]
_RULES = PRESETS["party"]._replace(opening=Opening.FULL, ties=Ties.PLANETS, clock=6, last_call=1)
_POSITION = {
    "players": [PUPIL, RIVAL],
    "planets": [
        {"at": [7, 5], "home": PUPIL},
        {"at": [13, 6], "home": RIVAL},
        {"at": [9, 1], "home": "Nexar"},
        {"at": [4, 5]},
        {"at": [9, 8]},
        {"at": [12, 2]},
    ],
    "ships": [{"owner": PUPIL, "at": [7, 5]}, {"owner": PUPIL, "at": [7, 5]}, {"owner": RIVAL, "at": [13, 6]}],
    "hands": {PUPIL: ["gravity+2", "gravity-1", "blackhole"]},
}


def guided_start() -> State:
    return read_position(_POSITION)._replace(options=_RULES)


class GuidedMatch(Exercise):
    def __init__(self, name: str) -> None:
        super().__init__(guided_start(), name)
        person, rival = self.snapshot.seats
        seats = person, replace(rival, bot=RIVAL_LEVEL)
        self.snapshot = replace(self.snapshot, seats=seats, match_id=GUIDED, switches=Switches())

    @property
    def is_open(self) -> bool:
        return not self.state.over

    def play(self, actions: Sequence[Action]) -> None:
        turns, state = self.snapshot.turns, self.state
        while True:
            after, events = apply_all(state, actions)
            turns += (Turn(len(turns), state.actor, tuple(actions), tuple(events), state, after, ""),)
            if after.over or after.actor == PUPIL:
                break
            state, actions = after, plan_turn(RIVAL_LEVEL, after, GUIDED.encode())
        self._publish(turns)
