"""What the window asks of the operating system."""

import string
from abc import ABC, abstractmethod
from typing import Any

import pyglet
from pyglet.window import key as keys

# Seconds that the program which was copied from gets to hand its text over.
CLIPBOARD_PATIENCE = 1.0
LETTERS = frozenset(map(ord, string.ascii_lowercase))
TURKISH_I = frozenset("ıIiİ")  # Two keys, and each has the Latin letter in one of its cases.


class System(ABC):
    """One operating system's side of a pyglet window. The defaults suit the systems where pyglet is right."""

    text_comes_first = False  # A key's text arrives before its press.
    command_modifier = keys.MOD_CTRL
    wheel_up = 1  # The sign of a turn of the wheel that scrolls up.

    def __init__(self, window: Any) -> None:
        self._window = window

    @abstractmethod
    def click_time(self) -> float:
        """When the button that is being handled went down, in seconds. A slow frame does not change it."""

    @abstractmethod
    def clipboard(self) -> str | None:
        """The text on the clipboard, or None if its owner does not answer in time."""

    @abstractmethod
    def set_urgent(self, urgent: bool) -> None:
        """Flag the window in the task bar or the Dock, or stop."""

    @abstractmethod
    def fill_screen(self, wanted: bool) -> None:
        """Cover the monitor that the window is on, or go back to the window's former place."""

    def shortcut_symbol(self, symbol: int | None) -> int | None:
        """The symbol of the key that is being pressed, as a Latin letter or a digit if its cap has one."""
        return symbol

    def expect_text(self, expected: bool) -> None:  # noqa: B027 - a Mac needs nothing
        """Let dead keys and input methods work only in a field. Elsewhere they would swallow shortcuts."""

    def stay_alert(self, wanted: bool) -> None:  # noqa: B027 - only a Mac slows down a window that is covered
        """Keep the process at full speed while nobody is looking at its window, or stop."""

    def keep_screen_on(self) -> None:  # noqa: B027 - elsewhere `Awake` is enough
        """Called at each tick for as long as the screen must stay on."""

    def run(self) -> None:
        """Handle events until the player quits."""
        pyglet.app.run(None)
