"""Screenshots of the gallery's scenes.

python -m tests.client.photograph FOLDER [WIDTHxHEIGHT] [SCENE...]    (needs a display)

A size of 1280x720,de,150 also sets the language and the text size.
"""

import sys
import tempfile
from pathlib import Path

import arcade

from client.window.opening import open_window
from tests.client.desk import Desk
from tests.client.gallery import SCENES, stage


def staged_scenes(size, names):
    """Yields each scene's name, and one window that shows it."""
    window, (size, *look) = None, size.split(",")
    for name in names or SCENES:
        with tempfile.TemporaryDirectory() as data:
            desk = Desk(Path(data))
            if window is None:
                window = open_window(desk.app)
                window.set_size(*map(int, size.split("x")))
                window.dispatch_events()
                window.flip()
            window._app, desk.app.window = desk.app, desk
            if look:
                desk.app.change_settings(language=look[0], text_size=int(look[1]))
            stage(desk, name)
            yield name, window
            desk.app.close()


def _photograph(folder, size="1280x720", *names):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, window in staged_scenes(size, names):
        window.on_draw()
        window.on_draw()  # The tooltip comes a frame later.
        arcade.get_image().convert("RGB").save(Path(folder) / f"{name}.png")


if __name__ == "__main__":
    _photograph(*sys.argv[1:])
