import pytest

from client.lessons.lessons import Attempt, all_lessons
from client.table.warnings import ship_dangers
from core.engine import apply_all
from core.options import PRESETS


@pytest.mark.parametrize("preset", PRESETS)
def test_no_lesson_asks_for_a_move_that_the_game_warns_against(preset):
    for lesson in all_lessons():
        attempt = Attempt(lesson.under(PRESETS[preset]), "Player 1")
        for step in lesson.solution:
            before, (after, _) = attempt.state, apply_all(attempt.state, step.actions)
            dangers = [danger for ship in before.fleet("Zarv") for danger in ship_dangers(before, after, ship)]
            assert not [danger for danger in dangers if danger.confirm], lesson.name
            attempt.play(step.actions)
        assert attempt.passed, lesson.name
