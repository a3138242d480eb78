"""The one interface through which the client plays, whether the other seats are local or remote."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from core.actions import Action
from core.options import Options
from core.state import State
from net.views import Human, Snapshot


@dataclass(frozen=True)
class Computer:
    """How this copy of the game takes part."""

    data_dir: Path
    port: int | None = None  # None: the usual port, or any free one if that is taken.
    interface: str | None = None  # Listen and discover on this address only.
    discovery: bool = True  # False: never advertise or browse.
    pace: float = 0.5  # Least seconds a bot's turn takes.
    patience: float = 60.0  # Seconds an absent writer is awaited before the ballot is offered.


@dataclass(frozen=True)
class LobbyPlan:
    """What a new lobby starts with."""

    game: str
    humans: tuple[Human, ...]
    networked: bool = True  # False opens no socket and starts no discovery.
    bots: tuple[str, ...] = ()  # Levels, seated on free homes.
    options: Options = field(default_factory=Options)
    timer: int = 0
    password: str = ""
    spectators: bool = True
    least_seats: int = 2  # The match starts once this many seats are taken and all are ready.
    most_seats: int = 4
    start: State | None = None  # Play on from this public position; bots take the seats left over.


class Table(Protocol):
    """A lobby and the match that follows it.

    No method but `close` blocks, and none raises: a request that does not fit the moment is ignored, and a failure
    shows in the next snapshot.
    """

    def snapshot(self) -> Snapshot:
        """The latest picture: the very same object until something changes."""

    def sit(self, humans: Sequence[Human]) -> None:
        """Replace the people at this computer and their homes."""

    def set_ready(self, ready: bool) -> None: ...

    def set_rules(self, options: Options, timer: int) -> None:
        """Opener only."""

    def set_password(self, password: str) -> None:
        """Opener only. Those already seated stay, and can still rejoin the match."""

    def set_bot(self, home: str, level: str) -> None:
        """Opener only: seat a bot on a free home, or change its level."""

    def remove(self, home: str) -> None:
        """Opener only: remove a bot, or turn out the computer that holds this seat."""

    def say(self, text: str) -> None: ...

    def play(self, actions: Sequence[Action], *, finish: bool = False) -> None:
        """Sign the acting seat's actions, up to the end of the turn or an offer.

        With `finish` they may stop short: a bot completes them without placing a card, or declines the trade.
        """

    def vote_to_drop(self) -> None: ...

    def take_seats_back(self) -> None:
        """After being dropped for idling. Whoever was dropped while out of reach returns unasked."""

    def resign(self) -> None:
        """Give this computer's seats to bots for good."""

    def add_address(self, typed: str) -> None:
        """Look for the other peers at this address too."""

    def play_again(self) -> None:
        """Turn this table into a new lobby: a rematch after a result, else a continuation from the position."""

    def follow(self) -> None:
        """Turn this table into a seat in the lobby that another player opened with `play_again`."""

    def close(self) -> None:
        """Leave, within about a second. An unfinished match stays in the data folder."""
