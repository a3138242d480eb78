"""House rules. To add one, append a field whose default leaves the game as it was, and list its values."""

from typing import NamedTuple

LONGEST_CLOCK = 99

VALUES: dict[str, tuple[str, ...] | range] = {
    "fleet": ("all", "one"),
    "launch": ("paid", "free"),
    "landing": ("entering", "exact"),
    "colonies": ("permanent", "contested"),
    "clock": range(LONGEST_CLOCK + 1),
    "deck": ("single", "double"),
    "last_call": range(LONGEST_CLOCK + 1),
    "homecoming": ("none", "point"),
    "opening": ("full", "short"),
}


class Options(NamedTuple):
    fleet: str = "all"
    launch: str = "paid"
    landing: str = "entering"
    colonies: str = "permanent"
    clock: int = 12
    deck: str = "single"
    last_call: int = 0
    homecoming: str = "none"
    opening: str = "full"

    def changed(self) -> int:
        """How many differ from the classic game."""
        return sum(ours != standard for ours, standard in zip(self, Options(), strict=True))


_PARTY = Options(launch="free", last_call=6, homecoming="point", opening="short")
PRESETS = {
    "party": _PARTY,
    "quick": _PARTY._replace(clock=4),
    "classic": Options(),
    "original": Options(launch="free", clock=0),
}


def preset_of(options: Options) -> str | None:
    """The name of the preset with exactly these options, if there is one."""
    return next((name for name, preset in PRESETS.items() if preset == options), None)
