"""The one interface through which the client plays, whether the other seats are local or remote."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from net.types.requests import Request
from net.types.snapshots import Snapshot


@dataclass(frozen=True)
class PeerConfig:
    """How this copy of the game takes part."""

    data_dir: Path
    port: int | None = None  # None: the usual port, or any free one if that is taken.
    interface: str | None = None  # Listen and discover on this address only.
    discovery: bool = True  # False: never advertise or browse.
    pace: float = 0.5  # Least seconds a bot's turn takes.
    patience: float = 60.0  # Seconds an absent writer is awaited before the ballot is offered.


class Session(Protocol):
    """A lobby and the match that follows it. No method raises: a failure shows in the next snapshot."""

    def snapshot(self) -> Snapshot:
        """The latest one: the very same object until something changes."""

    def next_snapshot(self, seen: Snapshot | None, timeout: float) -> Snapshot:
        """Blocks until there is a snapshot other than `seen`, or the time is up."""

    def send(self, request: Request) -> None:
        """Never blocks. Requests are handled in the order sent."""

    def close(self) -> None:
        """Leave, within about a second. An unfinished match stays in the data folder."""
