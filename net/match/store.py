"""What a match leaves on disk: its journal, its replay and any evidence."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from net.log.log import Log
from net.log.notices import Confirmation
from net.storage.journal import Journal, JournalSummary
from net.storage.replay import write_replay
from net.types.environment import Environment

_RETRY_WAIT = 1.0


class MatchStore:
    def __init__(self, env: Environment, log: Log, journal: Journal | None) -> None:
        self.journal = journal  # A spectator has none.
        self.failure: OSError | None = None  # Why the journal cannot be written.
        self.replay: Path | None = None
        self.replay_failure: OSError | None = None
        self._env = env
        self._log = log
        self._saved: object = None
        self._retry_at = 0.0

    @property
    def finished(self) -> bool:
        """Whether the journal is of no more use, to this peer or to those who may lack its last entry."""
        log = self._log
        if log.me in log.resigned or (log.void and self.replay):
            return True
        others = set(log.now.active) - {log.me}
        passed_on = not others or bool(others & log.signers(Confirmation, log.now.head))
        return log.now.over and self.replay is not None and passed_on

    def remember(self, item: list[Any]) -> None:
        if self.journal:
            self.journal.add(item)

    def commit(self) -> bool:
        """Whether everything remembered is on disk."""
        now = self._env.now()
        if (self.failure or self.replay_failure) and now >= self._retry_at:
            self._retry_at = now + _RETRY_WAIT
            self._saved = self._saved if self.replay else None
        elif self.failure:
            return False
        self._save_replay()
        state = self._log.now.state
        try:
            if self.journal:
                self.journal.commit(JournalSummary(state.round if state else 0, self.finished))
            self.failure = None
        except OSError as error:
            self.failure = error
        return self.failure is None

    def save_report(self, name: str, data: bytes) -> Path | None:
        try:
            return self._env.disk.save(f"reports/{self._log.genesis.id[:8].hex()}-{name}", data)
        except OSError:
            return None

    def _save_replay(self) -> None:
        log = self._log
        ending = (log.now.head, log.confirmed, log.fatal) if log.now.over or log.void else None
        if ending == self._saved:
            return
        if self.replay and not ending:  # A ballot has undone the last turn, so nothing may follow from that replay.
            with suppress(OSError):
                self._env.disk.remove(self.replay)
        self._saved, self.replay, self.replay_failure = ending, None, None
        if ending:
            name = f"{log.genesis.id[:8].hex()}.replay"
            try:
                data = write_replay(log, self._env.date())
                self.replay = self._env.disk.save(f"{'reports' if log.void else 'replays'}/{name}", data)
            except OSError as error:
                self.replay_failure = error
