"""One look at the whole board: what each player's ships are likely to do, and what ours should."""

from functools import cached_property

from core.bots.strategy.ending import is_closing, is_done
from core.bots.strategy.prospects import THIS_TURN, Arrival, may_capture, prospects_of
from core.bots.strategy.tours import Appraiser, Rated, Tour, assign
from core.bots.styles import Style
from core.engine import first_steps
from core.navigation.chart import chart_of
from core.navigation.flights import flights
from core.state import Ship, State

_MOST_TARGETS = 16
# The chance that a ship goes for its nearest prize, its second nearest, and so on.
_CHANCE_BY_NEARNESS = (0.55, 0.35, 0.25, 0.15, 0.1)
_DOUBT = 0.15  # What is left of those chances once a player's tours have been worked out.
_TRUST = 0.5  # The chance that a ship keeps to the first stop of that tour.
_TRUST_IN_A_PARTNER = 0.9
_RIVAL_STOPS = 2
_MOST_READ = 3  # Players whose tours are worked out, which is most of a turn's work.
_LANE_TURNS = 3


class FleetPlan:
    """A player's ships, each with a tour."""

    def __init__(self, analysis: "Analysis", player: str, stops: int, forecast: list[Arrival]) -> None:
        state = analysis.state
        self.appraiser = analysis.appraiser(player, forecast)
        self._choices: dict[int, list[Rated]] = {
            number: self.appraiser.tours(state.ships[number], analysis.start(number), stops)
            for number in state.fleet(player)
            if state.ships[number].at is not None
        }
        self.tours = dict(zip(self._choices, assign(self.appraiser, list(self._choices.values())), strict=True))

    def options(self, number: int, tours: dict[int, Tour] | None = None, each: int = 2) -> list[Tour]:
        """A ship's best few tours for each first stop, best first, leaving the other ships their prizes."""
        prizes = self.appraiser.prizes
        taken = {at for other, tour in (tours or self.tours).items() if other != number for at in prizes(tour)}
        found: list[Tour] = []
        counts: dict[int, int] = {}
        for _, tour in self._choices[number]:
            if tour and counts.get(tour[0], 0) < each and taken.isdisjoint(prizes(tour)):
                counts[tour[0]] = counts.get(tour[0], 0) + 1
                found.append(tour)
        return found


class Analysis:
    def __init__(self, state: State, style: Style) -> None:
        self.state = state
        self.style = style
        self.targets = _targets(state)
        self.chart = chart_of(state.board, state.options, self.targets)
        self._guesses = [arrival for number in range(len(state.ships)) for arrival in self._guess(number)]
        read = {player: FleetPlan(self, player, _RIVAL_STOPS, self._guesses) for player in _worth_reading(state, style)}
        self.partners = {player: fleet for player, fleet in read.items() if player in state.side(state.turn)}
        self.rivals = {player: fleet for player, fleet in read.items() if player not in self.partners}
        self.ours = FleetPlan(self, state.turn, style.stops, self.forecast(read))

    @cached_property
    def partners_lanes(self) -> dict[int, set[int]]:
        """For each of the partners' ships that is bound somewhere, the hexes that it will cross."""
        return {
            number: lane(self.state, fleet.appraiser, self.state.ships[number], tour, THIS_TURN + 1)
            for fleet in self.partners.values()
            for number, tour in fleet.tours.items()
            if tour and self.state.ships[number].at != tour[0]
        }

    def start(self, number: int) -> int:
        """The tick from which a ship's legs are counted."""
        state = self.state
        if state.ships[number].owner != state.turn:
            return THIS_TURN - 1
        finished = state.moved[:-1] if state.pending else state.moved
        return THIS_TURN if number in finished else 0

    def appraiser(self, player: str, forecast: list[Arrival]) -> Appraiser:
        prospects = prospects_of(self.state, player, self.style, self.targets, forecast)
        return Appraiser(self.state.board, self.chart, self.targets, prospects)

    def forecast(self, fleets: dict[str, FleetPlan]) -> list[Arrival]:
        """Who may land where and when: by their tours for these players, and by distance for the rest."""
        found = [
            guess._replace(chance=guess.chance * _DOUBT) if guess.player in fleets else guess for guess in self._guesses
        ]
        for player, fleet in fleets.items():
            trust = _TRUST_IN_A_PARTNER if player in self.partners else _TRUST
            for number, tour in fleet.tours.items():
                found += fleet.appraiser.arrivals(self.state.ships[number], self.start(number), tour, trust)
        return found

    def _guess(self, number: int) -> list[Arrival]:
        state, ship = self.state, self.state.ships[number]
        if not self.style.races:
            return []
        landed, trips = state.is_landed(ship), []
        for at in self.targets:
            index = state.board.planet_at[at]
            own_home = state.board.planets[index].home == ship.owner == state.owners[index]
            wanted = state.owners[index] is None or own_home or may_capture(state, ship.owner, index)
            if wanted and not (landed and at == ship.at):
                ticks = [
                    (2 * turns + 3 * max(0, fuel - ship.fuel), fuel)
                    for turns, fuel in self.chart.legs(ship, at)
                    if landed or fuel <= ship.fuel
                ]
                if ticks:
                    trips.append((*min((tick + 1.5 * fuel, tick) for tick, fuel in ticks), at))
        chances = (*_CHANCE_BY_NEARNESS, *[_CHANCE_BY_NEARNESS[-1]] * len(trips))
        return [
            Arrival(ship.owner, at, self.start(number) + tick, chance)
            for (_, tick, at), chance in zip(sorted(trips), chances, strict=False)
        ]


def lane(state: State, appraiser: Appraiser, ship: Ship, tour: Tour, tick: int) -> set[int]:
    """The hexes that a ship crosses in its next few turns on this tour, up to its next stop."""
    cells = set[int]()
    for turn in range(_LANE_TURNS):
        if ship.at is not None:
            cells.add(ship.at)
        choices = flights(state.board, state.options, ship, first_steps(state._replace(ships=(ship,)), 0))
        if not choices or (turn and not ship.speed):
            break
        flight = max(choices, key=lambda flight: appraiser.best(flight.ship, tick, [tour], arrived=True)[0])
        cells.update(flight.path)
        ship = flight.ship
    return cells


def _worth_reading(state: State, style: Style) -> list[str]:
    """In turn order: the partners, and for a style that reads plans, the rivals whose ships are nearest ours."""
    ours = [
        state.board.grid.distances_from(ship.at)
        for ship in state.ships
        if ship.owner == state.turn and ship.at is not None
    ]

    def distance(player: str) -> int:
        theirs = [ship.at for ship in state.ships if ship.owner == player and ship.at is not None]
        return min((steps[at] for steps in ours for at in theirs), default=len(state.board.grid.cells))

    partners = [player for player in state.side(state.turn) if player != state.turn]
    rivals = sorted(state.rivals(state.turn), key=distance) if style.reads_plans else []
    if style.reads_plans and is_closing(state):  # A card can help or hinder only those who are still on their way.
        partners = [player for player in partners if not is_done(state, player)]
        rivals.sort(key=lambda player: is_done(state, player))
    return sorted([*partners, *rivals][:_MOST_READ], key=state.players.index)


def _targets(state: State) -> tuple[int, ...]:
    """Every planet; on a large board, the players' homes and the nearest others, free planets first."""
    planets = state.board.planets
    if len(planets) <= _MOST_TARGETS:
        return tuple(planet.at for planet in planets)
    cells = [ship.at for ship in state.ships if ship.owner == state.turn and ship.at is not None]
    distances = [state.board.grid.distances_from(at) for at in cells]
    ranked = sorted(
        (
            planet.home not in state.players,
            owner is not None,
            min((row[planet.at] for row in distances), default=0),
            planet.at,
        )
        for planet, owner in zip(planets, state.owners, strict=True)
    )
    return tuple(sorted(rank[-1] for rank in ranked[:_MOST_TARGETS]))
