"""Cards laid in the way of an opponent's next move.

The victim either dodges the hex or flies through the card, whichever hurts less, so a block is worth the smaller loss.
"""

from collections.abc import Collection
from typing import NamedTuple

from core.actions import Fly, Place
from core.bots.strategy.analysis import Analysis
from core.bots.strategy.cards import board_with, placements, price
from core.bots.strategy.prospects import THIS_TURN, rivalry
from core.bots.strategy.tours import Appraiser, Tour
from core.engine import first_steps
from core.navigation.chart import Chart
from core.navigation.flights import Flight, flights
from core.navigation.search import Lane
from core.rules.placing import open_masks, placeable_cards
from core.state import Ship

_VICTIMS = 3
_FIRST_STOPS = 3
_WALLS_EACH = 2
_HORIZON = 8
_THEIR_TURN = THIS_TURN + 1


class Block(NamedTuple):
    value: float  # The victim's loss as we weigh it, less the price of the card.
    place: Place
    victim: int
    target: int


class _Victim(NamedTuple):
    number: int
    ship: Ship
    weight: float
    value: float
    appraiser: Appraiser
    tours: list[Tour]
    flights: list[Flight]
    walls: list[int]


def best_block(analysis: Analysis, keep_clear: Collection[int], to_beat: float) -> Block | None:
    state, style = analysis.state, analysis.style
    prices = {card: price(state, style, card) for card in placeable_cards(state)}
    if not style.block or not prices:
        return None
    cheapest = min(prices.values())
    victims = [victim for victim in _victims(analysis, keep_clear) if victim.weight * victim.value - cheapest > to_beat]
    victims = sorted(victims, key=lambda victim: -victim.weight * victim.value)[:_VICTIMS]
    lanes = dict.fromkeys(Lane(tour[0], wall) for victim in victims for wall in victim.walls for tour in victim.tours)
    if not lanes:
        return None
    chart = Chart(state.board, state.options, lanes, _HORIZON)
    dodges = [
        (_value(victim, chart, wall, victim.ship, THIS_TURN - 1), victim, wall)
        for victim in victims
        for wall in victim.walls
    ]
    best = None
    for dodged, victim, wall in sorted(dodges, key=lambda dodge: dodge[1].weight * (dodge[0] - dodge[1].value)):
        into_wall = (flight.actions[0] for flight in victim.flights if wall in flight.path)
        openings = [opening for opening in dict.fromkeys(into_wall) if isinstance(opening, Fly)]
        for place in placements(state, sorted(prices, key=prices.__getitem__), wall):
            if victim.weight * (victim.value - dodged) - prices[place.card] <= to_beat:
                break
            through = flights(board_with(state.board, place), state.options, victim.ship, openings)
            left = max(dodged, *(_value(victim, chart, wall, flight.ship, _THEIR_TURN) for flight in through))
            value = victim.weight * (victim.value - left) - prices[place.card]
            if value > to_beat:
                to_beat, best = value, Block(value, place, victim.number, victim.tours[0][0])
    return best


def _value(victim: _Victim, chart: Chart, wall: int, ship: Ship, tick: int) -> float:
    rate, arrived = victim.appraiser.rate, tick == _THEIR_TURN
    values = [rate(ship, tick, tour, chart.legs(ship, tour[0], wall), arrived) for tour in victim.tours]
    return max(rate(ship, tick, ()), *values)


def _victims(analysis: Analysis, keep_clear: Collection[int]) -> list[_Victim]:
    state = analysis.state
    empty, keep_clear = open_masks(state)[0], set(keep_clear).union(*analysis.partners_lanes.values())
    forecast = analysis.forecast({**analysis.rivals, **analysis.partners, state.turn: analysis.ours})
    victims = []
    for player, fleet in analysis.rivals.items():
        appraiser = analysis.appraiser(player, forecast)
        for number, planned in fleet.tours.items():
            ship = state.ships[number]
            if not planned or (state.is_landed(ship) and planned[0] == ship.at):
                continue
            options = fleet.options(number, each=1)
            tours = options[:_FIRST_STOPS]
            if not state.is_landed(ship):  # Its cheapest landing, which is its last resort.
                refuge = min(
                    options, key=lambda tour: min(analysis.chart.legs(ship, tour[0]), key=lambda leg: leg[1])[1]
                )
                tours = list(dict.fromkeys([*tours, refuge]))
            moves = flights(state.board, state.options, ship, first_steps(state, number))
            if not moves:
                continue
            likely = max(moves, key=lambda flight: appraiser.best(flight.ship, _THEIR_TURN, tours[:1], True)[0])
            walls = [at for at in dict.fromkeys(likely.path) if empty >> at & 1 and at not in keep_clear]
            walls = walls if len(walls) <= _WALLS_EACH else [walls[0], walls[-1]]
            if walls:
                value = appraiser.best(ship, THIS_TURN - 1, tours)[0]
                weight = analysis.style.block * _enmity(analysis, player, planned[0])
                victims.append(_Victim(number, ship, weight, value, appraiser, tours, moves, walls))
    return victims


def _enmity(analysis: Analysis, player: str, target: int) -> float:
    """A ship that is after something of ours matters as much as it would in a duel."""
    state = analysis.state
    ours = state.owners[state.board.planet_at[target]] in state.side(state.turn)
    wanted = any(target in tour for tour in analysis.ours.tours.values())
    return max(0.8 if ours or wanted else 0.0, rivalry(state, state.turn, player))
