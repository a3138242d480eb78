"""The real window's pixels at each desktop scale."""

import subprocess

from PIL import Image, ImageChops

from client.graphics.palette import ACTION
from net.types.requests import SetReady
from net.types.snapshots import Phase, Snapshot
from tests.client.desk import PuppetSession
from tests.client.staging import MIDGAME, PLAIN_NAMES, seats_named
from tests.e2e.launching import ROBOT, player
from tests.e2e.robot import picture_of, report, see

SIZES = {"resized": (1000, 640), "full": (1366, 768)}
MAIN_BUTTON_COLOUR = tuple(round(255 * part) for part in ACTION[:3])


def _still_picture(app):
    yield "move", (2, 2)
    yield "wait", lambda: app.now > app._changed_at + 0.3
    earlier = None
    while (picture := (yield from see(app))) != earlier:
        earlier = picture
    return picture


def _main_button_corner(app):
    """Found by its colour alone, as a player finds it."""
    picture = picture_of(app)
    rows = range(picture.height - 1, 0, -1)
    pixels = ((x, y) for y in rows for x in range(picture.width - 1, picture.width * 3 // 4, -1))
    x, y = next(pixel for pixel in pixels if picture.getpixel(pixel) == MAIN_BUTTON_COLOUR)
    return app.canvas.to_design(x - 1, y - 1)


def photograph_each_screen(app):
    folder = app.config.data_dir
    report("opened", pixels=app.canvas.pixels)
    for mode, size in SIZES.items():
        yield ("resize", size) if mode == "resized" else ("key", "F11")
        yield "wait", lambda size=size: app.canvas.pixels == size
        app.go_home()
        (yield from _still_picture(app)).save(folder / f"{mode}-first.bmp")
        lobby = PuppetSession(Snapshot(Phase.LOBBY, "A game", seats_named(PLAIN_NAMES), networked=True, hosting=True))
        app.enter_session(lobby)
        (yield from _still_picture(app)).save(folder / f"{mode}-lobby.bmp")
        yield "click", _main_button_corner(app)
        assert lobby.requests == [SetReady(True)]
        app.enter_session(PuppetSession.playing(MIDGAME))
        yield "wait", lambda: app.screens[-1].table.match.turn
        (yield from _still_picture(app)).save(folder / f"{mode}-match.bmp")
        yield "click", app.control("Card 4").rect.grown(-2)[:2]
        assert app.screens[-1].table.match.turn.preview().card
    report("done")


def test_every_scale_shows_the_same_picture_and_clicks_hit_it(make_screen, tmp_path):
    screen, folders = make_screen(1366, 768), {dpi: tmp_path / str(dpi) for dpi in (96, 120, 144, 192)}
    for dpi, folder in folders.items():
        screen.set_dpi(dpi)
        with screen.spawn(*ROBOT, f"{__name__}:photograph_each_screen", *player(folder), "--no-discovery") as window:
            window.wait_event("done", 120)
        width, height = window.wait_event("opened")["pixels"]
        title_and_task_bars = 80 * dpi / 96
        assert 1000 < width <= 1366 and height + title_and_task_bars <= 768
    unscaled = sorted(folders.pop(96).glob("*.bmp"))
    assert len(unscaled) == 6
    for dpi, folder in folders.items():
        for path in unscaled:
            difference = ImageChops.difference(Image.open(path), Image.open(folder / path.name))
            assert difference.getbbox() is None, f"{path.stem} at {dpi} dpi"


def follow_the_scale(app):
    for dpi, size in ((192, (1052, 592)), (96, (1174, 660))):
        subprocess.run(["xrdb", "-nocpp", "-merge"], input=f"Xft.dpi: {dpi}\n", text=True, check=True)
        yield "wait", lambda size=size: app.canvas.pixels == size
        yield from see(app)
        yield "click", app.control("Settings").rect.grown(-2)[:2]
        assert app.control("volume: 20%")
        yield "key", "escape"
    report("done")


def test_a_change_of_scale_is_followed(make_screen, tmp_path):
    screen = make_screen(1366, 768, window_manager=True)
    screen.spawn(*ROBOT, f"{__name__}:follow_the_scale", *player(tmp_path), "--no-discovery").wait_event("done")
