"""Turning a person's or a bot's plan into the payload of an `action` entry."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from core.actions import HANDS_OVER, Action, Decline, Place
from core.engine import apply, apply_all, choices
from core.errors import IllegalAction
from core.notation.actions import write_action
from core.state import State, SwapQuestion
from net.deal.dealer import Dealer
from net.log.ledger import Ledger, Rejected
from net.wire.codec import digest, ordered
from net.wire.identity import Identity
from net.world import Puzzle, World

STAND_IN = "normal"
_FINISHER = "easy"  # Answers at once.


class Turns:
    def __init__(self, world: World, dealer: Dealer, identity: Identity) -> None:
        self._world = world
        self._dealer = dealer
        self._seed = digest("bot", identity.secret)
        self._asked_at: bytes | None = None
        self._draft: tuple[Action, ...] = ()
        self._plan: tuple[Action, ...] | None = None

    def hand(self, ledger: Ledger, seat: int) -> dict[int, str]:
        """A seat's unplayed cards by deck position; empty if this peer does not hold them."""
        genesis = ledger.genesis
        return {
            position: genesis.deck[card]
            for position, card in self._dealer.cards(ledger.deal).items()
            if genesis.dealt_to[position] == seat and position not in ledger.played
        }

    def is_thinking(self, ledger: Ledger) -> bool:
        return self._asked_at == ledger.head

    def ask_bot(self, ledger: Ledger, level: str, *, cards: bool) -> None:
        self._ask(ledger, (), Puzzle(level, self._view(ledger), self._seed, cards))

    def finish(self, ledger: Ledger, draft: Sequence[Action]) -> None:
        """Have a bot complete the draft without a card, or decline the trade. An illegal draft is ignored."""
        with suppress(IllegalAction):
            view, _ = apply_all(self._view(ledger), draft)
            self._ask(ledger, tuple(draft), Puzzle(_FINISHER, view, self._seed, cards=False))

    def write_plan(self, ledger: Ledger, write: Callable[[object], None]) -> bool:
        """Whether the bot had answered. Should it have failed, any legal turn is better than a stalled match."""
        if not self.is_thinking(ledger) or self._plan is None:
            return False
        try:
            write(self.payload(ledger, (*self._draft, *self._plan)))
        except Rejected:
            write(self.payload(ledger, _any_turn(self._view(ledger))))
        return True

    def payload(self, ledger: Ledger, actions: Sequence[Action]) -> object:
        """Raises Rejected for a card that is not in the hand. The ledger checks the rest."""
        assert ledger.state
        seat = ledger.genesis.seat_of(ledger.state.actor)
        hand, openings = self.hand(ledger, seat), []
        for card in (action.card for action in actions if isinstance(action, Place)):
            position = next((position for position, name in hand.items() if name == card), None)
            if position is None:
                raise Rejected(f"the hand holds no {card}")
            del hand[position]
            openings.append(self._dealer.opening(ledger.deal, ledger.head, position))
        return [seat, [ordered(write_action(action, ledger.state.board.grid)) for action in actions], openings]

    def _view(self, ledger: Ledger) -> State:
        assert ledger.state
        actor = ledger.state.actor
        hand = self.hand(ledger, ledger.genesis.seat_of(actor))
        return ledger.state.with_hand(actor, tuple(hand.values())) if hand else ledger.state

    def _ask(self, ledger: Ledger, draft: tuple[Action, ...], puzzle: Puzzle) -> None:
        def answered(plan: tuple[Action, ...]) -> None:
            if self._asked_at == ledger.head:
                self._plan = plan

        self._asked_at, self._draft, self._plan = ledger.head, draft, None
        if draft and isinstance(draft[-1], HANDS_OVER):
            answered(())
        elif puzzle.level == _FINISHER and not puzzle.cards and isinstance(puzzle.view.pending, SwapQuestion):
            answered((Decline(),))
        else:
            self._world.think(puzzle, answered)


def _any_turn(state: State) -> list[Action]:
    actions: list[Action] = []
    while not (actions and isinstance(actions[-1], HANDS_OVER)):
        actions.append(choices(state).actions[-1])
        state, _ = apply(state, actions[-1])
    return actions
