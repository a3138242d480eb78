"""House rules. To add one, append a field whose default leaves the game as it was: stored matches leave it out."""

from enum import StrEnum, auto
from typing import NamedTuple

LONGEST_CLOCK = 99
_MOST_SUPPLY = 10  # A full tank.


class Fleet(StrEnum):
    ALL = auto()
    ONE = auto()


class Launch(StrEnum):
    PAID = auto()
    FREE = auto()


class Landing(StrEnum):
    ENTERING = auto()
    EXACT = auto()


class Colonies(StrEnum):
    PERMANENT = auto()
    CONTESTED = auto()


class Deck(StrEnum):
    SINGLE = auto()
    DOUBLE = auto()


class Homecoming(StrEnum):
    NONE = auto()
    POINT = auto()


class Opening(StrEnum):
    FULL = auto()
    SHORT = auto()
    STAGGERED = auto()


class Ties(StrEnum):
    PLANETS = auto()
    STARS = auto()


class Options(NamedTuple):
    fleet: Fleet = Fleet.ALL
    launch: Launch = Launch.PAID
    landing: Landing = Landing.ENTERING
    colonies: Colonies = Colonies.PERMANENT
    clock: int = 12
    deck: Deck = Deck.SINGLE
    last_call: int = 0
    homecoming: Homecoming = Homecoming.NONE
    opening: Opening = Opening.FULL
    supply: int = 0
    ties: Ties = Ties.PLANETS
    teams: int = 0

    def changed(self) -> int:
        """How many differ from the classic game."""
        return sum(ours != standard for ours, standard in zip(self, PRESETS["classic"], strict=True))


_NUMBERS: dict[str, tuple[int, ...] | range] = {
    "clock": range(LONGEST_CLOCK + 1),
    "last_call": range(LONGEST_CLOCK + 1),
    "supply": range(_MOST_SUPPLY + 1),
    "teams": (0, 2, 3),
}
VALUES: dict[str, tuple[StrEnum, ...] | tuple[int, ...] | range] = {
    key: tuple(type(default)) if isinstance(default, StrEnum) else _NUMBERS[key]
    for key, default in Options._field_defaults.items()
}

_PARTY = Options(
    launch=Launch.FREE,
    deck=Deck.DOUBLE,
    last_call=2,
    homecoming=Homecoming.POINT,
    opening=Opening.STAGGERED,
    supply=3,
    ties=Ties.STARS,
)
PRESETS = {
    "party": _PARTY,
    "quick": _PARTY._replace(clock=4),
    "classic": Options(deck=Deck.DOUBLE),
    "original": Options(launch=Launch.FREE, clock=0),
}
# The presets as 1.x had them, for reading what it stored.
_PARTY_1 = Options(launch=Launch.FREE, last_call=6, homecoming=Homecoming.POINT, opening=Opening.SHORT)
PRESETS_OF_VERSION_1 = {"party": _PARTY_1, "quick": _PARTY_1._replace(clock=4), "classic": Options()}


def preset_of(options: Options) -> str | None:
    """The name of the preset with exactly these options, teams aside, if there is one."""
    return next((name for name, preset in PRESETS.items() if preset == options._replace(teams=0)), None)
