"""What a seat's partners show it: their hands, their planned turns and their marks."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from client.table.plan_input import next_turn_of
from client.text.teams import side_of
from core.engine import apply
from core.errors import IllegalAction
from core.events import Event
from core.state import State
from net.types.snapshots import Shared, Snapshot


class Sketched(NamedTuple):
    """One move or card of a partner's plan."""

    home: str
    events: tuple[Event, ...]


class Pin(NamedTuple):
    home: str
    cell: int


class Teamwork(NamedTuple):
    """All that the board shows of teams."""

    sides: tuple[
        tuple[str, int], ...
    ] = ()  # By home. A player sees only their own side's sign, so that partners stand out.
    pins: tuple[Pin, ...] = ()
    plans: tuple[Sketched, ...] = ()


def seen_by(snapshot: Snapshot, viewer: str | None) -> Snapshot:
    """Without what others at this computer hold, or say to another team."""
    if len(snapshot.hands) > 1:
        snapshot = replace(snapshot, hands={viewer: snapshot.hands[viewer]} if viewer else {})
    if not snapshot.options.teams:
        return snapshot
    side = side_of(viewer or "", snapshot.seats)
    shared = {home: shown for home, shown in snapshot.shared.items() if side_of(home, snapshot.seats) == side}
    return replace(snapshot, shared=shared, chat=tuple(line for line in snapshot.chat if line.side in (None, side)))


def teamwork(snapshot: Snapshot, state: State, viewer: str | None) -> Teamwork:
    """`snapshot` is as the viewer may see it, and `state` is the position between two turns."""
    signed = state.side(viewer) if viewer else state.players
    sides = tuple((seat.home, seat.side) for seat in snapshot.seats if seat.side is not None and seat.home in signed)
    if state.over:
        return Teamwork(sides)
    shared = snapshot.shared.items()
    cells = state.board.grid.cells
    pins = tuple(Pin(home, shown.mark) for home, shown in shared if shown.mark is not None and shown.mark in cells)
    plans = (_steps(state, home, shown) for home, shown in shared if home != viewer and shown.plan)
    return Teamwork(sides, pins, sum(plans, ()))


def has_new_mark(before: Snapshot, after: Snapshot) -> bool:
    old = {(home, shown.mark) for home, shown in before.shared.items()}
    return any(shown.mark is not None and (home, shown.mark) not in old for home, shown in after.shared.items())


@lru_cache(maxsize=16)
def _steps(state: State, home: str, shown: Shared) -> tuple[Sketched, ...]:
    """As much of the plan as is legal here: it may be out of date, and it comes from another computer."""
    state = state if state.turn == home else next_turn_of(state, home)
    state = state.with_hand(home, shown.hand or ())
    steps: list[tuple[Event, ...]] = []
    for action in shown.plan:
        if state.actor != home:
            break
        goes_on = steps.pop() if state.pending and steps else ()
        try:
            state, events = apply(state, action)
        except IllegalAction:
            steps.append(goes_on)
            break
        steps.append((*goes_on, *events))
    return tuple(Sketched(home, events) for events in steps if events)
