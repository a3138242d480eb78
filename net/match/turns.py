"""Turning a person's or a bot's plan into the payload of an `action` entry."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain

from core.actions import HANDS_OVER, Action, Decline, End, Fly, Refuel, Stop
from core.engine import apply, apply_all, choices
from core.errors import IllegalAction
from core.state import State, SwapQuestion
from net.deal.dealer import Dealer
from net.log.hands import hand_of, turn_payload
from net.log.state import LogState, Rejected
from net.types.environment import BotTask, Environment
from net.wire.codec import digest
from net.wire.identity import Identity

_FINISHER = "easy"  # Answers at once.
_logger = logging.getLogger(__name__)


class TurnBuilder:
    def __init__(self, env: Environment, dealer: Dealer, identity: Identity) -> None:
        self._env = env
        self._dealer = dealer
        self._seed = digest("bot", identity.secret)
        self._asked_at: bytes | None = None
        self._draft: tuple[Action, ...] = ()
        self._plan: tuple[Action, ...] | None = None
        self._finishing: State | None = None  # Where the draft stopped, if time has run out.

    def is_thinking(self, log_state: LogState) -> bool:
        return self._asked_at == log_state.head

    def ask_bot(self, log_state: LogState, level: str, *, cards: bool) -> None:
        seed = log_state.deal.seed if log_state.genesis.switches.daily else self._seed  # The same replies for all.
        self._ask(log_state, (), BotTask(level, self._view(log_state), seed, cards))

    def finish(self, log_state: LogState, draft: Sequence[Action]) -> None:
        """Complete the draft with as little as the rules allow, or decline the trade. Raises IllegalAction."""
        view, _ = apply_all(self._view(log_state), draft)
        self._ask(log_state, tuple(draft), BotTask(_FINISHER, view, self._seed, cards=False))
        self._finishing = view

    def is_finishing(self, log_state: LogState) -> bool:
        return self.is_thinking(log_state) and self._finishing is not None

    def write_plan(self, log_state: LogState, write: Callable[[object], None]) -> tuple[Action, ...] | None:
        """What was added to the draft, once the bot has answered. If it failed, any legal turn beats a stall."""
        if not self.is_thinking(log_state) or self._plan is None:
            return None
        plan = _least_of(self._plan, self._finishing) if self._finishing and self._plan else self._plan
        try:
            write(self.payload(log_state, (*self._draft, *plan)))
        except Rejected:
            _logger.warning("a bot gave no legal turn")
            write(self.payload(log_state, plan := tuple(_any_turn(self._view(log_state)))))
        return plan

    def payload(self, log_state: LogState, actions: Sequence[Action]) -> object:
        return turn_payload(self._dealer, log_state, actions)

    def _view(self, log_state: LogState) -> State:
        assert log_state.state
        actor = log_state.state.actor
        hand = hand_of(self._dealer, log_state, log_state.genesis.seat_of(actor))
        return log_state.state.with_hand(actor, tuple(hand.values())) if hand else log_state.state

    def _ask(self, log_state: LogState, draft: tuple[Action, ...], task: BotTask) -> None:
        def answered(plan: tuple[Action, ...]) -> None:
            if self._asked_at == log_state.head:
                self._plan = plan

        self._asked_at, self._draft, self._plan, self._finishing = log_state.head, draft, None, None
        if draft and isinstance(draft[-1], HANDS_OVER):
            answered(())
        elif task.level == _FINISHER and not task.cards and isinstance(task.view.pending, SwapQuestion):
            answered((Decline(),))
        else:
            self._env.think(task, answered)


def _least_of(plan: tuple[Action, ...], state: State) -> tuple[Action, ...]:
    """The part of a bot's plan that ends the turn. A landed ship may guard a home, so it stays if the rules let it."""
    moves: list[list[Action]] = [[]]
    for action in plan[:-1]:
        if isinstance(action, Fly | Stop):
            moves.append([])
        moves[-1].append(action)
    under_way, *others = moves
    flights = [move for move in others if not _is_launch(move[0], state)]
    waits = [(action,) for action in choices(state).actions if isinstance(action, Refuel)]
    shortest = [(*under_way, *chain(*kept), End()) for kept in ([], flights, others[:1])]
    for candidate in (*shortest[:2], *waits, shortest[2]):
        with suppress(IllegalAction):
            apply_all(state, candidate)
            return candidate
    return plan


def _is_launch(action: Action, state: State) -> bool:
    return isinstance(action, Fly) and state.is_landed(state.ships[action.ship])


def _any_turn(state: State) -> list[Action]:
    actions: list[Action] = []
    while not (actions and isinstance(actions[-1], HANDS_OVER)):
        actions.append(choices(state).actions[-1])
        state, _ = apply(state, actions[-1])
    return actions
