"""A* for one ship over (hex, heading, velocity, fuel), to the best of several planets."""

import heapq
from functools import cache
from itertools import count
from typing import NamedTuple

from core.actions import Fly, Place, Stop
from core.board import Card
from core.cards import GRAVITY, PULSAR
from core.engine import first_steps
from core.navigation.flights import flights
from core.rules.placing import open_masks, placeable_cards
from core.state import FULL_TANK, with_item

FUEL_COST = 0.9  # In turns, like every cost here.
CARD_COST = 0.6
REFUEL_COST = 1.5
MOST_EXPANDED = 60


class Route(NamedTuple):
    cost: float
    target: int
    actions: tuple  # For this turn: perhaps a card, then the move.
    fuel: int  # Burnt on the whole way.


@cache
def cruise_cost(distance, speed, aimed):
    steering = 0 if aimed else 1
    return min(-(-distance // cruise) + FUEL_COST * (abs(cruise - speed) + cruise + steering) for cruise in (1, 2, 3))


@cache
def hexes_ahead(grid, at, heading):
    line = []
    for _ in range(7):
        at = grid.neighbours[at][heading]
        line.append(at)
    return frozenset(line)


def cheap_openings(state, ship):
    openings = first_steps(state._replace(ships=(ship,)), 0)
    return [step for step in openings if isinstance(step, Stop) or step.speed <= max(3, ship.speed)]


def assisted_flights(state, number):
    """A gravity card or a pulsar somewhere on a line that the ship can take without steering."""
    ship, board = state.ships[number], state.board
    empty = open_masks(state)[0]
    cards = [card for card in placeable_cards(state) if card in GRAVITY or card == PULSAR]
    for opening in first_steps(state, number):
        if isinstance(opening, Fly) and opening.speed == (ship.speed or 1) and ship.heading in (None, opening.heading):
            for at in flights(board, state.options, ship, [opening])[-1].path:
                for card in cards if empty >> at & 1 else ():
                    for arrow in range(6) if card in GRAVITY else [None]:
                        for flight in flights(board.with_card(Card(at, card, arrow)), state.options, ship, [opening]):
                            if at in flight.path:
                                yield (Place(card, at, arrow), *flight.actions), flight.ship


def best_route(state, number, handicaps, assists):
    """`handicaps` maps each target to an extra cost. A landed ship also considers routes it must first refuel for."""
    board, grid, real = state.board, state.board.grid, state.ships[number]
    if not handicaps:
        return None
    start = real._replace(fuel=FULL_TANK) if state.is_landed(real) else real
    loan = start.fuel - real.fuel
    if not real.fuel:
        state = state._replace(ships=with_item(state.ships, number, real._replace(fuel=min(loan, 1))))
        loan = max(0, loan - 1)
    near = sorted(handicaps, key=lambda at: handicaps[at] + grid.distances_from(at)[real.at])[:3]
    targets = [(at, handicaps[at], grid.distances_from(at)) for at in near]
    heap, order, cheapest = [], count(), {}

    def push(turns, ship, actions):
        burnt = start.fuel - ship.fuel
        cost = turns + FUEL_COST * burnt + REFUEL_COST * max(0, burnt - real.fuel)
        if ship.at is None or not ship.speed:
            if ship.at in handicaps:
                heapq.heappush(heap, (cost + handicaps[ship.at], next(order), turns, ship, actions))
        elif ship.fuel and cost < cheapest.get(ship[1:4], 99):
            cheapest[ship[1:4]] = cost
            ahead = hexes_ahead(grid, ship.at, ship.heading)
            guess = min(extra + cruise_cost(steps[ship.at], ship.speed, at in ahead) for at, extra, steps in targets)
            heapq.heappush(heap, (cost + guess, next(order), turns, ship, actions))

    for flight in flights(board, state.options, state.ships[number], first_steps(state, number)):
        push(1, flight.ship._replace(fuel=flight.ship.fuel + loan), flight.actions)
    for actions, ship in assisted_flights(state, number) if assists else ():
        push(1 + CARD_COST, ship._replace(fuel=ship.fuel + loan), actions)
    expanded = 0
    while heap:
        cost, _, turns, ship, actions = heapq.heappop(heap)
        if not ship.speed:
            return Route(cost, ship.at, actions, start.fuel - ship.fuel)
        if expanded < MOST_EXPANDED:
            expanded += 1
            for flight in flights(board, state.options, ship, cheap_openings(state, ship)):
                push(turns + 1, flight.ship, actions)
    return None
