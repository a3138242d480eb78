"""Reusing what was drawn."""

import random

import pytest

from client.board import scene as board_scene
from client.graphics.painter import Rect
from client.ui.canvas import MOST_VARIANTS, Canvas
from core.events import Entered
from tests.client.desk import PuppetSession
from tests.client.gallery import stage
from tests.client.random_input import place
from tests.client.staging import MIDGAME, bot_match


def test_a_variant_is_drawn_once_until_there_are_too_many():
    canvas, drawn, shown = Canvas((1280, 720)), [], []

    def draw(canvas, width):
        drawn.append(width)
        canvas.box(Rect(0, 0, width, 10))

    for width in (1, 2, 1, 2, *range(3, MOST_VARIANTS + 2), 1):
        canvas.begin()
        canvas.variant(draw, width)
        shown.append(b"".join(canvas.quads))
    assert drawn == [*range(1, MOST_VARIANTS + 2), 1] and shown[0] == shown[2] != shown[1] == shown[3]


def test_a_tooltip_follows_one_frame_later_without_a_gap_and_never_returns_stale(desk):
    def frame():
        desk.app.needs_showing = False
        words = {label.text for label in desk.app.drawn_canvas(may_wait=True).labels}
        return words & {"Land and colonize", "Fly"}, desk.app.needs_showing

    desk.sit(MIDGAME)
    desk.point_at(6, 2)
    assert [frame(), frame()] == [(set(), True), ({"Land and colonize"}, False)]
    desk.point_at(5, 10)
    assert [frame(), frame()] == [({"Land and colonize"}, True), ({"Fly"}, False)]
    desk.app.move_pointer(None)
    assert frame() == (set(), False)
    desk.point_at(6, 2)
    assert frame() == (set(), True)


@pytest.mark.parametrize("scene", ["game", "game_team_chat", "watching_teams"])
def test_what_is_kept_is_what_would_be_drawn_afresh(desk, scene):
    def picture():
        app.redraw()
        canvas = app.drawn_canvas()
        return b"".join(canvas.quads + canvas.board.quads), [control.name for control in canvas.controls]

    dice, app = random.Random(scene), desk.app
    stage(desk, scene)
    screen = desk.screen
    inputs = (
        *[lambda: app.move_pointer(place(desk, dice))] * 3,
        lambda: app.click(place(desk, dice)),
        lambda: desk.press(dice.choice([*"jt1pirz", "tab", "enter", "escape"])),
        lambda: app.wheel(dice.choice((-1, 1))),
        lambda: app.write("a"),
        lambda: desk.wait(0.1),
    )
    for _ in range(60):
        dice.choice(inputs)()
        while desk.screen is not screen:
            app.close_overlay()
        kept = picture()
        for canvas in (app.canvas, app.canvas.board):
            canvas._layers.clear()
            canvas._variants.clear()
        screen.table._refresh()
        assert picture() == kept


def test_a_tooltip_is_not_lettered_for_a_hex_that_the_pointer_only_crosses():
    canvas, lettered, shown = Canvas((1280, 720)), [], []

    def draw(canvas, words):
        lettered.append(words)
        canvas.text(0, 0, words)

    for words in "aabcdd":
        canvas.begin(may_wait=True)
        canvas.tooltip(draw, words)
        shown.append("".join(label.text for label in canvas.labels))
    assert (lettered, shown) == (["a", "d"], ["", "a", "a", "", "", "d"])


def test_a_flying_ship_redraws_nothing_else_on_the_board(desk, monkeypatch):
    game, redrawn, steps = bot_match(8), [], 0
    session = desk.sit(PuppetSession.playing(game.start, people=(), turns=()))
    original = board_scene._draw_all
    monkeypatch.setattr(board_scene, "_draw_all", lambda *given: (redrawn.append(True), original(*given)))
    for count in range(1, len(game.turns) + 1):
        session.change(turns=game.turns[:count])
        last = None
        while last is None or not desk.screen.table.match.caught_up:
            redrawn.clear()
            desk.time += 1 / 30
            desk.app.tick()
            desk.app.drawn_canvas()
            beat = desk.screen.table.view().beat
            before, last = last, beat.event if beat else ()
            if isinstance(before, Entered) and isinstance(last, Entered) and before != last and len(beat.step) > 3:
                steps += 1
                assert not redrawn
    assert steps > 0
