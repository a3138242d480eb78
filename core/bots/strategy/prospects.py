"""What landing on each planet is worth to a player, by when it happens.

Time runs in ticks, two to a round: the thinking player's ships land at tick 2 this turn, everybody else's at tick 3 on
their next, and so on. Only +, -, * and / touch floats, so every platform and Python version gets the same bits.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, repeat
from operator import mul
from typing import NamedTuple

from core.bots.strategy.ending import homecoming, is_dragging, is_level, rounds_left
from core.bots.styles import Style
from core.options import Colonies, Fleet, Ties
from core.rules.landing import is_guarded, supply_at
from core.scoring import side_standing
from core.state import State

THIS_TURN = 2
TICKS = 72
Curve = list[float]  # By tick.

# The chance of never landing if opponents hold cards, by the fuel that a ship has to spare for dodging them.
_PERIL = (0.55, 0.42, 0.08, 0.03, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
_PLANET_TIE_BREAK = 0.1
_STAR_WORTHS = (0.0, 0.125, 0.25, 0.5)  # By stars. Together they stay below one point.
# A capture that is left unguarded may be lost again: at most this likely, with so many ticks to go.
_RECAPTURE_CHANCE, _RECAPTURE_TICKS = 0.3, 14
_MOST_CROWD = 2  # The board grows with a table of more than four, so the planets go no sooner.
_GUARD_STAYS = 0.9
_DENIAL = 0.5  # The extra worth of a planet that an opponent would otherwise get.
_SHARING = 0.9  # The loss of worth of one that a partner would. Not all: taking it frees the partner's ship.
_EARLY_GUARD = 0.25  # What is left of the worth of guarding while many planets are free.
_FUEL_IN_A_TIE = 0.8  # What is left of the worth of fuel once no planet is free, if it may break a tie.
# Even when nobody seems to be coming, somebody will in the end.
_SOME_RAIDER_TICK = 22
_SOME_RAIDER_CHANCE = 0.6


class Arrival(NamedTuple):
    """A landing that somebody may make."""

    player: str
    at: int
    tick: int
    chance: float


class Prospects(NamedTuple):
    gains: dict[int, Curve]  # For landing there.
    posts: dict[int, Curve]  # For landing there and staying.
    stays: dict[int, float]  # For being there already and staying.
    supplies: dict[int, int]  # The fuel that landing there gives.
    fuel: float
    drifting_fuel: float  # In a ship that cannot land.
    alive: float  # A ship that can still land.
    safety: tuple[float, ...]  # By spare fuel: the chance of completing a leg that others can interfere with.
    refuel_ticks: int
    shunned: int | None  # The player's home, while landing there would end the game too soon.


def may_capture(state: State, player: str, index: int) -> bool:
    """Whether the planet would change hands if this player landed while it is unguarded."""
    owner, home = state.owners[index], state.board.planets[index].home
    contested = home in state.players or state.options.colonies == Colonies.CONTESTED
    side = state.side(player)
    return contested and owner is not None and owner not in side and home not in side


def rivalry(state: State, player: str, other: str) -> float:
    """How much a point lost by the other is worth: most if they are the best placed opponent."""
    points = {side: side_standing(state, side[0]).points for side in state.sides if player not in side}
    leaders = [side for side, held in points.items() if held == max(points.values())]
    return 0.5 / len(points) + (0.5 / len(leaders) if state.side(other) in leaders else 0.0)


def prospects_of(state: State, player: str, style: Style, targets: Iterable[int], forecast: list[Arrival]) -> Prospects:
    free = state.owners.count(None)
    openness = min(1.0, free / (len(state.players) + 4))
    side, crowd = state.side(player), min(_MOST_CROWD, len(state.players) - 2)
    last_tick = THIS_TURN * rounds_left(state) + 1
    decay = _decay(style.patience - style.crowd_hurry * crowd, last_tick, 0.3 if free else 0.0)
    tie_breaks = _tie_break_worths(state, player, style)
    gains: dict[int, Curve] = {}
    posts: dict[int, Curve] = {}
    stays: dict[int, float] = {}
    shunned = None
    for at in targets:
        index = state.board.planet_at[at]
        planet, owner = state.board.planets[index], state.owners[index]
        others = [arrival for arrival in forecast if arrival.at == at and arrival.player != player]
        if owner is None:
            first = _chance_to_be_first(others)
            worth = (planet.points + tie_breaks[planet.stars]) * _need(others, first, side)
            gains[at] = _product(worth, first, decay)
        elif may_capture(state, player, index) and style.raid:
            first = _chance_to_be_first(others)
            if is_guarded(state, at):
                first = _product(openness, first, _GUARD_LEAVES)
            worth = style.raid * planet.points * (0.9 + 0.9 * rivalry(state, player, owner))
            gains[at] = _product(worth, first, decay)
            if style.guard and _could_be_retaken(state, player, index):
                risk = _risk_of_leaving(last_tick)
                posts[at] = _product(_GUARD_STAYS, gains[at], risk)
                gains[at] = [gain * (1 - chance) for gain, chance in zip(gains[at], risk, strict=True)]
        elif style.guard and (style.raid or planet.home == player) and _needs_guard(state, player, index):
            raiders = [arrival for arrival in others if may_capture(state, arrival.player, index)]
            first = _chance_to_be_first([*raiders, Arrival("", at, _SOME_RAIDER_TICK, _SOME_RAIDER_CHANCE)])
            worth = style.guard * planet.points * (0.9 + 0.9 / (len(state.sides) - 1))
            worth *= 1 - (1 - _EARLY_GUARD) * openness
            lost = first[min(TICKS - 1, last_tick)] if not free else first[-1]
            posts[at] = [worth * max(0.0, chance - lost) for chance in first]
            if partners := [arrival for arrival in others if arrival.player in side]:
                posts[at] = _product(1.0, posts[at], _chance_to_be_first(partners))
            stays[at] = posts[at][0]
        if planet.home == player and player not in state.returned:
            worth = homecoming(state, player, may_stall=bool(style.guard and style.raid))
            guarding = posts.pop(at, [0.0] * TICKS)
            if worth < 0:
                shunned = at
            else:
                posts[at] = [post + worth * (0.1 + 0.9 * late) for post, late in zip(guarding, decay, strict=True)]
    armed = any(state.hand(other) for other in state.rivals(player))
    working_ships = sum(ship.owner == player and ship.at is not None for ship in state.ships)
    tie_looms = not free and is_level(state, player)
    return Prospects(
        gains,
        posts,
        stays,
        supplies={at: supply_at(state, at) for at in gains},
        fuel=style.fuel * (_FUEL_IN_A_TIE if tie_looms else style.late_fuel + (1 - style.late_fuel) * openness),
        # The end waits for a player with any fuel left (rule 42), so a lost cause had better burn it.
        drifting_fuel=-0.01 if is_dragging(state) else 0.001,
        alive=style.alive,
        safety=tuple(1 - peril * style.caution * armed for peril in _PERIL),
        # Refuelling holds up the other ship too.
        refuel_ticks=3 if working_ships > 1 and state.options.fleet == Fleet.ALL else 2,
        shunned=shunned,
    )


def _need(others: list[Arrival], first: Curve, side: tuple[str, ...]) -> float:
    """A free planet counts for more if a rival would otherwise get it, and for less if a partner would."""
    partners = [arrival for arrival in others if arrival.player in side]
    if partners:
        first = _chance_to_be_first([arrival for arrival in others if arrival.player not in side])
    covered = max((arrival.chance * first[min(arrival.tick, TICKS - 1)] for arrival in partners), default=0.0)
    return (1 + _DENIAL * (1 - first[-1])) * (1 - _SHARING * covered)


def _tie_break_worths(state: State, player: str, style: Style) -> list[float]:
    """What a new colony adds to the player's chances in a tie, by its stars."""
    if state.options.ties != Ties.STARS:
        return [_PLANET_TIE_BREAK + style.crowd_tie_break * min(_MOST_CROWD, len(state.players) - 2)] * len(
            _STAR_WORTHS
        )
    ours = side_standing(state, player).stars
    rivals = [side_standing(state, side[0]).stars for side in state.sides if player not in side]
    return [
        worth * sum(ours <= theirs < stars for theirs in rivals) / len(rivals)  # Those whom it would newly beat.
        for stars, worth in enumerate(_STAR_WORTHS)
    ]


def _could_be_retaken(state: State, player: str, index: int) -> bool:
    """Nobody wins their own home back by landing, nor a partner's, so that takes a third side."""
    home = state.board.planets[index].home
    return any(home not in state.side(rival) for rival in state.rivals(player))


def _needs_guard(state: State, player: str, index: int) -> bool:
    """Whether it is held by the player's side, could be captured, and has no partner's ship on it."""
    side, at = state.side(player), state.board.planets[index].at
    relieved = any(
        ship.at == at and not ship.speed and ship.owner != player and ship.owner in side for ship in state.ships
    )
    return state.owners[index] in side and not relieved and is_in_danger(state, index)


@lru_cache(maxsize=64)
def _risk_of_leaving(last_tick: int) -> Curve:
    return [_RECAPTURE_CHANCE * min(1.0, max(0.0, (last_tick - tick) / _RECAPTURE_TICKS)) for tick in range(TICKS)]


def is_in_danger(state: State, index: int) -> bool:
    return any((ship.fuel or state.is_landed(ship)) and may_capture(state, ship.owner, index) for ship in state.ships)


def _chance_to_be_first(others: list[Arrival]) -> Curve:
    curve: Iterable[float] = repeat(1.0, TICKS)
    for arrival in others:
        curve = map(mul, curve, _not_yet_there(min(arrival.tick, TICKS), arrival.chance))
    return list(curve)


@lru_cache(maxsize=256)
def _not_yet_there(expected: int, chance: float) -> Curve:
    """The further off a landing is, the vaguer its time."""
    spread = max(2.0, 0.7 * expected)
    return [
        1.0 if tick <= THIS_TURN else 1 - chance * min(1.0, max(0.0, 0.5 + (tick - expected) / spread))
        for tick in range(TICKS)
    ]


@lru_cache(maxsize=64)
def _decay(patience: float, last_tick: int, overtime: float) -> Curve:
    """Past the deadline, only a colonization by somebody can have kept the game going."""
    worths = accumulate(repeat(patience, TICKS - 1), mul, initial=1.0)
    return [worth if tick <= last_tick else worth * overtime for tick, worth in enumerate(worths)]


def _product(factor: float, first: Curve, second: Curve) -> Curve:
    return [factor * both for both in map(mul, first, second)]


_GUARD_LEAVES = [0.7 * min(1.0, max(0.0, (tick - THIS_TURN) / 6)) for tick in range(TICKS)]
