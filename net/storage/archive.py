"""The matches in the data folder: unfinished ones to resume, and replays of finished ones."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

from net.log.snapshots import seats_of, snapshot_of, turn_between
from net.storage.blocks import Unreadable
from net.storage.folder import DataFolder, is_in_use, read_file
from net.storage.journal import read_journal
from net.storage.replay import Refuted, read_replay, read_summary, resigned_peers
from net.types.reasons import Reason, ReplayError, Trouble
from net.types.snapshots import Presence, ReplaySummary, SavedMatch, Snapshot

_Row = TypeVar("_Row")


def unfinished_matches(data_dir: Path) -> list[SavedMatch]:
    """Newest first. Of two players' journals of one match, the other shows once the first is open."""
    found = []
    for path in DataFolder(data_dir).journals():
        with suppress(OSError, Unreadable):
            contents = read_journal(read_file(path))
            genesis, identity, _, networked = contents.opening
            if not contents.progress.finished and not is_in_use(path):
                seats = seats_of(genesis, genesis.peer_of(identity.key))
                saved = SavedMatch(path, path.stat().st_mtime, seats, networked, contents.progress.round, genesis.lobby)
                found.append((genesis.id, saved))
    return _newest_of_each(found, lambda saved: saved.saved_at)


def unusable_journals(data_dir: Path) -> list[Reason]:
    """What is wrong with each journal that `unfinished_matches` had to skip."""
    complaints = []
    for path in DataFolder(data_dir).journals():
        try:
            read_journal(read_file(path))
        except OSError as error:
            complaints.append(Reason("bad_file", problem=Reason("unreadable", file=path, cause=error.strerror)))
        except Unreadable as error:
            complaints.append(Reason("watch_only", problem=error.about(path)))
    return complaints


def finished_matches(data_dir: Path) -> list[ReplaySummary]:
    """Newest first."""
    found = []
    for path in DataFolder(data_dir).listing("replays/*.replay"):
        with suppress(OSError, Unreadable, Refuted):
            genesis, played_at, scores, winners = read_summary(data := read_file(path))
            if scores:
                gone = resigned_peers(data, genesis)
                presences = [Presence.LEFT if peer in gone else Presence.HERE for peer in range(len(genesis.roster))]
                about = (genesis.id.hex(), played_at, seats_of(genesis, None, presences))
                found.append((genesis.id, ReplaySummary(path, *about, scores, winners, genesis.start is not None)))
    return _newest_of_each(found, lambda summary: summary.played_at)


def forget(saved: SavedMatch) -> None:
    """Delete the journal, unless a running copy has it open."""
    with suppress(OSError):
        DataFolder(saved.path.parent).open_journal(saved.path).close(delete=True)


def load_replay(path: Path) -> Snapshot:
    """Checks everything in the file. Raises ReplayError."""
    try:
        log = read_replay(read_file(path))
    except OSError as error:
        raise ReplayError(Reason("unreadable", file=path.name or path, cause=error.strerror), unreadable=True) from None
    except (Unreadable, Refuted) as error:
        raise ReplayError(error.about(path.name), unreadable=isinstance(error, Unreadable)) from None
    turns = tuple(turn_between(before, after) for before, after in pairwise(log.states) if after.actions)
    flag = Trouble(Reason("result_flagged", offence=log.accusation)) if log.fatal else None
    return replace(snapshot_of(log, turns, lambda peer: True), replay=path, trouble=flag)


def _newest_of_each(found: Iterable[tuple[bytes, _Row]], time_of: Callable[[_Row], float]) -> list[_Row]:
    latest = dict(sorted(found, key=lambda item: time_of(item[1])))
    return sorted(latest.values(), key=time_of, reverse=True)
