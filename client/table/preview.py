"""What the player is pointing at, and what a click would do."""

from typing import NamedTuple

from client.table.moves import Move, MoveMap
from client.table.notes import Note
from core.actions import Action
from core.hexes import Grid
from core.state import State


class Pointer(NamedTuple):
    cell: int | None = None
    ship: int | None = None  # The ship whose marker it is on.
    fly_on: bool = False  # Past a planet, without landing.
    heading: int | None = None  # From the card that is being aimed.


class Preview(NamedTuple):
    """What the board shows. A click carries out exactly its `actions` or its `pick`."""

    state: State
    prompt: str = ""
    aside: str = ""
    ship: int | None = None
    targets: MoveMap | None = None
    move: Move | None = None
    note: Note | None = None
    cursor: int | None = None  # The hex that the note is about.
    card: str | None = None
    with_card: State | None = None  # As it would be with that card placed at the cursor.
    open_mask: int | None = None  # Where the card may go.
    aiming: bool = False
    refuelling: bool = False
    actions: tuple[Action, ...] = ()
    pick: int | None = None  # A ship to select.


def nudged(grid: Grid, cell: int, direction: str) -> int:
    """Where a key takes the hex cursor."""
    column, row = grid.column_row(cell)
    across, down = (direction == "right") - (direction == "left"), (direction == "down") - (direction == "up")
    return grid.cell(column + across, row + down)
