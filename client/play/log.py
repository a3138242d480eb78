"""The written log: a line for each move or card, and the game's news. Each line follows its player's name."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from client.play.last_call import begins_last_call
from client.text.catalogue import tr, tr_context
from client.text.names import card_words, ship_letter, signed
from client.text.people import name_of, who
from client.text.reasons import chat_text
from core import events as on
from core.events import Event
from core.scoring import homecoming_points
from core.state import State
from net.types.snapshots import ChatLine, Turn

_KEPT_TURNS = 40
_ABOUT_CHAT = ("chat_too_fast", "spectators_cannot_chat")


class LogLine(NamedTuple):
    home: str | None
    speaker: str
    text: str
    chat: bool = False
    events: tuple[Event, ...] = ()  # To redraw the move.


def is_talk(line: ChatLine) -> bool:
    """Whether it belongs in a match's chat, and not in its log."""
    return line.reason is None or line.reason.code in _ABOUT_CHAT


def log_lines(turns: Sequence[Turn], chat: Sequence[ChatLine]) -> tuple[LogLine, ...]:
    first = max(0, len(turns) - _KEPT_TURNS)
    entries = [(index + 1, 0, line) for index in range(first, len(turns)) for line in _turn_lines(turns[index])]
    for said in chat:
        line = LogLine(said.home, f"{said.name}:" if said.name else "", chat_text(said), chat=bool(said.name))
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
        yield LogLine(turn.home, name_of(turn.home), _summary(turn.before, step), events=tuple(step))
    if begins_last_call(turn.before, turn.after):
        yield LogLine(turn.home, name_of(turn.home), tr("took the last planet: last call"))
    if not steps:
        yield LogLine(turn.home, name_of(turn.home), tr("could not move"))


def _summary(state: State, step: list[Event]) -> str:
    """The most important thing that happened in the step."""
    by_kind = {type(event): event for event in step}
    weightiest = (on.Lost, on.Claimed, on.Returned, on.Landed, on.Jumped, on.Steered, on.Assisted, on.Rested)
    match next((by_kind[kind] for kind in weightiest if kind in by_kind), step[0]):
        case on.Lost(ship=ship):
            return tr_context("log", "lost ship {letter}", letter=ship_letter(state, ship))
        case on.Claimed(at=at, loser=loser) if home := state.board.planets[state.board.planet_at[at]].home:
            return tr("captured {planet}", planet=home) if loser else tr("colonized {planet}", planet=home)
        case on.Claimed(loser=loser):
            return tr("captured a planet") if loser else tr("colonized a planet")
        case on.Returned():
            return tr("returned home, for 1 point") if homecoming_points(state) else tr("returned home")
        case on.Landed(at=at):
            home = state.board.planets[state.board.planet_at[at]].home
            return tr("landed on {planet}", planet=home) if home else tr("landed on a planet")
        case on.Jumped():
            return tr("took a wormhole")
        case on.Steered():
            return tr("steered at a pulsar")
        case on.Assisted(boost=boost):
            return tr("rode gravity {boost}", boost=signed(boost))
        case on.Rested(ship=ship):
            return tr("stopped ship {letter}", letter=ship_letter(state, ship))
        case on.Placed(card=card):
            return card_words(card).logged
        case on.Refuelled(ship=ship, gained=gained):
            return tr("refuelled ship {letter}", letter=ship_letter(state, ship)) if gained else tr("waited")
        case on.Offered(to=to):
            return tr("offered {player} a swap", player=who(to))
        case on.Answered(accepted=accepted):
            return tr("accepted the swap") if accepted else tr("declined the swap")
        case on.CourseSet(ship=ship) if state.is_landed(state.ships[ship]):
            return tr("launched ship {letter}", letter=ship_letter(state, ship))
        case on.CourseSet(ship=ship, speed=speed):
            return tr("flew ship {letter} at velocity {speed}", letter=ship_letter(state, ship), speed=speed)
    return tr("moved")
