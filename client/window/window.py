"""The arcade window: turns its events into the app's input, and shows the app's canvas when that changes."""

import sys
from typing import Any

import arcade
import pyglet
from PIL import Image
from pyglet.window import key as keys

from assets.files import asset
from client.app import App
from client.graphics.shapes import Point
from client.ui.screen import Key
from client.window.attention import set_urgent
from client.window.renderer import Renderer
from client.window.speaker import Speaker

_TITLE = "Cosmic Conquest"
_BUSY_RATE, _IDLE_RATE = 1 / 60, 1 / 20
_IDLE_AFTER = 1.0
_KEY_NAMES = {keys.RETURN: "enter", keys.NUM_ENTER: "enter", 0xFE20: "tab"}  # X11 sends 0xFE20 for Shift+Tab.
# These arrive as text motions, which repeat while the key is held.
_REPEATING_KEYS = {
    keys.MOTION_LEFT: "left",
    keys.MOTION_RIGHT: "right",
    keys.MOTION_UP: "up",
    keys.MOTION_DOWN: "down",
    keys.MOTION_BACKSPACE: "backspace",
    keys.MOTION_DELETE: "delete",
}


class GameWindow(arcade.Window):
    def __init__(self, app: App, width: int, height: int) -> None:
        self._app: App | None = None  # Events arrive while the window is still being made.
        super().__init__(width, height, _TITLE, resizable=True, antialiasing=False, enable_polling=False)
        self.set_minimum_size(640, 360)
        pyglet.clock.schedule_once(lambda _: self._set_icon(), 0.5)  # Converting it would delay the first frame.
        self._renderer = Renderer(self.ctx)
        self._speaker = Speaker()
        self._in_front = True
        self._idle = False
        self._active_at = 0.0
        self._scrolled = 0.0
        self._app = app
        app.window = self

    @property
    def app(self) -> App:
        assert self._app
        return self._app

    def dispatch_event(self, *event: Any) -> Any:
        if self._app is None:
            return super().dispatch_event(*event)
        try:
            return super().dispatch_event(*event)
        except Exception as error:
            self._app.recover(error)
            return None

    def draw(self, dt: float) -> None:
        """A still screen is neither redrawn nor swapped, and is polled less often."""
        if self.app.needs_showing:
            self._active_at = self.app.now
            super().draw(dt)
        self._set_idle(self.app.now - self._active_at > _IDLE_AFTER)

    def on_draw(self) -> None:
        self.app.needs_showing = False
        pixels = self.get_framebuffer_size()
        if min(pixels) > 0:  # Windows reports no size for a minimized window.
            if pixels != self.app.canvas.pixels:
                # This asks for one more frame, which Mesa needs: its buffer grows only at the next swap.
                self.app.resize(pixels)
            self._renderer.show(self.app.drawn_canvas())

    def on_update(self, delta_time: float) -> None:
        self.app.tick()

    def on_resize(self, width: int, height: int) -> None:
        self.on_expose()

    def on_expose(self) -> None:
        if self._app:
            self._app.redraw()

    def on_activate(self) -> None:
        self._in_front = True
        self._forget_held_keys()
        self.set_caption(_TITLE)
        set_urgent(self, False)
        self.on_expose()

    def on_deactivate(self) -> None:
        self._in_front = False

    def on_close(self) -> None:
        self.quit()

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._set_idle(False)
        self.app.move_pointer(self._point(x, y), self.app.shift)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.app.drag(self._point(x, y))

    def on_mouse_leave(self, x: int, y: int) -> None:
        self.app.move_pointer(None)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.app.shift = bool(modifiers & keys.MOD_SHIFT)
        if button == arcade.MOUSE_BUTTON_LEFT:
            self.app.click(self._point(x, y), self.app.shift)
        elif button == arcade.MOUSE_BUTTON_RIGHT:
            self.app.right_click()

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self._scrolled -= scroll_y  # A touchpad sends fractions of a notch.
        if abs(self._scrolled) >= 1:
            self.app.wheel(1 if self._scrolled > 0 else -1)
            self._scrolled = 0

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self._set_idle(False)
        name = _KEY_NAMES.get(symbol) or keys.symbol_string(symbol).lower().removeprefix("num_").lstrip("_")
        # Windows reports AltGr, which types letters on many keyboards, as Ctrl+Alt.
        command = keys.MOD_COMMAND if sys.platform == "darwin" else keys.MOD_CTRL
        key = Key(name, bool(modifiers & keys.MOD_SHIFT), bool(modifiers & command and not modifiers & keys.MOD_ALT))
        if symbol in (keys.LSHIFT, keys.RSHIFT):
            self.app.hold_shift(True)
        elif key.control and name == "v" and self.app.typing:
            self.app.typing.insert(self._clipboard())
            self.app.redraw()
        elif name not in _REPEATING_KEYS.values():
            self.app.press(key)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if symbol in (keys.LSHIFT, keys.RSHIFT):
            self.app.hold_shift(False)

    def on_text(self, text: str) -> None:
        self.app.write(text)

    def on_text_motion(self, motion: int) -> None:
        if motion in _REPEATING_KEYS:
            self.app.press(Key(_REPEATING_KEYS[motion]))

    def on_text_motion_select(self, motion: int) -> None:
        self.on_text_motion(motion)

    def play_sound(self, name: str, volume: float) -> None:
        self._speaker.play(name, volume)

    def call_player(self, reason: str) -> None:
        if not self._in_front:
            self.set_caption(f"{reason} · {_TITLE}")
            set_urgent(self, True)

    def fill_screen(self, wanted: bool) -> None:
        if wanted != self.fullscreen:
            self.set_fullscreen(wanted)
            self._forget_held_keys()
            self._set_icon()
            self.app.redraw()

    def quit(self) -> None:
        pyglet.app.exit()

    def _point(self, x: float, y: float) -> Point:
        return self.app.canvas.to_design(x, self.app.canvas.pixels[1] - y)

    def _set_idle(self, idle: bool) -> None:
        if idle != self._idle:
            self._idle = idle
            self.set_update_rate(_IDLE_RATE if idle else _BUSY_RATE)

    def _forget_held_keys(self) -> None:
        """Their release went to another window, and on X11 pyglet would take the next press for a repeat."""
        getattr(self, "pressed_keys", set()).clear()
        if self._app:
            self._app.shift = False

    def _clipboard(self) -> str:
        try:
            return str(self.get_clipboard_text())[:2000]
        except ValueError:  # It holds something that is not text.
            return ""

    def _set_icon(self) -> None:
        with Image.open(asset("textures", "icon.png")) as image:
            small = image.reduce(4)
        self.set_icon(pyglet.image.ImageData(small.width, small.height, "RGBA", small.tobytes(), -4 * small.width))
