"""Replays for players who missed the end of their match. A private match's goes only to its own players."""

from contextlib import suppress
from pathlib import Path

from net.evening.item_store import ItemStore
from net.evening.items import ID_SIZE, Kind, Outcome
from net.evening.proofs import prove, proved_key
from net.storage.blocks import Unreadable
from net.storage.journal import Opening, read_journal
from net.storage.replay import Refuted, read_summary, replay_name
from net.types.environment import Disk


def ending_id(match: bytes) -> bytes:
    return bytes([Kind.ENDING]) + match[: ID_SIZE - 1]


class Endings:
    def __init__(self, disk: Disk, store: ItemStore, link_key: bytes) -> None:
        self.wanted: dict[bytes, bytes] = {}  # The proof to go with each id.
        self._disk = disk
        self._store = store
        self._link_key = link_key
        self._journals: dict[Path, Opening] = {}

    def refresh(self) -> None:
        """Want the ending of every LAN match that has a journal here and no replay."""
        found = {path: self._journals.get(path) or self._opening(path) for path in self._disk.journals("")}
        self._journals = {path: opening for path, opening in found.items() if opening}
        self.wanted = {}
        for opening in self._journals.values():
            match = opening.genesis.id
            if opening.networked and not self.has(ending_id(match)):
                if replay := self._stored(ending_id(match)):
                    self.keep(match, replay)
                else:
                    self.wanted[ending_id(match)] = prove(opening.identity, self._link_key)

    def has(self, identifier: bytes) -> bool:
        return bool(self._disk.listing(replay_name(identifier[1:])))

    def keep(self, match: bytes, replay: bytes) -> None:
        """The match finds it in the data folder, now or when it is resumed."""
        self.wanted.pop(ending_id(match), None)
        if not self.has(ending_id(match)):
            with suppress(OSError):
                self._disk.save(replay_name(match), replay)

    def replay_for(self, identifier: bytes, proof: bytes, link_key: bytes) -> bytes:
        """Empty unless it is here and the asker played in it."""
        with suppress(OSError, Unreadable, Refuted):
            own = self._disk.listing(replay_name(identifier[1:]))
            replay = self._disk.read(own[0]) if own else self._stored(identifier)
            if proved_key(proof, link_key) in read_summary(replay).genesis.roster:
                return replay
        return b""

    def _stored(self, identifier: bytes) -> bytes:
        outcomes = [item for item in self._store.items.values() if isinstance(item, Outcome)]
        ours = [outcome for outcome in outcomes if ending_id(outcome.match) == identifier]
        return self._store.payload(max(ours, key=lambda outcome: outcome.confirmations).id) if ours else b""

    def _opening(self, path: Path) -> Opening | None:
        try:
            return read_journal(self._disk.read(path)).opening
        except (OSError, Unreadable):
            return None
