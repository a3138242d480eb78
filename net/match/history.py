"""What a player sees of the log: the turns so far, announcements in the chat, and desync reports."""

import logging
from pathlib import Path

from net.log.notices import (
    DesyncReport,
    Resignation,
    YesVote,
)
from net.log.records import Record, is_notice
from net.log.snapshots import turn_between
from net.log.state import Desync, LogState
from net.match.parts import MatchContext, MatchPart
from net.match.reports import describe_desync
from net.storage.replay import write_replay
from net.types.reasons import Reason
from net.types.snapshots import Turn

_logger = logging.getLogger(__name__)


class TurnHistory(MatchPart):
    def __init__(self, match: MatchContext) -> None:
        super().__init__(match)
        self.turns: tuple[Turn, ...] = ()
        self.earlier_turns = match.earlier.turns if match.earlier else ()
        self.desyncs: dict[bytes, tuple[str | None, Path | None]] = {}  # By head: the differing field, and the file.
        self._read: list[LogState] = self._log.states[:1]
        self._named: set[object] = set()
        self.catch_up(quietly=True)

    def catch_up(self, *, quietly: bool = False) -> bool:
        """Whether the head has moved."""
        states = self._log.states
        if self._read[-1] is states[-1]:
            return False
        while len(self._read) > len(states) or self._read[-1] is not states[len(self._read) - 1]:
            if self._read.pop().actions:
                self.turns = self.turns[:-1]
        fresh = []
        for log_state in states[len(self._read) :]:
            if log_state.actions:
                fresh.append(turn_between(self._read[-1], log_state))
            elif not quietly:
                self._announce_seats(self._read[-1], log_state)
            self._read.append(log_state)
        self.turns += tuple(fresh)
        self._context.chat.turns = len(self.earlier_turns) + len(self.turns)
        return True

    def on_record(self, record: Record) -> None:
        log, seat = self._log, self._log.genesis.speaker(record.author)
        announce = self._context.chat.announce
        if is_notice(record, Resignation):
            announce(Reason("resigned", name=seat.name), seat.home)
        elif is_notice(record, YesVote) and record.says.head in log.places:
            writer = log.state_at(record.says.head).writer
            if record.head == log.now.head and writer is not None and writer not in log.resigned:
                announce(Reason("has_voted", name=seat.name, absent=log.genesis.name_of(writer)), seat.home)
        elif is_notice(record, DesyncReport):
            self._save_desync(record.says.head)
        for offence in log.intrusions.values():
            if self._is_news(offence.author):
                announce(Reason("out_of_turn", name=log.genesis.name_of(offence.author)))
        head = log.now.head
        if head in log.rejections and log.now.state and self._is_news(head):
            _logger.warning("entry %d was rejected: %r", log.now.length, log.rejections[head])
            if isinstance(log.rejections[head], Desync):
                self._save_desync(head)
            else:
                announce(Reason("move_rejected", name=log.genesis.name_of(log.written[head].author)))

    def _is_news(self, subject: object) -> bool:
        fresh = subject not in self._named
        self._named.add(subject)
        return fresh

    def _announce_seats(self, before: LogState, after: LogState) -> None:
        speaker, announce = self._log.genesis.speaker, self._context.chat.announce
        if after.dropped is not None and after.dropped not in self._log.resigned:
            announce(Reason("dropped", name=speaker(after.dropped).name), speaker(after.dropped).home)
        for peer in set(after.active) - set(before.active):
            announce(Reason("returned", name=speaker(peer).name), speaker(peer).home)

    def _save_desync(self, head: bytes) -> None:
        if head not in self.desyncs:
            self._context.chat.announce(Reason("desync_saved"))
        name = f"desync-{self._log.places[head]}"
        log_file = self._store.save_report(f"{name}.replay", write_replay(self._log, self._env.date()))
        field, report = describe_desync(self._log, head, log_file.name if log_file else None)
        self.desyncs[head] = field, self._store.save_report(f"{name}.json", report)
