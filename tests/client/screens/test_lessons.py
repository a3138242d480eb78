import pytest

from client.play.lessons import all_lessons
from client.screens.lesson import start_lesson


@pytest.mark.parametrize("device", ["mouse", "keyboard"])
def test_all_seven_lessons_play_through_and_lead_to_a_game(desk, device):
    hands = getattr(desk, device)
    assert "New here?" in desk.text
    desk.press("l", "enter")
    for lesson in all_lessons():
        for step in lesson.solution:
            desk.wait(4)
            assert "Lesson complete" not in desk.text and lesson.title() in desk.text
            desk.run(hands.use("Hint"))
            desk.wait(0.1)
            assert step.reason() in desk.text and "…" not in desk.text
            if desk.turn.preview().card or desk.turn.preview().refuelling:
                desk.press("escape")  # The hint has picked it up.
            desk.run(hands.play(step.actions))
        desk.wait_for_text("Lesson complete")
        assert "…" not in desk.text
        desk.run(hands.use("Next"))
    assert len(desk.app.settings.lessons_done) == 7
    desk.wait_for_text("Solo game")


def test_a_mistake_plays_out_and_then_offers_undo(desk):
    start_lesson(desk.app, 2)
    desk.click_hex(14, 5)
    desk.press("space")
    assert "Ship A will be lost. Press again" in desk.text, "the warning takes the task's place in the top line"
    desk.press("space")
    desk.wait_for_text("Your ship is lost.")
    desk.use("Undo")
    desk.wait(1)
    assert desk.turn.state == all_lessons()[2].start and desk.app.settings.lessons_done == ()


def test_off_the_lessons_path_the_hard_bot_gives_the_hint(desk):
    start_lesson(desk.app, 0)
    desk.click_hex(5, 4)
    desk.press("space")
    desk.wait(1)
    desk.press("h")
    desk.wait_for_text("Hint:")
    assert desk.screen.sketches()


def test_any_lesson_can_be_skipped(desk):
    start_lesson(desk.app, 0)
    desk.use("Skip")
    assert "LESSON 2 OF 7" in desk.text
