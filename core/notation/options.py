"""House rules as JSON."""

from typing import Any

from core.notation.values import read_integer, read_name, read_object
from core.options import CHOICES, LONGEST_CLOCK, Options

_ALWAYS_WRITTEN = ("fleet", "launch", "landing", "colonies", "clock", "deck")


def read_options(value: object, where: str = "options") -> Options:
    chosen: dict[str, Any] = {
        key: read_integer(setting, f"{where}.clock", 0, LONGEST_CLOCK)
        if key == "clock"
        else read_name(setting, f"{where}.{key}", CHOICES[key])
        for key, setting in read_object(value, where, Options._fields).items()
    }
    return Options(**chosen)


def write_options(options: Options) -> dict[str, Any]:
    """A house rule added since version 1 is left out at its default, so that stored hashes and signatures hold."""
    defaults = Options._field_defaults
    return {key: value for key, value in options._asdict().items() if key in _ALWAYS_WRITTEN or value != defaults[key]}
