"""The numbers by which a position is judged. All are public, and no hand counts."""

from collections.abc import Mapping
from math import exp, inf, tanh
from typing import NamedTuple

from core.options import Launch, Ties
from core.queries import home_cell
from core.review.race import Race
from core.rules.clock import rounds_left, turns_until_deadline
from core.rules.landing import Claim, claim_on_landing, is_guarded
from core.rules.turn import awaited_home
from core.scoring import Standing, homecoming_points, side_standing, stars_of
from core.state import State

_LONG = 14  # Rounds; the same as any longer time.
_STAR_WORTH = (0.0, 0.08, 0.2, 0.45)  # In points, by the stars on the best planet held.
_USUAL_SUPPLY = 3
_NEAR, _WIDE = 0.8, 3.0  # Rounds. A player who is this much later at a planet has about a third of the claim to it.

_Side = tuple[str, ...]
_BySide = dict[_Side, float]
_Odds = dict[int, dict[str, float]]  # By planet and player: the chance of taking it.


class Stage(NamedTuple):
    """How far the game has come, and what kind it is. Each feature has a weight for each of these."""

    always: float
    open: float  # The share of planets that are free.
    settled: float  # 1 once none is.
    closing: float  # Rises to 1 as the end nears.
    crowd: float  # 0 in a duel, 1 with four sides or more.
    free_launch: float
    supplied: float  # 1 with the usual `supply` or more.


class Features(NamedTuple):
    """One side's. A lead is over the best of the others, and levels off as it grows."""

    points: float
    lead: float  # In points, with the tie-breaks as fractions.
    first: float  # The same, levelling off at once.
    fuel_lead: float  # Over the best placed rival, as far as the two are level otherwise.
    spoils: float  # Points to come, if every ship takes the nearest free planet in turn.
    near_share: float  # Points to come, if each free planet is shared out by who can land there soonest.
    wide_share: float  # The same, with more for those who are later.
    stars: float  # What better stars are to come, shared out in that way.
    raids: float  # Points to come from capturing homes.
    exposure: float  # Points to be lost that way.
    outlook: float  # The lead, with all those counted.
    ships: float  # That can still land.
    grounded: float  # 1 if none can.
    landed: float
    fuel: float
    returned: float
    guarded: float  # 1 if a ship is landed on the home, and it is still the player's.
    on_turn: float


def features_of(state: State) -> tuple[Stage, list[Features]]:
    """One for each of `state.sides`: a team is judged as one player with all its members' ships and planets."""
    race, sides = Race(state), state.sides

    def summed(by_player: Mapping[str, float]) -> _BySide:
        return {side: sum(by_player[player] for player in side) for side in sides}

    stage, spoils, raided = _stage(state, race), summed(race.spoils()), _raid_odds(state, race)
    soonest = _colony_odds(state, race, _NEAR)
    near, wide = summed(_points(state, soonest)), summed(_points(state, _colony_odds(state, race, _WIDE)))
    raids, exposure = summed(_points(state, raided)), summed(_losses(state, raided))
    standings = {side: side_standing(state, side[0]) for side in sides}
    worth = {side: _worth(state, race, side, standings[side]) for side in sides}
    stars = {side: _stars_to_come(state, soonest, side, standings[side]) for side in sides}
    outlook = {s: worth[s] + (spoils[s] + near[s] + wide[s]) / 3 + stars[s] + raids[s] - exposure[s] for s in sides}
    found = []
    for side in sides:
        ours, lead, ships = standings[side], _lead(worth, side), sum(map(race.working_ships, side))
        rivals = (other for other in sides if other != side)
        rival = max(rivals, key=lambda other: (worth[other], standings[other].fuel))
        kept = (player for player in side if state.holder_of_home(player) == player)
        found.append(
            Features(
                points=worth[side],
                lead=lead,
                first=tanh(6 * lead),
                fuel_lead=tanh((ours.fuel - standings[rival].fuel) / 5) * exp(-8 * abs(lead)),
                spoils=spoils[side],
                near_share=near[side],
                wide_share=wide[side],
                stars=3 * stars[side],
                raids=raids[side],
                exposure=exposure[side],
                outlook=_lead(outlook, side),
                ships=ships,
                grounded=not ships,
                landed=sum(ship.owner in side and state.is_landed(ship) for ship in state.ships),
                fuel=ours.fuel / 5,
                returned=ours.returned,
                guarded=sum(is_guarded(state, home_cell(state, player)) for player in kept),
                on_turn=state.turn in side,
            )
        )
    return stage, found


def stakes(state: State, player: str) -> dict[int, float]:
    """For each planet, what it is likely to bring the player in the end, less what it brings the rivals on average."""
    race, side, rivals = Race(state), state.side(player), len(state.sides) - 1
    odds, found = _colony_odds(state, race, _NEAR) | _raid_odds(state, race), {}
    for planet, owner in zip(state.board.planets, state.owners, strict=True):
        takers = odds.get(planet.at, {})
        shares = takers | ({owner: 1 - sum(takers.values())} if owner else {})
        ours = sum(shares.get(each, 0.0) for each in side)
        margin = ours - (sum(shares.values()) - ours) / rivals
        found[planet.at] = margin * (planet.points + _STAR_WORTH[stars_of(state, planet)])
        if planet.home and planet.home in state.players and _comes_home(state, race, planet.home):
            found[planet.at] += homecoming_points(state) * (1 if planet.home in side else -1 / rivals)
    return found


def _stage(state: State, race: Race) -> Stage:
    free, left = state.owners.count(None), float(min(_LONG, rounds_left(state) or _LONG))
    if not free:
        left = min(left, max((_way_home(state, race, player) for player in awaited_home(state)), default=0) + 1)
    crowd, free_launch = min(1, (len(state.sides) - 2) / 2), state.options.launch == Launch.FREE
    supplied = min(1, state.options.supply / _USUAL_SUPPLY)
    return Stage(1, free / max(1, len(state.owners)), not free, 2 / (1 + left), crowd, free_launch, supplied)


def _way_home(state: State, race: Race, player: str) -> float:
    home = state.board.homes.get(player)
    return inf if home is None else race.arrival(player, state.board.planets[home].at)


def _is_in_time(state: State, player: str, arrival: float) -> bool:
    left = None if None in state.owners else turns_until_deadline(state, player)
    return arrival < (_LONG if left is None else left) + 1


def _comes_home(state: State, race: Race, player: str) -> bool:
    """Whether the player has returned, or still can in time."""
    in_time = None in state.owners or _is_in_time(state, player, _way_home(state, race, player))
    return player in state.returned or (in_time and race.working_ships(player) > 0)


def _worth(state: State, race: Race, side: _Side, ours: Standing) -> float:
    """The score once those players are home who can get there in time."""
    coming = sum(_comes_home(state, race, player) for player in side)
    ties = 0.12 * ours.planets + 0.06 * coming
    if state.options.ties == Ties.STARS:
        ties = _STAR_WORTH[ours.stars] + ties / 12
    return ours.points + (coming - ours.returned) * homecoming_points(state) + ties


def _lead(values: _BySide, side: _Side) -> float:
    lead = values[side] - max((value for other, value in values.items() if other != side), default=0)
    return 2 * lead / (1.5 + abs(lead))


def _colony_odds(state: State, race: Race, spread: float) -> _Odds:
    odds = {}
    for at in race.free:
        claims = {player: exp(-race.arrival(player, at) / spread) for player in state.players}
        if total := sum(claims.values()):
            odds[at] = {player: claim / total for player, claim in claims.items()}
    return odds


def _raid_odds(state: State, race: Race) -> _Odds:
    found = {}
    for planet, owner in zip(state.board.planets, state.owners, strict=True):
        if owner is None or planet.home not in state.players:
            continue
        guard, odds = min(2 * _LONG, *(race.arrival(each, planet.at) for each in state.side(owner))), {}
        for raider in state.players:
            arrival = race.arrival(raider, planet.at)
            if _is_in_time(state, raider, arrival) and claim_on_landing(state, raider, planet.at) is Claim.CAPTURE:
                odds[raider] = 0.8 ** (arrival - 1) / (1 + exp(min(20, 1.5 * (arrival - guard))))
        found[planet.at] = {raider: chance / max(1, sum(odds.values())) for raider, chance in odds.items()}
    return found


def _points(state: State, odds: _Odds) -> dict[str, float]:
    points = dict.fromkeys(state.players, 0.0)
    for at, takers in odds.items():
        for player, chance in takers.items():
            points[player] += chance * state.board.planets[state.board.planet_at[at]].points
    return points


def _losses(state: State, odds: _Odds) -> dict[str, float]:
    losses = dict.fromkeys(state.players, 0.0)
    for at, takers in odds.items():
        index = state.board.planet_at[at]
        if owner := state.owners[index]:
            losses[owner] += sum(takers.values()) * state.board.planets[index].points
    return losses


def _stars_to_come(state: State, odds: _Odds, side: _Side, ours: Standing) -> float:
    held, gain, missed = _STAR_WORTH[ours.stars], 0.0, 1.0
    starred = ((stars_of(state, state.board.planets[state.board.planet_at[at]]), at) for at in odds)
    for stars, at in sorted(starred, reverse=True):
        chance = sum(odds[at][player] for player in side)
        gain += missed * chance * max(0, _STAR_WORTH[stars] - held)
        missed *= 1 - chance
    return gain
