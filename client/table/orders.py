"""Standing orders: what a ship is to do in the turns to come, and what makes it stop and ask."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from client.table.draft import Draft
from client.table.kept_plans import KeptOrder
from client.table.last_call import is_end_fixed, turns_left
from client.table.ways import Leg, Way
from core.actions import Action, Place, Refuel
from core.engine import apply_all
from core.errors import IllegalAction
from core.events import Claimed, Entered, Event, Jumped, Placed, Refuelled, TurnEnded
from core.queries import raid_on_home
from core.routes import as_next_turn
from core.state import State
from net.types.snapshots import Turn


class Cause(Enum):
    """Why an order has ended, or a planned turn is not played."""

    ARRIVED = auto()
    REFUELLED = auto()
    CARD_NEAR = auto()
    PLANET_TAKEN = auto()
    PLANET_LOST = auto()
    HOME_THREATENED = auto()
    TOO_LATE = auto()
    ROUTE_CHANGED = auto()
    PLAN_CHANGED = auto()
    PLAN_HELD = auto()
    MATCH_JUMPED = auto()


class OrderNews(NamedTuple):
    why: Cause
    ship: int | None = None
    player: str = ""  # Who caused it.

    @property
    def is_success(self) -> bool:
        return self.why in (Cause.ARRIVED, Cause.REFUELLED)


class Order(NamedTuple):
    ship: int
    legs: tuple[Leg, ...]  # Those still to come.
    target: int | None = None  # The planet to land on. None if the ship only refuels.

    def legs_left(self, state: State) -> tuple[Leg, ...]:
        """Without the first, if `state` has it done already."""
        return self.legs[1:] if state.ships[self.ship] == self.legs[0].after else self.legs


def flying(way: Way, target: int) -> Order:
    return Order(way.ship, tuple(leg for leg in way.legs if leg.actions), target)


def refuelling(state: State, number: int, level: int) -> Order:
    ship, actions, events = state.ships[number], (Refuel(number),), (Refuelled(number, 1),)
    tanks = range(ship.fuel, level)
    return Order(number, tuple(Leg(actions, events, ship._replace(fuel=n), ship._replace(fuel=n + 1)) for n in tanks))


def rebuilt(kept: KeptOrder, draft: Draft) -> Order | None:
    """The order that these actions make after the draft. None if they are illegal, or do not get the ship there."""
    number, state, owner = kept.ship, draft.state, draft.start.turn
    if number not in state.fleet(owner):
        return None
    begun = [step for step in draft.steps if not isinstance(step.actions[0], Place) and step.state.moved[-1] == number]
    actions, events = sum((step.actions for step in begun), ()), sum((step.events for step in begun), ())
    legs = [Leg(actions, events, draft.start.ships[number], state.ships[number])] if begun else []
    for actions in kept.legs:
        before = state.ships[number]
        try:
            state, happened = apply_all(as_next_turn(state, owner), actions)
        except IllegalAction:
            return None
        if not actions or getattr(actions[0], "ship", None) != number:
            return None
        legs.append(Leg(actions, tuple(happened), before, state.ships[number]))
    return Order(number, tuple(legs), kept.target) if legs and kept.target in (None, legs[-1].after.at) else None


def replayed(state: State, actions: Iterable[Action], events: Iterable[Event]) -> State | None:
    """The state after these actions, if they are legal and still do exactly what `events` says."""
    try:
        after, happened = apply_all(state, actions)
    except IllegalAction:
        return None
    return after if _typed(happened) == _typed(events) else None


def due(orders: Sequence[Order], state: State) -> list[Leg]:
    """What the orders do in the rest of this turn: moves, or one refuel. The first order decides which."""
    ready = [order.legs[0] for order in orders if order.legs[0].before == state.ships[order.ship]]
    if ready and ready[0].refuels and replayed(state, *ready[0][:2]):
        return ready[:1]
    moves = []
    for leg in ready:
        if not leg.refuels and (after := replayed(state, *leg[:2])):
            state = after
            moves.append(leg)
    return moves


def why_stop(order: Order, orders: Sequence[Order], turn: Turn, planned: State) -> OrderNews | None:
    """What in this turn bears on one of `orders`. `planned` is the board after it, with whatever is drafted."""
    before, after, owner = turn.before, turn.after, planned.ships[order.ship].owner
    if turn.home != owner and (why := _others_doing(order, turn, owner)):
        return OrderNews(why, order.ship, turn.home)
    if turn.home != owner and not raid_on_home(before, owner) and (raid := raid_on_home(after, owner)):
        return OrderNews(Cause.HOME_THREATENED, order.ship, raid[0])
    if _is_late(order, orders, after, after) and not _is_late(order, orders, before, after):
        return OrderNews(Cause.TOO_LATE, order.ship)
    return None if still_holds(order, planned) else OrderNews(Cause.ROUTE_CHANGED, order.ship)


def _is_late(order: Order, orders: Sequence[Order], state: State, now: State) -> bool:
    """Whether the game would end first, as it stood in `state`. The orders' legs are those left `now`."""
    left = turns_left(state, order.legs[0].before.owner)

    def legs_in_time(one: Order) -> tuple[Leg, ...]:
        flown = state.ships[one.ship] != now.ships[one.ship]
        return one.legs[: max(0, (left or 0) - flown)]

    if left is None or legs_in_time(order) == order.legs:
        return False
    return is_end_fixed(state) or not any(leg.colonizes for one in orders for leg in legs_in_time(one))


def _others_doing(order: Order, turn: Turn, owner: str) -> Cause | None:
    steps = (event.at for leg in order.legs for event in leg.events if isinstance(event, Entered | Jumped))
    route = {order.legs[0].before.at, *steps}
    by_rival = turn.home not in turn.after.side(owner)
    for event in turn.events:
        if isinstance(event, Claimed) and (event.at == order.target or event.loser == owner):
            return Cause.PLANET_TAKEN if event.at == order.target else Cause.PLANET_LOST
        if by_rival and isinstance(event, Placed) and route & {event.at, *turn.after.board.grid.neighbours[event.at]}:
            return Cause.CARD_NEAR
    return None


def still_holds(order: Order, state: State) -> bool:
    for leg in order.legs_left(state):
        after = replayed(as_next_turn(state, leg.before.owner), leg.actions, leg.events)
        if after is None or after.pending or after.ships[order.ship] != leg.after:
            return False
        state = after
    return True


def _typed(events: Iterable[Event]) -> list[tuple[type, Event]]:
    return [(type(event), event) for event in events if not isinstance(event, TurnEnded)]
