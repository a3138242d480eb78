"""A screen with its overlays: passes input to the right one, and draws only when something has changed."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from client.graphics.atlas import AtlasFull
from client.graphics.painter import HEIGHT, MOST_ZOOM, WIDTH, Rect
from client.graphics.palette import CAUTION, PANEL, SPACE, TEXT, WHITE, fade
from client.graphics.shapes import Point
from client.text.keys import ARROWS, FUNCTION_KEYS, action_at
from client.ui.canvas import FIELD_KEYS, Canvas, Control
from client.ui.focus import FOCUS_KEYS, next_focus
from client.ui.screen import Key, Screen
from client.ui.text_field import TextField
from client.ui.widgets import tip_box

_SCREEN_CHANGE = 0.2
# After this many seconds without a key, someone whose field has vanished has stopped typing.
_TYPING_PAUSE = 2.0
_ATLAS_LASTS = 5.0  # One that fills up within so many seconds is too small.
_CLICK_SLIP = 8  # A hand moves this far without meaning to drag.
_CHORDS = {"z": "undo"}  # With Ctrl.


class _Grip(NamedTuple):
    """The button is down on the board."""

    at: Point
    double: bool
    dragged: bool = False


class ScreenStack:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self.now = clock()
        self.screens: list[Screen] = []  # The screen, then its overlays.
        self.typing: TextField | None = None
        self.pointer: Point | None = None
        self.canvas = Canvas((WIDTH, HEIGHT))
        self._text_scale = 1.0
        self.controls: list[Control] = []
        self.keyboard_used = False
        self.needs_showing = True  # The window has not shown the latest picture.
        self._stale = True
        self._atlas_filled_at = -math.inf
        self._focus = ""
        self._explained = ""  # A blocked control that was just pressed.
        self._clicked = ""  # The control under the last click.
        self._notice = ""
        self._notice_until = 0.0
        self._changed_at = -1.0
        self._still_typing_until = -1.0
        self._shown_before = False
        self._grip: _Grip | None = None

    def show(self, screen: Screen) -> None:
        """A field that is being typed in keeps the keyboard if the new screen draws it too."""
        leaving, self.screens, typing = self.screens, [screen], self.typing
        for old in leaving:
            old.on_leave()
        self._changed_at = self.now if self._shown_before else -1.0
        self.reset_input()
        self.typing = typing

    def open(self, overlay: Screen, typing: TextField | None = None) -> None:
        self.screens[-1].on_pointer(None, False)
        self.screens.append(overlay)
        self.reset_input()
        self.typing = typing

    def close_overlay(self) -> None:
        if len(self.screens) > 1:
            self.screens.pop().on_leave()
            self.reset_input()

    def notify(self, text: str, seconds: float = 9) -> None:
        self._notice, self._notice_until = text, self.now + seconds
        self.redraw()

    def redraw(self) -> None:
        self._stale = self.needs_showing = True

    def resize(self, pixels: tuple[int, int]) -> None:
        if pixels != self.canvas.pixels:
            self.canvas = Canvas(pixels, self.canvas.zoom)
        self.redraw()

    def set_text_scale(self, scale: float) -> None:
        self._text_scale, before = scale, self.canvas
        if (zoom := min(scale, MOST_ZOOM)) != before.zoom:
            self.canvas = Canvas(before.pixels, zoom)
            if self.pointer:
                self.pointer = self.pointer[0] * before.zoom / zoom, self.pointer[1] * before.zoom / zoom
        self.redraw()

    def tick(self) -> None:
        fading = self.now < self._changed_at + _SCREEN_CHANGE
        self.now = self.clock()
        if self._notice and self.now >= self._notice_until:
            self.notify("")
        if any([screen.tick() for screen in list(self.screens)]) or fading:  # noqa: C419 - every screen must tick
            self.redraw()

    def drawn_canvas(self, *, may_wait: bool = False) -> Canvas:
        """The canvas, drawn afresh if it is out of date. With `may_wait`, a new tooltip is left for the next frame."""
        if self._stale:
            self._stale = False
            for _ in range(2):
                with suppress(AtlasFull):
                    self._draw(may_wait)
                    return self.canvas
                roomy = self.canvas.roomy or self.now - self._atlas_filled_at < _ATLAS_LASTS
                self.canvas = Canvas(self.canvas.pixels, self.canvas.zoom, roomy=roomy)
                self._atlas_filled_at = self.now
            self._draw(may_wait)
        return self.canvas

    def control(self, name: str) -> Control | None:
        self.drawn_canvas()
        return next((control for control in self.controls if control.name == name), None)

    def move_pointer(self, point: Point | None, shift: bool = False) -> None:
        if point != self.pointer:
            self._focus = self._explained = ""
        self.pointer = point
        self.screens[-1].on_pointer(point, shift)
        self.redraw()

    def click(self, point: Point, shift: bool = False, *, double: bool = False) -> None:
        """`double` marks the second click of a double click, which must not confirm what the first one began."""
        self.move_pointer(point, shift)
        self._begin_input()
        control = self._hovered()
        if double and not (control and control.repeats and control.name == self._clicked):
            return
        self._clicked = control.name if control else ""
        self.typing, self._still_typing_until = None, -1.0
        if control and control.interactive:
            self._use(control)
        else:
            self.screens[-1].on_click(point)
        self.redraw()

    def button_down(self, point: Point, shift: bool = False, *, double: bool = False) -> None:
        self.move_pointer(point, shift)
        self._begin_input()
        self._grip = _Grip(point, double) if self.screens[-1].is_on_board(point) and not self._hovered() else None
        if not self._grip:
            self.click(point, shift, double=double)

    def drag(self, point: Point) -> None:
        grip = self._grip
        if not grip:
            self.move_pointer(point)
            self.screens[-1].on_drag(point)
        elif grip.dragged or math.dist(point, grip.at) > _CLICK_SLIP:
            self._grip = grip._replace(at=point, dragged=True)
            self.screens[-1].on_pan(point[0] - grip.at[0], point[1] - grip.at[1])
            self.move_pointer(None)

    def button_up(self, point: Point, shift: bool = False) -> bool:
        """True if it ends a drag of the board."""
        if self._grip:
            self.drag(point)
        grip, self._grip = self._grip, None
        if grip and grip.dragged:
            self.move_pointer(point, shift)
        elif grip:
            self.click(grip.at, shift, double=grip.double)
        return bool(grip and grip.dragged)

    def right_click(self) -> None:
        self._begin_input()
        if len(self.screens) > 1 and not self.screens[-1].opaque:
            self.close_overlay()
        else:
            self.screens[-1].on_right_click()
        self.redraw()

    def wheel(self, steps: int) -> None:
        self.screens[-1].on_wheel(steps)
        self.redraw()

    def zoom(self, steps: int) -> None:
        self.screens[-1].on_zoom(steps, self.pointer)
        self.redraw()

    def action_of(self, key: Key) -> str:
        """The action that a key has just now, or "" if none."""
        action = _CHORDS.get(key.name, "") if key.control else action_at(self.screens[-1].place, key.name)
        # A function key types nothing, so it may still fill the screen.
        fills_screen = action == "full_screen" and key.name in FUNCTION_KEYS
        is_typing = self.typing or self.clock() < self._still_typing_until
        return FIELD_KEYS.get(key.name, "") if is_typing and not fills_screen else action

    def press(self, key: Key, *, repeated: bool = False) -> None:
        """Only directions and the keys of a field act again while they are held."""
        self._begin_input()
        screen, key = self.screens[-1], key._replace(action=self.action_of(key))
        self.keyboard_used |= not self.typing
        if repeated and not self.typing and (key.action not in ARROWS or screen.takes_any_key()):
            return
        if screen.takes_any_key() or (screen.keeps_escape and key.name == "escape"):
            screen.on_key(key)
        elif key.action == "full_screen":
            self._act_anywhere(key.action)
        elif self.typing:
            self._press_in_field(self.typing, key)
        elif self.now < self._still_typing_until:
            self._still_typing_until = -1.0 if key.action in ("confirm", "back") else self.now + _TYPING_PAUSE
        elif not (screen.on_key(key) or self._press_on_controls(key)):
            self._act_anywhere(key.action)
        self.redraw()

    def write(self, text: str) -> None:
        if self.typing and text not in ("\r", "\n"):
            self.typing.insert(text)
            self.redraw()

    def _act_anywhere(self, action: str) -> None:
        """Takes an action that no screen or control has used."""

    def _begin_input(self) -> None:
        # Input can outrun frames, and must meet the controls as they now are.
        self.now = self.clock()
        self.drawn_canvas()
        self._explained = ""

    def _press_in_field(self, field: TextField, key: Key) -> None:
        self._still_typing_until = -1.0
        if key.name in FIELD_KEYS:
            self.typing = None
            if key.action == "confirm":
                field.submit()
            elif key.action == "next" and self.screens[-1].keyboard_focus:
                self._focus = next((control.name for control in self.controls if control.field is field), "")
                self._press_on_controls(key)
            elif field.modal:
                self._press_on_controls(key)
        elif key.control and key.name == "a":
            field.selected = bool(field.text)
        else:
            field.edit(key.name)

    def _press_on_controls(self, key: Key) -> bool:
        focused = self.control(self._focus) if self._focus else None
        by_action = {control.action: control for control in reversed(self.controls) if control.action}
        keyed = by_action.get(key.action)
        if key.action == "confirm" and self.screens[-1].keyboard_focus:  # With no focus, it means the lit button.
            keyed = keyed or by_action.get("end_turn")
        if focused and key.action == "confirm":
            self._use(focused)
        elif keyed and not key.control:
            self._use(keyed)
        elif key.action in FOCUS_KEYS and self.screens[-1].keyboard_focus:
            following = next_focus(self.controls, focused, key)
            self._focus = following.name if following else ""
        else:
            return False
        return True

    def _use(self, control: Control) -> None:
        if control.blocked:
            self._explained = control.name
        elif control.field:
            self.typing = control.field
        elif control.act:
            control.act()

    def reset_input(self) -> None:
        """For when other controls take the place of those on show."""
        self.typing, self._grip, self._focus, self._explained = None, None, "", ""
        self.redraw()

    def _hovered(self) -> Control | None:
        if self.pointer:
            x, y = self.pointer
            for control in reversed(self.controls):
                left, top, width, height = control.rect
                if left <= x < left + width and top <= y < top + height:
                    return control
        return None

    def _draw(self, may_wait: bool) -> None:
        canvas = self.canvas
        canvas.begin(may_wait=may_wait)
        canvas.typing, canvas.pointer, canvas.shows_keys = self.typing, self.pointer, self.keyboard_used
        canvas.text_scale = canvas.tag_scale = self._text_scale / canvas.zoom
        hindmost = max((index for index, screen in enumerate(self.screens) if screen.opaque), default=0)
        for screen in self.screens[hindmost:]:
            canvas.cover()
            try:
                screen.draw(canvas)
            finally:
                canvas.end_magnifying()
        self.controls, self._shown_before = canvas.controls, True
        if self.typing and not any(control.field is self.typing for control in self.controls):
            self.typing, self._still_typing_until = None, self.now + _TYPING_PAUSE
        if canvas.is_behind:
            self.redraw()
        self._draw_attention(canvas)
        if self._notice:
            self._draw_notice(canvas)
        if (age := self.now - self._changed_at) < _SCREEN_CHANGE:
            canvas.box(canvas.window.grown(2), fade(SPACE, (1 - age / _SCREEN_CHANGE) ** 2), radius=0)

    def _draw_attention(self, canvas: Canvas) -> None:
        named = {control.name: control for control in self.controls} if self._focus or self._explained else {}
        focused, hovered = named.get(self._focus), self._hovered()
        if focused:
            canvas.box(focused.rect.grown(3), edge=WHITE, radius=12, width=2)
        elif hovered and hovered.act and not hovered.blocked:
            canvas.box(hovered.rect, fade(WHITE, 0.07), fade(WHITE, 0.3), min(10, hovered.rect.height / 4))
        subject = named.get(self._explained) or focused or hovered
        if subject and (text := subject.explanation):
            tip_box(canvas, subject.rect, text)

    def _draw_notice(self, canvas: Canvas) -> None:
        fit = canvas.fit(self._notice, 14, "Medium", min(820 * canvas.text_scale, canvas.page.width - 60), 110)
        pitch = round(1.4 * fit.size)
        rect = Rect((canvas.page.width - fit.width - 40) / 2, 10, fit.width + 40, pitch * len(fit.lines) + 20)
        canvas.box(rect, PANEL, CAUTION, 10, 1.3)
        canvas.block(rect.x + 20, rect.centre[1], fit, TEXT, pitch=pitch)
