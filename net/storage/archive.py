"""The matches in the data folder: unfinished ones to resume, and replays of finished ones."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

from core.state import State
from net.deal.dealer import Dealer
from net.log.hands import hands_of_people
from net.log.log import Log
from net.log.snapshots import seats_of, snapshot_of, turn_between
from net.storage.blocks import Unreadable
from net.storage.folder import DataFolder, is_in_use, read_file
from net.storage.journal import read_journal
from net.storage.replay import Refuted, read_replay, read_summary, records_of, replay_name, resigned_peers
from net.storage.resuming import CannotResume, open_journal, restore
from net.types.reasons import Reason, ReplayError, Trouble
from net.types.snapshots import Presence, ReplaySummary, SavedMatch, Snapshot
from net.wire.codec import Malformed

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
                saved = replace(
                    saved, daily=genesis.switches.daily, table=genesis.switches.table, match_id=genesis.id.hex()
                )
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
                kind = genesis.start is not None, genesis.switches.daily
                found.append((genesis.id, ReplaySummary(path, *about, scores, winners, *kind)))
    return _newest_of_each(found, lambda summary: summary.played_at)


def forget(saved: SavedMatch) -> None:
    """Delete the journal, unless a running copy has it open."""
    with suppress(OSError):
        DataFolder(saved.path.parent).open_journal(saved.path).close(delete=True)


def position_in(saved: SavedMatch) -> State | None:
    """Where the match was left. None if it has not been dealt, or its journal cannot be read."""
    with suppress(OSError, Unreadable):
        return restore(read_journal(read_file(saved.path))).log.now.state
    return None


def load_replay(path: Path) -> Snapshot:
    """Checks everything in the file. Raises ReplayError."""
    try:
        log = read_replay(read_file(path))
    except OSError as error:
        raise ReplayError(Reason("unreadable", file=path.name or path, cause=error.strerror), unreadable=True) from None
    except (Unreadable, Refuted) as error:
        raise ReplayError(error.about(path.name), unreadable=isinstance(error, Unreadable)) from None
    flag = Trouble(Reason("result_flagged", offence=log.accusation)) if log.fatal else None
    return replace(_snapshot(log), replay=path, trouble=flag)


def recover_endings(data_dir: Path, keep: Callable[[Snapshot], bool]) -> None:
    """Shows `keep` each match that ended and still has its journal, as a crash leaves it.

    The journal tells who played here and what they held. It is deleted once `keep` returns True, unless another
    player may still need its last entry.
    """
    folder = DataFolder(data_dir)
    for path in folder.journals():
        with suppress(OSError, Unreadable, Refuted, Malformed, CannotResume):
            contents = read_journal(read_file(path))
            genesis, identity, _, networked = contents.opening
            replay = next(iter(folder.listing(replay_name(genesis.id))), None)
            if not (replay or contents.progress.finished) or is_in_use(path):
                continue
            saved, kept = open_journal(folder, path), False
            try:
                log = saved.restored.log
                for record in records_of(read_file(replay), genesis) if replay else ():
                    log.receive(record)  # The replay is saved first, so it may hold one entry more.
                hands = hands_of_people(
                    Dealer(identity.secret, genesis.id, genesis.roster.index(identity.key)), log.now
                )
                kept = keep(replace(_snapshot(log), hands=hands, networked=networked, replay=replay))
                kept = kept and (saved.finished or (log.now.over and not networked))
            finally:
                saved.file.close(delete=kept)


def _snapshot(log: Log) -> Snapshot:
    turns = tuple(turn_between(before, after) for before, after in pairwise(log.states) if after.actions)
    return snapshot_of(log, turns, lambda peer: True)


def _newest_of_each(found: Iterable[tuple[bytes, _Row]], time_of: Callable[[_Row], float]) -> list[_Row]:
    latest = dict(sorted(found, key=lambda item: time_of(item[1])))
    return sorted(latest.values(), key=time_of, reverse=True)
