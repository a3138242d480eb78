"""Actions as JSON."""

from dataclasses import fields
from typing import Any, get_args

from core.actions import Action, Place
from core.cards import CARD_NAMES, GRAVITY
from core.hexes import Grid
from core.notation.values import (
    read_cell,
    read_heading,
    read_integer,
    read_name,
    read_object,
    write_cell,
    write_heading,
)
from core.state import ALL_HOMES

_KINDS: dict[str, type[Action]] = {kind.__name__.lower(): kind for kind in get_args(Action)}
_KEYS = {kind: ["dir" if field.name == "heading" else field.name for field in fields(kind)] for kind in _KINDS.values()}
_EVERY_KEY = ("do", "ship", "speed", "dir", "at", "card", "to")


def read_action(value: object, grid: Grid, where: str = "action") -> Action:
    """Checks the form only. Whether the action is legal is for the engine to say."""
    given = read_object(value, where, _EVERY_KEY, ["do"])
    kind = _KINDS[read_name(given["do"], f"{where}.do", list(_KINDS))]
    keys = _KEYS[kind]
    if kind is Place and read_name(given.get("card"), f"{where}.card", CARD_NAMES) not in GRAVITY:
        keys = ["card", "at"]
    read_object(given, where, ["do", *keys], keys)
    return kind(*(_read_field(key, given[key], f"{where}.{key}", grid) for key in keys))


def write_action(action: Action, grid: Grid) -> dict[str, Any]:
    written: dict[str, Any] = {"do": type(action).__name__.lower()}
    for key, field in zip(_KEYS[type(action)], fields(action), strict=True):
        value = getattr(action, field.name)
        if value is not None:
            written[key] = _write_field(key, value, grid)
    return written


def _write_field(key: str, value: Any, grid: Grid) -> Any:
    if key == "at":
        return write_cell(value, grid)
    return write_heading(value) if key == "dir" else value


def _read_field(key: str, value: object, where: str, grid: Grid) -> Any:
    match key:
        case "dir":
            return read_heading(value, where)
        case "at":
            return read_cell(value, where, grid)
        case "card":
            return read_name(value, where, CARD_NAMES)
        case "to":
            return read_name(value, where, ALL_HOMES)
    return read_integer(value, where, -(2**31), 2**31)
