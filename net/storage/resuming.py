"""Opening a journal to play on, with every record checked again."""

from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from net.log.log import Log
from net.log.notices import Counted
from net.log.records import Notice, is_notice, read_record
from net.storage.blocks import Unreadable
from net.storage.journal import Contents, Journal, JournalHeader, read_journal
from net.types.addresses import Address
from net.types.environment import Disk, JournalFile
from net.types.reasons import Problem, Reason
from net.wire.codec import Malformed
from net.wire.shapes import as_address, as_bytes, as_index, as_list, as_port, expect

_MOST_MILLISECONDS = 1 << 48


class CannotResume(Problem):
    """A journal that is in use, cannot be opened or is damaged."""


class ClockReading(NamedTuple):
    """How long the turn after that head had lasted at that date."""

    head: bytes
    waited: float
    date: float

    @property
    def item(self) -> list[object]:
        return ["clock", self.head, *(min(max(0, round(1000 * time)), _MOST_MILLISECONDS) for time in self[1:])]


class Restored(NamedTuple):
    log: Log
    port: int
    addresses: list[tuple[int, Address, bool]]
    talk: list[Notice[Counted]]
    clock: ClockReading | None
    removed: set[str]


class OpenJournal(NamedTuple):
    file: JournalFile
    journal: Journal
    opening: JournalHeader
    finished: bool
    restored: Restored


def open_journal(disk: Disk, path: Path) -> OpenJournal:
    """Locks the file. Raises CannotResume, leaving it as it was."""
    try:
        with ExitStack() as on_failure:
            file = disk.open_journal(path)
            on_failure.callback(file.close)
            contents = read_journal(file.read())
            restored = restore(contents)
            on_failure.pop_all()
    except BlockingIOError:
        raise CannotResume("in_use") from None
    except OSError as error:
        raise CannotResume("cannot_open", cause=error.strerror, path=path) from None
    except Unreadable as error:
        raise CannotResume("cannot_resume", problem=error.about(Reason("saved_match")), path=path) from None
    journal = Journal(disk, contents.opening, file, contents)
    return OpenJournal(file, journal, contents.opening, contents.progress.finished, restored)


def restore(contents: Contents) -> Restored:
    """Checks every record again. Raises Unreadable."""
    genesis = contents.opening.genesis
    log, port, addresses = Log(genesis, genesis.peer_of(contents.opening.identity.key)), 0, []
    talk, clock = [], None
    removed = set()
    try:
        for item in contents.items():
            if item[:1] == ["port"]:
                port = as_port(as_list(item, 2)[1])
            elif item[:1] == ["address"]:
                _, peer, host, their_port, first_hand = as_list(item, 5)
                addresses.append((as_index(peer, len(genesis.roster)), as_address(host, their_port), bool(first_hand)))
            elif item[:1] == ["removed"]:
                removed.add(as_address(as_list(item, 2)[1], 0)[0])
            elif item[:1] == ["clock"]:
                _, head, *times = as_list(item, 4)
                waited, date = (as_index(time, _MOST_MILLISECONDS + 1) / 1000 for time in times)
                clock = ClockReading(as_bytes(head, 32), waited, date)
            else:
                form, *fields = as_list(item, 3)
                record = read_record(genesis, form, fields)
                if is_notice(record, Counted):
                    talk.append(record)
                else:
                    expect(log.receive(record), "a record is out of place")
    except Malformed:
        raise Unreadable("damaged") from None
    return Restored(log, port, addresses, talk, clock, removed)
