"""The one checked step from a state to the next, and the list of steps on offer."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any, NamedTuple

from core.actions import Accept, Action, Decline, End, Exit, Fly, Land, Offer, Onward, Place, Refuel, Steer, Stop
from core.cards import GRAVITY
from core.errors import Illegal, IllegalAction
from core.events import Event
from core.hexes import cells_in
from core.options import Launch, Options
from core.rules import moves, placing, trade, turn
from core.rules.fleet import moves_one_ship
from core.rules.flight import wormhole_exits
from core.rules.fuel import course_cost
from core.state import TOP_SPEED, MoveQuestion, Ship, State, SwapQuestion
from core.tuples import make

_RULES: dict[type, Callable[[State, Any, list[Event]], State]] = {
    Fly: moves.fly,
    Stop: moves.stop,
    Place: placing.place,
    Refuel: turn.refuel,
    Offer: trade.offer,
    End: turn.end,
}
_NOT_ASKED: dict[type, Illegal] = {
    Land: Illegal.NOT_ASKED_TO_LAND,
    Onward: Illegal.NOT_ASKED_TO_LAND,
    Steer: Illegal.NOT_ASKED_TO_STEER,
    Exit: Illegal.NOT_ASKED_FOR_EXIT,
    Accept: Illegal.NOT_ASKED_TO_TRADE,
    Decline: Illegal.NOT_ASKED_TO_TRADE,
}
_END = End()


class Choices(NamedTuple):
    """What is legal. Placements run to thousands, so each card has a mask of its cells instead."""

    actions: list[Action]
    placements: dict[str, int]


def apply(state: State, action: Action) -> tuple[State, list[Event]]:
    """Raises IllegalAction, naming the rule, unless the action is legal."""
    events: list[Event] = []
    if state.over:
        raise IllegalAction(Illegal.ENDED_BY_CONQUEST if state.over == "conquest" else Illegal.ENDED_BY_CLOCK)
    if state.pending:
        if isinstance(state.pending, MoveQuestion):
            return moves.answer(state, state.pending, action, events), events
        return trade.answer_offer(state, state.pending, action, events), events
    rule = _RULES.get(type(action))
    if rule is None:
        raise IllegalAction(_NOT_ASKED[type(action)])
    return rule(state, action, events), events


def apply_all(state: State, actions: Iterable[Action]) -> tuple[State, list[Event]]:
    events: list[Event] = []
    for action in actions:
        state, more = apply(state, action)
        events += more
    return state, events


def choices(state: State) -> Choices:
    if state.over:
        return Choices([], {})
    if state.pending:
        return Choices(_answers(state, state.pending), {})
    actions: list[Action] = []
    player, moved, may_end = state.turn, state.moved, True
    if not (moved and moves_one_ship(state)):
        refuels = []
        for number, ship in enumerate(state.ships):
            if ship.owner == player and number not in moved:
                _, at, speed, heading, fuel = ship
                landed = not speed and at in state.board.planet_at
                if steps := _affordable(number, speed, heading, fuel, landed, state.options.launch):
                    actions += steps
                    if speed or not moved:  # Rule 8.
                        may_end = False
                if landed and not moved and not state.placed:
                    refuels.append(_refuel(number))
        actions += refuels
    partner = trade.trade_partner(state)
    if partner and partner not in state.offered:
        actions.append(Offer(partner))
    if may_end:
        actions.append(_END)
    cards = placing.placeable_cards(state)
    return make(Choices, (actions, placing.open_cells_by_card(state, cards) if cards else {}))


def legal_actions(state: State) -> list[Action]:
    """Every legal action, each placement spelled out."""
    actions, placements = choices(state)
    for card, mask in placements.items():
        headings = range(6) if card in GRAVITY else (None,)
        actions += [Place(card, at, heading) for at in cells_in(mask) for heading in headings]
    return actions


def first_steps(state: State, number: int) -> tuple[Fly | Stop, ...]:
    """Every way to begin a move that this ship can afford, whoever's turn it is."""
    _, at, speed, heading, fuel = state.ships[number]
    return _affordable(number, speed, heading, fuel, not speed and at in state.board.planet_at, state.options.launch)


@lru_cache(maxsize=8192)
def _affordable(
    number: int, speed: int, heading: int | None, fuel: int, landed: bool, launch: Launch
) -> tuple[Fly | Stop, ...]:
    ship, options = Ship("", None, speed, heading, fuel), Options(launch=launch)
    flights = tuple(
        _flight(number, new_speed, new_heading)
        for new_speed in range(1, 2 if landed else TOP_SPEED + 1)
        for new_heading in range(6)
        if course_cost(ship, landed, new_speed, new_heading, options) <= fuel
    )
    return (*flights, Stop(number)) if 0 < speed <= fuel else flights


_flight = cache(Fly)
_refuel = cache(Refuel)


def _answers(state: State, question: MoveQuestion | SwapQuestion) -> list[Action]:
    if isinstance(question, SwapQuestion):
        return [Accept(), Decline()]
    if question.ask == "land":
        return [Land(), Onward()]
    if question.ask == "steer":
        return [Steer(heading) for heading in range(6)]
    return [Exit(at) for at in wormhole_exits(state.board, state.ships[question.ship].at)]
