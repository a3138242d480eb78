"""The README's animated picture: a few turns of a party game, played by mouse in the real window.

python -m tests.client.film docs/images/match.webp    (needs a display)
"""

import sys
import tempfile
from pathlib import Path

import arcade
from PIL import Image, ImageDraw

from client.window.opening import open_window
from core.bots.levels import plan_turn
from core.engine import apply_all
from core.options import PRESETS
from core.setup import deal_openly, new_game
from core.state import HOMES
from tests.client.desk import Desk, PuppetSession

_SEED = b"film 1"
_FIRST_ROUND, _LAST_ROUND = 2, 3
_FRAME_MS = 100
_WINDOW, _PICTURE = (1280, 720), (960, 540)
_ARROW = ((0, 0), (0, 22), (6, 17), (10, 26), (14, 24), (10, 16), (17, 16))


class _Camera:
    def __init__(self, desk):
        self._desk, self._window = desk, open_window(desk.app)
        self._window.set_size(*_WINDOW)
        self._window.dispatch_events()
        self._window.flip()
        desk.app.window = desk
        self._pointer = (640, 360)
        self.frames = []

    def shoot(self, frames=1):
        for _ in range(frames):
            self._desk.wait(_FRAME_MS / 1000)
            self._window.app.drawn_canvas()  # With its tooltip.
            self._window.on_draw()
            frame = arcade.get_image().convert("RGB")
            x, y = self._pointer
            ImageDraw.Draw(frame).polygon([(x + across, y + down) for across, down in _ARROW], "white", "black")
            self.frames.append(frame.resize(_PICTURE, Image.Resampling.LANCZOS))

    def follow(self, script):
        """Films the way to each click, and the preview that it is about to accept."""
        for kind, value in script:
            if kind == "click":
                start = self._pointer
                for share in (0.5, 0.85, 1):
                    self._pointer = tuple(old + (new - old) * share for old, new in zip(start, value, strict=True))
                    self.shoot()
                self.shoot(3)
            self._desk.run([(kind, value)])

    def await_playback(self):
        self.shoot()
        while not self._desk.screen.table.match.caught_up:
            self.shoot()


def _turn(state):
    return plan_turn("hard", state.seen_by(state.actor), _SEED)


def _film(path):
    state = deal_openly(new_game(_SEED, HOMES, PRESETS["party"]), _SEED)
    person = state.players[-1]
    while (state.round, state.actor) != (_FIRST_ROUND, person):
        state, _ = apply_all(state, _turn(state))
    with tempfile.TemporaryDirectory() as data:
        desk = Desk(Path(data))
        camera = _Camera(desk)
        session = desk.sit(PuppetSession.playing(state, people=(person,)))
        while session.state.round <= _LAST_ROUND:
            actions = _turn(session.state)
            if session.state.actor == person:
                camera.follow(desk.mouse.play(actions))
            else:
                session.play(actions)
            camera.await_playback()
        camera.shoot(10)
        desk.app.close()
    first, *rest = camera.frames
    first.save(path, save_all=True, append_images=rest, duration=_FRAME_MS, loop=0, quality=75)


if __name__ == "__main__":
    _film(*sys.argv[1:])
