"""Turns pyglet's key and text events into named keys and whole text, the same on every system and layout.

Every key reaches the screens through `Keyboard._send`, under the name that is printed on it.
"""

from collections.abc import Callable

from pyglet.window import key as keys

from client.app import App
from client.text.catalogue import tr
from client.text.keys import key_of
from client.ui.screen import Key
from client.window.systems.system import System
from net.types.invite import LONGEST_PASTE

_NAMES = {keys.RETURN: "enter", keys.NUM_ENTER: "enter", keys.LSHIFT: "shift", keys.RSHIFT: "shift"}
_NAMES |= {keys.NUM_PAGE_UP: "pageup", keys.NUM_PAGE_DOWN: "pagedown"}
# These arrive as text motions, which repeat while the key is held.
_REPEATING = {
    keys.MOTION_LEFT: "left",
    keys.MOTION_RIGHT: "right",
    keys.MOTION_UP: "up",
    keys.MOTION_DOWN: "down",
    keys.MOTION_BACKSPACE: "backspace",
    keys.MOTION_DELETE: "delete",
}
_SHIFTS = keys.LSHIFT, keys.RSHIFT
_CONTROLS = keys.LCTRL, keys.RCTRL, keys.LCOMMAND, keys.RCOMMAND
_CHORD_MODIFIERS = keys.MOD_CTRL | keys.MOD_ALT | keys.MOD_WINDOWS | keys.MOD_COMMAND
_COMMANDS = "a", "v", "z"  # Select all, paste, undo.


class Keyboard:
    def __init__(self, app: App, system: System) -> None:
        self._app = app
        self._system = system
        self.control_held = False
        self._shortcut_held = False  # Its text is still to come, and must not land in a field that it opened.
        self._half_letter = ""
        self._repeating = ""
        self._pressed: int | None = None
        self._holding: tuple[int | None, ...] = _SHIFTS  # A Mac names a key rightly only as it goes down.

    def press(self, symbol: int | None, modifiers: int) -> None:
        self._pressed = symbol
        if symbol in _CONTROLS:
            self.control_held = True
            return
        if symbol not in _SHIFTS:
            self._shortcut_held = not (self._app.typing or self._system.text_comes_first)
        name, chord = _name_of(self._system.shortcut_symbol(symbol)), modifiers & _CHORD_MODIFIERS
        command = chord == self._system.command_modifier and name in _COMMANDS
        # Other chords are the desktop's, or type a letter: Windows reports AltGr as Ctrl+Alt.
        if (command or not chord) and name not in _REPEATING.values():
            backwards = self._app.action_of(Key(name)) == "next" and bool(modifiers & keys.MOD_SHIFT)
            self._send(Key(name, backwards or self.is_holding(modifiers), command))

    def release(self, symbol: int | None) -> None:
        self._shortcut_held, self._repeating = False, ""
        if symbol in _CONTROLS:
            self.control_held = False
        if symbol in self._holding:
            self._app.hold_shift(False)

    def is_holding(self, modifiers: int) -> bool:
        """Whether Shift is down, or the key that the player has put in its place."""
        return bool(modifiers & keys.MOD_SHIFT) if self._hold_key == "shift" else self._app.shift

    def move(self, motion: int) -> None:
        if motion in _REPEATING:
            before, self._repeating = self._repeating, _REPEATING[motion]
            self._send(Key(self._repeating, self._app.shift), repeated=before == self._repeating)

    def write(self, text: str) -> None:
        # Windows sends an emoji as its two UTF-16 halves, one at a time.
        text, self._half_letter = self._half_letter + text, ""
        if "\ud800" <= text[-1:] <= "\udbff":
            text, self._half_letter = text[:-1], text[-1]
        if not self._shortcut_held:
            self._app.write(text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore"))

    def forget_held_keys(self) -> None:
        """For when their release has gone to another window."""
        self._shortcut_held = self.control_held = self._app.shift = False
        self._repeating = ""

    @property
    def _hold_key(self) -> str:
        return key_of("hold", self._app.settings.keys)

    def _send(self, key: Key, *, repeated: bool = False) -> None:
        app = self._app
        if not app.screens[-1].takes_any_key() and (key.name == "shift" or app.action_of(key) == "hold"):
            if key.name == self._hold_key:
                self._holding = _SHIFTS if key.name == "shift" else (self._pressed,)
                app.hold_shift(True)
        elif not (key.control and key.name == "v"):
            app.press(key, repeated=repeated)
        elif app.typing:
            self._paste(lambda text: app.write(text[:LONGEST_PASTE]))
        elif take := app.screens[-1].on_paste:
            self._paste(take)

    def _paste(self, take: Callable[[str], None]) -> None:
        text = self._system.clipboard()
        if text is None:
            self._app.notify(tr("Nothing was pasted: the program that you copied from does not answer."))
        else:
            take(text)


def _name_of(symbol: int | None) -> str:
    if symbol is None:
        return ""
    return _NAMES.get(symbol) or keys.symbol_string(symbol).lower().removeprefix("num_").lstrip("_")
