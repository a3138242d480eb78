"""Landing, colonizing, capturing and returning home (rules 21-25, 42-43)."""

from enum import Enum, auto

from core.events import Claimed, Event, Landed, Refuelled, Returned
from core.options import Colonies, Landing, Options
from core.rules.clock import deadline_on_colonizing
from core.state import FULL_TANK, Ship, State, with_item


class Claim(Enum):
    """What landing on a planet does to its ownership, or why it does nothing."""

    COLONIZE = auto()
    CAPTURE = auto()
    ALREADY_YOURS = auto()
    PARTNERS = auto()
    YOUR_LOST_HOME = auto()  # Or a partner's.
    PERMANENT = auto()
    GUARDED = auto()


def may_land(speed: int, fuel: int, steps: int, options: Options) -> bool:
    """Whether a ship that enters a planet's hex on this step is asked."""
    return fuel >= speed and (options.landing == Landing.ENTERING or steps == speed)


def is_guarded(state: State, at: int) -> bool:
    return any(ship.at == at and not ship.speed for ship in state.ships)


def claim_on_landing(state: State, player: str, at: int) -> Claim:
    index = state.board.planet_at[at]
    owner, home = state.owners[index], state.board.planets[index].home
    if owner is None:
        return Claim.COLONIZE
    if owner == player:
        return Claim.ALREADY_YOURS
    if owner in (side := state.side(player)):
        return Claim.PARTNERS
    if home in side:
        return Claim.YOUR_LOST_HOME
    if home not in state.players and state.options.colonies == Colonies.PERMANENT:
        return Claim.PERMANENT
    return Claim.GUARDED if is_guarded(state, at) else Claim.CAPTURE


def supply_at(state: State, at: int) -> int:
    """The fuel that a landing on this planet gives a ship with room for it (house rule `supply`)."""
    return state.options.supply if state.owners[state.board.planet_at[at]] is None else 0


def land(state: State, number: int, at: int, events: list[Event]) -> State:
    ship = state.ships[number]
    player, index = ship.owner, state.board.planet_at[at]
    owners, deadline, returned, fuel = state.owners, state.deadline, state.returned, ship.fuel - ship.speed
    events.append(Landed(number, at, ship.speed))
    claim = claim_on_landing(state, player, at)
    if claim in (Claim.COLONIZE, Claim.CAPTURE):
        events.append(Claimed(player, at, owners[index]))
        owners = with_item(owners, index, player)
    if claim is Claim.COLONIZE:
        deadline = deadline_on_colonizing(state)
        if gained := min(state.options.supply, FULL_TANK - fuel):
            events.append(Refuelled(number, gained))
            fuel += gained
    if state.board.planets[index].home == player and player not in returned:
        events.append(Returned(player))
        returned = (*returned, player)
    ships = with_item(state.ships, number, Ship(player, at, 0, None, fuel))
    return state._replace(ships=ships, owners=owners, deadline=deadline, returned=returned, pending=None)
