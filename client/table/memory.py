"""A cache for what every frame asks again."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def remembered(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Keeps the last result. `lru_cache` would hash a whole position each time, where this sees it is the same one."""
    kept: tuple[object, _Result] | None = None

    @wraps(function)
    def recall(*arguments: _Arguments.args, **named: _Arguments.kwargs) -> _Result:
        nonlocal kept
        last = kept  # Another thread may replace it.
        if not last or last[0] != (arguments, named):
            last = kept = (arguments, named), function(*arguments, **named)
        return last[1]

    return recall
