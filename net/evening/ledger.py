"""Each evening's folder, with one file for each item. Nothing in one is ever deleted."""

import logging
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from net.evening.items import ID_SIZE, About, Charter, Item, ItemKind, Outcome, Record, day_of, read_record
from net.storage.blocks import block, first_line, whole_contents
from net.types.environment import Disk
from net.wire.codec import Malformed, digest
from net.wire.shapes import as_list

FOLDER = "evenings"
_FIRST_LINE = first_line("evening", 2)
_CURRENT = f"{FOLDER}/current"
_logger = logging.getLogger(__name__)


def save_record(disk: Disk, name: str, record: Record) -> Path:
    """Raises OSError."""
    return disk.save(name, _FIRST_LINE + block(record.data))


def load_record(disk: Disk, path: Path) -> Record | None:
    """It trusts what was checked before it was saved. A damaged file is passed over, and its item is fetched again."""
    try:
        (content,) = as_list(whole_contents(disk.read(path), _FIRST_LINE), 1)
        return read_record(content)
    except (OSError, Malformed):
        return None


def save_item(disk: Disk, folder: str, item: Item, replay: bytes = b"") -> Path:
    """Raises OSError. The replay comes first, so that no result is ever found without it."""
    if replay:
        disk.save(f"{folder}/{item.id.hex()}.replay", replay)
    return save_record(disk, f"{folder}/{item.id.hex()}.item", item)


def current_evening(disk: Disk) -> About | None:
    """The one that a copy of the game with this data folder was last in."""
    about = load_record(disk, disk.folder / _CURRENT)
    return about if isinstance(about, About) else None


def stored_evenings(disk: Disk, pattern: str = "*.item") -> list[About]:
    """Those with such a file, by day."""
    found = []
    for folder in sorted({path.parent for path in disk.listing(f"{FOLDER}/{'?' * 2 * ID_SIZE}/{pattern}")}):
        with suppress(ValueError):
            about = load_record(disk, folder / "about")
            found.append(about if isinstance(about, About) else _rebuilt(disk, bytes.fromhex(folder.name)))
    return sorted(found, key=lambda about: about.day)


def organised_evenings(disk: Disk) -> list[About]:
    return stored_evenings(disk, f"{ItemKind.CHARTER:02x}*.item")


def _rebuilt(disk: Disk, evening: bytes) -> About:
    about = About(evening, day_of(0), digest("party", evening, size=8))
    times = [getattr(item, "at", 0) for item in Ledger(disk, about).items.values()]
    return replace(about, day=day_of(max(times, default=0)))


class Ledger:
    """One evening's items. An evening without any leaves no file. On a full disk they last while the game runs."""

    def __init__(self, disk: Disk, about: About) -> None:
        self.id = about.evening
        self.items: dict[bytes, Item] = {}
        self.counts: Counter[int] = Counter()
        self.revision = 0  # Rises with each change.
        self._disk = disk
        self._folder = f"{FOLDER}/{self.id.hex()}"
        self._seen: set[Path] = set()
        self._unreadable: set[str] = set()  # The ids, as their files are named.
        self._given_up: set[bytes] = set()
        self._unsaved: dict[bytes, bytes] = {}  # By id, with a result's replay.
        saved = load_record(disk, disk.folder / self._folder / "about")
        self._saved = saved if isinstance(saved, About) and saved.evening == self.id else None
        self.about = self._saved or about
        joined = self.about.lacking
        self.lacking = {joined[end - ID_SIZE : end] for end in range(ID_SIZE, len(joined) + 1, ID_SIZE)}
        self.refresh()

    @property
    def charter(self) -> Charter | None:
        charter = self.items.get(self.id)
        return charter if isinstance(charter, Charter) else None

    @property
    def is_damaged(self) -> bool:
        """Whether an item's file cannot be read, and no other computer has replaced it yet."""
        return bool(self._unreadable)

    def refresh(self) -> None:
        """Take in what another copy of the game has added, and save what the disk had refused."""
        for path in self._disk.listing(f"{self._folder}/*.item"):
            if path not in self._seen:
                self._seen.add(path)
                if isinstance(item := load_record(self._disk, path), Item):
                    self._note(item)
                elif len(path.stem) == 2 * ID_SIZE:
                    _logger.warning("%s cannot be read", path)
                    self._unreadable.add(path.stem)
                    self.revision += 1
        self._save()

    def add(self, item: Item, replay: bytes = b"") -> bool:
        """Whether it is on disk."""
        if item.id not in self.items:
            self._note(item)
            self._unsaved[item.id] = replay
        self._save()
        return item.id not in self._unsaved

    def expect(self, ids: Iterable[bytes]) -> None:
        """Remember that these exist, so that a later run also knows that the evening is not whole without them."""
        if news := set(ids) - self.items.keys() - self.lacking - self._given_up:
            self.lacking |= news
            self.about = replace(self.about, lacking=b"".join(sorted(self.lacking)))
            self.revision += 1

    def give_up(self, identifier: bytes) -> None:
        self._given_up.add(identifier)
        self.lacking.discard(identifier)
        self.about = replace(self.about, lacking=b"".join(sorted(self.lacking)))
        self.revision += 1

    def make_current(self) -> None:
        with suppress(OSError):
            save_record(self._disk, _CURRENT, replace(self.about, lacking=b""))

    def move_to(self, other: "Ledger") -> None:
        """For two evenings that turn out to be one."""
        for identifier, item in self.items.items():
            other.take(item, self.payload(identifier) if isinstance(item, Outcome) else b"", self._path(identifier))
        with suppress(OSError):
            self._disk.remove(self._disk.folder / self._folder / "about")

    def take(self, item: Item, replay: bytes, source: Path) -> None:
        """Add an item that has a file elsewhere, which goes once it is safe here."""
        if self.add(item, replay):
            remove_item(self._disk, source)

    def replay_path(self, identifier: bytes) -> Path | None:
        return None if identifier in self._unsaved else self._path(identifier).with_suffix(".replay")

    def payload(self, identifier: bytes) -> bytes:
        """What another computer needs to check the item. Empty if there is none."""
        item = self.items.get(identifier)
        if not isinstance(item, Outcome):
            return item.data if item else b""
        try:
            return self._disk.read(path) if (path := self.replay_path(identifier)) else self._unsaved[identifier]
        except OSError:
            return b""

    def _path(self, identifier: bytes) -> Path:
        return self._disk.folder / self._folder / f"{identifier.hex()}.item"

    def _note(self, item: Item) -> None:
        self.counts[item.kind] += item.id not in self.items
        self.items[item.id] = item
        self.lacking.discard(item.id)
        self._unreadable.discard(item.id.hex())
        self.revision += 1

    def _save(self) -> None:
        with suppress(OSError):
            if self.items and self._saved is not self.about:
                save_record(self._disk, f"{self._folder}/about", self.about)
                self._saved = self.about
            for identifier, replay in list(self._unsaved.items()):
                self._seen.add(save_item(self._disk, self._folder, self.items[identifier], replay))
                del self._unsaved[identifier]
                self.revision += 1


def remove_item(disk: Disk, path: Path) -> None:
    with suppress(OSError):
        disk.remove(path)
        disk.remove(path.with_suffix(".replay"))
