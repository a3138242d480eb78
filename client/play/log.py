"""The written log: a line for each move or card, with chat in between."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from client.text import names
from core import events as on
from core.events import Event
from core.state import State
from net.views import ChatLine, Turn

_KEPT_TURNS = 40


class LogLine(NamedTuple):
    home: str | None
    speaker: str
    text: str
    chat: bool = False
    events: tuple[Event, ...] = ()  # To redraw the move.


def log_lines(turns: Sequence[Turn], chat: Sequence[ChatLine]) -> tuple[LogLine, ...]:
    first = max(0, len(turns) - _KEPT_TURNS)
    entries = [(index + 1, 0, line) for index in range(first, len(turns)) for line in _turn_lines(turns[index])]
    for said in chat:
        line = LogLine(said.home, f"{said.name}:" if said.name else "", said.text, chat=bool(said.name))
        entries.append((said.after_turns, 1, line))
    return tuple(line for *_, line in sorted(entries, key=lambda entry: entry[:2]))


def _turn_lines(turn: Turn) -> Iterator[LogLine]:
    steps: list[list[Event]] = []
    mover = None
    for event in turn.events:
        ship = getattr(event, "ship", None)
        if steps and (isinstance(event, on.Claimed | on.Returned) or (ship is not None and ship == mover)):
            steps[-1].append(event)
        elif not isinstance(event, on.TurnEnded):
            steps.append([event])
            mover = ship
    for step in steps:
        yield LogLine(turn.home, turn.home, _summary(turn.before, step), events=tuple(step))
    if not steps:
        yield LogLine(turn.home, turn.home, "could not move")


def _summary(state: State, step: list[Event]) -> str:
    """Tells the weightiest thing in the step."""
    by_kind = {type(event): event for event in step}
    weightiest = (on.Lost, on.Claimed, on.Returned, on.Landed, on.Jumped, on.Steered, on.Assisted, on.Rested)
    match next((by_kind[kind] for kind in weightiest if kind in by_kind), step[0]):
        case on.Lost(ship=ship):
            return f"lost {names.ship_name(state, ship)}"
        case on.Claimed(at=at, loser=loser):
            return f"{'captured' if loser else 'colonized'} {names.planet_name(state, at)}"
        case on.Returned():
            return "returned home"
        case on.Landed(at=at):
            return f"landed on {names.planet_name(state, at)}"
        case on.Jumped():
            return "took a wormhole"
        case on.Steered():
            return "steered at a pulsar"
        case on.Assisted(boost=boost):
            return f"rode gravity {names.signed(boost)}"
        case on.Rested(ship=ship):
            return f"stopped {names.ship_name(state, ship)}"
        case on.Placed(card=card):
            return f"placed {names.card_in_passing(card)}"
        case on.Refuelled(ship=ship, gained=gained):
            return f"refuelled {names.ship_name(state, ship)}" if gained else "waited"
        case on.Offered(to=to):
            return f"offered {to} a swap"
        case on.Answered(accepted=accepted):
            return "accepted the swap" if accepted else "declined the swap"
        case on.CourseSet(ship=ship, speed=speed):
            verb = "launched" if state.is_landed(state.ships[ship]) else "flew"
            return f"{verb} {names.ship_name(state, ship)}" + (f" at velocity {speed}" if verb == "flew" else "")
    return "moved"
