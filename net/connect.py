"""All that the client calls in `net`. Opening a session never blocks or raises: a failure shows as Phase.CLOSED.

What the first screen can do without is imported when it is first used.
"""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from core.actions import Action
from core.state import State
from net.lan.addresses import interface_problem
from net.lan.discovery import Discovery
from net.runtime.room import LiveRoom
from net.runtime.session import LiveSession
from net.runtime.thinking import think
from net.share.sharing import Sharing
from net.share.website import Website
from net.storage.folder import DataFolder
from net.types.adverts import GameAdvert
from net.types.checkup import Finding
from net.types.evening import Evening, RoomSession
from net.types.reasons import Reason
from net.types.requests import Join, LobbyPlan, Reservation, Resume
from net.types.session import PeerConfig, Session
from net.types.snapshots import Human, Phase, ReplaySummary, SavedMatch, Snapshot
from net.wire.versions import LINK_VERSION

__all__ = [
    "LINK_VERSION",
    "DataFolder",
    "Discovery",
    "Sharing",
    "Website",
    "check_network",
    "enter_room",
    "finished_matches",
    "forget",
    "interface_problem",
    "join",
    "load_replay",
    "open_lobby",
    "past_evenings", "player_at", "position_in",
    "recover_endings",
    "resume",
    "save_old_daily",
    "think",
    "unfinished_matches",
    "unusable_journals",
]  # fmt: skip


def enter_room(config: PeerConfig) -> RoomSession:
    """Exchange the evening's results with the other computers, until it is closed."""
    return LiveRoom(config)


def player_at(computer: bytes, name: str) -> bytes:
    """As a casual evening's ranking knows them."""
    from net.evening.items import player_id

    return player_id(computer, name)


def past_evenings(data_dir: Path) -> list[Evening]:
    """All that the data folder holds, newest first, with today's."""
    if not DataFolder(data_dir).listing("evening*/*"):
        return []
    from net.evening import views

    return views.past_evenings(DataFolder(data_dir))


def open_lobby(config: PeerConfig, plan: LobbyPlan) -> Session:
    return LiveSession(config, plan, Snapshot(Phase.CONNECTING, networked=plan.networked, hosting=True))


def join(
    config: PeerConfig,
    where: str | GameAdvert,
    humans: Sequence[Human],
    password: str = "",
    *,
    or_any: bool = False,
    name: str = "",
    reservation: Reservation | None = None,
    ready: bool = False,
) -> Session:
    """`where` may be an address as typed. Without humans, watch as `name`. A match that is saved here is rejoined.

    With `or_any`, an advertised game that turns out to have no room gives way to another.
    """
    first = Snapshot(Phase.CONNECTING, networked=True, spectating=not humans)
    or_any = or_any and isinstance(where, GameAdvert)
    request = Join(where, tuple(humans), password, or_any, name=name, reservation=reservation, ready=ready)
    return LiveSession(config, request, first)


def resume(config: PeerConfig, journal: Path) -> Session:
    return LiveSession(config, Resume(journal), Snapshot(Phase.CONNECTING, resumed=True))


def unfinished_matches(data_dir: Path) -> list[SavedMatch]:
    if not DataFolder(data_dir).journals():
        return []
    from net.storage import archive

    return archive.unfinished_matches(data_dir)


def unusable_journals(data_dir: Path) -> list[Reason]:
    if not DataFolder(data_dir).journals():
        return []
    from net.storage import archive

    return archive.unusable_journals(data_dir)


def finished_matches(data_dir: Path) -> list[ReplaySummary]:
    if not DataFolder(data_dir).listing("replays/*"):
        return []
    from net.storage import archive

    return archive.finished_matches(data_dir)


def recover_endings(data_dir: Path, keep: Callable[[Snapshot], bool]) -> None:
    if DataFolder(data_dir).journals():
        from net.storage import archive

        archive.recover_endings(data_dir, keep)


def save_old_daily(data_dir: Path, game: str, name: str, day: str, turns: Sequence[Sequence[Action]]) -> None:
    from net.storage import old_daily

    old_daily.save_old_daily(data_dir, game, name, day, turns)


def forget(saved: SavedMatch) -> None:
    from net.storage import archive

    archive.forget(saved)


def position_in(saved: SavedMatch) -> State | None:
    from net.storage import archive

    return archive.position_in(saved)


def load_replay(path: Path) -> Snapshot:
    from net.storage import archive

    return archive.load_replay(path)


def check_network(interface: str | None, port: int | None) -> Iterator[Finding]:
    from net.lan import checkup

    return checkup.check_network(interface, port)
