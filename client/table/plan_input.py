"""The next turn, drafted while others play. It has no way to send anything: End turn only queues it."""

from collections.abc import Callable

from client.table.kept_plans import KeptPlans
from client.table.orders import replayed
from client.table.preview import Preview
from client.table.turn_input import EndTurnStatus, Listener, Tool, TurnInput
from client.table.warnings import turn_dangers
from client.text.catalogue import tr
from client.text.people import People
from core.actions import Action, Refuel
from core.engine import apply
from core.errors import IllegalAction
from core.routes import Route, as_next_turn
from core.state import State


def next_turn_of(state: State, player: str) -> State:
    """How the player's turn begins if nothing else happens before it."""
    wraps = state.players.index(player) < state.players.index(state.turn)
    return as_next_turn(state, player)._replace(round=state.round + wraps)


class PlanInput(TurnInput):
    def __init__(self, start: State, people: People, sound: Callable[[str], None]) -> None:
        self.queued: Action | None = None  # What closes the turn, if it is to be played as soon as it comes.
        self._sound = sound
        super().__init__(start, people, Listener(self._stepped, lambda _: self.hold_back(), self._hand_over, sound))

    @property
    def is_empty(self) -> bool:
        return not self.draft.steps and self.refuelling is None

    @property
    def is_idle(self) -> bool:
        """Nothing is drafted or selected, so the board is as the others see it."""
        return not self.draft.steps and self._tool is None

    def moved_to(self, start: State) -> "PlanInput":
        """The same plan on a new board, as far as each step still has the same outcome."""
        plan = PlanInput(start, self.people, self._sound)
        for step in self.draft.steps:
            after = replayed(plan.state, step.actions, step.events)
            if after is None or after.pending != step.state.pending:
                plan._select_next()
                return plan
            plan.draft.add(step.actions)
        plan._select_next()
        plan.take_up(self)
        if self.queued and plan._closes_like(self, self.queued):
            plan._queue(self.queued)
        return plan

    def restore(self, kept: KeptPlans) -> bool:
        """Drafts it, and queues it if it was queued. False if it is not legal here."""
        try:
            for step in filter(None, kept.steps):
                self.draft.add(step)
            if kept.refuelling is not None:
                apply(self.state, Refuel(kept.refuelling))
        except IllegalAction:
            return False
        if self.state.turn != self.draft.start.turn:
            return False
        self._select_next()
        if kept.refuelling is not None:
            self.hold_refuel(kept.refuelling)
        if kept.queued and not self.ending().blocked:
            self._queue(self._closing())
        return True

    def hold_back(self) -> None:
        self.queued = self._ending = self._confirming = None

    def end_turn(self) -> None:
        if self.queued:
            self.hold_back()
            self._sound("undo")
        else:
            super().end_turn()

    def cancel(self) -> bool:
        if super().cancel():
            return True
        if self.draft.steps or self._tool is None:
            return False
        self._change(None)
        return True

    def swap_on_offer(self) -> None:
        return None

    def _stepped(self, before: State, step: Route) -> None:
        self.hold_back()
        self._sound("tick")

    def _hand_over(self, actions: tuple[Action, ...]) -> None:
        self._queue(actions[-1])
        self._sound("tick")

    def _queue(self, closing: Action) -> None:
        """Puts down any ship or card, whose preview would look like part of the turn."""
        self._change(self._tool if isinstance(closing, Refuel) else None)
        self.queued = closing

    def _closes_like(self, old: "PlanInput", closing: Action) -> bool:
        """Whether it is still legal, ends the game only if it did, and carries no new warning."""
        try:
            over = apply(self.state, closing)[0].over
        except IllegalAction:
            return False
        dangers, known = (set(turn_dangers(plan.draft.start, plan.state, closing, self.people)) for plan in (self, old))
        return over == apply(old.state, closing)[0].over and dangers <= known

    def _select_next(self, preferred: int | None = None) -> None:
        if self.draft.steps or preferred is not None:
            super()._select_next(preferred)
        else:
            self._change(None)

    def _change(self, tool: Tool | None) -> None:
        super()._change(tool)
        if self.queued != self._closing():
            self.queued = None

    def _make_preview(self) -> Preview:
        state, pointer = self.state, self._pointer
        if self._tool:
            return super()._make_preview()
        ships = [number for number in state.fleet(state.turn) if not self.why_not_ship(number)]
        here = [number for number in ships if state.ships[number].at == pointer.cell]
        pick = pointer.ship if pointer.ship in here else next(iter(here), None)
        return Preview(state, tr("Queue the turn, or keep it as a draft."), pick=pick)

    def _make_ending(self) -> EndTurnStatus:
        if self.is_empty:
            return EndTurnStatus(tr("Plan a move or a refuel first"), label=tr("Queue turn"))
        if self.queued:
            return EndTurnStatus(note=tr("Press again to hold it back"), label=tr("Queued"), queued=True)
        ending = super()._make_ending()
        note = ending.note if isinstance(self._closing(), Refuel) else tr("Plays when your turn comes")
        return ending._replace(note=note, label=tr("Queue turn"))
