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
}


class Options(NamedTuple):
    fleet: str = "all"
    launch: str = "paid"
    landing: str = "entering"
    colonies: str = "permanent"
    clock: int = 12
    deck: str = "single"

    def changed(self) -> int:
        """How many differ from the standard game."""
        return sum(ours != standard for ours, standard in zip(self, Options(), strict=True))
