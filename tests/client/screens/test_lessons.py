import pytest

from client.board.geometry import centre
from client.lessons.lessons import Attempt, all_lessons
from client.lessons.screen import start_lesson
from core.actions import End, Fly, Land
from core.engine import apply_all
from core.options import PRESETS
from core.scoring import result
from tests.client.hands import on_page

BUTTONS_BY_WORDS = {
    "press End turn": "End turn",
    "End turn confirms": "End turn",
    "Press again": "End turn",
    "Click Refuel turn": "Refuel",
    "“Offer home swap”": "Offer home swap",
    "Click your gravity": "Card 1",
    "Place the brake": "Card 2",
    "Place your black hole": "Card 1",
}


@pytest.mark.parametrize("device", ["mouse", "keyboard"])
def test_all_lessons_play_through_and_lead_to_a_game(desk, device):
    hands = getattr(desk, device)
    assert "New here?" in desk.text
    desk.run(hands.use("Lessons"))
    desk.press("space")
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
    assert len(desk.app.settings.lessons_done) == 10
    desk.wait_for_text("Choose your rival")


def _follow_the_words(desk):
    """Does the one thing that the top line asks for, knowing only what is on show."""
    app, turn = desk.app, desk.turn
    said = " ".join(label.text for label in app.drawn_canvas().labels if label.rect.y < 50)
    named = [name for words, name in BUTTONS_BY_WORDS.items() if words in said]
    rings = [centre(turn.state.board.grid, cell) for cell in desk.screen.view().marks.ringed]
    if named:
        desk.use(named[0])
    elif "Aim the arrow" in said:
        app.click(on_page(app, centre(turn.state.board.grid, turn.state.board.planets[-1].at)))
    elif "for a black hole" in said:
        desk.click_hex(7, 1)
    elif "“free”" in said:
        app.click(on_page(app, next(one.rect.centre for one in app.drawn_canvas().board.labels if one.text == "free")))
    else:
        assert len(rings) == 1, f"nothing shows where to click: {said}"
        app.click(on_page(app, rings[0]))


@pytest.mark.parametrize("preset", ["party", "classic"])
@pytest.mark.parametrize("index", range(len(all_lessons())))
def test_a_lesson_is_passed_by_its_words_and_rings_alone(desk, index, preset):
    desk.app.change_settings(rules=PRESETS[preset], reduced_motion=True)
    start_lesson(desk.app, index)
    assert desk.turn.state.options.launch == PRESETS[preset].launch
    for _ in range(16):
        desk.wait(0.5)
        if desk.turn:
            _follow_the_words(desk)
    assert "Lesson complete" in desk.text


def test_the_home_lesson_teaches_returning_once_and_the_players_own_ending(desk):
    start_lesson(desk.app, 6)
    for words in ("need not stay", "scores 1 point", "Last call: 7 rounds left"):
        assert words in desk.text
    assert "each player has been home once" in all_lessons()[6].moral()


def test_a_move_off_the_ring_is_pointed_out_while_it_can_be_undone(desk):
    start_lesson(desk.app, 0)
    desk.click_hex(5, 4)
    assert "That is not the ringed hex." in desk.text


def test_a_mistake_plays_out_and_then_offers_undo(desk):
    start_lesson(desk.app, 2)
    desk.click_hex(14, 5)
    desk.press("space")
    assert "Ship A will be lost. Press again" in desk.text, "the warning takes the task's place in the top line"
    desk.press("space")
    desk.wait_for_text("Your ship is lost.")
    desk.use("Undo")
    desk.wait(1)
    assert desk.turn.state == all_lessons()[2].under(PRESETS["party"]).start and desk.app.settings.lessons_done == ()


def test_off_the_lessons_path_the_hard_bot_gives_the_hint(desk):
    start_lesson(desk.app, 0)
    desk.click_hex(5, 4)
    desk.press("space")
    desk.wait(1)
    desk.press("h")
    desk.wait_for_text("Hint:")
    assert desk.screen.view().marks.hint


@pytest.mark.parametrize("preset", ["party", "classic"])
@pytest.mark.parametrize(
    ("index", "turns", "said"),
    [
        (7, [[(7, 6)], [(8, 6)]], "Cyra landed there first."),
        (8, [[(2, 6), (10, 8)]], "Cyra has captured your home."),
        (9, [[(4, 6)]], "The game ended too soon."),
        (9, [[(5, 3)], [(6, 3)], [(7, 3)]], "Cyra has captured your home."),
    ],
)
def test_in_a_strategy_lesson_the_tempting_move_loses(desk, preset, index, turns, said):
    desk.app.change_settings(rules=PRESETS[preset], reduced_motion=True)
    start_lesson(desk.app, index)
    for hexes in turns:
        for at in hexes:
            desk.click_hex(*at)
        desk.run(desk.mouse.play([End()]))
        desk.wait(2)
    assert said in desk.text and desk.app.control("Undo") and not desk.app.settings.lessons_done


@pytest.mark.parametrize("preset", ["party", "classic"])
def test_the_ending_lesson_is_behind_at_first_and_won_at_last(preset):
    attempt = Attempt(all_lessons()[9].under(PRESETS[preset]), "Player 1")
    assert result(apply_all(attempt.state, [Fly(0, 3, 3), Land(), End()])[0]).winners == ("Cyra",)
    for step in attempt.lesson.solution:
        attempt.play(step.actions)
    assert attempt.passed and result(attempt.state).winners == ("Zarv",)


def test_any_lesson_can_be_skipped(desk):
    start_lesson(desk.app, 0)
    desk.use("Skip")
    assert "LESSON 2 OF 10" in desk.text


def test_a_lesson_tells_nothing_before_the_board_has_shown_it(desk):
    start_lesson(desk.app, 4)
    desk.click_hex(12, 6)
    desk.use("Card 1")
    desk.click_hex(7, 1)
    desk.press("space")
    while desk.screen.table.match.playback.state.ships[1].at is not None:
        assert "Lesson complete" not in desk.text and desk.screen.activity._tasks_done == 1
        desk.wait(0.05)
    desk.wait_for_text("Lesson complete")
