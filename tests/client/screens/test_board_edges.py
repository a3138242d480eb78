"""The board wraps, so a view has to cut it somewhere. The cut spares names, numbers and badges."""

from itertools import product

import pytest

from client.board.geometry import RADIUS, centre
from client.board.pieces import label_place
from client.graphics.painter import Rect
from client.result import moments
from core.options import PRESETS
from core.review.match import Moment
from core.review.story import Fact, Story
from core.setup import new_game
from core.state import ALL_HOMES
from tests.client.gallery import stage
from tests.client.staging import bot_match
from tests.client.team_scenes import team_match


def boards():
    for players, seed in product((2, 5, 6), range(4)):
        yield new_game(bytes([seed]), ALL_HOMES[:players], PRESETS["party"])


def is_within(rect, frame):
    return frame.holds(rect[:2]) and frame.holds((rect.right, rect.bottom))


def cut_names(canvas, board):
    lens, cut = canvas.lens, []
    for planet in (planet for planet in board.planets if planet.home):
        label = label_place(centre(board.grid, planet.at), planet.home, planet.home, canvas.board.tag_scale)
        (x, y), width, height = lens.to_screen(label.centre), label.width * lens.zoom, label.height * lens.zoom
        cut += [planet.home] * (not is_within(Rect(x - width / 2, y - height / 2, width, height), lens.frame))
    return cut


@pytest.mark.parametrize("over", [False, True])
def test_a_match_and_its_result_show_whole_names(desk, over):
    desk.app.change_settings(text_size=150)  # The names are then at their largest.
    for start in boards():
        desk.sit(start._replace(over=bot_match().state.over) if over else start)
        assert cut_names(desk.app.drawn_canvas(), start.board) == []


@pytest.mark.parametrize("text_size", [100, 150])
def test_the_result_shows_three_whole_badges_in_any_row_or_column(desk, monkeypatch, text_size):
    monkeypatch.setattr(moments, "moment_text", lambda *_: "")  # Not every hex has a planet to name.
    desk.app.change_settings(text_size=text_size)
    stage(desk, "result")
    desk.screen.moments.cancel()
    canvas, grid = desk.app.drawn_canvas(), bot_match().state.board.grid
    for cell in (grid.cell(step, step % grid.rows) for step in range(grid.columns)):
        desk.screen.moments.shown = dict.fromkeys(range(3), Moment("Zarv", Story(Fact.GAINED, cell)))
        canvas.labels.clear()
        desk.screen.moments.draw(canvas, Rect(0, 1000, 900, 100))
        badges = [label.rect.grown(3) for label in canvas.labels if label.rect.y < 1000]
        assert len(badges) == 3 and all(is_within(rect, canvas.lens.frame) for rect in badges), cell


@pytest.mark.parametrize("scene", ["projector_teams", "watching_teams"])
def test_a_view_with_no_home_of_its_own_keeps_every_home_off_the_edge(desk, scene):
    stage(desk, scene)
    lens = desk.app.drawn_canvas().lens
    board = team_match().state.board
    homes = [lens.to_screen(centre(board.grid, planet.at)) for planet in board.planets if planet.home]
    assert all(map(lens.frame.grown(-2 * RADIUS * lens.zoom).holds, homes))
