"""A peer's private record of one match: enough to carry on after a crash without contradicting itself."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from net.log.genesis import Genesis, OtherVersion, read_genesis
from net.storage.blocks import (
    LARGEST_BLOCK,
    MOST_RECORDS,
    Damaged,
    Unreadable,
    block,
    check_kind,
    first_line,
    read_blocks,
    too_many_records,
)
from net.types.environment import Disk, JournalFile
from net.wire.codec import MOST_ITEMS, Malformed, decode, encode
from net.wire.identity import SERIES_SIZE, Identity
from net.wire.messages import LARGEST_FRAME
from net.wire.shapes import as_bytes, as_index, as_list, expect

_VERSION = 3


class JournalHeader(NamedTuple):
    genesis: Genesis
    identity: Identity
    lock: bytes | None
    networked: bool


class JournalSummary(NamedTuple):
    """Repeated in each block, so that a list of matches need not replay them."""

    round: int = 0
    finished: bool = False


@dataclass(frozen=True)
class Contents:
    opening: JournalHeader
    progress: JournalSummary
    length: int  # Without a torn last block.
    blocks: list[bytes]
    version: int

    def items(self) -> Iterator[list[Any]]:
        """Raises Malformed or Unreadable."""
        count = 0
        for content in self.blocks:
            items = as_list(as_list(decode(content), 3)[2])
            if (count := count + len(items)) > MOST_RECORDS:
                raise too_many_records()
            yield from map(as_list, items)


class Journal:
    """Items gather in memory until `commit`. Each block is synced before the next, so only the last can be torn."""

    def __init__(
        self, disk: Disk, opening: JournalHeader, file: JournalFile | None = None, found: Contents | None = None
    ):
        self.file = file
        self._outdated = found is not None and found.version < _VERSION
        self._disk = disk
        self._opening = opening
        self._length = found.length if found else 0
        # None forces a first commit: what a crashed process wrote may still be in the system's cache only.
        self._progress: JournalSummary | None = None
        self._items: list[list[Any]] = []

    def add(self, item: list[Any]) -> None:
        self._items.append(item)

    def commit(self, progress: JournalSummary) -> None:
        """After an OSError nothing is lost, and it can be tried again."""
        genesis, identity, lock, networked = self._opening
        if self.file is None:
            self.file = self._disk.create_journal(f"{genesis.lobby.hex()}-{identity.key[:4].hex()}")
        if self._outdated:  # Each version only added kinds of item, so one digit migrates it.
            self.file.overwrite(0, first_line("journal", _VERSION))
            self.file.sync()
            self._outdated = False
        if not self._length:
            opening = encode([genesis.value, identity.secret, lock, int(networked)])
            self._write(self.file, first_line("journal", _VERSION) + block(opening))
        while self._items or progress != self._progress:
            count = self._batch_size()
            self._write(self.file, block(encode([progress.round, int(progress.finished), self._items[:count]])))
            del self._items[:count]
            self._progress = progress

    def _batch_size(self) -> int:
        size = 0
        for count, item in enumerate(self._items):
            size += len(encode(item))
            if count == MOST_ITEMS or size > LARGEST_BLOCK - LARGEST_FRAME:
                return count
        return len(self._items)

    def _write(self, file: JournalFile, data: bytes) -> None:
        file.write_at(self._length, data)
        file.sync()
        self._length += len(data)


def read_journal(data: bytes) -> Contents:
    """Leaves out a torn last block. Raises Unreadable for any other damage, which forbids signing."""
    version = next((old for old in range(1, _VERSION) if data.startswith(first_line("journal", old))), _VERSION)
    check_kind(data, "journal", version)
    blocks, length = [], len(data)
    try:
        for _, content in read_blocks(data, len(first_line("journal", version))):
            blocks.append(content)
    except Damaged as damage:
        if not damage.last:
            raise Unreadable("damaged_block", offset=damage.offset) from None
        length = damage.offset
    try:
        expect(blocks, "it has no opening")
        progress = JournalSummary()
        if blocks[1:]:
            round_number, finished, _ = as_list(decode(blocks[-1]), 3)
            progress = JournalSummary(as_index(round_number, 1 << 32), bool(as_index(finished, 2)))
        return Contents(_read_opening(blocks[0]), progress, length, blocks[1:], version)
    except OtherVersion:
        raise Unreadable("other_journal") from None
    except Malformed:
        raise Unreadable("damaged") from None


def other_journals(disk: Disk, genesis: Genesis, key: bytes) -> dict[Path, Contents]:
    """That player's, of the same table's other matches."""
    found = {}
    for path in disk.journals(genesis.lobby[:SERIES_SIZE].hex()):
        if not path.name.startswith(genesis.lobby.hex()):
            with suppress(OSError, Unreadable):
                found[path] = read_journal(disk.read(path))
    return {path: contents for path, contents in found.items() if contents.opening.identity.key == key}


def _read_opening(content: bytes) -> JournalHeader:
    written, secret, lock, networked = as_list(decode(content), 4)
    genesis, identity = read_genesis(written), Identity(as_bytes(secret, 32))
    expect(identity.key in genesis.roster, "the secret is not a player's")
    expect(lock is None or len(as_bytes(lock)) in (0, 32), "the lock has the wrong length")
    return JournalHeader(genesis, identity, lock, bool(as_index(networked, 2)))
