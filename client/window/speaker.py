"""Plays the bundled sounds. With no working audio device the game is silent and otherwise the same."""

import arcade

from assets.files import asset


class Speaker:
    def __init__(self) -> None:
        self._sounds: dict[str, arcade.Sound] = {}
        self._broken = False

    def play(self, name: str, volume: float) -> None:
        if self._broken:
            return
        path = asset("sounds", f"{name}.wav")
        try:
            if name not in self._sounds:
                self._sounds[name] = arcade.Sound(path)
            self._sounds[name].play(volume)
        except FileNotFoundError:
            raise
        except Exception:  # Each audio driver has errors of its own, such as for unplugged headphones.
            self._broken = True
