"""All that the protocol asks of the outside. The runtime gives it a real environment, the simulator a fake one."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Protocol

from core.actions import Action
from core.state import State
from net.types.addresses import Address
from net.types.adverts import GameAdvert


class Wire(Protocol):
    """One TCP connection."""

    host: str

    def send(self, data: bytes) -> None: ...

    def queued(self) -> int:
        """Bytes that the other side has not taken yet."""

    def set_reading(self, reading: bool) -> None: ...

    def close(self, *, gently: bool) -> None:
        """`gently` delivers what was sent first."""


class JournalFile(Protocol):
    """An exclusively locked file. Any method but `close` may raise OSError."""

    def read(self) -> bytes: ...

    def write_at(self, offset: int, data: bytes) -> None:
        """Replace everything from the offset on."""

    def overwrite(self, offset: int, data: bytes) -> None:
        """Replace as many bytes, and keep the rest."""

    def sync(self) -> None: ...

    def close(self, *, delete: bool = False) -> None: ...


class Disk(Protocol):
    """The data folder. Any method but `journals` and `listing` may raise OSError."""

    folder: Path

    def check_writable(self) -> None: ...

    def journals(self, prefix: str) -> list[Path]: ...

    def create_journal(self, name: str) -> JournalFile: ...

    def open_journal(self, path: Path) -> JournalFile:
        """Raises BlockingIOError if another copy of the game has it open."""

    def save(self, name: str, data: bytes) -> Path:
        """Write a whole file or nothing."""

    def listing(self, pattern: str) -> list[Path]: ...

    def read(self, path: Path) -> bytes: ...

    def remove(self, path: Path) -> None: ...

    def keep_secret(self, name: str, data: bytes) -> bytes:
        """What the file holds. If there is none, it is first written with `data`, for its owner's eyes only."""


class BotTask(NamedTuple):
    """A turn for a bot to plan."""

    level: str
    view: State
    seed: bytes
    cards: bool


class Outside(Protocol):
    """The clock, disk and network. No method calls back into the state machine before it returns."""

    @property
    def disk(self) -> Disk: ...

    def now(self) -> float:
        """Seconds on a clock that never goes back. It may stand still while the computer sleeps."""

    def date(self) -> float:
        """Seconds since the epoch."""

    def random(self, size: int) -> bytes: ...

    def listen(self, last_port: int = 0) -> int:
        """Start listening, once, and give the port. May raise OSError."""

    def own_addresses(self) -> tuple[str, ...]: ...

    def dial(self, address: Address) -> None:
        """Leads to one call of the link manager's `connected` or `dial_failed`."""

    def advertise(self, advert: GameAdvert | None) -> None: ...

    def adverts(self) -> tuple[GameAdvert, ...]: ...


class Environment(Outside, Protocol):
    """What a peer needs."""

    def think(self, task: BotTask, done: Callable[[tuple[Action, ...]], None]) -> None:
        """The plan is empty if the bot failed."""
