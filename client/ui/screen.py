"""What every screen and overlay answers to."""

from collections.abc import Callable
from typing import NamedTuple

from client.graphics.shapes import Point
from client.ui.canvas import Canvas


class Key(NamedTuple):
    """A key press. `name` is in lower case: "a", "1", "f1", "space", "enter", "escape", "tab", "left".

    A key has the same name on every layout and system (see `client.window.keyboard`). `ScreenStack.press` adds its
    `action`, of `client.text.key_actions`, and that is what screens and controls go by.
    """

    name: str
    shift: bool = False
    control: bool = False  # Or Command, on a Mac.
    action: str = ""


class Screen:
    # False where Tab and the arrows have a meaning of their own.
    keyboard_focus = True
    # True if, as an overlay, it hides all that is behind it.
    opaque = False
    # True if `on_key` gets Esc as it is, whichever action has that key.
    keeps_escape = False
    # True if it shows the organiser's announcements itself, so that they need no notice.
    announces = False
    # Says which actions of `client.text.key_actions` its keys have.
    place = "other"
    # Takes what is pasted while no field has the keyboard.
    on_paste: Callable[[str], None] | None = None

    def draw(self, canvas: Canvas) -> None:
        pass

    def tick(self) -> bool:
        """Keep up with the clock and the network. True if the picture has changed."""
        return False

    def takes_any_key(self) -> bool:
        """True while `on_key` wants keys as they are pressed, whatever their actions."""
        return False

    def on_key(self, key: Key) -> bool:
        """Asked before the controls are. True if the key was used."""
        return False

    def on_pointer(self, point: Point | None, shift: bool) -> None:
        """The pointer moved or left, or Shift changed."""

    def on_click(self, point: Point) -> None:
        """A click on no control."""

    def on_drag(self, point: Point) -> None:
        """The pointer moved with the button held."""

    def is_on_board(self, point: Point) -> bool:
        """Whether a drag from here moves the board. A click here then counts when the button is let go."""
        return False

    def on_pan(self, across: float, down: float) -> None:
        """The board was dragged so far."""

    def on_zoom(self, steps: int, point: Point | None) -> None:
        """Positive enlarges the board, round `point`."""

    def on_wheel(self, steps: int) -> None:
        """Positive is downwards."""

    def on_right_click(self) -> None:
        pass

    def on_leave(self) -> None:
        """Called when the screen is closed for good."""
