"""The cards and the deck (rule 6)."""

WORMHOLE = "wormhole"
PULSAR = "pulsar"
BLACK_HOLE = "blackhole"
HIDDEN = "?"

# The uninhabitable planets, and what each adds to a ship's speed.
GRAVITY = {"gravity+1": 1, "gravity+2": 2, "gravity+3": 3, "gravity-1": -1, "gravity-2": -2}
HOLES = (WORMHOLE, BLACK_HOLE)
CARD_NAMES = (*GRAVITY, WORMHOLE, PULSAR, BLACK_HOLE)

_COPIES = (4, 3, 1, 2, 2, 5, 4, 3)
DECK = tuple(name for name, copies in zip(CARD_NAMES, _COPIES, strict=True) for _ in range(copies))
