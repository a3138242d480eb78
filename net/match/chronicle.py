"""Following the log for the player: the turns so far, a line for each thing worth saying, and desync reports."""

from pathlib import Path

from net.links.station import Station
from net.log.ledger import Desync, Ledger
from net.log.log import Log
from net.log.records import Entry, Record
from net.match.keeper import Keeper
from net.match.pictures import turn_between
from net.match.reports import describe_desync
from net.storage.replay import write_replay
from net.views import Turn


class Chronicle:
    def __init__(self, station: Station, log: Log, keeper: Keeper) -> None:
        self.turns: tuple[Turn, ...] = ()
        self.desyncs: dict[bytes, tuple[str | None, Path | None]] = {}  # By head: the differing field, and the file.
        self._station = station
        self._log = log
        self._keeper = keeper
        self._read: list[Ledger] = log.ledgers[:1]
        self._named: set[object] = set()

    def catch_up(self, *, quietly: bool = False) -> bool:
        """Whether the head has moved."""
        ledgers = self._log.ledgers
        if self._read[-1] is ledgers[-1]:
            return False
        while len(self._read) > len(ledgers) or self._read[-1] is not ledgers[len(self._read) - 1]:
            if self._read.pop().actions:
                self.turns = self.turns[:-1]
        fresh = []
        for ledger in ledgers[len(self._read) :]:
            if ledger.actions:
                fresh.append(turn_between(self._read[-1], ledger))
            elif not quietly:
                self._announce_seats(self._read[-1], ledger)
            self._read.append(ledger)
        self.turns += tuple(fresh)
        self._station.chat.turns = len(self.turns)
        return True

    def note(self, record: Record) -> None:
        log, name = self._log, self._log.genesis.name_of(record.author)
        announce = self._station.chat.announce
        if record.kind == "leave" and not isinstance(record, Entry):
            announce(f"{name} resigned. A bot plays on.")
        elif record.kind == "report" and not isinstance(record, Entry) and record.head:
            self._save_desync(record.head)
        for offence in log.intrusions.values():
            if self._is_news(offence.author):
                announce(f"{log.genesis.name_of(offence.author)} {offence.deed}. It was ignored.")
        head = log.now.head
        if head in log.rejections and log.now.state and self._is_news(head):
            if isinstance(log.rejections[head], Desync):
                self._save_desync(head)
            else:
                announce(f"A move by {log.genesis.name_of(log.written[head].author)} was rejected.")

    def _is_news(self, subject: object) -> bool:
        fresh = subject not in self._named
        self._named.add(subject)
        return fresh

    def _announce_seats(self, before: Ledger, after: Ledger) -> None:
        name_of, announce = self._log.genesis.name_of, self._station.chat.announce
        if after.dropped is not None and after.dropped not in self._log.signers("leave"):
            announce(f"A bot plays for {name_of(after.dropped)} until they return.")
        for peer in set(after.active) - set(before.active):
            announce(f"{name_of(peer)} is back in the game.")

    def _save_desync(self, head: bytes) -> None:
        if head not in self.desyncs:
            self._station.chat.announce("Desync: the computers disagree about a move. A report was saved.")
        name = f"desync-{self._log.places[head]}"
        log_file = self._keeper.save_report(f"{name}.replay", write_replay(self._log, self._station.world.date()))
        field, report = describe_desync(self._log, head, log_file.name if log_file else None)
        self.desyncs[head] = field, self._keeper.save_report(f"{name}.json", report)
