"""Frames: a 4-byte length, then a list that starts with the frame's type."""

from typing import Any

from net.wire.codec import decode, encode
from net.wire.shapes import as_list, as_text, expect

LARGEST_GREETING = 1 << 10
LARGEST_FRAME = 64 << 10
_LENGTH_SIZE = 4


def frame(kind: str, *fields: object) -> bytes:
    body = encode([kind, *fields])
    return len(body).to_bytes(_LENGTH_SIZE, "big") + body


def take_frame(buffer: bytearray, largest: int) -> tuple[str, list[Any]] | None:
    """Remove the first frame, if all of it has arrived. One that is too large is refused on its length alone."""
    if len(buffer) < _LENGTH_SIZE:
        return None
    length = int.from_bytes(buffer[:_LENGTH_SIZE], "big")
    expect(length <= largest, "a frame is too large")
    end = _LENGTH_SIZE + length
    if len(buffer) < end:
        return None
    items = as_list(decode(bytes(buffer[_LENGTH_SIZE:end])))
    del buffer[:end]
    expect(items, "a frame has no type")
    return as_text(items[0], 16), items[1:]
