"""The events that a player must not miss, and the one line that tells each."""

from collections.abc import Collection, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from client.text.catalogue import tr
from client.text.names import ship_letter
from client.text.people import People
from client.text.teams import side_of, team_name
from core import events as on
from core.events import Event
from core.routes import coasting
from core.scoring import side_standing
from core.state import State
from net.types.snapshots import Turn


class Kind(IntEnum):
    """From the least to the greatest."""

    COLONY = auto()
    BENT = auto()
    CAPTURE = auto()
    LOST = auto()
    HOME = auto()
    LEAD = auto()
    LAST_CALL = auto()


class BigMoment(NamedTuple):
    kind: Kind
    player: str  # Who did it, lost the ship or leads now.
    at: int
    victim: str | None = None
    name: str = ""  # A home planet's, or a lost ship's letter.
    paths: tuple[tuple[Event, ...], ...] = ()  # A bent ship's, before and after.
    cause: "BigMoment | None" = None  # Of a change of leader.

    @property
    def weight(self) -> tuple[Kind, Kind]:
        return (self.cause or self).kind, self.kind

    @property
    def is_great(self) -> bool:
        return self.weight[0] >= Kind.CAPTURE


def moment_of(before: State, event: Event, after: State, listeners: Collection[str]) -> BigMoment | None:
    """Of several ships that a card bends, one of the `listeners` is told of."""
    match event:
        case on.Claimed(player, at, loser):
            home = before.board.planets[before.board.planet_at[at]].home or ""
            taken = Kind.HOME if home else Kind.CAPTURE
            return BigMoment(taken if loser else Kind.COLONY, player, at, loser, home)
        case on.Lost(ship, at):
            return BigMoment(Kind.LOST, before.ships[ship].owner, at, name=ship_letter(before, ship))
        case on.Placed(player, _, at):
            rivals = sorted(before.rivals(player), key=lambda rival: rival not in listeners)
            for number in (number for rival in rivals for number in before.fleet(rival)):
                old, new = coasting(before, number), coasting(after, number)
                if old and new and old.events != new.events:
                    return BigMoment(Kind.BENT, player, at, before.ships[number].owner, paths=(old.events, new.events))
    return None


def change_of_leader(before: State, after: State, cause: BigMoment | None) -> BigMoment | None:
    old, new = _leader(before), _leader(after)
    if new is None or new == old:
        return None
    player = after.turn if after.turn in after.side(new) else new
    return BigMoment(Kind.LEAD, player, cause.at if cause else 0, old, cause=cause)


def last_call(turn: Turn) -> BigMoment:
    at = turn.before.board.planets[turn.before.owners.index(None)].at
    return BigMoment(Kind.LAST_CALL, turn.home, at)


def line_for(moment: BigMoment, people: People, you: str | None, turns: Sequence[Turn]) -> str:
    """Who did what to whom. Last call has an announcement of its own."""
    if moment.player == you and (own := _own_deed(moment, people, turns)):
        return own
    name, player, yours = people.who(moment.player), people.who(moment.victim or moment.player), moment.victim == you
    match moment.kind:
        case Kind.COLONY if moment.name:
            return tr("{name} colonized {planet}", name=name, planet=moment.name)
        case Kind.COLONY:
            return tr("{name} colonized a planet", name=name)
        case Kind.HOME if moment.name == moment.victim == you:
            return tr("{name} captured your home!", name=name)
        case Kind.HOME if moment.name == moment.victim:
            return tr("{name} captured {player}'s home!", name=name, player=player)
        case Kind.HOME if yours:
            return tr("{name} took {planet} from you", name=name, planet=moment.name)
        case Kind.HOME:
            return tr("{name} took {planet} from {player}", name=name, planet=moment.name, player=player)
        case Kind.CAPTURE if yours:
            return tr("{name} took a planet from you", name=name)
        case Kind.CAPTURE:
            return tr("{name} took a planet from {player}", name=name, player=player)
        case Kind.BENT if yours:
            return tr("{name}'s card bends your path", name=name)
        case Kind.BENT:
            return tr("{name}'s card bends {player}'s path", name=name, player=player)
        case Kind.LOST if you and _placer(moment.at, turns) == you:
            return tr("{name} lost ship {letter} to your card", name=name, letter=moment.name)
        case Kind.LOST if (placer := _placer(moment.at, turns)) and placer != moment.player:
            values = {"name": name, "letter": moment.name, "player": people.who(placer)}
            return tr("{name} lost ship {letter} to {player}'s card", **values)
        case Kind.LOST:
            return tr("{name} lost ship {letter}", name=name, letter=moment.name)
        case Kind.LEAD:
            lead = _lead(moment.player, people, you)
            return f"{line_for(moment.cause, people, you, turns)}  ·  {lead}" if moment.cause else lead
    return ""


def _own_deed(moment: BigMoment, people: People, turns: Sequence[Turn]) -> str:
    player = people.who(moment.victim or moment.player)
    match moment.kind:
        case Kind.COLONY if moment.name:
            return tr("You colonized {planet}", planet=moment.name)
        case Kind.COLONY:
            return tr("You colonized a planet")
        case Kind.HOME if moment.name == moment.victim:
            return tr("You captured {player}'s home!", player=player)
        case Kind.HOME:
            return tr("You took {planet} from {player}", planet=moment.name, player=player)
        case Kind.CAPTURE:
            return tr("You took a planet from {player}", player=player)
        case Kind.BENT:
            return tr("Your card bends {player}'s path", player=player)
        case Kind.LOST if (placer := _placer(moment.at, turns)) and placer != moment.player:
            return tr("You lost ship {letter} to {player}'s card", letter=moment.name, player=people.who(placer))
        case Kind.LOST:
            return tr("You lost ship {letter}", letter=moment.name)
    return ""


def _lead(player: str, people: People, you: str | None) -> str:
    if (side := side_of(player, people.seats)) is not None:
        return tr("{name} takes the lead", name=team_name(side))
    return tr("You take the lead") if player == you else tr("{name} takes the lead", name=people.who(player))


def _leader(state: State) -> str | None:
    """The first player of the one side that is ahead. Fuel is left out, since every move changes it."""
    standings = {side[0]: side_standing(state, side[0])._replace(fuel=0) for side in state.sides}
    best = [player for player, standing in standings.items() if standing == max(standings.values())]
    return best[0] if len(best) == 1 else None


def _placer(cell: int, turns: Sequence[Turn]) -> str | None:
    events = (event for turn in turns for event in turn.events)
    return next((event.player for event in events if isinstance(event, on.Placed) and event.at == cell), None)
