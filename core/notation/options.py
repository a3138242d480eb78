"""House rules as JSON."""

from typing import Any

from core.notation.values import read_integer, read_name, read_object
from core.options import CHOICES, LONGEST_CLOCK, Options


def read_options(value: object, where: str = "options") -> Options:
    chosen: dict[str, Any] = {
        key: read_integer(setting, f"{where}.clock", 0, LONGEST_CLOCK)
        if key == "clock"
        else read_name(setting, f"{where}.{key}", CHOICES[key])
        for key, setting in read_object(value, where, Options._fields).items()
    }
    return Options(**chosen)


def write_options(options: Options) -> dict[str, Any]:
    return options._asdict()
