"""Which match took the place of another, so that a player who was left behind can be told how it ended."""

from contextlib import suppress
from typing import NamedTuple

from net.log.genesis import Genesis
from net.storage.blocks import block, first_line, whole_contents
from net.storage.replay import replay_name
from net.types.environment import Disk
from net.wire.codec import Malformed, decode, encode
from net.wire.shapes import as_bytes, as_list

_FIRST_LINE = first_line("continued", 1)
_LONGEST_CHAIN = 256  # As many as a lobby id can count.


class Continuation(NamedTuple):
    roster: tuple[bytes, ...]  # Of the match that was continued. These may ask for the result.
    match: bytes


def note_continuation(disk: Disk, earlier: Genesis, later: bytes) -> None:
    with suppress(OSError):
        disk.save(_name(earlier.id), _FIRST_LINE + block(encode([list(earlier.roster), later])))


def continuation_of(disk: Disk, match: bytes) -> Continuation | None:
    try:
        (content,) = as_list(whole_contents(disk.read(disk.folder / _name(match)), _FIRST_LINE), 1)
        roster, later = as_list(decode(content), 2)
        return Continuation(tuple(map(as_bytes, as_list(roster))), as_bytes(later, 32))
    except (OSError, Malformed):
        return None


def continued_replay(disk: Disk, match: bytes) -> bytes:
    """That of the match that finished this one, however often it was continued. Empty if there is none here."""
    for _ in range(_LONGEST_CHAIN):
        if (continuation := continuation_of(disk, match)) is None:
            break
        match = continuation.match
        with suppress(OSError):
            return disk.read(disk.folder / replay_name(match))
    return b""


def _name(match: bytes) -> str:
    return replay_name(match).replace(".replay", ".continued")
