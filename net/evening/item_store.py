"""The evening's items in the data folder, one file each. Matches add files, and the room finds them there."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from net.evening.items import EveningMarker, Item, ItemKind, SignedClaim, read_claim, read_marker, read_outcome
from net.storage.blocks import block, first_line, whole_contents
from net.types.environment import Disk, Outside
from net.wire.codec import Malformed, decode, encode
from net.wire.shapes import as_index, as_list, as_word, expect

LONGEST_BREAK = 12 * 3600  # Seconds without news, after which an evening has lapsed.
_FOLDER = "evening"
_FIRST_LINE = first_line("evening", 1)
_READERS: dict[str, Callable[[Any], Item]] = {"claim": read_claim, "result": read_outcome, "marker": read_marker}


class FiledItem(NamedTuple):
    item: Item
    date: float  # When it came here, by this computer's clock.
    replay: bytes = b""  # With an outcome.


def write_item(filed: FiledItem) -> bytes:
    header = encode([filed.item.kind.name.lower(), max(0, int(filed.date)), filed.item.value])
    return _FIRST_LINE + block(header) + (block(filed.replay) if filed.replay else b"")


def read_item(data: bytes) -> FiledItem:
    """Trusts what was checked before it was filed. Raises Malformed."""
    blocks = whole_contents(data, _FIRST_LINE)
    expect(blocks, "it is empty")
    kind, date, value = as_list(decode(blocks[0]), 3)
    item = _READERS[as_word(kind, _READERS)](value)
    expect(len(blocks) == 1 + (item.kind is ItemKind.RESULT), "only a result has a replay")
    return FiledItem(item, as_index(date, 1 << 40), b"".join(blocks[1:]))


def file_item(env: Outside, item: Item, replay: bytes = b"", date: float = 0) -> Path:
    """Raises OSError."""
    name = f"{_FOLDER}/{item.id.hex()}.{item.kind.name.lower()}"
    return env.disk.save(name, write_item(FiledItem(item, date or env.date(), replay)))


def filed_claims(disk: Disk) -> list[SignedClaim]:
    found = (_read(disk, path) for path in disk.listing(f"{_FOLDER}/*.claim"))
    return [filed.item for filed in found if filed and isinstance(filed.item, SignedClaim)]


class ItemStore:
    """The items of the latest evening. Only the time between two dates of this computer's own clock matters."""

    def __init__(self, env: Outside) -> None:
        self.items: dict[bytes, Item] = {}
        self.counts: Counter[int] = Counter()
        self.revision = 0  # Rises with each change.
        self.dates: dict[bytes, float] = {}
        self._env = env
        self._paths: dict[bytes, Path] = {}
        self._unsaved: dict[bytes, bytes] = {}  # Replays that the disk refused.
        self._seen: set[Path] = set()
        self.lapsed = False

    def refresh(self) -> None:
        """Take in the files that others on this computer have added."""
        for path in self._env.disk.listing(f"{_FOLDER}/*"):
            if path not in self._seen and path.suffix[1:] in _READERS:
                self._seen.add(path)
                if filed := _read(self._env.disk, path):
                    self._paths[filed.item.id] = path
                    self._note(filed.item, filed.date)
        self._drop_earlier_evenings()

    def add(self, item: Item, replay: bytes = b"", date: float = 0) -> None:
        """On a full disk it is kept for as long as the game runs."""
        try:
            self._paths[item.id] = file_item(self._env, item, replay, date)
            self._seen.add(self._paths[item.id])
        except OSError:
            self._unsaved[item.id] = replay
        self._note(item, date or self._env.date())
        self._drop_earlier_evenings()

    def payload(self, identifier: bytes) -> bytes:
        """What another computer needs to check the item. Empty if there is none."""
        item = self.items.get(identifier)
        if isinstance(item, SignedClaim | EveningMarker):
            return encode(item.value)
        filed = _read(self._env.disk, self._paths[identifier]) if identifier in self._paths else None
        return filed.replay if filed else self._unsaved.get(identifier, b"")

    def _note(self, item: Item, date: float) -> None:
        self.counts[item.kind] += item.id not in self.items
        self.items[item.id] = item
        self.dates[item.id] = min(date, self._env.date())  # The clock may have been put back.
        self.revision += 1

    def _drop_earlier_evenings(self) -> None:
        for identifier in self._before_last_break():
            # A resumed match files its claims anew.
            if filed := identifier in self._paths and _read(self._env.disk, self._paths[identifier]):
                self.dates[identifier] = min(filed.date, self._env.date())
        for identifier in self._before_last_break():
            self._remove(identifier)
        lapsed = self._env.date() - max(self.dates.values(), default=self._env.date()) > LONGEST_BREAK
        self.revision += lapsed != self.lapsed
        self.lapsed = lapsed

    def _before_last_break(self) -> list[bytes]:
        order = sorted(self.dates, key=self.dates.__getitem__)
        for place in reversed(range(1, len(order))):
            if self.dates[order[place]] - self.dates[order[place - 1]] > LONGEST_BREAK:
                return order[:place]
        return []

    def _remove(self, identifier: bytes) -> None:
        self.counts[self.items.pop(identifier).kind] -= 1
        self._unsaved.pop(identifier, None)
        del self.dates[identifier]
        self.revision += 1
        if path := self._paths.pop(identifier, None):
            with suppress(OSError):
                self._env.disk.remove(path)
                self._seen.discard(path)


def _read(disk: Disk, path: Path) -> FiledItem | None:
    """A damaged file is passed over, and so its item is fetched again."""
    try:
        return read_item(disk.read(path))
    except (OSError, Malformed):
        return None
