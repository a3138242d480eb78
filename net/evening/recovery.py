"""Results that a crash kept out of the ranking, rebuilt from their replays."""

from contextlib import suppress
from functools import partial

from net.evening.exchange import RoomEnvironment
from net.evening.item_store import ItemStore
from net.evening.items import LIMITS, ItemKind, Outcome, SignedClaim
from net.storage.replay import replay_name

_LOOK_EVERY = 10.0  # By then a match that is still running has filed its own result.


class ResultRecovery:
    """A replay does not say whether its match was private. A claim does: a private match signs none."""

    def __init__(self, env: RoomEnvironment, store: ItemStore) -> None:
        self.checking = 0
        self._env = env
        self._store = store
        self._tried: set[bytes] = set()
        self._waiting = self._unfiled()
        self._look_at = 0.0

    def tick(self) -> None:
        if self._env.now() < self._look_at:
            return
        self._look_at = self._env.now() + _LOOK_EVERY
        waited, self._waiting = self._waiting, self._unfiled()
        for match in sorted(waited & self._waiting):
            self._tried.add(match)
            with suppress(OSError):
                replay = self._env.disk.read(self._env.disk.folder / replay_name(match))
                if len(replay) <= LIMITS[ItemKind.RESULT].size:
                    self.checking += 1
                    self._env.check(replay, partial(self._file, replay))

    def _unfiled(self) -> set[bytes]:
        items = self._store.items.values()
        claimed = {item.match for item in items if isinstance(item, SignedClaim)}
        lacking = claimed - {item.match for item in items if isinstance(item, Outcome)} - self._tried
        saved = {f"replays/{path.name}" for path in self._env.disk.listing("replays/*")} if lacking else ()
        return {match for match in lacking if replay_name(match) in saved}

    def _file(self, replay: bytes, outcome: Outcome | None) -> None:
        self.checking -= 1
        if outcome is None or len(outcome.people) < 2:
            return
        seats = {(outcome.match, person.home, person.seat_key) for person in outcome.people}
        claims = [item for item in self._store.items.values() if isinstance(item, SignedClaim)]
        if dates := [self._store.dates[one.id] for one in claims if (one.match, one.home, one.seat_key) in seats]:
            self._store.add(outcome, replay, max(dates))  # Today's date could move it into another evening.
