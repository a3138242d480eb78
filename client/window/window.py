"""The arcade window: turns its events into the app's input, and shows the app's canvas when that changes."""

import math
from collections.abc import Callable
from typing import Any

import pyglet
from arcade.application import MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT, Window
from PIL import Image

from assets.files import asset
from client.app import App
from client.awake import Awake, depends_on_us
from client.evening.projector import ProjectorScreen
from client.graphics.shapes import Point
from client.window.keyboard import Keyboard
from client.window.renderer import Renderer
from client.window.speaker import Speaker
from client.window.systems.system import System

_TITLE = "Cosmic Conquest"
_BUSY_RATE, _IDLE_RATE = 1 / 60, 1 / 6
_IDLE_AFTER = 1.0
_NEVER = 1e9  # Seconds between arcade's fixed updates, which are for physics.
_DOUBLE_CLICK_SECONDS, _DOUBLE_CLICK_REACH = 0.5, 10
_INPUT_EVENTS = "on_key", "on_text", "on_mouse"


class _WithoutDepth(pyglet.window.Window):  # type: ignore[misc]
    """Comes between arcade and pyglet, to drop the depth and stencil buffers that arcade always asks for."""

    def __init__(self, *, config: Any, **more: Any) -> None:
        config.depth_size = config.stencil_size = 0
        super().__init__(config=config, **more)


class GameWindow(Window, _WithoutDepth):
    def __init__(self, app: App, width: int, height: int, system: Callable[["GameWindow"], System]) -> None:
        self._app: App | None = None  # Events arrive while the window is still being made.
        super().__init__(
            width, height, _TITLE, resizable=True, antialiasing=False, enable_polling=False, fixed_rate=_NEVER
        )
        self.set_minimum_size(640, 360)
        self.system = system(self)
        self.system.expect_text(False)
        self._keyboard = Keyboard(app, self.system)
        self._renderer = Renderer(self.ctx)
        self._speaker = Speaker()
        self._awake = Awake()
        self._finished_opening = False
        self._in_front = True
        self._fills_screen = False
        self._expects_text = False
        self._idle = False
        self._active_at = 0.0
        self._scrolled = 0.0
        self._first_click: tuple[float, Point] | None = None
        self._app = app
        app.window = self

    @property
    def app(self) -> App:
        assert self._app
        return self._app

    def get_pixel_ratio(self) -> float:
        """Every size here is in real pixels already. arcade would multiply viewports by the desktop's scale."""
        return 1.0

    def dispatch_event(self, *event: Any) -> Any:
        if self._app is None:
            return super().dispatch_event(*event)
        if event[0].startswith(_INPUT_EVENTS):
            self._set_idle(False)
        try:
            handled = super().dispatch_event(*event)
            self._follow_typing()
        except Exception as error:
            if event[0].startswith(_INPUT_EVENTS):
                self._app.report(error)
            else:
                self._app.recover(error)
            return None
        return handled

    def draw(self, dt: float) -> None:
        """A still screen is neither redrawn nor swapped, and is polled less often."""
        if self.app.needs_showing:
            self._active_at = self.app.now
            super().draw(dt)
        elif not self._finished_opening:  # These would delay the first frame.
            self._finished_opening = True
            self._set_icon()
            self._speaker.prepare()
        self._set_idle(self.app.now - self._active_at > _IDLE_AFTER)

    def on_draw(self) -> None:
        self.app.needs_showing = False
        pixels = self.get_framebuffer_size()
        if min(pixels) > 0:  # Windows reports no size for a minimized window.
            if pixels != self.app.canvas.pixels:
                # This asks for one more frame, which Mesa needs: its buffer grows only at the next swap.
                self.app.resize(pixels)
            with self.app.phones.frame():
                self._renderer.show(self.app.drawn_canvas(may_wait=True))

    def on_update(self, delta_time: float) -> None:
        with self.app.phones.frame():
            self.app.tick()
        self._stay_awake()

    def on_resize(self, width: int, height: int) -> None:
        self.on_expose()

    def on_scale(self, scale: float, dpi: int) -> None:
        self.on_expose()

    def on_expose(self) -> None:
        if self._app:
            self._app.redraw()

    def on_activate(self) -> None:
        self._in_front = True
        if self._app:
            self._keyboard.forget_held_keys()
            self.set_caption(_TITLE)
            self.system.set_urgent(False)
            self._app.redraw()

    def on_deactivate(self) -> None:
        self._in_front = False

    def on_close(self) -> None:
        self.quit()

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.app.move_pointer(self._point(x, y), self.app.shift)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.app.drag(self._point(x, y))

    def on_mouse_leave(self, x: int, y: int) -> None:
        self.app.move_pointer(None)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.app.shift = self._keyboard.is_holding(modifiers)
        if button == MOUSE_BUTTON_LEFT:
            point = self._point(x, y)
            self.app.button_down(point, self.app.shift, double=self._is_double_click(point))
        elif button == MOUSE_BUTTON_RIGHT:
            self.app.right_click()

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == MOUSE_BUTTON_LEFT and self.app.button_up(self._point(x, y), self.app.shift):
            self._first_click = None

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self._scrolled -= scroll_y * self.system.wheel_up  # A touchpad sends fractions of a notch.
        if abs(self._scrolled) >= 1:
            steps = 1 if self._scrolled > 0 else -1
            self.app.zoom(-steps) if self._keyboard.control_held else self.app.wheel(steps)
            self._scrolled = 0

    def on_key_press(self, symbol: int | None, modifiers: int) -> None:
        self._first_click = None
        self._keyboard.press(symbol, modifiers)

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        self._keyboard.release(symbol)

    def on_text(self, text: str) -> None:
        self._keyboard.write(text)

    def on_text_motion(self, motion: int) -> None:
        self._keyboard.move(motion)

    def on_text_motion_select(self, motion: int) -> None:
        self._keyboard.move(motion)

    def play_sound(self, name: str, volume: float) -> None:
        self._speaker.play(name, volume)

    def call_player(self, reason: str) -> None:
        if not self._in_front:
            self.set_caption(f"{reason} · {_TITLE}")
            self.system.set_urgent(True)

    def fill_screen(self, wanted: bool) -> None:
        if wanted != self._fills_screen:
            self._fills_screen = wanted
            self.system.fill_screen(wanted)
            self._keyboard.forget_held_keys()
            self.app.redraw()

    def quit(self) -> None:
        pyglet.app.exit()

    def _point(self, x: float, y: float) -> Point:
        return self.app.canvas.to_design(x, self.app.canvas.pixels[1] - y)

    def _is_double_click(self, point: Point) -> bool:
        now, first = self.system.click_time(), self._first_click
        if first and 0 <= now - first[0] < _DOUBLE_CLICK_SECONDS and math.dist(point, first[1]) < _DOUBLE_CLICK_REACH:
            return True
        self._first_click = now, point
        return False

    def _stay_awake(self) -> None:
        session, projecting = self.app.session, isinstance(self.app.screens[0], ProjectorScreen)
        self.system.stay_alert(projecting or session is not None)
        if projecting:
            self.system.keep_screen_on()
            self._awake.keep("screen")
        else:
            self._awake.keep("computer" if session and depends_on_us(session.snapshot()) else None)

    def _follow_typing(self) -> None:
        if bool(self.app.typing) != self._expects_text:
            self._expects_text = not self._expects_text
            self.system.expect_text(self._expects_text)

    def _set_idle(self, idle: bool) -> None:
        if idle != self._idle:
            self._idle = idle
            self.set_update_rate(_IDLE_RATE if idle else _BUSY_RATE)

    def _set_icon(self) -> None:
        with Image.open(asset("textures", "icon.png")) as image:
            small = image.reduce(4)
        self.set_icon(pyglet.image.ImageData(small.width, small.height, "RGBA", small.tobytes(), -4 * small.width))
