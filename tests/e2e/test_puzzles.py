"""A puzzle and the daily board in the real window, with the real clipboard."""

import json
import subprocess
from datetime import date

from client.graphics.palette import CAUTION
from client.puzzles.puzzles import all_puzzles
from tests.client.hands import Keyboard, Mouse
from tests.e2e.launching import ROBOT, player
from tests.e2e.robot import report, see


def turn_of(app):
    table = getattr(app.screens[-1], "table", None)
    return table and not table.match.playback.beat and table.match.turn


def solve_and_compare(app):
    mouse, keyboard, puzzle = Mouse(app), Keyboard(app), all_puzzles()[2]
    yield from see(app)
    yield from mouse.use("Puzzles")
    yield from mouse.use(f"Theme: {puzzle.theme}")
    yield from mouse.use(puzzle.name)
    for actions in puzzle.solution:
        yield "wait", lambda: turn_of(app)
        yield from mouse.play(actions)
    yield "wait", lambda: app.control("Next")
    picture = yield from see(app)
    x, (title,) = app.control("Next").rect.centre[0], (one for one in app.canvas.labels if "Solved in" in one.text)
    for at in ((x + across, title.rect.y - 40) for across in (-40, 0, 40)):
        pixel = picture.getpixel([round(o + a * app.canvas.scale) for o, a in zip(app.canvas.origin, at, strict=True)])
        assert all(abs(seen - 255 * gold) < 4 for seen, gold in zip(pixel[:3], CAUTION[:3], strict=True)), pixel
    yield "key", "escape"
    yield "key", "escape"
    yield from keyboard.use("Daily board")
    yield from keyboard.use("Play")
    yield "wait", lambda: turn_of(app)
    yield "key", "escape"
    for _ in range(2):
        yield from mouse.use("Play it out")
    yield "wait", lambda: app.control("Copy")
    yield from see(app)
    yield from mouse.use("Copy")
    paste = subprocess.Popen(["xclip", "-o", "-selection", "clipboard"], stdout=subprocess.PIPE, encoding="utf-8")
    yield "wait", lambda: paste.poll() is not None
    report("done", pasted=paste.communicate()[0], day=app.session.snapshot().switches.daily)


def test_stars_are_earned_and_the_daily_line_can_be_pasted_elsewhere(screen, tmp_path):
    window = screen.spawn(*ROBOT, f"{__name__}:solve_and_compare", *player(tmp_path), "--no-discovery")
    done = window.wait_event("done", 180)
    stored = json.loads((tmp_path / "progress.json").read_bytes())
    result = stored["daily"][done["day"]]
    assert stored["stars"] == {"slingshot-3": 3} and (date.today() - date.fromisoformat(done["day"])).days in (0, 1)
    assert done["pasted"].startswith(f"Cosmic Conquest {done['day']}: ")
    assert f"{result['points']}–{result['bot_points']} in round {result['rounds']}" in done["pasted"]
    assert window.stderr == "" and not (tmp_path / "errors.log").exists()
