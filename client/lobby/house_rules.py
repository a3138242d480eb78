"""The lobby's rules: the presets, and under them the turn timer and the switches."""

from collections.abc import Callable
from functools import partial
from typing import Any

from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, fade
from client.lobby.preset_cards import draw_presets
from client.text.catalogue import tr
from client.text.house_rules import (
    SWITCHES,
    TIMER,
    RuleWords,
)
from client.ui.canvas import Canvas, Control
from client.ui.widgets import button, heading, panel, switch
from core.options import Options
from net.types.requests import SetRules, SetSwitches
from net.types.session import Session
from net.types.snapshots import Snapshot

_FLASH = 1.2
_AGAINST_BOTS = -1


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
    def __init__(
        self, session: Session, open_single_rules: Callable[[], object], face_bots: Callable[[], object]
    ) -> None:
        self._session = session
        self._open_single_rules = open_single_rules
        self._face_bots = face_bots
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
        heading(canvas, rect.x + 20, rect.y + 23, tr("House rules"), 118)
        self._draw_teams(canvas, Rect(rect.x + 142, rect.y + 8, rect.width - 312, 30), snapshot)
        button(
            canvas,
            Rect(rect.right - 162, rect.y + 8, 150, 30),
            tr("Custom rules"),
            self._open_single_rules,
            "single_rules",
        )
        presets = Rect(rect.x + 12, rect.y + 44, rect.width - 24, 134)
        self._flash(canvas, presets.grown(4), "options", now)
        draw_presets(canvas, presets, snapshot.options, partial(self._choose, "options"), why_rules_are_fixed(snapshot))
        # Without a password, the result is shared anyway. Alone, hints are always given.
        hidden = {"share_result": not snapshot.locked, "hints": not snapshot.networked}
        switches = {key: words for key, words in SWITCHES.items() if not hidden.get(key)}
        for index, (key, words) in enumerate({"timer": TIMER, **switches}.items()):
            cell = Rect(rect.x + 12, rect.y + 185 + 31 * (index // 2), canvas.flex(284, 290), 30)
            if index % 2:
                left = cell.right + canvas.flex(28, 0)
                cell = cell._replace(x=left, width=rect.right - 12 - left)
            self._flash(canvas, cell, key, now)
            width = 48 * len(words.labels) + 4
            end = canvas.text(cell.x + 8, cell.centre[1], words.title(), room=cell.width - width - 12, height=32)
            canvas.controls.append(Control(key, cell, tip=words.tip()))
            place, choose = Rect(max(cell.x + 88, end + 4), cell.y + 2, width, 26), partial(self._choose, key)
            draw_choices(canvas, place, key, words, self._values[key], choose, _why_not_host(snapshot), words.tip())

    def _draw_teams(self, canvas: Canvas, rect: Rect, snapshot: Snapshot) -> None:
        def choose(teams: int) -> None:
            if teams == _AGAINST_BOTS:
                self._face_bots()
            else:
                now = self._session.snapshot()
                self._session.send(SetRules(now.options._replace(teams=teams), now.timer))

        choices = [(tr("No teams"), 0), ("2", 2), ("3", 3), (tr("vs bots"), _AGAINST_BOTS)]
        teams = snapshot.options.teams
        chosen = _AGAINST_BOTS if teams == 2 and _people_face_bots(snapshot) else teams
        tip = tr("Two or three teams of equal size, or all the people against bots. Partners add up their points.")
        switch(canvas, rect, "teams", choices, chosen, choose, blocked=why_rules_are_fixed(snapshot), tip=tip)

    def _flash(self, canvas: Canvas, rect: Rect, key: str, now: float) -> None:
        if key in self._changed_at:
            canvas.box(rect, fade(CAUTION, 0.35 * max(0, 1 - (now - self._changed_at[key]) / _FLASH)), radius=8)

    def _choose(self, key: str, value: Options | int) -> None:
        snapshot = self._session.snapshot()
        if isinstance(value, Options):
            self._session.send(SetRules(value._replace(teams=snapshot.options.teams), snapshot.timer))
        elif key == "timer":
            self._session.send(SetRules(snapshot.options, value))
        else:
            flipped: dict[str, Any] = {key: bool(value)}
            self._session.send(SetSwitches(snapshot.switches._replace(**flipped)))


def _people_face_bots(snapshot: Snapshot) -> bool:
    sides = [seat.side for seat in snapshot.seats]
    return len({seat.side for seat in snapshot.seats if not seat.bot}) == 1 and sides.count(0) == sides.count(1) > 1


def _why_not_host(snapshot: Snapshot) -> str:
    if snapshot.switches.table:
        return tr("All tables of the evening have the same rules.")
    return "" if snapshot.hosting else tr("Only the host changes the rules.")


def _values(snapshot: Snapshot) -> dict[str, object]:
    return {"options": snapshot.options, "timer": snapshot.timer, **snapshot.switches._asdict()}
