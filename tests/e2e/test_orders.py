"""A route is shown, ordered and flown in a real window, by keyboard alone."""

from client.board.geometry import centre
from client.graphics.shapes import between
from client.lobby import starting
from core.notation.read_position import read_position
from tests.client.duels import duel
from tests.client.hands import on_page
from tests.e2e import robot
from tests.e2e.launching import ROBOT, player

SCRIPT = "tests.e2e.test_orders:fly_by_order"
POSITION = duel(
    hands={}, ships=[{"owner": "Zarv", "at": [2, 2], "fuel": 1}, {"owner": "Cyra", "at": [12, 9], "fuel": 0}]
)
POSITION["planets"][2]["at"] = [6, 2]


def test_an_order_is_drawn_and_then_flown_with_one_end_turn(make_screen, tmp_path):
    window = make_screen(960, 600).spawn(*ROBOT, SCRIPT, *player(tmp_path), "--no-discovery")
    found = window.wait_event("arrived", 120)
    assert found["line"] == [False, True] and found["owner"] == "Zarv" and found["turns"] == 7
    assert window.stderr == "" and not (tmp_path / "errors.log").exists()


def fly_by_order(app):
    starting.play_from(app, read_position(POSITION))
    yield "wait", lambda: app.control("Ready")
    yield "key", "space"
    yield "wait", lambda: "Your turn" in robot.text_of(app)
    line = [_has_route_line(app, (yield from robot.see(app)))]
    yield "key", "p"
    yield "wait", lambda: "fly this route" in robot.text_of(app)
    line.append(_has_route_line(app, (yield from robot.see(app))))
    yield "key", "g a space"
    yield "wait", lambda: "has arrived" in robot.text_of(app)
    played = app.session.snapshot()
    turns = sum(turn.home == "Zarv" for turn in played.turns)
    robot.report("arrived", line=line, owner=played.state.owners[2], turns=turns)


def _has_route_line(app, picture):
    """Whether Zarv's amber lies between the two hexes before the free planet."""
    grid = app.session.snapshot().start.board.grid
    x, y = robot._pixel(
        app.canvas, on_page(app, between(centre(grid, grid.cell(4, 2)), centre(grid, grid.cell(5, 2)), 0.5))
    )
    return any(red > 180 and blue < 100 for red, _, blue, *_ in (picture.getpixel((x, y + dy)) for dy in (-1, 0, 1)))
