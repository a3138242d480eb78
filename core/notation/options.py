"""House rules as JSON."""

from typing import Any

from core.notation.values import read_integer, read_name, read_object, require
from core.options import VALUES, Options

_ALWAYS_WRITTEN = ("fleet", "launch", "landing", "colonies", "clock", "deck")


def read_options(value: object, where: str = "options") -> Options:
    given = read_object(value, where, Options._fields)
    return Options(**{key: _read_setting(setting, f"{where}.{key}", VALUES[key]) for key, setting in given.items()})


def write_options(options: Options) -> dict[str, Any]:
    """A house rule added since version 1 is left out at its default, so that stored hashes and signatures hold."""
    defaults = Options._field_defaults
    return {
        key: str(value) if isinstance(value, str) else value
        for key, value in options._asdict().items()
        if key in _ALWAYS_WRITTEN or value != defaults[key]
    }


def _read_setting(value: object, where: str, values: tuple[Any, ...] | range) -> Any:
    if isinstance(values, range):
        return read_integer(value, where, values[0], values[-1])
    if isinstance(values[0], int):
        number = read_integer(value, where)
        require(number in values, where, f"must be one of {', '.join(map(str, values))}, not {number}")
        return number
    return read_name(value, where, values)
