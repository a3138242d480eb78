"""What may go wrong with a move or a turn, said before it is final."""

from typing import NamedTuple

from client.table.last_call import is_final_round
from client.text.catalogue import Phrase, tr
from client.text.names import ordinal, ship_letter
from client.text.people import People
from core.actions import Action
from core.cards import BLACK_HOLE
from core.engine import apply
from core.queries import can_land_again, is_doomed, is_dry, is_home_open, loss_ahead, raid_on_home
from core.routes import Route
from core.rules.clock import is_last_call
from core.rules.turn import awaited_home
from core.scoring import homecoming_points, place_of
from core.state import Ship, State

_AHEAD = {  # By whether it is a black hole, and whether the ship is doomed.
    (True, True): Phrase("Black hole ahead, and ship {letter} cannot avoid it"),
    (True, False): Phrase("Black hole ahead: ship {letter} must steer next turn"),
    (False, True): Phrase("Deadly brake ahead, and ship {letter} cannot avoid it"),
    (False, False): Phrase("Deadly brake ahead: ship {letter} must steer next turn"),
}


class Danger(NamedTuple):
    text: str
    confirm: bool = False  # End turn takes a second press.
    grave: bool = True
    brief: str = ""  # For the End turn button, if `text` is too long for it.


def ship_dangers(before: State, after: State, number: int) -> list[Danger]:
    """Warnings about a ship whose move is over. One that already held before the move needs no confirming."""
    was, ship, letter = before.ships[number], after.ships[number], ship_letter(after, number)
    if ship.at is None:
        return [Danger(tr("Ship {letter} will be lost", letter=letter), confirm=True)] if was.at is not None else []
    if after.pending or is_final_round(after):
        return []
    dangers = []
    if not can_land_again(after, ship):
        text = brief = tr("Ship {letter} can never land again", letter=letter)
        if ship.speed and ship.fuel:
            text = tr("Ship {letter} can never land again, unless a gravity brake slows it", letter=letter)
        dangers.append(Danger(text, confirm=can_land_again(before, was), brief=brief))
    if lost := loss_ahead(after, number):
        doomed = is_doomed(after, number)
        text, brief = (
            _AHEAD[lost.card == BLACK_HOLE, doomed](letter=letter),
            tr("Ship {letter} will be lost", letter=letter),
        )
        dangers.append(Danger(text, confirm=doomed, grave=doomed, brief=brief))
    return dangers


def running_dry(state: State, number: int, landed: Ship) -> str:
    """A caution for a landing that leaves the ship like this, if it is due."""
    if is_final_round(state) or not is_dry(state, landed):
        return ""
    return tr("Leaves ship {letter} dry: it must refuel to go on", letter=ship_letter(state, number))


def threat_to_home(state: State, player: str) -> tuple[str, Route] | None:
    """A rival who has a turn left, and can take in it the home of the player on turn, or of a partner."""
    if is_final_round(state) and is_home_open(state, player):
        done = state.players[: state.players.index(state.turn)]
        state = state._replace(ships=tuple(ship for ship in state.ships if ship.owner not in done))
    return raid_on_home(state, player)


def threat_to_side(state: State, player: str) -> tuple[str, Route] | None:
    """That to the player's own home comes first."""
    homes = sorted(state.side(player), key=lambda home: home != player)
    return next(filter(None, (threat_to_home(state, home) for home in homes)), None)


def partner_danger(before: State, after: State, people: People) -> Danger | None:
    """Only for a partner's home that the player on turn was guarding, as any other is its owner's worry."""
    for partner in before.side(before.turn):
        if partner != before.turn and not is_home_open(before, partner) and (raid := threat_to_home(after, partner)):
            values = {"partner": people.who(partner), "player": people.who(raid[0])}
            return Danger(tr("{partner}'s home unguarded: {player} can capture it", **values))
    return None


def home_danger(state: State, player: str, people: People) -> Danger | None:
    if not is_home_open(state, player):
        return None
    if raid := threat_to_home(state, player):
        return Danger(tr("Home unguarded: {player} can capture it next turn", player=people.who(raid[0])))
    return None if is_final_round(state) else Danger(tr("Home unguarded"), grave=False)


def turn_dangers(start: State, state: State, closing: Action, people: People) -> list[Danger]:
    """All that the player should know before ending the turn with `closing`, the gravest first."""
    player, final = state.turn, apply(state, closing)[0]
    if final.over:
        place = place_of(final, player)
        return (
            [Danger(tr("This ends the game: you finish {place}", place=ordinal(place)), confirm=True)]
            if place > 1
            else []
        )
    dangers = [danger for number in state.fleet(player) for danger in ship_dangers(start, state, number)]
    dangers += filter(None, [home_danger(state, player, people), partner_danger(start, state, people)])
    if is_last_call(state) and homecoming_points(state) and player in awaited_home(state) and not is_final_round(state):
        dangers.append(Danger(tr("Return home by round {round} to score 1 more", round=state.deadline), grave=False))
    return sorted(dangers, key=lambda danger: (not danger.confirm, not danger.grave))
