"""Asks for one line of text."""

from collections.abc import Callable

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import MUTED
from client.overlays.frame import frame
from client.storage.settings import account_name
from client.text.catalogue import tr
from client.ui.canvas import Canvas
from client.ui.screen import Screen
from client.ui.text_field import TextField
from client.ui.widgets import button, text_entry
from net.types.text import LONGEST_NAME


class PromptOverlay(Screen):
    def __init__(self, app: App, title: str, hint: str, text: str, longest: int, done: Callable[[str], object]) -> None:
        self.app = app
        self._title = title
        self._hint = hint
        self._done = done
        self._field = TextField(longest, self._submit, text, modal=True)

    def open(self) -> None:
        self.app.open(self, self._field)

    def draw(self, canvas: Canvas) -> None:
        rect = frame(self.app, canvas, 520, 184, self._title)
        canvas.text(rect.x + 28, rect.y + 86, self._hint, 14, MUTED, room=464, height=44)
        text_entry(canvas, Rect(rect.x + 28, rect.y + 116, 368, 40), "Text", self._field, "")
        button(canvas, Rect(rect.right - 112, rect.y + 116, 88, 40), tr("OK"), self._field.submit, style="primary")

    def _submit(self, text: str) -> None:
        self.app.close_overlay()
        self._done(text)


def ask_name(app: App) -> None:
    PromptOverlay(app, tr("Your name"), tr("The other players see it."), app.name, LONGEST_NAME, app.rename).open()


def with_name(app: App, act: Callable[[], object]) -> None:
    """Do `act`, first asking for a name if the player has never chosen one."""

    def named(typed: str) -> None:
        app.rename(typed)
        with_name(app, act)

    if app.has_name:
        act()
    else:
        hint = tr("The other players see it. You can change it later.")
        PromptOverlay(app, tr("What is your name?"), hint, account_name(), LONGEST_NAME, named).open()
