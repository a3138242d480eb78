"""The podium in the real window's pixels, as seen from the back of a room."""

import math

from PIL import Image

from client.evening.podium import CEREMONY_SECONDS
from client.evening.projector import ProjectorScreen
from client.evening.ranking_rows import MEDALS
from tests.client.evening_scenes import PuppetRoom, evening_of
from tests.e2e.launching import ROBOT, player
from tests.e2e.robot import report, see


def look_at_the_podium(app):
    evening = evening_of(stage="finished")
    app.attendance.close()
    app.attendance.room = PuppetRoom(evening)
    app.show(projector := ProjectorScreen(app))
    yield "wait", lambda: projector._podium and app.now > app._changed_at + 0.3
    projector._since -= CEREMONY_SECONDS
    yield "wait", lambda: projector._age >= CEREMONY_SECONDS
    picture, canvas = (yield from see(app)).convert("RGB"), app.canvas
    small, steps = picture.resize((picture.width // 4, picture.height // 4), Image.Resampling.BOX), []
    for row in evening.podium:
        name = next(label.rect for label in canvas.labels if label.text.startswith(row.name))
        left, top, right, bottom = (round(side * canvas.scale / 4) for side in (*name[:2], name.right, name.bottom))
        medal = [255 * part for part in MEDALS[row.rank][:3]]
        below = (y for y in range(bottom, small.height) if math.dist(small.getpixel((left, y)), medal) < 25)
        brightest = small.crop((left, top, right, bottom)).convert("L").getextrema()[1]
        steps.append({"x": left, "top": next(below, None), "type": bottom - top, "ink": brightest})
    report("seen", steps=steps)


def test_the_winner_stands_highest_in_the_middle_at_a_quarter_of_the_size(make_screen, tmp_path):
    with make_screen().spawn(*ROBOT, f"{__name__}:look_at_the_podium", *player(tmp_path), "--no-discovery") as window:
        steps = first, second, third = window.wait_event("seen", 120)["steps"]
    assert second["x"] < first["x"] < third["x"] and first["top"] < second["top"] < third["top"], steps
    assert all(step["type"] >= 10 and step["ink"] > 180 for step in steps), steps
