"""Cards laid in the way of our own ship, just before it moves, or of a partner's."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from core.actions import Fly, Place
from core.bots.strategy.analysis import Analysis
from core.bots.strategy.cards import board_with, placements, price
from core.bots.strategy.prospects import THIS_TURN
from core.bots.strategy.tours import Tour
from core.cards import BLACK_HOLE, WORMHOLE
from core.engine import first_steps
from core.hexes import cells_in
from core.navigation.flights import Flight, flights
from core.rules.placing import open_masks, placeable_cards
from core.state import Ship, State

_FIRST_STOPS = 4
_EXIT_RANGE = 4
_UNHINDERED = 0.8  # A rival moves before a partner does, and may spoil what a card was laid for.


class AssistedFlight(NamedTuple):
    cost: float  # The price of the cards.
    places: tuple[Place, ...]
    flight: Flight


class Assist(NamedTuple):
    value: float  # Of the ship afterwards, less the price of the cards.
    places: tuple[Place, ...]
    flight: Flight
    tour: Tour


class Favour(NamedTuple):
    value: float  # The partner's gain, less the price of the card.
    place: Place
    ship: int
    target: int


def best_favour(analysis: Analysis, keep_clear: Collection[int]) -> Favour | None:
    """The card that does most for a partner's next move."""
    state, favours = analysis.state, []
    for number, ship in enumerate(state.ships):
        fleet = analysis.partners.get(ship.owner)
        if not fleet or not (ship.speed or number in analysis.partners_lanes):
            continue
        tours, best = fleet.options(number, each=1)[:_FIRST_STOPS] or rescues(analysis, number), fleet.appraiser.best
        unaided = best(ship, THIS_TURN - 1, tours)[0]
        for flight in flights(state.board, state.options, ship, first_steps(state, number)):
            unaided = max(unaided, best(flight.ship, THIS_TURN + 1, tours, arrived=True)[0])
        for cost, (place, *more), flight in assisted_flights(analysis, number, [tour[0] for tour in tours]):
            if not more and place.at not in keep_clear:
                value, tour = best(flight.ship, THIS_TURN + 1, tours, arrived=True)
                if tour:
                    favours.append(Favour(_UNHINDERED * (value - unaided) - cost, place, number, tour[0]))
    return max(favours, key=lambda favour: favour.value, default=None)


def best_assist(analysis: Analysis, number: int) -> Assist | None:
    # A ship that cannot land anywhere has no tours, but a card may yet save it.
    tours = analysis.ours.options(number, each=1)[:_FIRST_STOPS] or rescues(analysis, number)
    assists = (
        Assist(value - cost, places, flight, tour)
        for cost, places, flight in assisted_flights(analysis, number, [tour[0] for tour in tours])
        for value, tour in [analysis.ours.appraiser.best(flight.ship, THIS_TURN, tours, arrived=True)]
    )
    return max(assists, key=lambda assist: assist.value, default=None)


def assisted_flights(analysis: Analysis, number: int, targets: list[int]) -> list[AssistedFlight]:
    """The cheapest way to each end of a move that a new card allows."""
    state, style, ship = analysis.state, analysis.style, analysis.state.ships[number]
    cards = [card for card in placeable_cards(state) if card in style.assists and card != BLACK_HOLE]
    if not cards:
        return []
    prices = {card: 0.0 if state.placed else price(state, style, card) for card in cards}
    keep_clear = {at for other, cells in analysis.partners_lanes.items() if other != number for at in cells}
    found: dict[Ship, AssistedFlight] = {}
    for places, openings in _candidates(state, number, cards, targets, style.thorough):
        if keep_clear and any(place.at in keep_clear for place in places):
            continue
        cost = prices[places[0].card] * len(places)
        for flight in flights(board_with(state.board, *places), state.options, ship, openings):
            known = found.get(flight.ship)
            if (known is None or cost < known.cost) and _uses(flight, places):
                found.pop(flight.ship, None)  # Of equally good ones, the first to be found is chosen.
                found[flight.ship] = AssistedFlight(cost, places, flight)
    return list(found.values())


def rescues(analysis: Analysis, number: int) -> list[Tour]:
    ship = analysis.state.ships[number]
    if ship.at is None or not ship.fuel or analysis.state.is_landed(ship):
        return []
    distances = analysis.state.board.grid.distances_from(ship.at)
    return [(at,) for at in sorted(analysis.targets, key=distances.__getitem__)[:_FIRST_STOPS]]


def _uses(flight: Flight, places: tuple[Place, ...]) -> bool:
    touched = {getattr(event, "at", None) for event in flight.events}
    return all(place.at in touched for place in places)


def _candidates(
    state: State, number: int, cards: list[str], targets: list[int], thorough: bool
) -> Iterator[tuple[tuple[Place, ...], list[Fly]]]:
    """Placements, each with the openings that fly into it."""
    board, ship = state.board, state.ships[number]
    if not targets:
        return
    openings_into: dict[int, list[Fly]] = {}
    for opening in first_steps(state, number):
        if isinstance(opening, Fly) and _is_cheap(ship, opening, thorough):
            paths = [flight.path for flight in flights(board, state.options, ship, [opening])]
            for at in dict.fromkeys(at for path in paths for at in path):
                openings_into.setdefault(at, []).append(opening)
    for at, openings in openings_into.items():
        for place in placements(state, [card for card in cards if card != WORMHOLE or board.wormholes], at):
            yield (place,), openings
    if WORMHOLE not in cards:
        return
    clear = open_masks(state)[1]
    entrances: list[tuple[tuple[Place, ...], int]] = [((), at) for at in board.wormholes if at in openings_into]
    if not board.wormholes and state.hand(state.turn).count(WORMHOLE) > 1:
        entrances += [((Place(WORMHOLE, at),), at) for at in openings_into if clear >> at & 1]
    distances = [board.grid.distances_from(at) for at in targets]
    exits = [at for at in cells_in(clear) if any(row[at] <= _EXIT_RANGE for row in distances)]
    for first, entrance in entrances[: 8 if thorough else 2]:
        for opening in openings_into[entrance][:2]:
            for at in exits:
                if at != entrance and _points_at(state, at, opening.heading, targets):
                    yield (*first, Place(WORMHOLE, at)), [opening]


def _is_cheap(ship: Ship, opening: Fly, thorough: bool) -> bool:
    """The card does the steering, so paying for a turn as well is seldom worth trying."""
    if not ship.speed:
        return opening.speed <= 1 + thorough
    if opening.heading == ship.heading:
        return abs(opening.speed - ship.speed) <= 1
    return opening.speed == ship.speed and (thorough or ship.speed == 1)


def _points_at(state: State, at: int, heading: int, targets: list[int]) -> bool:
    for _ in range(_EXIT_RANGE):
        at = state.board.grid.neighbours[at][heading]
        if at in targets:
            return True
    return False
