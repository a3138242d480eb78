"""House rules."""

from typing import NamedTuple

LONGEST_CLOCK = 99

# The default comes first. `clock` is a number instead.
CHOICES = {
    "fleet": ("all", "one"),
    "launch": ("paid", "free"),
    "landing": ("entering", "exact"),
    "colonies": ("permanent", "contested"),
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
