"""A moved board and changed keys, in the real window."""

import json
import math
import subprocess

from PIL import ImageChops

from client.board.geometry import centre
from client.graphics.palette import UNOWNED
from tests.client.desk import PuppetSession
from tests.e2e.launching import ROBOT, player
from tests.e2e.robot import _pixel, report, see, text_of

# The free planet lies across both of the board's edges from the ship.
POSITION = {
    "planets": [{"at": [7, 6], "home": "Zarv"}, {"at": [0, 0]}],
    "ships": [{"at": [15, 11], "speed": 1, "dir": "SE"}, {"owner": "Cyra", "at": [7, 3], "speed": 1, "dir": "E"}],
}
_TAG_BELOW_PLANET = 19.5


def _sit(app):
    app.enter_session(PuppetSession.playing(POSITION))
    yield "wait", lambda: app.screens[-1].table.match.turn and app.now > app._changed_at + 0.3


def _xdotool(*words):
    subprocess.run(["xdotool", *map(str, words)], check=True, timeout=60)


def _free_planet(picture, zoom):
    """Where the pixels show it: above its tag, the only solid patch of that colour."""
    colour = tuple(round(255 * part) for part in UNOWNED[:3])
    bands = (
        band.point(lambda shade, own=own: 255 * (shade == own))
        for band, own in zip(picture.split(), colour, strict=True)
    )
    red, green, blue = bands
    solid = ImageChops.darker(red, ImageChops.darker(green, blue))
    for shift in (1, 2, 3, 4):
        solid = ImageChops.darker(
            solid, ImageChops.offset(solid, 1, 0) if shift % 2 else ImageChops.offset(solid, 0, 1)
        )
    left, _, right, bottom = solid.getbbox()
    return (left + right) / 2, bottom - (_TAG_BELOW_PLANET + 8) * zoom


def zoom_drag_and_click(app):
    app.keyboard_used = True  # Or the key caps would appear between the two pictures.
    yield from _sit(app)
    screen, window, canvas = app.screens[-1], app.window._window, app.canvas
    plain = (yield from see(app)).convert("RGB")
    yield "key", "d Prior"
    yield "move", (400, 300)
    _xdotool("keydown", "ctrl", "click", 4, "click", 4, "keyup", "ctrl")
    yield "wait", lambda: screen.camera.lens.zoom > 2.3
    before = _free_planet((yield from see(app)).convert("RGB"), canvas.board.scale)
    x, y = map(round, before)
    _xdotool("mousemove", "--window", window, x, y, "mousedown", 1)
    _xdotool("mousemove", "--window", window, x - 310, y - 190, "mouseup", 1)
    yield "wait", lambda: app.pointer and math.dist(app.pointer, canvas.to_design(x - 310, y - 190)) < 3
    yield "move", (300, 4)
    moved = (yield from see(app)).convert("RGB")
    after, steps_after_drag = _free_planet(moved, canvas.board.scale), len(screen.table.match.turn.draft.steps)
    spill = ImageChops.difference(plain, moved)
    frame = screen.camera.area.grown(3)
    spill.paste(0, (*_pixel(canvas, frame[:2]), *_pixel(canvas, (frame.right, frame.bottom))))
    yield "click", canvas.to_design(*after)
    ship = screen.table.match.turn.state.ships[0]
    report(
        "clicked",
        shift=[round(new - old) for new, old in zip(after, before, strict=True)],
        steps_after_drag=steps_after_drag,
        ship=[ship.at, ship.speed],
        spill=spill.convert("L").point(lambda shade: shade > 40).getbbox(),
    )


def test_a_click_hits_what_is_drawn_under_it_after_zooming_and_dragging(make_screen, tmp_path):
    with make_screen().spawn(*ROBOT, f"{__name__}:zoom_drag_and_click", *player(tmp_path), "--no-discovery") as window:
        seen = window.wait_event("clicked", 120)
    assert abs(seen["shift"][0] + 310) <= 2 and abs(seen["shift"][1] + 190) <= 2, seen
    assert (seen["steps_after_drag"], seen["ship"], seen["spill"]) == (0, [0, 0], None)


def click_with_large_text(app):
    app.change_settings(text_size=150)
    yield from _sit(app)
    screen, canvas = app.screens[-1], app.canvas
    picture = (yield from see(app)).convert("RGB")
    planet = _free_planet(picture, canvas.board.scale * canvas.board.tag_scale)
    first = _pixel(canvas, screen.camera.lens.to_screen(centre(screen.camera.grid, 0)))
    yield "click", canvas.to_design(*planet)
    ship = screen.table.match.turn.state.ships[0]
    report(
        "clicked", off=math.dist(planet, first), zoom=screen.camera.lens.zoom * canvas.zoom, ship=[ship.at, ship.speed]
    )


def test_with_large_text_the_board_is_drawn_smaller_and_a_click_still_hits(make_screen, tmp_path):
    with make_screen().spawn(
        *ROBOT, f"{__name__}:click_with_large_text", *player(tmp_path), "--no-discovery"
    ) as window:
        seen = window.wait_event("clicked", 120)
    assert seen["off"] < 4 and seen["zoom"] < 1.15 and seen["ship"] == [0, 0], seen


def change_and_use_keys(app):
    yield from _sit(app)
    screen = app.screens[-1]
    app.change_settings(keys=(("confirm", "f5"), ("hold", "f6")))
    yield "key", "F1 right right right k"
    yield "click", app.control("Key: back").rect.centre
    yield "key", "F3 F3 F3"
    yield "key", "F6+left"
    panned = app.control("Whole board") is not None
    yield "key", "tab enter"
    unmoved = not screen.table.match.turn.draft.steps
    text = text_of(app)
    yield "key", "F6+F5"
    ship = screen.table.match.turn.state.ships[0]
    stored = json.loads((app.config.data_dir / "settings.json").read_text())["keys"]
    report("used", panned=panned, unmoved=unmoved, text=text, ship=[ship.at, ship.speed], stored=stored)


def test_changed_keys_work_in_the_window(make_screen, tmp_path):
    with make_screen().spawn(*ROBOT, f"{__name__}:change_and_use_keys", *player(tmp_path), "--no-discovery") as window:
        seen = window.wait_event("used", 120)
    assert seen["stored"] == {"back": "f3", "confirm": "f5", "hold": "f6"} and "F3 Menu" in seen["text"]
    assert seen["panned"] and seen["unmoved"] and seen["ship"] == [0, 1], "the held key flies over the planet"
