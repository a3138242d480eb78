"""Checked reading of JSON values. `where` names the value in the error."""

import json
from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeVar

from core.errors import InvalidNotation
from core.hexes import HEADINGS, Grid

_Item = TypeVar("_Item")
_Key = TypeVar("_Key")
_Name = TypeVar("_Name", bound=str)
_LONGEST_QUOTE = 40
_MOST_ENTRIES = 256


def quoted(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    text = json.dumps(value, default=repr)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def require(condition: object, where: str, complaint: str) -> None:
    if not condition:
        raise InvalidNotation(f"{where} {complaint}")


def read_object(value: object, where: str, known: Collection[str], needed: Collection[str] = ()) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InvalidNotation(f"{where} must be an object, not {quoted(value)}")
    for key in value:
        if key not in known:
            raise InvalidNotation(f"{where} has an unknown field {quoted(key)}; it may have {', '.join(known)}")
    for key in needed:
        require(key in value, where, f'needs the field "{key}"')
    return value


def read_mapping(
    value: object, where: str, read_key: Callable[[str, str], _Key], read_item: Callable[[Any, str], _Item]
) -> dict[_Key, _Item]:
    """An object whose keys are data."""
    if not isinstance(value, dict):
        raise InvalidNotation(f"{where} must be an object, not {quoted(value)}")
    return {
        read_key(key, f"a key of {where}"): read_item(item, f"{where}[{quoted(key)}]") for key, item in value.items()
    }


def read_list(
    value: object, where: str, read_item: Callable[[Any, str], _Item], most: int = _MOST_ENTRIES
) -> tuple[_Item, ...]:
    if not isinstance(value, list):
        raise InvalidNotation(f"{where} must be a list, not {quoted(value)}")
    if len(value) > most:
        raise InvalidNotation(f"{where} may have at most {most:,} entries, not {len(value):,}")
    return tuple(read_item(item, f"{where}[{index}]") for index, item in enumerate(value))


def read_integer(value: object, where: str, least: int = -(2**31), most: int = 2**31) -> int:
    if type(value) is not int:
        raise InvalidNotation(f"{where} must be a whole number, not {quoted(value)}")
    if not least <= value <= most:
        raise InvalidNotation(f"{where} must be from {least} to {most}, not {quoted(value)}")
    return value


def read_flag(value: object, where: str) -> bool:
    require(isinstance(value, bool), where, f"must be true or false, not {quoted(value)}")
    return bool(value)


def read_text(value: object, where: str) -> str:
    require(isinstance(value, str), where, f"must be text, not {quoted(value)}")
    return str(value)


def read_name(value: object, where: str, names: Sequence[_Name]) -> _Name:
    for name in names:
        if value == name:
            return name
    raise InvalidNotation(f"{where} must be one of {', '.join(names)}, not {quoted(value)}")


def read_heading(value: object, where: str) -> int:
    return HEADINGS.index(read_name(value, where, HEADINGS))


def read_pair(value: object, where: str) -> tuple[int, int]:
    numbers = read_list(value, where, read_integer)
    require(len(numbers) == 2, where, "must be two numbers: the column, then the row")
    return numbers[0], numbers[1]


def read_cell(value: object, where: str, grid: Grid) -> int:
    column, row = read_pair(value, where)
    on_board = 0 <= column < grid.columns and 0 <= row < grid.rows
    require(on_board, where, f"is off the board, which ends at [{grid.columns - 1}, {grid.rows - 1}]")
    return grid.cell(column, row)


def write_cell(cell: int | None, grid: Grid) -> list[int] | None:
    return None if cell is None else list(grid.column_row(cell))


def write_heading(heading: int | None) -> str | None:
    return None if heading is None else HEADINGS[heading]
