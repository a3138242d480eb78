"""The one encoding of everything that is sent, signed or hashed: a strict subset of msgpack."""

from hashlib import blake2b
from typing import Any

import msgpack

MOST_ITEMS = 256
_DEEPEST = 8
_LONGEST_TEXT = 2048
_LEAVES = {int, str, bytes, type(None)}


class Malformed(ValueError):
    """Bytes or a value that no honest peer would send."""


def encode(value: object) -> bytes:
    """Pass a value that holds maps through `ordered` first."""
    return msgpack.packb(value)


def ordered(value: Any) -> Any:
    """The same value with every map's keys ascending."""
    if type(value) is dict:
        return {key: item if type(item) in _LEAVES else ordered(item) for key, item in sorted(value.items())}
    if type(value) is list:
        return [item if type(item) in _LEAVES else ordered(item) for item in value]
    return value


def decode(data: bytes) -> Any:
    """Each value has one encoding; any other is refused."""
    try:
        value = msgpack.unpackb(data, max_array_len=MOST_ITEMS, max_map_len=MOST_ITEMS, max_str_len=_LONGEST_TEXT)
    except (ValueError, TypeError, OverflowError, msgpack.UnpackException):
        raise Malformed("it is not msgpack within the limits") from None
    _check([value], 0)
    if encode(value) != data:
        raise Malformed("it is not in its shortest form")
    return value


def digest(tag: str, *parts: object, size: int = 32) -> bytes:
    return blake2b(encode([f"cq1/{tag}", *parts]), digest_size=size).digest()


def _check(items: Any, depth: int) -> None:
    if depth > _DEEPEST:
        raise Malformed("it is nested too deeply")
    for item in items:
        kind = type(item)
        if kind is list:
            _check(item, depth + 1)
        elif kind is dict:
            if any(type(key) is not str for key in item) or list(item) != sorted(item):
                raise Malformed("its keys are not text in ascending order")
            _check(item.values(), depth + 1)
        elif kind not in _LEAVES:
            raise Malformed(f"it holds a {kind.__name__}")
