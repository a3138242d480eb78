"""Replays for players who missed the end of their match, or of its continuation. Only they are sent one."""

from contextlib import suppress
from pathlib import Path

from net.evening.continuations import continuation_of, continued_replay, note_continuation
from net.evening.items import ID_SIZE, MATCH_PART, ItemKind
from net.evening.ledger import FOLDER
from net.evening.proofs import prove, proved_key
from net.log.genesis import Genesis
from net.storage.blocks import Unreadable
from net.storage.journal import JournalHeader, read_journal
from net.storage.replay import Refuted, read_summary, replay_name
from net.types.environment import Disk
from net.wire.identity import follows


def ending_id(match: bytes) -> bytes:
    return bytes([ItemKind.ENDING]) + match[: ID_SIZE - 1]


class Endings:
    def __init__(self, disk: Disk, link_key: bytes) -> None:
        self.wanted: dict[bytes, bytes] = {}  # The proof to go with each id.
        self._disk = disk
        self._link_key = link_key
        self._journals: dict[Path, JournalHeader] = {}

    def refresh(self) -> None:
        """Want the ending of every LAN match that has a journal here and no replay."""
        found = {path: self._journals.get(path) or self._opening(path) for path in self._disk.journals("")}
        self._journals = {path: opening for path, opening in found.items() if opening}
        self.wanted = {}
        for opening in self._journals.values():
            match = opening.genesis.id
            if opening.networked and not self._has_own(match):
                if replay := self._stored(ending_id(match)):
                    self._save(match, replay)
                elif not continued_replay(self._disk, match):
                    self.wanted[ending_id(match)] = prove(opening.identity, self._link_key)

    def has(self, identifier: bytes) -> bool:
        return self._has_own(identifier[1:]) or bool(continued_replay(self._disk, identifier[1:]))

    def take(self, identifier: bytes, replay: bytes) -> bool:
        """Whether that checked replay is the ending. The match finds it in the data folder, now or when resumed."""
        ended = read_summary(replay).genesis
        if ending_id(ended.id) != identifier:
            earlier = self._saved_match(identifier)
            if not (earlier and ended.start and follows(ended.lobby, earlier.lobby)):
                return False
            if set(ended.roster).isdisjoint(earlier.roster):  # Anyone can give a lobby that id.
                return False
            note_continuation(self._disk, earlier, ended.id)
        self.wanted.pop(identifier, None)
        self._save(ended.id, replay)
        return True

    def replay_for(self, identifier: bytes, proof: bytes, link_key: bytes) -> bytes:
        """Empty unless it is here and the asker played in that match."""
        asker = proved_key(proof, link_key)
        with suppress(OSError, Unreadable, Refuted):
            own = self._disk.listing(replay_name(identifier[1:]))
            replay = self._disk.read(own[0]) if own else self._stored(identifier)
            if asker in read_summary(replay).genesis.roster:
                return replay
        continuation = continuation_of(self._disk, identifier[1:])
        return continued_replay(self._disk, identifier[1:]) if continuation and asker in continuation.roster else b""

    def _saved_match(self, identifier: bytes) -> Genesis | None:
        return next((one.genesis for one in self._journals.values() if ending_id(one.genesis.id) == identifier), None)

    def _has_own(self, match: bytes) -> bool:
        return bool(self._disk.listing(replay_name(match)))

    def _save(self, match: bytes, replay: bytes) -> None:
        if not self._has_own(match):
            with suppress(OSError):
                self._disk.save(replay_name(match), replay)

    def _stored(self, identifier: bytes) -> bytes:
        with suppress(OSError):
            paths = self._disk.listing(f"{FOLDER}/*/{ItemKind.RESULT:02x}{identifier[MATCH_PART].hex()}*.replay")
            return max(map(self._disk.read, paths), key=len, default=b"")  # The longest has the most confirmations.
        return b""

    def _opening(self, path: Path) -> JournalHeader | None:
        try:
            return read_journal(self._disk.read(path)).opening
        except (OSError, Unreadable):
            return None
