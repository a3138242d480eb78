"""The lobby's house rules, each explained on hover."""

from functools import partial
from typing import Any

from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, MUTED, fade
from client.text.catalogue import tr, tr_plural
from client.text.house_rules import HOUSE_RULES
from client.ui.canvas import Canvas, Control
from client.ui.widgets import heading, panel, switch
from net.types.requests import SetRules
from net.types.session import Session
from net.types.snapshots import Snapshot

_FLASH = 1.2


class RuleRows:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._values = _values(session.snapshot())
        self._changed_at: dict[str, float] = {}

    def tick(self, snapshot: Snapshot, now: float) -> bool:
        """True while a changed row flashes."""
        values, flashing = _values(snapshot), bool(self._changed_at)
        self._changed_at = {key: moment for key, moment in self._changed_at.items() if now - moment < _FLASH}
        self._changed_at |= {key: now for key in values if values[key] != self._values[key]}
        self._values = values
        return flashing

    def draw(self, canvas: Canvas, snapshot: Snapshot, now: float) -> None:
        panel(canvas, Rect(32, 436, 600, 252))
        heading(canvas, 52, 459, tr("House rules"))
        changed = snapshot.options.changed()
        count = tr_plural("{count} change", "{count} changes", changed) if changed else tr("All standard")
        canvas.text(612, 459, count, 13, MUTED, align="right")
        for index, (key, rule) in enumerate(HOUSE_RULES.items()):
            row, value = Rect(44, 474 + 29 * index, 576, 28), self._values[key]
            if key in self._changed_at:
                canvas.box(row, fade(CAUTION, 0.35 * max(0, 1 - (now - self._changed_at[key]) / _FLASH)), radius=8)
            canvas.text(52, row.centre[1], rule.title())
            canvas.controls.append(Control(key, row, tip=rule.tip()))
            choices = [(label(value=option), option) for option, label in rule.labels.items()]
            if value not in rule.labels:  # Set on the command line.
                choices[0] = str(value), value
            blocked = "" if snapshot.hosting else tr("Only the host changes the rules.")
            if snapshot.start and key != "timer":
                blocked = tr("A continued match keeps its rules.")
            choose = partial(self._choose, key)
            switch(canvas, Rect(388, row.y + 1, 224, 26), key, choices, value, choose, blocked=blocked, tip=rule.tip())

    def _choose(self, key: str, value: Any) -> None:
        snapshot = self._session.snapshot()
        if key == "timer":
            self._session.send(SetRules(snapshot.options, value))
        else:
            self._session.send(SetRules(snapshot.options._replace(**{key: value}), snapshot.timer))


def _values(snapshot: Snapshot) -> dict[str, Any]:
    return snapshot.options._asdict() | {"timer": snapshot.timer}
