"""The numbers by which a position is judged. All are public: of a hand, only its size counts."""

from math import exp, inf, tanh
from typing import NamedTuple

from core.review.race import Race
from core.rules.clock import rounds_left
from core.rules.landing import Claim, claim_on_landing, is_guarded
from core.rules.turn import awaited_home
from core.scoring import homecoming_points, standing
from core.state import State

_LONG = 14  # Rounds; the same as any longer time.


class Stage(NamedTuple):
    """How far the game has come, and what kind it is. Each feature has a weight for each of these."""

    always: float
    open: float  # The share of planets that are free.
    settled: float  # 1 once none is.
    closing: float  # Rises to 1 as the end nears.
    crowd: float  # 0 in a duel, 1 with four players.
    brisk: float  # 1 with free launches.


class Features(NamedTuple):
    """One player's. A lead is over the best of the others, and levels off as it grows."""

    points: float
    lead: float  # In points, with planets held and returning as fractions.
    first: float  # The same, levelling off at once.
    fuel_lead: float  # Over the best placed rival, as far as the two are level otherwise.
    spoils: float  # Points to come, if every ship takes the nearest free planet in turn.
    near_share: float  # Points to come, if each free planet is shared out by who can land there soonest.
    wide_share: float  # The same, with more for those who are later.
    raids: float  # Points to come from capturing homes.
    exposure: float  # Points to be lost that way.
    outlook: float  # The lead, with all those counted.
    ships: float  # That can still land.
    grounded: float  # 1 if none can.
    landed: float
    fuel: float
    cards: float
    returned: float
    guarded: float  # 1 if a ship is landed on the home, and it is still the player's.
    on_turn: float


def features_of(state: State) -> tuple[Stage, list[Features]]:
    """With the players in turn order."""
    race, players = Race(state), state.players
    stage = _stage(state, race)
    spoils, near, wide = race.spoils(), _shares(state, race, 0.8), _shares(state, race, 3.0)
    raids, exposure = _raids(state, race)
    worth = {player: _worth(state, race, player) for player in players}
    outlook = {p: worth[p] + (spoils[p] + near[p] + wide[p]) / 3 + raids[p] - exposure[p] for p in players}
    found = []
    for player in players:
        ours, lead = standing(state, player), _lead(worth, player)
        rivals = (other for other in players if other != player)
        rival = max(rivals, key=lambda other: (worth[other], standing(state, other).fuel))
        home = state.board.homes.get(player)
        guarded = home is not None and state.owners[home] == player and is_guarded(state, state.board.planets[home].at)
        found.append(
            Features(
                points=worth[player],
                lead=lead,
                first=tanh(6 * lead),
                fuel_lead=tanh((ours.fuel - standing(state, rival).fuel) / 5) * exp(-8 * abs(lead)),
                spoils=spoils[player],
                near_share=near[player],
                wide_share=wide[player],
                raids=raids[player],
                exposure=exposure[player],
                outlook=_lead(outlook, player),
                ships=race.working_ships(player),
                grounded=not race.working_ships(player),
                landed=sum(ship.owner == player and state.is_landed(ship) for ship in state.ships),
                fuel=ours.fuel / 5,
                cards=len(state.hand(player)) / 3,
                returned=ours.returned,
                guarded=guarded,
                on_turn=player == state.turn,
            )
        )
    return stage, found


def _stage(state: State, race: Race) -> Stage:
    free, left = state.owners.count(None), float(min(_LONG, rounds_left(state) or _LONG))
    if not free:
        left = min(left, max((_way_home(state, race, player) for player in awaited_home(state)), default=0) + 1)
    crowd, brisk = (len(state.players) - 2) / 2, state.options.launch == "free"
    return Stage(1, free / max(1, len(state.owners)), not free, 2 / (1 + left), crowd, brisk)


def _way_home(state: State, race: Race, player: str) -> float:
    home = state.board.homes.get(player)
    return inf if home is None else race.arrival(player, state.board.planets[home].at)


def _worth(state: State, race: Race, player: str) -> float:
    """The score once the player is home, if it can get there in time."""
    ours = standing(state, player)
    points, planets, returned = ours.points, ours.planets, ours.returned
    in_time = None in state.owners or _way_home(state, race, player) < (rounds_left(state) or _LONG) + 1
    coming = not returned and in_time and race.working_ships(player) > 0
    return points + coming * homecoming_points(state) + 0.12 * planets + 0.06 * (returned or coming)


def _lead(values: dict[str, float], player: str) -> float:
    lead = values[player] - max((value for other, value in values.items() if other != player), default=0)
    return 2 * lead / (1.5 + abs(lead))


def _shares(state: State, race: Race, spread: float) -> dict[str, float]:
    shares = dict.fromkeys(state.players, 0.0)
    for at in race.free:
        claims = {player: exp(-race.arrival(player, at) / spread) for player in state.players}
        if total := sum(claims.values()):
            for player, claim in claims.items():
                shares[player] += state.board.planets[state.board.planet_at[at]].points * claim / total
    return shares


def _raids(state: State, race: Race) -> tuple[dict[str, float], dict[str, float]]:
    gains, losses = dict.fromkeys(state.players, 0.0), dict.fromkeys(state.players, 0.0)
    left = _LONG if None in state.owners else rounds_left(state) or _LONG
    for planet, owner in zip(state.board.planets, state.owners, strict=True):
        if owner is None or planet.home not in state.players:
            continue
        guard, odds = min(2 * _LONG, race.arrival(owner, planet.at)), {}
        for raider in state.players:
            arrival = race.arrival(raider, planet.at)
            if arrival < left + 1 and claim_on_landing(state, raider, planet.at) is Claim.CAPTURE:
                odds[raider] = 0.8 ** (arrival - 1) / (1 + exp(min(20, 1.5 * (arrival - guard))))
        for raider, chance in odds.items():
            points = planet.points * chance / max(1, sum(odds.values()))
            gains[raider] += points
            losses[owner] += points
    return gains, losses
