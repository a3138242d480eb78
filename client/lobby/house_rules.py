"""The lobby's rules: the presets, a line each, and under them the turn timer and the switches."""

from collections.abc import Callable
from functools import partial
from typing import Any

from client.graphics.painter import Rect
from client.graphics.palette import ACTION, CAUTION, EDGE, MUTED, RAISED, TEXT, fade
from client.graphics.text import width_of
from client.text.catalogue import tr, tr_plural
from client.text.house_rules import (
    PRESET_WORDS,
    SWITCHES,
    TIMER,
    RuleWords,
    changes_from,
    nearest_preset,
    rules_summary,
)
from client.ui.canvas import Canvas, Control
from client.ui.widgets import button, heading, panel, switch
from core.options import PRESETS, Options
from net.types.requests import SetRules, SetSwitches
from net.types.session import Session
from net.types.snapshots import Snapshot

_FLASH = 1.2
_ABOUT_INDENT = 112


def why_rules_are_fixed(snapshot: Snapshot) -> str:
    return tr("A continued match keeps its rules.") if snapshot.start else _why_not_host(snapshot)


def draw_choices(
    canvas: Canvas,
    rect: Rect,
    key: str,
    words: RuleWords,
    value: object,
    choose: Callable[..., object],
    blocked: str,
    tip: str = "",
) -> None:
    """One rule's values, with that in force lit."""
    choices: list[tuple[str, object]] = [(label(value=option), option) for option, label in words.labels.items()]
    if value not in words.labels:  # Set on the command line.
        choices.insert(0, (str(value), value))
    switch(canvas, rect, key, choices, value, choose, blocked=blocked, tip=tip)


class RulesPanel:
    def __init__(self, session: Session, open_single_rules: Callable[[], object]) -> None:
        self._session = session
        self._open_single_rules = open_single_rules
        self._values = _values(session.snapshot())
        self._changed_at: dict[str, float] = {}

    def tick(self, snapshot: Snapshot, now: float) -> bool:
        """True while a changed row flashes."""
        values, flashing = _values(snapshot), bool(self._changed_at)
        self._changed_at = {key: moment for key, moment in self._changed_at.items() if now - moment < _FLASH}
        self._changed_at |= {key: now for key in values if values[key] != self._values[key]}
        self._values = values
        return flashing

    def draw(self, canvas: Canvas, rect: Rect, snapshot: Snapshot, now: float) -> None:
        panel(canvas, rect)
        heading(canvas, rect.x + 20, rect.y + 23, tr("House rules"))
        button(
            canvas,
            Rect(rect.right - 212, rect.y + 8, 200, 30),
            tr("Single rules"),
            self._open_single_rules,
            "single_rules",
        )
        for index, name in enumerate(PRESETS):
            self._draw_preset(
                canvas, Rect(rect.x + 12, rect.y + 44 + 32 * index, rect.width - 24, 31), name, snapshot, now
            )
        canvas.line((rect.x + 20, rect.y + 178), (rect.right - 20, rect.y + 178), fade(EDGE, 0.7))
        # Without a password, the result is shared anyway. Alone, hints are always given.
        hidden = {"share_result": not snapshot.locked, "hints": not snapshot.networked}
        switches = {key: words for key, words in SWITCHES.items() if not hidden.get(key)}
        for index, (key, words) in enumerate({"timer": TIMER, **switches}.items()):
            cell = Rect(rect.x + 12, rect.y + 185 + 31 * (index // 2), 284, 30)
            if index % 2:
                left = cell.right + canvas.flex(28, 4)
                cell = cell._replace(x=left, width=rect.right - 12 - left)
            self._flash(canvas, cell, key, now)
            width = 48 * len(words.labels) + 4
            end = canvas.text(cell.x + 8, cell.centre[1], words.title(), room=cell.width - width - 12, height=32)
            canvas.controls.append(Control(key, cell, tip=words.tip()))
            place, choose = Rect(max(cell.x + 88, end + 4), cell.y + 2, width, 26), partial(self._choose, key)
            draw_choices(canvas, place, key, words, self._values[key], choose, _why_not_host(snapshot), words.tip())

    def _draw_preset(self, canvas: Canvas, row: Rect, name: str, snapshot: Snapshot, now: float) -> None:
        words, y, chosen = PRESET_WORDS[name], row.centre[1], name == nearest_preset(snapshot.options)
        about, ink, tip = words.about(), TEXT if chosen else MUTED, words.tip()
        if chosen:
            canvas.box(row, RAISED, radius=8)
            self._flash(canvas, row, "options", now)
            canvas.disc((row.x + 17, y), 3.5, ACTION)
        if chosen and (changes := changes_from(PRESETS[name], snapshot.options)):
            about = tr_plural("With {count} change", "With {count} changes", len(changes))
            spelt_out = tr("{changes}: {list}", changes=about, list="; ".join(changes))
            about = spelt_out if width_of(spelt_out, 13) < row.width - _ABOUT_INDENT else about
            ink, tip = CAUTION, rules_summary(snapshot.options)
        canvas.disc((row.x + 17, y), 7, edge=ACTION if chosen else MUTED, width=1.5)
        canvas.text(row.x + 34, y, words.title(), 14, TEXT, "Bold" if chosen else "Medium", height=30, room=68)
        canvas.text(row.x + _ABOUT_INDENT, y, about, 13, ink, room=row.width - _ABOUT_INDENT, height=32)
        choose = partial(self._choose, "options", PRESETS[name])
        canvas.controls.append(Control(f"Preset: {name}", row, choose, blocked=why_rules_are_fixed(snapshot), tip=tip))

    def _flash(self, canvas: Canvas, rect: Rect, key: str, now: float) -> None:
        if key in self._changed_at:
            canvas.box(rect, fade(CAUTION, 0.35 * max(0, 1 - (now - self._changed_at[key]) / _FLASH)), radius=8)

    def _choose(self, key: str, value: Options | int) -> None:
        snapshot = self._session.snapshot()
        if isinstance(value, Options):
            self._session.send(SetRules(value, snapshot.timer))
        elif key == "timer":
            self._session.send(SetRules(snapshot.options, value))
        else:
            flipped: dict[str, Any] = {key: bool(value)}
            self._session.send(SetSwitches(snapshot.switches._replace(**flipped)))


def _why_not_host(snapshot: Snapshot) -> str:
    return "" if snapshot.hosting else tr("Only the host changes the rules.")


def _values(snapshot: Snapshot) -> dict[str, object]:
    return {"options": snapshot.options, "timer": snapshot.timer, **snapshot.switches._asdict()}
