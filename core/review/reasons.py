"""Merit one turn is better than another. Each reason is a fact that the engine or the exact route search confirms."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from core.actions import Action, Fly, Place, Refuel, Stop
from core.bots.strategy.ending import is_level
from core.events import Claimed, Landed, Returned
from core.navigation.reach import turns_to_land
from core.queries import can_land_again, home_cell, is_doomed, raid_on_home
from core.review.race import Race
from core.routes import Route
from core.rules.landing import Claim, claim_on_landing
from core.scoring import place_of, standing
from core.state import FULL_TANK, State

_PLANETS_SEARCHED = 3
_FAR = 15.0  # Rounds.


class Merit(Enum):
    WINS = auto()
    PLAYS_ON = auto()  # The turn played ended the game, and lost it.
    SAVES_SHIP = auto()
    CAPTURES = auto()
    COLONIZES = auto()
    GUARDS_HOME = auto()
    KEEPS_LANDING_FUEL = auto()
    RETURNS = auto()
    WINS_RACE = auto()  # By `amount` turns, ahead of `rival`, the nearest who wants the planet.
    REACHES = auto()  # In `amount` more turns. The turn played left no way there.
    ARRIVES_SOONER = auto()  # By `amount` turns.
    DELAYS_RIVAL = auto()  # By `amount` turns.
    FUEL_FOR_TIE = auto()  # It leaves `amount` more, while fuel would decide between the leaders.
    SAVES_FUEL = auto()
    KEEPS_CARD = auto()


class Advantage(NamedTuple):
    why: Merit
    ship: int | None = None
    planet: int | None = None
    rival: str | None = None
    amount: int = 0


class Change(Enum):
    """What the better turn does that the one played did not."""

    PLACE = auto()
    REFUEL = auto()
    WAIT = auto()  # A refuel turn with a full tank.
    LAND = auto()
    LAUNCH = auto()
    STAY = auto()
    STOP = auto()
    BRAKE = auto()
    SPEED_UP = auto()
    COAST = auto()
    STEER = auto()
    HOLD_CARD = auto()


def steps_of(actions: tuple[Action, ...]) -> list[tuple[Action, ...]]:
    """A turn's whole moves, cards and refuelling, without its last action if that only ends it."""
    steps: list[tuple[Action, ...]] = []
    for action in actions if isinstance(actions[-1], Refuel) else actions[:-1]:
        if isinstance(action, Fly | Stop | Place | Refuel) or not steps:
            steps.append((action,))
        else:
            steps[-1] += (action,)
    return steps


def ship_of(step: tuple[Action, ...]) -> int | None:
    return step[0].ship if isinstance(step[0], Fly | Stop | Refuel) else None


def changes(before: State, played: Route, better: Route) -> list[tuple[Change, int | None]]:
    """Each with the ship that it concerns, in the order of play."""
    old, new = steps_of(played.actions), steps_of(better.actions)
    found = [(_change(before, better, step), ship_of(step)) for step in new if step not in old]
    if not isinstance(better.actions[-1], Refuel):
        moved = {ship_of(step) for step in new}
        dropped = [ship_of(step) for step in old if not isinstance(step[0], Refuel) and ship_of(step) not in moved]
        found += [(Change.HOLD_CARD if ship is None else Change.STAY, ship) for ship in dropped]
    return list(dict.fromkeys(found))


def reason_for(before: State, played: Route, better: Route) -> Advantage | None:
    """The weightiest. None if there is nothing that a player could check on the board."""
    return next(_reasons(before, played, better), None)


def _change(before: State, turn: Route, step: tuple[Action, ...]) -> Change:
    first = step[0]
    if isinstance(first, Refuel):
        return Change.WAIT if before.ships[first.ship].fuel == FULL_TANK else Change.REFUEL
    if not isinstance(first, Fly | Stop):
        return Change.PLACE
    ship = before.ships[first.ship]
    if any(isinstance(event, Landed) and event.ship == first.ship for event in turn.events):
        return Change.LAND
    if isinstance(first, Stop):
        return Change.STOP
    if before.is_landed(ship):
        return Change.LAUNCH
    if first.heading != ship.heading:
        return Change.STEER
    if first.speed != ship.speed:
        return Change.BRAKE if first.speed < ship.speed else Change.SPEED_UP
    return Change.COAST if len(step) == 1 else Change.STEER


def _reasons(before: State, played: Route, better: Route) -> Iterator[Advantage]:
    player, worse, good = before.turn, played.state, better.state
    if good.over:
        if place_of(good, player) == 1:
            yield Advantage(Merit.WINS)
        return
    if worse.over:
        if place_of(worse, player) > 1:
            yield Advantage(Merit.PLAYS_ON)
        return
    fleet = before.fleet(player)
    yield from (Advantage(Merit.SAVES_SHIP, ship) for ship in fleet if is_gone(worse, ship) and not is_gone(good, ship))
    ours, theirs = standing(good, player), standing(worse, player)
    if (ours.points, ours.stars) > (theirs.points, theirs.stars):
        for event in better.events:
            if isinstance(event, Claimed) and event not in played.events:
                yield Advantage(Merit.CAPTURES if event.loser else Merit.COLONIZES, planet=event.at)
    if player in before.board.homes and (raid := raid_on_home(worse, player)) and not raid_on_home(good, player):
        yield Advantage(Merit.GUARDS_HOME, planet=home_cell(before, player), rival=raid[0])
    for ship in fleet:
        if is_stranded(worse, ship) and can_land_again(good, good.ships[ship]):
            yield Advantage(Merit.KEEPS_LANDING_FUEL, ship)
    if any(isinstance(event, Returned) for event in better.events) and player not in worse.returned:
        yield Advantage(Merit.RETURNS, planet=home_cell(before, player))
    yield from sorted(_races(player, worse, good), key=lambda reason: reason.why.value)
    if (saved := ours.fuel - theirs.fuel) > 0:
        yield Advantage(Merit.FUEL_FOR_TIE if is_level(good, player) else Merit.SAVES_FUEL, amount=saved)
    if len(good.hand(player)) > len(worse.hand(player)):
        yield Advantage(Merit.KEEPS_CARD)


def is_gone(state: State, number: int) -> bool:
    ship = state.ships[number]
    return ship.at is None or bool(ship.speed and is_doomed(state, number))


def is_stranded(state: State, number: int) -> bool:
    return state.ships[number].at is not None and not can_land_again(state, state.ships[number])


def _races(player: str, worse: State, good: State) -> Iterator[Advantage]:
    """Every rival moves before the player's next turn, so the player is first only with fewer turns."""
    rivals = good.rivals(player)
    for at in _likeliest_prizes(player, rivals, worse, good):
        now, then = _turns(good, at), _turns(worse, at)
        contenders = [other for other in rivals if is_prize(good, other, at)]
        rival = min((other for other in contenders if other in now), key=now.__getitem__, default=None)
        was_first = player in then and all(then[player] < then[other] for other in contenders if other in then)
        if now.get(player) and is_prize(good, player, at):
            if rival and now[player] < now[rival] and not was_first:
                yield Advantage(Merit.WINS_RACE, planet=at, rival=rival, amount=now[rival] - now[player])
            elif player not in then:
                yield Advantage(Merit.REACHES, planet=at, amount=now[player])
            elif now[player] < then[player]:
                yield Advantage(Merit.ARRIVES_SOONER, planet=at, amount=then[player] - now[player])
        for other in rivals:
            if other in then and now.get(other, 0) > then[other] and is_prize(worse, other, at):
                yield Advantage(Merit.DELAYS_RIVAL, planet=at, rival=other, amount=now[other] - then[other])


def _likeliest_prizes(player: str, rivals: list[str], worse: State, good: State) -> list[int]:
    """Where the rough race has shifted most, for the exact search is too slow for every planet."""
    old, new = Race(worse), Race(good)

    def gain(someone: str, at: int) -> float:
        if not is_prize(good, someone, at):
            return 0.0
        return 1 / (2 + min(_FAR, new.arrival(someone, at))) - 1 / (2 + min(_FAR, old.arrival(someone, at)))

    shifts = {at: max(gain(player, at), *(-gain(rival, at) for rival in rivals)) for at in good.board.planet_at}
    return sorted((at for at in shifts if shifts[at] > 0), key=shifts.__getitem__, reverse=True)[:_PLANETS_SEARCHED]


def is_prize(state: State, player: str, at: int) -> bool:
    """Whether landing there would take the planet, be the player's return, or guard its home."""
    claim = claim_on_landing(state, player, at)
    is_home = state.board.planets[state.board.planet_at[at]].home == player
    if is_home and (player not in state.returned or claim is Claim.ALREADY_YOURS):
        return not any(ship.owner == player and ship.at == at and not ship.speed for ship in state.ships)
    return claim in (Claim.COLONIZE, Claim.CAPTURE)


def _turns(state: State, at: int) -> dict[str, int]:
    found = {player: turns_to_land(state, player, at) for player in state.players}
    return {player: turns for player, turns in found.items() if turns is not None}
