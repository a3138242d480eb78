"""Plays the bundled sounds. With no working audio device the game is silent and otherwise the same."""

from contextlib import suppress
from typing import TYPE_CHECKING

from assets.files import asset

if TYPE_CHECKING:
    from arcade.sound import Sound


class Speaker:
    def __init__(self) -> None:
        self._sounds: dict[str, Sound] = {}
        self._broken = False

    def prepare(self) -> None:
        """Loads the audio driver, so that the first sound does not hold up a frame."""
        with suppress(Exception):  # `play` meets the same error.
            import arcade.sound  # noqa: F401

    def play(self, name: str, volume: float) -> None:
        if self._broken:
            return
        path = asset("sounds", f"{name}.wav")
        try:
            from arcade.sound import Sound

            if name not in self._sounds:
                self._sounds[name] = Sound(path)
            self._sounds[name].play(volume)
        except FileNotFoundError:
            raise
        except Exception:  # Each audio driver has errors of its own, such as for unplugged headphones.
            self._broken = True
