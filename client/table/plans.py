"""What one person has decided ahead of their turn: standing orders, and the turn planned while others play."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from client.table import orders
from client.table.draft import Draft
from client.table.kept_plans import KeptOrder, KeptPlans
from client.table.orders import Cause, Order, OrderNews
from client.table.plan_input import PlanInput, next_turn_of
from client.table.turn_input import TurnInput
from client.table.warnings import turn_dangers
from client.text.people import NOBODY, People
from core.actions import Action, End, Place, Refuel
from core.engine import apply, choices
from core.state import FULL_TANK, State
from net.types.snapshots import Turn


class Plans:
    def __init__(self, home: str, people: People, sound: Callable[[str], None], *, drafts: bool) -> None:
        """Without `drafts` there are only orders, as for people who share a computer and so hide their hands."""
        self.orders: tuple[Order, ...] = ()  # The newest first.
        self.automatic = False  # Orders are played without a click.
        self.plan: PlanInput | None = None
        self._home = home
        self._sound = sound
        self._people = people
        self._drafts = drafts
        self._notice: OrderNews | None = None
        self._noticed_at: tuple[Action, ...] = ()  # The notice is shown until the draft is another.
        self._needs_a_look = False  # The next turn is not for Auto, though the notice of why is lost.

    def order_of(self, ship: int) -> Order | None:
        return next((order for order in self.orders if order.ship == ship), None)

    def notice(self, turn: TurnInput) -> OrderNews | None:
        return self._notice if turn.draft.actions == self._noticed_at else None

    def give(self, order: Order, turn: TurnInput) -> None:
        """Replaces the ship's order, and drafts what is due in this turn."""
        self.cancel(order.ship)
        self.orders, self._notice = (order, *self.orders), None
        self._draft_orders(turn)

    def cancel(self, ship: int | None = None) -> None:
        """One ship's order, or all."""
        self.orders = tuple(order for order in self.orders if ship not in (None, order.ship))

    def refuel_level(self, state: State, ship: int) -> int:
        """What the tank will hold when the ship stops refuelling."""
        order = self.order_of(ship)
        turns = len(list(takewhile(lambda leg: leg.refuels, order.legs))) if order else 0
        return state.ships[ship].fuel + max(1, turns)

    def refuel_to(self, turn: TurnInput, level: int) -> None:
        if (ship := turn.refuelling) is None:
            return
        if (level := min(level, FULL_TANK)) > turn.state.ships[ship].fuel + 1:
            self.give(orders.refuelling(turn.state, ship, level), turn)
        else:
            self.cancel(ship)
        self._sound("tick")

    def undo(self, turn: TurnInput) -> None:
        """Takes back the last step, and that ship's order with it."""
        ship = turn.refuelling
        for step in turn.draft.steps[-1:]:
            ship = None if isinstance(step.actions[0], Place) else step.state.moved[-1]
        if ship is not None:
            self.cancel(ship)
        turn.undo()

    def start_over(self, state: State, hand: tuple[str, ...]) -> None:
        """For a match that opens, is rewound or leaps ahead, so that its turns cannot be followed one by one."""
        lost = self.orders or (self.plan and not self.plan.is_empty)
        self.orders, self.plan, self._noticed_at = (), None, ()
        self._notice = OrderNews(Cause.MATCH_JUMPED) if lost else None
        self._move_plan(state, hand, "")

    def kept(self, state: State, turns: Sequence[Turn], turn: TurnInput | None) -> KeptPlans | None:
        """What must outlast a quit. `turn` is the one that this player is drafting, if any."""
        plan = self.plan
        if not (self.orders or (plan and not plan.is_empty)) or state.over:
            return None
        drafting = turn if turn and _is_fresh(turn.draft.start) else plan
        state = drafting.state if drafting else state
        standing = (order for order in self.orders if orders.still_holds(order, state))
        return KeptPlans(
            len(turns),
            turns[-1].state_hash if turns else "",
            tuple(step.actions for step in drafting.draft.steps) if drafting else (),
            drafting.refuelling if drafting else None,
            bool(plan and plan.queued and drafting is plan),
            self.automatic,
            bool(self._notice or self._needs_a_look or turn),
            tuple(
                KeptOrder(one.ship, one.target, tuple(leg.actions for leg in one.legs_left(state))) for one in standing
            ),
        )

    def restore(self, kept: KeptPlans, start: State, turns: Sequence[Turn], hand: tuple[str, ...]) -> None:
        """Sets all up where it was kept, and checks it against each turn since, as if the player had never left."""
        before, since = turns[: kept.turns], turns[kept.turns :]
        state = before[-1].after if before else start
        played = (action for turn in since if turn.home == self._home for action in turn.actions)
        held = (*hand, *(action.card for action in played if isinstance(action, Place)))
        plan = PlanInput(next_turn_of(state, self._home).with_hand(self._home, held), self._people, self._sound)
        same_match = (len(before), before[-1].state_hash if before else "") == (kept.turns, kept.state_hash)
        if not same_match or not plan.restore(kept):
            self._notice = OrderNews(Cause.MATCH_JUMPED)
            return
        self.orders = tuple(filter(None, (orders.rebuilt(order, plan.draft) for order in kept.orders)))
        self.automatic, self._needs_a_look = kept.automatic, kept.needs_a_look
        is_planning = self._drafts and state.turn != self._home
        self.plan = plan if is_planning or not plan.is_empty else None
        if len(self.orders) < len(kept.orders):
            self._notice, self._noticed_at = OrderNews(Cause.MATCH_JUMPED), plan.draft.actions
        for turn in since:
            self.follow(turn, hand)

    def follow(self, turn: Turn, hand: tuple[str, ...]) -> None:
        """Checks all against a turn that has been played, by anyone."""
        if turn.before.turn == self._home:
            self.plan, self._notice, self._needs_a_look = None, None, False
            self._advance_orders(turn.after)
        self._move_plan(turn.after, hand, turn.home)
        planned = self.plan.state if self.plan else turn.after
        for order in self.orders:
            if planned.ships[order.ship] not in (order.legs[0].before, order.legs[0].after):
                self.cancel(order.ship)  # The plan flies it elsewhere.
            elif notice := orders.why_stop(order, self.orders, turn, planned):
                self.cancel(order.ship)
                self._notice = notice
                if self.plan:
                    self.plan.hold_back()
        self._noticed_at = self.plan.draft.actions if self.plan else ()

    def turn_to_play(self, start: State) -> tuple[Action, ...]:
        """The whole turn, if it is to be played without a click. Otherwise nothing."""
        plan = self.plan
        if not _is_fresh(start):
            return ()
        if plan and plan.queued:
            return (*plan.draft.actions, plan.queued) if plan.draft.start == start else ()
        legs = orders.due(self.orders, start)
        ordered = {leg.actions for leg in legs}
        planned = {step.actions for step in plan.draft.steps} if plan else set()
        planned |= {(Refuel(plan.refuelling),)} if plan and plan.refuelling is not None else set()
        if not self.automatic or self._notice or self._needs_a_look or not legs or not planned <= ordered:
            return ()
        draft, closing = Draft(start), legs[0].actions[0] if legs[0].refuels else End()
        for leg in () if legs[0].refuels else legs:
            draft.add(leg.actions)
        return (*draft.actions, closing) if _needs_no_thought(draft, closing) else ()

    def draft_into(self, turn: TurnInput) -> None:
        """Begins a turn with the plan, and then the orders."""
        plan = self.plan
        if not _is_fresh(turn.state):
            return
        if plan and plan.draft.start == turn.state:
            for step in plan.draft.steps:
                turn.take_step(step.actions)
            turn.take_up(plan)
        if turn.refuelling is None:
            self._draft_orders(turn)
        self._noticed_at = turn.draft.actions

    def _draft_orders(self, turn: TurnInput) -> None:
        for leg in orders.due(self.orders, turn.state):
            if isinstance(refuel := leg.actions[0], Refuel):
                turn.hold_refuel(refuel.ship)
            else:
                turn.take_step(leg.actions)

    def _advance_orders(self, state: State) -> None:
        """An order ends without a word if its ship was flown elsewhere."""
        kept = []
        for order in self.orders:
            if not (legs := order.legs_left(state)):
                self._notice = OrderNews(Cause.REFUELLED if order.target is None else Cause.ARRIVED, order.ship)
            elif legs[0].before == state.ships[order.ship]:
                kept.append(order._replace(legs=legs))
        self.orders = tuple(kept)

    def _move_plan(self, state: State, hand: tuple[str, ...], mover: str) -> None:
        old, start = self.plan, next_turn_of(state, self._home).with_hand(self._home, hand)
        if state.over or not self._drafts or (not old and state.turn == self._home):
            self.plan = None
            return
        self.plan = old.moved_to(start) if old else PlanInput(start, self._people, self._sound)
        if old and self.plan.draft.actions != old.draft.actions:
            self._notice = OrderNews(Cause.PLAN_CHANGED, player=mover)
        elif old and old.queued and not self.plan.queued:
            self._notice = OrderNews(Cause.PLAN_HELD, player=mover)


def _is_fresh(state: State) -> bool:
    """Whether a turn begins here, and does not go on after an offer."""
    return not (state.pending or state.moved or state.placed or state.offered)


def _needs_no_thought(draft: Draft, closing: Action) -> bool:
    """Whether the turn is whole, carries no grave warning and does not end the game."""
    if closing not in choices(draft.state).actions or apply(draft.state, closing)[0].over:
        return False
    return not any(danger.grave for danger in turn_dangers(draft.start, draft.state, closing, NOBODY))
