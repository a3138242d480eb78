"""A recorded match reviewed in the real window."""

from client.graphics.painter import Rect
from client.graphics.palette import DANGER, PLAYER, TEXT
from client.match.panels.chart import plot_of
from client.match.panels.places import places_on
from tests.client.hands import Keyboard, Mouse, on_page
from tests.e2e.launching import ROBOT
from tests.e2e.robot import report, see, text_of
from tests.support.processes import ROOT

REPLAY = ROOT / "tests" / "samples" / "hands-v1" / "solo.replay"


def pixels_of(app, picture, rect, colour):
    canvas = app.canvas
    corners = [
        round(canvas.origin[axis % 2] + at * canvas.scale)
        for axis, at in enumerate((*rect[:2], rect.right, rect.bottom))
    ]
    counts = picture.convert("RGB").crop(corners).getcolors(1 << 24)
    return sum(
        count for count, seen in counts if all(abs(a - 255 * b) < 12 for a, b in zip(seen, colour, strict=False))
    )


def review_and_retry(app):
    mouse = Mouse(app)
    yield from see(app)
    yield from Keyboard(app).use("Review")
    screen = app.screens[-1]
    yield "wait", lambda: screen.activity.review
    for number, (index, moment, _) in enumerate(screen.activity.points, 1):
        yield from mouse.use(f"Turning point {number}")
        picture = yield from see(app)
        assert screen.activity.played == index
        state = screen.table.match.playback.state
        assert all(
            pixels_of(app, picture, plot_of(places_on(app.canvas.page).chart), PLAYER[home]) > 200
            for home in state.players
        )
        if moment.verdict:
            tags = {one.text: Rect(*on_page(app, one.rect[:2]), *one.rect[2:]) for one in app.canvas.board.labels}
            mistake = number, moment.verdict.better
            assert pixels_of(app, picture, tags["Better"], TEXT) > 100
            assert pixels_of(app, picture, tags["Played"], DANGER) > 100
    yield from mouse.use(f"Turning point {mistake[0]}")
    yield from mouse.use("Try it again")
    yield "wait", lambda: app.screens[-1].table.match.turn
    for event in mouse.play(mistake[1]):
        yield event
        yield "wait", lambda: not app.screens[-1].table.match.turn or not app.screens[-1].table.match.playback.beat
    yield "wait", lambda: "Your move leaves a chance" in text_of(app)
    yield from see(app)
    report("done", points=number)


def test_the_turning_points_are_drawn_and_the_better_move_can_be_played(screen, tmp_path):
    script = f"{__name__}:review_and_retry"
    window = screen.spawn(*ROBOT, script, "replay", REPLAY, "--data-dir", tmp_path, "--no-discovery")
    assert window.wait_event("done", 180)["points"] >= 3
    assert window.stderr == "" and not (tmp_path / "errors.log").exists()
