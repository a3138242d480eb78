"""The tags that tell a review's two moves apart on the board."""

from collections.abc import Sequence

from client.board.geometry import centre
from client.board.tags import Tag
from client.graphics.palette import SPACE, Colour
from core.events import Event, Refuelled
from core.state import State


def end_of(state: State, events: Sequence[Event]) -> int | None:
    """The hex on which these events end."""
    if events and isinstance(events[0], Refuelled):
        return state.ships[events[0].ship].at
    return next((cell for event in reversed(events) if (cell := getattr(event, "at", None)) is not None), None)


def choice_tag(state: State, cell: int, word: str, colour: Colour) -> Tag:
    return Tag(centre(state.board.grid, cell), word, SPACE, SPACE, colour, insists=True)
