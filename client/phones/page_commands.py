"""What a page may send, checked. assets/page/protocol.js calls it a Command."""

import json
from typing import Any, NamedTuple

from core.cards import CARD_NAMES

_FIELDS: dict[str, dict[str, type]] = {
    "claim": {"code": str},
    "name": {"name": str},
    "press": {"name": str},
    "ship": {"number": int},
    "move": {"id": int},
    "point": {"cell": int},
    "cancel": {},
    "level": {"level": int},
}


class PageCommand(NamedTuple):
    do: str
    step: str = ""
    text: str = ""  # A code, a name, or the name of a button.
    number: int = 0  # Of a ship, a move, a hex or a level.
    card: str | None = None
    heading: int | None = None


def read_command(body: bytes, do: str = "") -> PageCommand | None:
    """None if it is not one. With `do`, the body need not say which."""
    try:
        given: Any = json.loads(body)
    except (ValueError, RecursionError):
        return None
    if type(given) is not dict or type(do := do or given.get("do", "")) is not str or do not in _FIELDS:
        return None
    step, card, heading = given.get("step") or "", given.get("card"), given.get("heading")
    if type(step) is not str or card not in (None, *CARD_NAMES):
        return None
    if heading is not None and (type(heading) is not int or heading not in range(6)):
        return None
    command = PageCommand(do, step, card=card, heading=heading)
    for field, kind in _FIELDS[do].items():
        if type(given.get(field)) is not kind:
            return None
        command = command._replace(**{"text" if kind is str else "number": given[field]})
    return command
