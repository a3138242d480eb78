"""What `hard` would do next, and why."""

from enum import Enum, auto
from typing import NamedTuple

from core.actions import Accept, Action, Offer, Place
from core.bots.levels import own_view
from core.bots.pilot import Step, plan
from core.bots.strategy.ending import is_level
from core.bots.strategy.prospects import is_in_danger
from core.bots.styles import HARD
from core.engine import apply_all
from core.events import Claimed, CourseSet, Event, Landed, Lost, Rested, Returned
from core.navigation.voyages import quickest
from core.options import Ties
from core.scoring import place_of
from core.state import FULL_TANK, State


class Advice(Enum):
    GAME_OVER = auto()
    END_AND_WIN = auto()
    REFUEL_AND_WIN = auto()
    END = auto()
    OFFER = auto()
    ACCEPT = auto()
    DECLINE = auto()
    BLOCK = auto()
    ASSIST = auto()
    FAVOUR = auto()
    WAIT = auto()
    REFUEL_FOR_TIES = auto()
    REFUEL_ON_GUARD = auto()
    REFUEL_FOR_TRIP = auto()
    COLONIZE = auto()
    CAPTURE = auto()
    RETURN = auto()
    LAND_ON_GUARD = auto()
    LAND_TO_REFUEL = auto()
    DOOMED = auto()
    DRIFT = auto()
    REST = auto()
    FLY = auto()


class Hint(NamedTuple):
    actions: tuple[Action, ...]  # One whole move, or one other action; none once the game is over.
    advice: Advice
    ship: int | None = None  # The one that it moves, helps or hinders.
    goal: int | None = None  # The planet that this ship is bound for, lands on or guards.
    # The quickest way to land there that begins with these actions, this turn included; for a block, the way that
    # the rival had. None if the ship is not travelling, or if the planner finds no way.
    turns: int | None = None
    fuel: int | None = None


def hint(view: State) -> Hint:
    if view.over:
        return Hint((), Advice.GAME_OVER)
    state = own_view(view)
    step = plan(state, HARD)[0]
    after, events = apply_all(state, step.actions)
    if after.over and place_of(after, state.actor) == 1:
        return Hint(step.actions, Advice.REFUEL_AND_WIN if step.purpose == "refuel" else Advice.END_AND_WIN)
    advice = _advice(state, step, after, events)
    found = Hint(step.actions, advice, step.ship, step.target)
    if step.ship is None:
        return found
    paid = sum(event.paid for event in events if isinstance(event, CourseSet | Rested | Landed))
    if any(isinstance(event, Landed) for event in events):
        return found._replace(goal=after.ships[step.ship].at, turns=1, fuel=paid)
    if step.target is None or advice in (Advice.WAIT, Advice.REFUEL_ON_GUARD):
        return found
    voyage = quickest(state if advice is Advice.BLOCK else after, step.ship, step.target)
    if voyage is None:
        return found
    # After a move the voyage begins with the rest of this turn; after refuelling, with the next.
    return found._replace(turns=voyage.turns + (step.purpose == "refuel"), fuel=voyage.fuel + paid)


def _advice(state: State, step: Step, after: State, events: list[Event]) -> Advice:
    action = step.actions[0]
    if step.purpose == "trade":
        return {Offer: Advice.OFFER, Accept: Advice.ACCEPT}.get(type(action), Advice.DECLINE)
    if step.ship is None:
        return Advice.END
    if isinstance(action, Place):
        return {"block": Advice.BLOCK, "favour": Advice.FAVOUR}.get(step.purpose, Advice.ASSIST)
    ship = after.ships[step.ship]
    on_guard = step.target == ship.at and _is_guarding(after, step.ship)
    if step.purpose == "refuel":
        if state.ships[step.ship].fuel == FULL_TANK:
            return Advice.WAIT
        if step.target is None:
            fuel_may_decide = state.options.ties != Ties.STARS or is_level(state, state.turn)
            return Advice.REFUEL_FOR_TIES if fuel_may_decide else Advice.WAIT
        return Advice.REFUEL_ON_GUARD if on_guard else Advice.REFUEL_FOR_TRIP
    for event in events:
        if isinstance(event, Claimed):
            return Advice.CAPTURE if event.loser else Advice.COLONIZE
        if isinstance(event, Returned | Lost):
            return Advice.RETURN if isinstance(event, Returned) else Advice.DOOMED
    if after.is_landed(ship):
        return Advice.LAND_ON_GUARD if on_guard else Advice.LAND_TO_REFUEL
    if step.target is None:
        return Advice.DRIFT
    return Advice.FLY if ship.speed else Advice.REST


def _is_guarding(state: State, number: int) -> bool:
    """Whether it is landed on a planet of its side's that a rival could otherwise capture."""
    ship = state.ships[number]
    if ship.at is None or not state.is_landed(ship):
        return False
    index = state.board.planet_at[ship.at]
    return state.owners[index] in state.side(ship.owner) and is_in_danger(state, index)
