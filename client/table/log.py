"""The written log: a line for each move or card, and the game's news."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from client.table.last_call import begins_last_call, is_clock_near
from client.text.catalogue import Phrase, tr
from client.text.names import ship_letter, signed
from client.text.people import MARKS, NOBODY, People
from client.text.reasons import chat_text
from core import events as on
from core.cards import BLACK_HOLE, GRAVITY, PULSAR, WORMHOLE
from core.events import Event
from core.scoring import homecoming_points
from core.state import State
from net.types.snapshots import ChatLine, Turn

NAME = "\0"  # Stands for the player in a sentence, so that the name is found wherever a language puts it.
_KEPT_TURNS = 40
_ABOUT_CHAT = ("chat_too_fast", "spectators_cannot_chat")
_PLACED = {
    PULSAR: Phrase("{name} placed a pulsar"),
    WORMHOLE: Phrase("{name} placed a wormhole"),
    BLACK_HOLE: Phrase("{name} placed a black hole"),
}


class LogLine(NamedTuple):
    home: str | None
    text: str
    name: tuple[int, int] = (0, 0)  # Where in the text the player's name starts and ends.
    chat: bool = False
    events: tuple[Event, ...] = ()  # To redraw the move.


def is_talk(line: ChatLine) -> bool:
    """Whether it belongs in a match's chat, and not in its log."""
    return line.reason is None or line.reason.code in _ABOUT_CHAT


def log_lines(turns: Sequence[Turn], chat: Sequence[ChatLine], people: People = NOBODY) -> tuple[LogLine, ...]:
    first = max(0, len(turns) - _KEPT_TURNS)
    entries = [(index + 1, 0, line) for index in range(first, len(turns)) for line in _turn_lines(turns[index], people)]
    for said in chat:
        name = said.name if said.side is None else tr("{name} (team)", name=said.name)
        speaker = f"{name}: " if said.name else ""
        line = LogLine(said.home, speaker + chat_text(said), (0, len(speaker)), chat=bool(said.name))
        entries.append((said.after_turns, 1, line))
    return tuple(line for *_, line in sorted(entries, key=lambda entry: entry[:2]))


def line_about(home: str, sentence: str, people: People, events: tuple[Event, ...] = ()) -> LogLine:
    """`sentence` holds NAME."""
    name, start = people.who(home).removeprefix(MARKS[home]), sentence.find(NAME)
    return LogLine(
        home, sentence.replace(NAME, name), (start, start + len(name)) if start >= 0 else (0, 0), events=events
    )


def _turn_lines(turn: Turn, people: People) -> Iterator[LogLine]:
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
        yield line_about(turn.home, summary(turn.before, step, people), people, tuple(step))
    if begins_last_call(turn.before, turn.after):
        yield line_about(turn.home, tr("{name} took the last planet: last call", name=NAME), people)
    elif is_clock_near(turn.before) and turn.after.deadline > turn.before.deadline:
        yield line_about(turn.home, tr("{name}'s new colony put the end back", name=NAME), people)
    if not steps:
        yield line_about(turn.home, tr("{name} could not move", name=NAME), people)


def summary(state: State, step: Sequence[Event], people: People) -> str:
    """The most important thing that happened in the step."""
    by_kind = {type(event): event for event in step}
    weightiest = (on.Lost, on.Claimed, on.Returned, on.Landed, on.Jumped, on.Steered, on.Assisted, on.Rested)
    claimed, supplied = by_kind.get(on.Claimed), by_kind.get(on.Refuelled)
    if isinstance(claimed, on.Claimed) and isinstance(supplied, on.Refuelled):
        planet = state.board.planets[state.board.planet_at[claimed.at]].home
        if planet:
            return tr("{name} colonized {planet}: +{fuel} fuel", name=NAME, planet=planet, fuel=supplied.gained)
        return tr("{name} colonized a planet: +{fuel} fuel", name=NAME, fuel=supplied.gained)
    match next((by_kind[kind] for kind in weightiest if kind in by_kind), step[0]):
        case on.Lost(ship=ship):
            return tr("{name} lost ship {letter}", name=NAME, letter=ship_letter(state, ship))
        case on.Claimed(at=at, loser=loser) if home := state.board.planets[state.board.planet_at[at]].home:
            return (
                tr("{name} captured {planet}", name=NAME, planet=home)
                if loser
                else tr("{name} colonized {planet}", name=NAME, planet=home)
            )
        case on.Claimed(loser=loser):
            return tr("{name} captured a planet", name=NAME) if loser else tr("{name} colonized a planet", name=NAME)
        case on.Returned():
            return (
                tr("{name} returned home, for 1 point", name=NAME)
                if homecoming_points(state)
                else tr("{name} returned home", name=NAME)
            )
        case on.Landed(at=at):
            home = state.board.planets[state.board.planet_at[at]].home
            return (
                tr("{name} landed on {planet}", name=NAME, planet=home)
                if home
                else tr("{name} landed on a planet", name=NAME)
            )
        case on.Jumped():
            return tr("{name} took a wormhole", name=NAME)
        case on.Steered():
            return tr("{name} steered at a pulsar", name=NAME)
        case on.Assisted(boost=boost):
            return tr("{name} rode gravity {boost}", name=NAME, boost=signed(boost))
        case on.Rested(ship=ship):
            return tr("{name} stopped ship {letter}", name=NAME, letter=ship_letter(state, ship))
        case on.Placed(card=card) if card in GRAVITY:
            return tr("{name} placed gravity {boost}", name=NAME, boost=signed(GRAVITY[card]))
        case on.Placed(card=card):
            return _PLACED[card](name=NAME)
        case on.Refuelled(ship=ship, gained=gained):
            return (
                tr("{name} refuelled ship {letter}", name=NAME, letter=ship_letter(state, ship))
                if gained
                else tr("{name} waited", name=NAME)
            )
        case on.Offered(to=to):
            return tr("{name} offered {player} a swap", name=NAME, player=people.who(to))
        case on.Answered(accepted=accepted):
            return tr("{name} accepted the swap", name=NAME) if accepted else tr("{name} declined the swap", name=NAME)
        case on.CourseSet(ship=ship) if state.is_landed(state.ships[ship]):
            return tr("{name} launched ship {letter}", name=NAME, letter=ship_letter(state, ship))
        case on.CourseSet(ship=ship, speed=speed):
            return tr(
                "{name} flew ship {letter} at velocity {speed}", name=NAME, letter=ship_letter(state, ship), speed=speed
            )
    return tr("{name} moved", name=NAME)
