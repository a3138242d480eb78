"""The turn of a planning bot: move, with or without a card, or refuel, whichever leaves its ships best placed."""

from math import fsum
from typing import Literal, NamedTuple

from core.actions import Accept, Action, Decline, End, Offer, Place, Refuel
from core.bots.strategy.analysis import Analysis, lane
from core.bots.strategy.assists import Favour, best_assist, best_favour
from core.bots.strategy.blocks import Block, best_block
from core.bots.strategy.ending import suited_to_ending
from core.bots.strategy.prospects import THIS_TURN
from core.bots.strategy.tours import Tour
from core.bots.strategy.trades import trade_appeal
from core.bots.styles import Style
from core.engine import apply_all, first_steps
from core.navigation.flights import Flight, answers, flights
from core.rules.fleet import moves_one_ship
from core.rules.trade import trade_partner
from core.rules.turn import movable_ships
from core.scoring import place_of
from core.state import FULL_TANK, MoveQuestion, State

_WINNING = 100.0
_ROUNDS_BETWEEN_OFFERS = 4


class Step(NamedTuple):
    """One thing that a player would think of as a decision, and what it is for."""

    purpose: Literal["move", "assist", "block", "favour", "refuel", "trade", "end"]
    actions: tuple[Action, ...]
    ship: int | None = None  # The one that it moves, helps or hinders.
    target: int | None = None  # The planet where that ship is bound.


class RatedCourse(NamedTuple):
    value: float
    tour: Tour
    flight: Flight | None = None  # None if the ship stays as it is.


class RatedTurn(NamedTuple):
    value: float
    steps: list[Step]


def plan(state: State, style: Style) -> list[Step]:
    """The rest of the actor's turn, or only the rest of the move if that waits at a question."""
    style = suited_to_ending(state, style)
    if isinstance(state.pending, MoveQuestion):
        number = state.pending.ship
        endings = answers(state.board, state.options, state.ships[number], state.pending)
        analysis = Analysis(state, style)
        return [_move_step(number, _best_course(analysis, endings, analysis.ours.options(number)))]
    if state.pending:
        agreed = trade_appeal(state, style, state.actor, state.turn) >= 0
        return [Step("trade", (Accept() if agreed else Decline(),))]
    if offer := trade_offer(state, style):
        return [Step("trade", (offer,))]
    return best_turn(state, style).steps


def trade_offer(state: State, style: Style) -> Offer | None:
    partner = trade_partner(state)
    may_offer = style.raid and partner not in state.offered and state.round % _ROUNDS_BETWEEN_OFFERS == 0
    return Offer(partner) if partner and may_offer and trade_appeal(state, style, state.turn, partner) > 0 else None


def best_turn(state: State, style: Style) -> RatedTurn:
    """No question may be open."""
    return max(Planner(Analysis(state, style)).turns(), key=lambda turn: turn.value + _verdict(state, turn))


def actions_of(steps: list[Step]) -> tuple[Action, ...]:
    return tuple(action for step in steps for action in step.actions)


def with_block(turn: RatedTurn, block: Block) -> RatedTurn:
    step = Step("block", (block.place,), block.victim, block.target)
    return RatedTurn(turn.value + block.value, [*turn.steps[:-1], step, turn.steps[-1]])


def with_favour(turn: RatedTurn, favour: Favour) -> RatedTurn:
    step = Step("favour", (favour.place,), favour.ship, favour.target)
    return RatedTurn(turn.value + favour.value, [*turn.steps[:-1], step, turn.steps[-1]])


def _verdict(state: State, turn: RatedTurn) -> float:
    """A turn that ends the game with a win beats any other."""
    if state.owners.count(None) > len(state.fleet(state.turn)) and state.round < state.deadline:
        return 0.0
    after, _ = apply_all(state, actions_of(turn.steps))
    return _WINNING if after.over and place_of(after, state.turn) == 1 else 0.0


def _best_course(analysis: Analysis, choices: list[Flight], tours: list[Tour]) -> RatedCourse:
    best = analysis.ours.appraiser.best
    courses = (RatedCourse(*best(flight.ship, THIS_TURN, tours, arrived=True), flight) for flight in choices)
    return max(courses, key=lambda course: course.value)


def _move_step(number: int, course: RatedCourse) -> Step:
    assert course.flight
    return Step("move", course.flight.actions, number, course.tour[0] if course.tour else None)


class Planner:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._state = analysis.state
        self._movable = movable_ships(analysis.state)

    def turns(self) -> list[RatedTurn]:
        """The best turn of each kind."""
        analysis, state = self._analysis, self._state
        courses = self.courses(state, {})
        plain = self.moving_turn(courses)
        turns = [plain, *self.refuels()]
        for number in self._movable:
            assist = best_assist(analysis, number)
            if assist and assist.value > courses[number].value:
                turns.append(
                    self.turn_around(number, RatedCourse(assist.value, assist.tour, assist.flight), assist.places)
                )
        if analysis.partners and (favour := best_favour(analysis, self.our_lanes(courses))) and favour.value > 0:
            turns.append(with_favour(plain, favour))
        to_beat = max(turn.value for turn in turns) - plain.value
        if analysis.style.block and state.hand(state.turn):
            block = best_block(analysis, self.our_lanes(courses), to_beat)
            if block:
                turns.append(with_block(plain, block))
        return turns

    def turn_around(self, number: int, course: RatedCourse, places: tuple[Place, ...] = ()) -> RatedTurn:
        """The best turn in which this ship takes this course, with the help of these cards."""
        placed, _ = apply_all(self._state, places)
        turn = self.moving_turn(self.courses(placed, {number: course}))
        target = course.tour[0] if course.tour else None
        return RatedTurn(turn.value, [*(Step("assist", (place,), number, target) for place in places), *turn.steps])

    def holding(self, number: int, tours: dict[int, Tour], fuel: int = 0) -> RatedCourse:
        ship, fleet = self._state.ships[number], self._analysis.ours
        ship = ship._replace(fuel=min(FULL_TANK, ship.fuel + fuel))
        return RatedCourse(*fleet.appraiser.best(ship, THIS_TURN, fleet.options(number, tours)))

    def _flying(self, state: State, number: int, tours: dict[int, Tour]) -> RatedCourse:
        choices = flights(state.board, state.options, state.ships[number], first_steps(state, number))
        return _best_course(self._analysis, choices, self._analysis.ours.options(number, tours)[:8])

    def courses(self, state: State, settled: dict[int, RatedCourse]) -> dict[int, RatedCourse]:
        """A course for every ship in turn, within rule 8; each leaves the others the tours that they have by then."""
        courses = dict(settled)
        tours = self._analysis.ours.tours | {number: course.tour for number, course in settled.items()}
        only_one = moves_one_ship(state)
        passed_over: list[tuple[float, int, RatedCourse]] = []
        for number in tours:
            if number in settled:
                continue
            course = self.holding(number, tours)
            if number in self._movable and not (only_one and settled):
                flying = self._flying(state, number, tours)
                if not only_one and (state.ships[number].speed or flying.value > course.value):
                    course = flying
                else:
                    passed_over.append((flying.value - course.value, number, flying))
            courses[number], tours[number] = course, course.tour
        if passed_over and not state.moved and not any(course.flight for course in courses.values()):
            _, number, courses[number] = max(passed_over, key=lambda option: option[0])
        return courses

    def moving_turn(self, courses: dict[int, RatedCourse]) -> RatedTurn:
        steps = [_move_step(number, course) for number, course in courses.items() if course.flight]
        return RatedTurn(fsum(course.value for course in courses.values()), [*steps, Step("end", (End(),))])

    def refuels(self) -> list[RatedTurn]:
        state = self._state
        if state.moved or state.placed:
            return []
        turns = []
        for number in self._analysis.ours.tours:
            if state.is_landed(state.ships[number]):
                tours, values = dict(self._analysis.ours.tours), []
                for other in tours:
                    value, tours[other], _ = self.holding(other, tours, fuel=other == number)
                    values.append(value)
                step = Step("refuel", (Refuel(number),), number, tours[number][0] if tours[number] else None)
                values.append(-1e-6 * state.ships[number].fuel)  # Between equals, the emptier tank.
                # Fuel that no tour needs yet can as well be taken on later, so it must not hold the fleet up.
                spare = self._analysis.ours.appraiser.prospects.fuel * (state.ships[number].fuel < FULL_TANK)
                turns.append(RatedTurn(fsum(values) - self._analysis.style.haste * spare, [step]))
        return turns

    def our_lanes(self, courses: dict[int, RatedCourse]) -> set[int]:
        """The hexes that our ships are on, or will cross in the next few turns."""
        state, cells = self._state, set[int]()
        for number, course in courses.items():
            ship = course.flight.ship if course.flight else state.ships[number]
            if ship.at is not None:
                cells.add(ship.at)
            if course.tour and ship.speed:
                cells |= lane(state, self._analysis.ours.appraiser, ship, course.tour, THIS_TURN)
        return cells
