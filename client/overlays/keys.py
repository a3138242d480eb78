"""Changing the keys. Every action always keeps a key, so none can be lost."""

from functools import partial

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, CAUTION, EDGE, MUTED, RAISED, TEXT, fade
from client.graphics.shapes import Point
from client.overlays.frame import frame
from client.text.catalogue import Phrase, tr
from client.text.key_actions import SECTIONS, KeyAction
from client.text.keys import can_have, conflicts, key_name, key_of, rebound
from client.text.names import listed
from client.ui.canvas import Canvas, Control
from client.ui.screen import Key, Screen
from client.ui.widgets import Style, button, named_cap

_ROWS = 10


class KeysOverlay(Screen):
    keeps_escape = True

    def __init__(self, app: App) -> None:
        self.app = app
        self._section = next(iter(SECTIONS))
        self._asking: KeyAction | None = None
        self._tried: str | None = None  # A key that was pressed for it, and is taken or unfit.
        self._resetting = False
        self._done = ""

    def takes_any_key(self) -> bool:
        return self._asking is not None

    def draw(self, canvas: Canvas) -> None:
        rect, rivals = frame(self.app, canvas, 1216, 672, tr("Keys")), self._rivals()
        foot = Rect(rect.x + 24, rect.bottom - canvas.flex(96, 68), rect.width - 48, canvas.flex(96, 68))
        top, gap, width = rect.y + canvas.flex(80, 70), canvas.flex(6, 3), canvas.flex(260, 210)
        titles = Rect(foot.x, top, width, foot.y - top - canvas.flex(22, 6))
        table = titles._replace(x=titles.right + 4 * gap, width=foot.right - titles.right - 4 * gap)
        for place, (title, actions) in zip(titles.rows(_ROWS, gap), SECTIONS.items(), strict=False):
            show = partial(self._show, title)
            button(canvas, place, title(), show, style="primary" if title == self._section else "plain")
            if any(action in rivals for action in actions):
                canvas.box(place, edge=CAUTION, width=2)
        actions = SECTIONS[self._section]
        rows = len(actions) if len(actions) <= _ROWS // 2 else (len(actions) + 1) // 2
        for index, action in enumerate(actions):
            place = table.columns(2, 2 * gap)[index // rows].rows(_ROWS, gap)[index % rows]
            self._draw_action(canvas, place, action, action in rivals)
        canvas.box(foot._replace(height=1), EDGE, radius=0)
        place = titles._replace(y=foot.centre[1] - 22, height=42)
        self._draw_button(canvas, place)
        colour = TEXT if self._asking or self._done else MUTED
        colour = colour if self._tried is None else CAUTION
        canvas.text(table.x, place.centre[1], self._advice(), 15, colour, room=table.width, height=foot.height - 12)

    def on_key(self, key: Key) -> bool:
        action = self._asking
        if key.name == "escape":
            (self._stop_asking if action else self.app.close_overlay)()
        elif not action:
            return False
        elif not key.control and (key.name != "shift" or action.standard == "shift"):  # Some digits need Shift.
            self._give(action, key.name)
        return True

    def on_click(self, point: Point) -> None:
        self._stop_asking()

    def _give(self, action: KeyAction, key: str) -> None:
        bindings = self.app.settings.keys
        after, rivals = rebound(action.name, key, bindings), conflicts(action.name, key, bindings)
        if after is None or (rivals and key != self._tried):
            self._tried = key
            return
        self._stop_asking()
        self.app.change_settings(keys=after)
        self._done = " ".join(
            tr("“{action}” is now on {key}.", action=_label(one), key=key_name(key_of(one.name, after)))
            for one in (action, *rivals[:2])
        )

    def _draw_button(self, canvas: Canvas, place: Rect) -> None:
        if self._asking:  # The key itself backs out.
            label = tr("Use {key}", key=key_name("escape"))
            button(canvas, place, label, partial(self._give, self._asking, "escape"), name="Use Esc")
            return
        label = tr("Really reset?") if self._resetting else tr("Reset all keys")
        unchanged = "" if self.app.settings.keys else tr("No key is changed.")
        style: Style = "danger" if self._resetting else "plain"
        button(canvas, place, label, self._reset, style=style, blocked=unchanged, name="Reset all keys")

    def _draw_action(self, canvas: Canvas, rect: Rect, action: KeyAction, in_conflict: bool) -> None:
        key, asking, middle = key_of(action.name, self.app.settings.keys), action == self._asking, rect.centre[1]
        edge = ACTION if asking else EDGE
        edge = CAUTION if in_conflict else edge
        canvas.box(rect, fade(RAISED, 1 if asking else 0.6), edge, width=2 if asking or in_conflict else 1)
        left = named_cap(canvas, rect.right - 12, middle, "?" if asking else key_name(key), TEXT)
        if key != action.standard:
            canvas.disc((left - 10, middle), 3, ACTION)
        canvas.text(rect.x + 16, middle, _label(action), 14, TEXT, room=left - rect.x - 36, height=rect.height - 4)
        tip = tr("The standard key is {key}.", key=key_name(action.standard)) if key != action.standard else ""
        canvas.controls.append(Control(f"Key: {action.name}", rect, partial(self._ask, action), tip=tip))

    def _rivals(self) -> list[KeyAction]:
        action = self._asking
        return conflicts(action.name, self._tried, self.app.settings.keys) if action and self._tried else []

    def _advice(self) -> str:
        action, bindings = self._asking, self.app.settings.keys
        if not action:
            return self._done or tr("Choose an action, then press its new key. Typing in a field is never affected.")
        escape = key_name("escape")
        if self._tried is None:
            return tr("Press the new key for “{action}”, or {key} to keep it.", action=_label(action), key=escape)
        if not can_have(action.name, self._tried):
            return tr("That key differs between keyboards. Choose a letter, a digit or a named key.")
        rivals = listed([tr("“{action}”", action=_label(rival)) for rival in self._rivals()[:3]])
        values = {"key": key_name(self._tried), "actions": rivals}
        if rebound(action.name, self._tried, bindings) is None:
            return tr("{key} is taken by {actions}, and they cannot swap. Choose another key.", **values)
        if self._tried == "escape":
            return tr("{key} is taken by {actions}. Click again to swap the keys, or choose another.", **values)
        return tr("{key} is taken by {actions}. Press it again to swap the keys, or choose another.", **values)

    def _show(self, section: Phrase) -> None:
        self._stop_asking()
        self._section = section

    def _ask(self, action: KeyAction) -> None:
        self._stop_asking()
        self._asking = action

    def _stop_asking(self) -> None:
        self._asking, self._tried, self._resetting, self._done = None, None, False, ""

    def _reset(self) -> None:
        confirmed = self._resetting
        self._stop_asking()
        self._resetting = not confirmed
        if confirmed:
            self.app.change_settings(keys=())


def _label(action: KeyAction) -> str:
    return action.label(number=action.number)
