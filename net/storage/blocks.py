"""The layout that journals and replays share: a first line naming kind and version, then checksummed blocks."""

import re
import struct
import zlib
from collections.abc import Iterator
from typing import Literal

from net.types.reasons import Problem, Reason
from net.wire.codec import Malformed
from net.wire.shapes import expect

LARGEST_BLOCK = 1 << 20
LARGEST_FILE = 64 << 20
MOST_RECORDS = 250_000  # Five times the entries of the longest match that the log allows.
# The length has its own checksum, so that a damaged one is not mistaken for a file cut short.
_HEADER = struct.Struct(">III")
_FIRST_LINE = re.compile(rb"Cosmic Conquest (journal|replay) (\d{1,9})\n")


class Unreadable(Problem):
    """Not a file of the wanted kind and version."""


class Damaged(Exception):
    """A block fails its checksum or is cut short. Only the `last` one can be a write that a crash interrupted."""

    def __init__(self, offset: int, *, cut: bool, last: bool) -> None:
        super().__init__(f"is {'cut short' if cut else 'damaged'} in the block at byte {offset}")
        self.offset = offset
        self.cut = cut
        self.last = last


def too_many_records() -> Unreadable:
    return Unreadable("too_many_records", limit=f"{MOST_RECORDS:,}")


def first_line(kind: str, version: int) -> bytes:
    return f"Cosmic Conquest {kind} {version}\n".encode()


def check_kind(data: bytes, kind: Literal["journal", "replay"], version: int) -> None:
    if not data:
        raise Unreadable("empty")
    if len(data) > LARGEST_FILE:
        raise Unreadable("too_large", kind=Reason(kind), limit=LARGEST_FILE >> 20)
    found = _FIRST_LINE.match(data)
    if not found:
        raise Unreadable("foreign", kind=Reason(kind))
    if found[1].decode() != kind:
        raise Unreadable("wrong_kind", found=Reason("replay" if kind == "journal" else "journal"), kind=Reason(kind))
    if found[0] != first_line(kind, version):
        raise Unreadable(
            "newer_format" if int(found[2]) > version else "other_format", found=int(found[2]), version=version
        )


def block(content: bytes) -> bytes:
    described = struct.pack(">II", len(content), zlib.crc32(content))
    return described + struct.pack(">I", zlib.crc32(described)) + content


def read_blocks(data: bytes, offset: int) -> Iterator[tuple[int, bytes]]:
    """Each block's offset and content. Raises Damaged on reaching a bad one, or Unreadable on one too many."""
    for _ in range(MOST_RECORDS):
        if offset >= len(data):
            return
        start = offset + _HEADER.size
        if start > len(data):
            raise Damaged(offset, cut=True, last=True)
        if not _is_header(data, offset):
            raise Damaged(offset, cut=False, last=not _block_follows(data, offset))
        length, checksum = _HEADER.unpack_from(data, offset)[:2]
        content = data[start : start + length]
        if len(content) < length or zlib.crc32(content) != checksum:
            raise Damaged(offset, cut=len(content) < length, last=start + length >= len(data))
        yield offset, content
        offset = start + length
    if offset < len(data):
        raise too_many_records()


def whole_contents(data: bytes, line: bytes) -> list[bytes]:
    """The blocks after the first line, for a file that is of no use unless whole. Raises Malformed."""
    expect(data.startswith(line), "it is not of this kind and version")
    try:
        return [content for _, content in read_blocks(data, len(line))]
    except (Damaged, Unreadable) as damage:
        raise Malformed(str(damage)) from None


def _is_header(data: bytes, offset: int) -> bool:
    length, _, checksum = _HEADER.unpack_from(data, offset)
    return bool(0 < length <= LARGEST_BLOCK and zlib.crc32(data[offset : offset + 8]) == checksum)


def _block_follows(data: bytes, offset: int) -> bool:
    if len(data) - offset > LARGEST_BLOCK + _HEADER.size:
        return True
    return any(_is_header(data, later) for later in range(offset + 1, len(data) - _HEADER.size + 1))
