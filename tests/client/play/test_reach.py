"""Whatever the rules allow can be done with the mouse alone, and with the keyboard alone."""

import random

import pytest

from client.table.mode import Mode
from core.actions import HANDS_OVER
from core.engine import apply
from core.options import Options
from core.setup import deal_openly, new_game
from core.state import HOMES
from net.types.requests import Play
from tests.core.playouts import random_action

RULES = [Options(clock=5), Options("one", "free", "exact", "contested", 6, "double"), Options(clock=4, launch="free")]


def random_turn(state, dice):
    actions = []
    while not (actions and isinstance(actions[-1], HANDS_OVER)):
        actions.append(random_action(state, dice))
        state, _ = apply(state, actions[-1])
    return tuple(actions)


@pytest.mark.parametrize("device", ["mouse", "keyboard"])
@pytest.mark.parametrize("seed", range(6))
def test_random_turns_are_played_exactly(desk, device, seed):
    homes, hands, dice = HOMES[: 2 + seed % 3], getattr(desk, device), random.Random(seed)
    session = desk.sit(deal_openly(new_game(bytes([seed]), homes, RULES[seed // 2]), b"deal"), people=homes)
    while not session.state.over:
        desk.screen.table.match.skip_animation()
        if desk.screen.table.match.mode is Mode.PASSING:
            desk.press("enter")
        wanted = random_turn(session.state, dice)
        for event in hands.play(wanted):
            desk.run([event])
            desk.screen.table.match.playback.finish()
        assert session.requests[-1] == Play(wanted)
        desk.wait(0.05)
    desk.wait_for_text("Rematch")
