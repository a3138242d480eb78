"""What a peer says about its game on the LAN."""

from dataclasses import dataclass
from typing import Literal, get_args

# The mDNS services: one for games, and one for the computers that exchange an evening's results.
GAMES = "_cosmicconquest._tcp.local."
ROOM = "_cosmicevening._tcp.local."

AdvertPhase = Literal["lobby", "playing", "over"]
PHASES: tuple[AdvertPhase, ...] = get_args(AdvertPhase)


@dataclass(frozen=True)
class GameAdvert:
    """An untrusted hint. Of another link version's advert only the name, lobby id and addresses may mean anything."""

    protocol: int  # The link version.
    lobby: bytes
    key: bytes
    game: str  # Empty for a private game that its host has not named.
    homes: tuple[str, ...]  # Those taken, the opener's first.
    seats: int  # How many are wanted.
    house_rules: int
    phase: AdvertPhase
    round: int
    locked: bool
    addresses: tuple[str, ...] = ()  # Discovery fills these in.
    port: int = 0
    continued: bool = False  # From a position, not from a fresh layout.
    bot_seats: int = 0  # In mid-match: how many seats a latecomer could ask for.
    preset: str | None = None  # Of a lobby whose house rules are exactly a preset.

    @property
    def title(self) -> str:
        """For a terminal, so in English."""
        return self.game or "Private game"

    def fits(self, password: str) -> bool:
        """Whether it is worth trying. Someone with a password wants a private game, and nobody else gets into one."""
        return self.locked == bool(password)

    @property
    def free_seats(self) -> int:
        return max(0, self.seats - len(self.homes)) if self.phase == "lobby" else 0
