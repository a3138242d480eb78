"""Asks for one line of text."""

from collections.abc import Callable
from functools import partial

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import MUTED
from client.overlays.frame import frame
from client.storage.settings import account_name
from client.text.catalogue import tr
from client.ui.canvas import Canvas
from client.ui.screen import Screen
from client.ui.text_field import TextField
from client.ui.widgets import button, dialog, text_entry
from net.types.evening import Rename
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


class SamePersonOverlay(Screen):
    def __init__(self, app: App, rename: Rename) -> None:
        self.app = app
        self._rename = rename

    def draw(self, canvas: Canvas) -> None:
        rect, rename = dialog(canvas, 560, 196, tr("Same person, new name?")), self._rename
        moves = tr("Then {old}'s points this evening go to {new}.", old=rename.old, new=rename.new)
        canvas.paragraph(rect.x + 28, rect.y + 82, moves, 504, 14, MUTED, height=56)
        other, same = Rect(rect.x + 28, rect.bottom - 64, 504, 40).columns(2, 12)
        button(canvas, other, tr("Someone else"), self.app.close_overlay, "back")
        button(canvas, same, tr("Same person"), self._keep_points, "end_turn", style="primary")

    def _keep_points(self) -> None:
        self.app.close_overlay()
        self.app.attendance.send(self._rename)


def ask_name(app: App) -> None:
    hint = tr("The other players see it.")
    PromptOverlay(app, tr("Your name"), hint, app.name, LONGEST_NAME, partial(change_name, app)).open()


def change_name(app: App, typed: str) -> None:
    """Only the person knows whether they have corrected their name, or taken over someone's keyboard."""
    old, evening = app.name, app.attendance.evening
    app.rename(typed)
    entered = [one.name.casefold() for one in evening.people if one.local and evening.plan]
    ranked = entered if evening.plan else [row.name.casefold() for row in evening.standings]
    if old.casefold() not in ranked or old == app.name:
        return
    if old.casefold() == app.name.casefold():
        app.attendance.send(Rename(old, app.name))
    elif app.name.casefold() not in entered:
        app.open(SamePersonOverlay(app, Rename(old, app.name)))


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
