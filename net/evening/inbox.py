"""Where a match leaves its claims and its result, and how the room files them under an evening."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from net.evening.exchange import RoomEnvironment
from net.evening.items import ID_SIZE, LIMITS, About, Claim, Item, ItemKind, Outcome, day_of
from net.evening.ledger import FOLDER, Ledger, load_record, organised_evenings, remove_item, save_item, stored_evenings
from net.evening.tournament import Tournament
from net.storage.blocks import Unreadable
from net.storage.replay import Refuted, read_summary, replay_name
from net.types.environment import Disk
from net.wire.codec import digest

_INBOX = f"{FOLDER}/new"
_REBUILD_EVERY = 10.0  # By then a match that is still running has left its own result.


def post(disk: Disk, item: Claim | Outcome, replay: bytes = b"") -> None:
    """Raises OSError."""
    save_item(disk, _INBOX, item, replay)


def posted_claims(disk: Disk, match: bytes) -> list[Claim]:
    found = (load_record(disk, path) for path in disk.listing(f"{_INBOX}/{files_of(ItemKind.CLAIM, match)}"))
    return [claim for claim in found if isinstance(claim, Claim)]


def casual_evening(disk: Disk, day: str) -> About | None:
    """One of that day that this computer may go back to."""
    organised = {about.evening for about in organised_evenings(disk)}
    found = (about for about in stored_evenings(disk) if about.day == day and about.party)
    return next((about for about in found if about.evening not in organised), None)


def files_of(kind: ItemKind, match: bytes) -> str:
    return f"{kind:02x}{match[:7].hex()}*.item"


class Inbox:
    """A match counts for the evening that its computer is in when it ends, unless it was begun for another."""

    def __init__(self, env: RoomEnvironment) -> None:
        self._checking = 0
        self._env = env
        self._posted: dict[Path, Item | None] = {}
        self._unfinished: set[bytes] | None = None
        self._tried: set[bytes] = set()
        self._rebuild_at = 0.0
        self._has_rebuilt = False  # And the result is not yet filed.

    @property
    def is_busy(self) -> bool:
        return self._checking > 0 or self._has_rebuilt

    def empty(self, today: Ledger | None) -> None:
        """Without today's evening, as when the game starts, a match begins one that all its players will agree on."""
        disk, before, self._has_rebuilt = self._env.disk, self._posted, False
        self._posted = {path: before.get(path) or self._load(path) for path in disk.listing(f"{_INBOX}/*.item")}
        news = [item for path, item in self._posted.items() if path not in before or isinstance(item, Outcome)]
        for match in dict.fromkeys(item.match for item in news if isinstance(item, Claim | Outcome)):
            ours = {path: item for path, item in self._posted.items() if item and getattr(item, "match", 0) == match}
            with suppress(OSError, Unreadable, Refuted):
                self._file(match, ours, today)
        if self._env.now() >= self._rebuild_at:
            self._rebuild_at = self._env.now() + _REBUILD_EVERY
            self._rebuild()

    def _load(self, path: Path) -> Item | None:
        item = load_record(self._env.disk, path)
        return item if isinstance(item, Item) else None

    def _file(self, match: bytes, posted: dict[Path, Item], today: Ledger | None) -> None:
        disk = self._env.disk
        results = {path: item for path, item in posted.items() if isinstance(item, Outcome)}
        replays = {path: disk.read(path.with_suffix(".replay")) for path in results}

        def opened(about: About) -> Ledger:
            return today if today and today.id == about.evening else Ledger(disk, about)

        ledger: Ledger | None
        if filed := stored_evenings(disk, files_of(ItemKind.RESULT, match)):
            ledger = opened(next((about for about in filed if today and about.evening == today.id), filed[0]))
        elif results:
            path, outcome = next(iter(results.items()))
            ledger = self._evening_of(outcome, day_of(read_summary(replays[path]).played_at), today, opened)
        else:
            return
        # The result goes first, so that another copy of the game with this folder sends the claims after it.
        for path, item in sorted(posted.items(), key=lambda pair: pair[0] not in results):
            if ledger:
                ledger.take(item, replays.get(path, b""), path)
            else:
                remove_item(disk, path)  # A friendly. The players have its replay.

    def _evening_of(
        self, outcome: Outcome, day: str, today: Ledger | None, opened: Callable[[About], Ledger]
    ) -> Ledger | None:
        disk = self._env.disk
        organised = reversed(organised_evenings(disk)) if outcome.table else ()
        for ledger in (*filter(None, [today]), *map(opened, organised)):
            if ledger.charter and outcome.table in Tournament(ledger.charter, ledger.items.values()).tables:
                return ledger
        if today and day in (today.about.day, day_of(self._env.date())):
            return None if today.charter else today
        evening = digest("evening", outcome.match, size=ID_SIZE)
        new = About(evening, day, self._env.random(8), addresses=self._env.own_addresses())
        return opened(casual_evening(disk, day) or new)

    def _rebuild(self) -> None:
        """Results that a crash kept from being posted. A private match signs no claim, and so stays out."""
        disk, items = self._env.disk, self._posted.values()
        claimed = {item.match for item in items if isinstance(item, Claim)}
        lacking = claimed - {item.match for item in items if isinstance(item, Outcome)} - self._tried
        waited, self._unfinished = self._unfinished, {match for match in lacking if disk.listing(replay_name(match))}
        for match in sorted(self._unfinished if waited is None else self._unfinished & waited):
            self._tried.add(match)
            with suppress(OSError):
                replay = disk.read(disk.folder / replay_name(match))
                if len(replay) <= LIMITS[ItemKind.RESULT].size and posted_claims(disk, match):
                    self._checking += 1
                    self._env.check(replay, partial(self._post_rebuilt, replay))

    def _post_rebuilt(self, replay: bytes, outcome: Outcome | None) -> None:
        self._checking, self._has_rebuilt = self._checking - 1, True
        if outcome and len(outcome.people) > 1:
            with suppress(OSError):
                post(self._env.disk, outcome, replay)
