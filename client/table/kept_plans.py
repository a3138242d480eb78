"""A seat's standing orders and planned turn, kept in a file so that they outlast a quit or a crash.

Only actions are kept, with the turn at which they held. What they do is worked out again when the match resumes.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from client.storage.stored_file import StoredFile
from core.actions import Action
from core.hexes import Grid
from core.notation.actions import read_action, write_action
from core.notation.values import read_cell, read_flag, read_integer, read_list, read_object, read_text, write_cell
from net.types.snapshots import SavedMatch, Snapshot

_VERSION = 1
_OWNER_ONLY = 0o600  # A plan can name cards.

Steps = tuple[tuple[Action, ...], ...]


class KeptOrder(NamedTuple):
    ship: int
    target: int | None
    legs: Steps  # Those after the drafted steps.


class KeptPlans(NamedTuple):
    turns: int  # How many had been played,
    state_hash: str  # and where that left the match.
    steps: Steps
    refuelling: int | None
    queued: bool
    automatic: bool
    needs_a_look: bool
    orders: tuple[KeptOrder, ...]


class PlanFiles:
    """One file for each seat, so that copies of the game that share a data folder never meet in one."""

    def __init__(self, data_dir: Path, match: Snapshot, notify: Callable[[str], object]) -> None:
        assert match.start
        self._grid = grid = match.start.board.grid
        self._notify = notify
        self._files = {
            home: StoredFile(path, "plans", _VERSION, partial(_read, grid), _OWNER_ONLY)
            for home, path in _paths(data_dir, match).items()
        }

    def load(self, home: str) -> KeptPlans | None:
        kept = self._files[home].load()
        if problem := self._files[home].problem:
            self._notify(problem)
        return kept

    def save(self, home: str, kept: KeptPlans | None) -> None:
        file = self._files[home]
        if problem := file.update(lambda _: _written(self._grid, kept)) if kept else file.remove():
            self._notify(problem)


def forget_plans(data_dir: Path, match: SavedMatch) -> None:
    """Once its journal is gone. They can name cards, so they must not outlast it."""
    for path in () if match.path.exists() else _paths(data_dir, match).values():
        StoredFile(path, "plans", _VERSION, dict).remove()


def _paths(data_dir: Path, match: Snapshot | SavedMatch) -> dict[str, Path]:
    homes = (seat.home for seat in match.seats if seat.local)
    return {home: data_dir / "plans" / f"{match.match_id[:16]}-{home}.json" for home in homes}


def _written(grid: Grid, kept: KeptPlans) -> dict[str, object]:
    def write_steps(steps: Steps) -> object:
        return [[write_action(action, grid) for action in step] for step in steps]

    orders = [
        {"ship": ship, "target": write_cell(target, grid), "legs": write_steps(legs)}
        for ship, target, legs in kept.orders
    ]
    return kept._asdict() | {"steps": write_steps(kept.steps), "orders": orders}


def _read(grid: Grid, given: dict[str, Any]) -> KeptPlans:
    read_step = partial(read_list, read_item=lambda action, where: read_action(action, grid, where))

    def read_order(value: object, where: str) -> KeptOrder:
        ship, target, legs = map(read_object(value, where, KeptOrder._fields).get, KeptOrder._fields)
        cell = None if target is None else read_cell(target, f"{where}.target", grid)
        return KeptOrder(read_integer(ship, f"{where}.ship"), cell, read_list(legs, f"{where}.legs", read_step))

    return KeptPlans(
        read_integer(given.get("turns"), "turns", 0),
        read_text(given.get("state_hash"), "state_hash"),
        read_list(given.get("steps"), "steps", read_step),
        None if given.get("refuelling") is None else read_integer(given["refuelling"], "refuelling"),
        read_flag(given.get("queued"), "queued"),
        read_flag(given.get("automatic"), "automatic"),
        read_flag(given.get("needs_a_look"), "needs_a_look"),
        read_list(given.get("orders"), "orders", read_order),
    )
