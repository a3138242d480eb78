"""The lobby's house rules, each explained on hover."""

from functools import partial
from typing import Any, NamedTuple

from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, MUTED, fade
from client.text.names import counted
from client.ui.canvas import Canvas, Control
from client.ui.widgets import heading, panel, switch
from net.table import Table
from net.views import Snapshot

_FLASH = 1.2


class _Rule(NamedTuple):
    title: str
    labels: dict[Any, str]
    tip: str


_RULES = {
    "fleet": _Rule(
        "Ships that move each turn",
        {"all": "All", "one": "One"},
        "All: every flying ship must move. One: you move one ship, and the other holds its place and velocity.",
    ),
    "launch": _Rule(
        "Leaving a planet", {"paid": "1 fuel", "free": "Free"}, "Free lets a ship lift off even with an empty tank."
    ),
    "landing": _Rule(
        "Landing",
        {"entering": "Any step", "exact": "Last step"},
        "Any step: a ship may land on any planet that it enters. Last step: only where its move ends.",
    ),
    "colonies": _Rule(
        "Colonies",
        {"permanent": "Permanent", "contested": "Contested"},
        "Permanent: only players' homes can be captured. Contested: so can any unguarded planet.",
    ),
    "clock": _Rule(
        "Rounds after the last new colony",
        {6: "6", 12: "12", 0: "No limit"},
        "The game ends if nobody colonizes a planet for this many rounds. With no limit it may never end.",
    ),
    "deck": _Rule(
        "Deck",
        {"single": "Single", "double": "Double"},
        "Double deals 24 cards out of 48, so that two players cannot work out each other's hand.",
    ),
    "timer": _Rule(
        "Turn timer", {0: "Off", 30: "30 s", 60: "60 s", 120: "120 s"}, "When time is up, a bot finishes your turn."
    ),
}


class RuleRows:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._values = _values(table.snapshot())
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
        heading(canvas, 52, 459, "House rules")
        changed = snapshot.options.changed()
        canvas.text(612, 459, counted(changed, "change") if changed else "All standard", 13, MUTED, align="right")
        for index, (key, rule) in enumerate(_RULES.items()):
            row, value = Rect(44, 474 + 29 * index, 576, 28), self._values[key]
            if key in self._changed_at:
                canvas.box(row, fade(CAUTION, 0.35 * max(0, 1 - (now - self._changed_at[key]) / _FLASH)), radius=8)
            canvas.text(52, row.centre[1], rule.title)
            canvas.controls.append(Control(rule.title, row, tip=rule.tip))
            choices = [(label, option) for option, label in rule.labels.items()]
            if value not in rule.labels:  # Set on the command line.
                choices[0] = str(value), value
            blocked = "" if snapshot.hosting else "Only the host changes the rules."
            if snapshot.start and key != "timer":
                blocked = "A continued match keeps its rules."
            choose = partial(self._choose, key)
            switch(canvas, Rect(388, row.y + 1, 224, 26), key, choices, value, choose, blocked=blocked, tip=rule.tip)

    def _choose(self, key: str, value: Any) -> None:
        snapshot = self._table.snapshot()
        if key == "timer":
            self._table.set_rules(snapshot.options, value)
        else:
            self._table.set_rules(snapshot.options._replace(**{key: value}), snapshot.timer)


def _values(snapshot: Snapshot) -> dict[str, Any]:
    return snapshot.options._asdict() | {"timer": snapshot.timer}
