"""Turns that are worth a closer look: for each ship and each goal, the best with a card and the best without."""

from collections.abc import Iterator
from operator import itemgetter

from core.actions import Place
from core.bots.pilot import Planner, RatedCourse, RatedTurn, with_block, with_favour
from core.bots.strategy.analysis import Analysis
from core.bots.strategy.assists import AssistedFlight, assisted_flights, best_favour, rescues
from core.bots.strategy.blocks import best_block
from core.bots.strategy.prospects import THIS_TURN
from core.bots.strategy.tours import Tour
from core.bots.styles import Style
from core.engine import first_steps
from core.navigation.flights import flights
from core.rules.turn import movable_ships
from core.state import State

_OWN_GOALS = 5
_IDEAS = 8

_Idea = tuple[float, int, RatedCourse, tuple[Place, ...]]  # A rough value, a ship, its course and the cards for that.


def candidates(state: State, style: Style) -> list[RatedTurn]:
    """Best first, as far as the planner can tell. No question may be open."""
    analysis = Analysis(state, style)
    planner = Planner(analysis)
    courses = planner.courses(state, {})
    plain = planner.moving_turn(courses)
    ideas = (idea for number in movable_ships(state) for idea in _ideas(analysis, planner, number))
    turns = [plain, *planner.refuels()]
    turns += (planner.turn_around(*idea[1:]) for idea in sorted(ideas, key=itemgetter(0), reverse=True)[:_IDEAS])
    if analysis.partners and (favour := best_favour(analysis, planner.our_lanes(courses))) and favour.value > 0:
        turns.append(with_favour(plain, favour))
    if block := best_block(analysis, planner.our_lanes(courses), 0.0):
        turns += [with_block(turn, block) for turn in turns if _leaves_room(turn)]
    return sorted(turns, key=lambda turn: -turn.value)


def _ideas(analysis: Analysis, planner: Planner, number: int) -> Iterator[_Idea]:
    state, ship, rate = analysis.state, analysis.state.ships[number], analysis.ours.appraiser.rate
    tours = _goals(analysis, number)
    plain = [
        AssistedFlight(0.0, (), flight)
        for flight in flights(state.board, state.options, ship, first_steps(state, number))
    ]
    assisted = assisted_flights(analysis, number, [tour[0] for tour in tours])
    for tour in tours:
        taken = analysis.ours.tours | {number: tour}
        others = sum(planner.holding(other, taken).value for other in taken if other != number)
        to_beat = 0.0
        for ways in filter(None, (plain, assisted)):
            rated = ((rate(way.flight.ship, THIS_TURN, tour, arrived=True) - way.cost, way) for way in ways)
            value, way = max(rated, key=itemgetter(0))
            if value > to_beat:
                to_beat = value
                yield value + others, number, RatedCourse(value, tour, way.flight), way.places


def _goals(analysis: Analysis, number: int) -> list[Tour]:
    """The ship's own best tours, and those of the other ships, which a card may let it fly sooner."""
    fleet = analysis.ours
    own = fleet.options(number, each=1)[:_OWN_GOALS] or rescues(analysis, number)
    return list(dict.fromkeys([*own, *(tour for tour in fleet.tours.values() if tour)]))


def _leaves_room(turn: RatedTurn) -> bool:
    return all(step.purpose in ("move", "end") for step in turn.steps)
