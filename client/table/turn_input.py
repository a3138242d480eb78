"""A person's turn: commands build a draft, and End turn hands it over."""

from collections.abc import Callable
from typing import NamedTuple

from client.table.card_tool import CardTool
from client.table.draft import Draft
from client.table.last_call import is_clock_near, is_final_round
from client.table.preview import Pointer, Preview
from client.table.ship_tool import ShipTool
from client.table.warnings import Danger, turn_dangers
from client.text import names
from client.text.catalogue import tr
from client.text.people import People
from core.actions import HANDS_OVER, Action, End, Fly, Offer, Place, Refuel, Stop
from core.cards import GRAVITY
from core.engine import apply, choices
from core.options import Fleet
from core.queries import must_move
from core.routes import Route
from core.rules.clock import rounds_left
from core.rules.fleet import is_opening_turn, moves_one_ship
from core.rules.placing import placeable_cards
from core.rules.trade import trade_partner
from core.rules.turn import may_end, movable_ships
from core.state import MoveQuestion, State, SwapQuestion


class Listener(NamedTuple):
    stepped: Callable[[State, Route], None]
    undone: Callable[[State], None]
    hand_over: Callable[[tuple[Action, ...]], None]
    sound: Callable[[str], None]


class EndTurnStatus(NamedTuple):
    """What the End turn button shows."""

    blocked: str = ""
    note: str = ""
    dangers: tuple[Danger, ...] = ()
    confirming: bool = False
    label: str = ""  # In place of "End turn".
    queued: bool = False


class _Refuelling(NamedTuple):
    ship: int


Tool = ShipTool | CardTool | _Refuelling


class TurnInput:
    def __init__(self, start: State, people: People, listener: Listener) -> None:
        self.draft = Draft(start)
        self.people = people
        self._listener = listener
        self._pointer = Pointer()
        self.by_keyboard = False
        self._tool: Tool | None = None
        self._confirming: Action | None = None
        self._hinted: Action | None = None  # The start of a hint's step, until the player sets up another.
        self._preview: Preview | None = None
        self._ending: EndTurnStatus | None = None
        self._select_next()

    @property
    def state(self) -> State:
        return self.draft.state

    @property
    def confirming_offer(self) -> bool:
        return isinstance(self._confirming, Offer)

    @property
    def refuelling(self) -> int | None:
        """The ship that End turn would refuel."""
        return self._tool.ship if isinstance(self._tool, _Refuelling) else None

    @property
    def actions_so_far(self) -> tuple[Action, ...]:
        """The draft, and the refuel that is set up, which otherwise waits for End turn."""
        return self.draft.actions if self.refuelling is None else (*self.draft.actions, Refuel(self.refuelling))

    def preview(self) -> Preview:
        if self._preview is None:
            self._preview = self._make_preview()
        return self._preview

    def ending(self) -> EndTurnStatus:
        if self._ending is None:
            self._ending = self._make_ending()
        return self._ending

    def forget_wording(self) -> None:
        """Drops the cached sentences, when the language changes."""
        self._preview = self._ending = None

    def point_at(self, pointer: Pointer, *, moved: bool = False) -> None:
        before, self._pointer = self._pointer, pointer
        if self._hinted:  # A hand that only trembles must not drop the hint.
            moved &= pointer.cell != before.cell
        if self.by_keyboard and moved and pointer.cell is not None:
            self._use_keyboard(False)
        if pointer.cell != before.cell and isinstance(self._tool, ShipTool) and not self.by_keyboard:
            self._tool.alternative = 0
        if pointer != before:
            self._preview = None

    def choose(self) -> None:
        self._use_keyboard(False)
        self._do_previewed()

    def confirm(self, fly_on: bool = False) -> None:
        self.point_at(self._pointer._replace(fly_on=fly_on))
        if not self.preview().actions:
            self._use_keyboard(True)
        if not self.by_keyboard or not isinstance(self._hinted, HANDS_OVER):
            self._do_previewed()
        elif isinstance(self._hinted, End | Refuel):
            self.end_turn()
        elif isinstance(self._hinted, Offer):
            self.offer_swap()
        else:
            self.answer(self._hinted)

    def nudge(self, direction: str) -> None:
        if isinstance(self._tool, CardTool | ShipTool):
            self._tool.nudge(direction)
            self._hinted = None
        self._use_keyboard(True)

    def next_move(self, steps: int = 1) -> bool:
        """False if no move is on show."""
        if not isinstance(self._tool, ShipTool) or not self.preview().move:
            return False
        self._tool.alternative += steps
        self._preview = None
        return True

    def next_ship(self) -> None:
        state, current = self.state, self.preview().ship
        refuelling = isinstance(self._tool, _Refuelling)
        ships = self._landed_ships() if refuelling else [n for n in state.fleet(state.turn) if not self.why_not_ship(n)]
        if ships:
            self.select_ship(next((n for n in ships if current is not None and n > current), ships[0]))
            self._use_keyboard(True)

    def select_ship(self, number: int) -> None:
        if isinstance(self._tool, _Refuelling) and number in self._landed_ships():
            self._take(_Refuelling(number))
        elif not self.why_not_ship(number):
            self._take(ShipTool(self.state, number, self.people, chosen=True))

    def hold_refuel(self, ship: int) -> None:
        self._change(_Refuelling(ship))

    def show_hint(self, hint: Route) -> None:
        """Sets up a hint's step, so that Enter does exactly that."""
        action, question = hint.actions[0], self.state.pending
        tool = self._tool
        if isinstance(action, Refuel):
            tool = _Refuelling(action.ship)
        elif isinstance(action, Place):
            tool = CardTool(self.state, action.card, self._ship_in_hand(), action)
            tool.fixed = action.at if action.card in GRAVITY else None
        elif isinstance(action, Fly | Stop):
            (tool := ShipTool(self.state, action.ship, self.people)).suggest(hint)
        elif isinstance(question, MoveQuestion):
            (tool := ShipTool(self.state, question.ship, self.people)).suggest(hint)
        elif not isinstance(tool, ShipTool):
            tool = None
        self._change(tool)
        self._hinted = action
        self._use_keyboard(True)

    def take_step(self, actions: tuple[Action, ...]) -> None:
        """Drafts a move or a card that was decided earlier."""
        self._listener.stepped(self.state, self.draft.add(actions))
        self._select_next()

    def take_up(self, other: "TurnInput") -> None:
        """Holds the ship or card that the same draft held on an earlier board."""
        tool, self._pointer = other._tool, other._pointer
        if isinstance(tool, _Refuelling):
            self._change(tool)
        elif isinstance(tool, ShipTool) and not self.why_not_ship(tool.ship):
            self._change(ShipTool(self.state, tool.ship, self.people, chosen=tool.chosen))
        elif isinstance(tool, CardTool) and not self.why_not_card(tool.card):
            self._change(CardTool(self.state, tool.card, tool.ship))

    def select_card(self, card: str, *, keyboard: bool = False) -> None:
        if isinstance(self._tool, CardTool) and self._tool.card == card:
            self._put_down()
        elif not self.why_not_card(card):
            self._take(CardTool(self.state, card, self._ship_in_hand()))
            self._use_keyboard(keyboard)

    def toggle_refuel(self) -> None:
        if isinstance(self._tool, _Refuelling):
            self._put_down()
        elif not self.why_not_refuel():
            self._take(_Refuelling(min(self._landed_ships(), key=lambda number: self.state.ships[number].fuel)))

    def undo(self) -> None:
        if self.draft.steps:
            step = self.draft.undo()
            self._listener.undone(self.state)
            self._listener.sound("undo")
            self._select_next(step.state.moved[-1] if len(step.state.moved) > len(self.state.moved) else None)
        elif isinstance(self._tool, _Refuelling):
            self._put_down()

    def cancel(self) -> bool:
        """Steps back, as Esc does. False if there was nothing to cancel."""
        if self._confirming:
            self._change(self._tool)
        elif isinstance(self._tool, CardTool) and self._tool.fixed is not None:
            self._tool.fixed, self._preview = None, None
        elif isinstance(self._tool, CardTool | _Refuelling):
            self._put_down()
        elif isinstance(self.state.pending, MoveQuestion) and self.draft.steps:
            self.undo()
        else:
            return False
        return True

    def end_turn(self) -> None:
        ending = self.ending()
        if not ending.blocked:
            self._close_with(self._closing(), confirm=any(danger.confirm for danger in ending.dangers))

    def offer_swap(self) -> None:
        if offer := self.swap_on_offer():
            self._close_with(offer, confirm=bool(self.draft.steps))

    def answer(self, action: Action) -> None:
        if action in choices(self.state).actions:
            self._listener.hand_over((action,))

    def swap_on_offer(self) -> Offer | None:
        partner = trade_partner(self.state)
        return Offer(partner) if partner and Offer(partner) in choices(self.state).actions else None

    def why_not_ship(self, number: int) -> str:
        state, ship = self.state, self.state.ships[number]
        if isinstance(state.pending, MoveQuestion) and state.pending.ship == number:
            return ""
        if ship.at is None:
            return tr("This ship is lost.")
        if state.pending or number in movable_ships(state):
            return self._why_busy()
        if number in state.moved:
            return tr("It has moved this turn. Undo to change that.")
        if state.moved and is_opening_turn(state) and state.options.fleet == Fleet.ALL:
            return tr("Opening turn: only one ship moves")
        if state.moved and moves_one_ship(state):
            return tr("House rule: only one ship moves each turn.")
        return (
            tr("It has no fuel: take a refuel turn.") if state.is_landed(ship) else tr("It is stranded without fuel.")
        )

    def why_not_card(self, card: str) -> str:
        if self.state.pending or card in placeable_cards(self.state):
            return self._why_busy()
        return tr("One card a turn. Undo to place another instead.")

    def why_not_refuel(self) -> str:
        if self.state.pending and not self.draft.steps:
            return self._why_busy()
        if not self._landed_ships(self.draft.start):
            return tr("Only a ship landed on a planet can refuel.")
        has_begun = self.state.moved or self.state.placed
        return tr("Refuelling takes the whole turn: no move and no card.") if has_begun else ""

    def _why_busy(self) -> str:
        if isinstance(self.state.pending, SwapQuestion):
            return tr("Answer the offer first.")
        return tr("Finish the move first.") if self.state.pending else ""

    def _landed_ships(self, state: State | None = None) -> list[int]:
        state = state or self.state
        return [number for number in state.fleet(state.turn) if state.is_landed(state.ships[number])]

    def _ship_in_hand(self) -> int | None:
        return self._tool.ship if isinstance(self._tool, ShipTool | CardTool) else None

    def _closing(self) -> Action:
        return Refuel(self._tool.ship) if isinstance(self._tool, _Refuelling) else End()

    def _close_with(self, closing: Action, confirm: bool) -> None:
        if confirm and self._confirming != closing:
            self._confirming, self._ending, self._preview = closing, None, None
            self._listener.sound("knocks")
        else:
            self._listener.hand_over((*self.draft.actions, closing))

    def _do_previewed(self) -> None:
        preview, tool = self.preview(), self._tool
        if preview.pick is not None:
            self.select_ship(preview.pick)
        elif preview.actions and isinstance(tool, CardTool) and tool.card in GRAVITY and tool.fixed is None:
            tool.fixed = preview.cursor
            self._take(tool)
        elif preview.actions:
            before = self.state
            self._listener.stepped(before, self.draft.add(preview.actions))
            self._select_next(self._ship_in_hand() if isinstance(tool, CardTool) else None)
            if isinstance(tool, CardTool) and (second := placeable_cards(self.state)):
                self._change(CardTool(self.state, second[0], self._ship_in_hand()))

    def _select_next(self, preferred: int | None = None) -> None:
        state = self.state
        if state.pending:
            ships = [state.pending.ship] if isinstance(state.pending, MoveQuestion) else []
        else:
            ships = sorted(
                movable_ships(state), key=lambda number: (number != preferred, not state.ships[number].speed)
            )
        self._change(ShipTool(state, ships[0], self.people) if ships else None)

    def _put_down(self) -> None:
        self._select_next(self._ship_in_hand())
        self._listener.sound("undo")

    def _take(self, tool: Tool) -> None:
        self._change(tool)
        self._listener.sound("tick")

    def _change(self, tool: Tool | None) -> None:
        self._tool, self._confirming, self._preview, self._ending = tool, None, None, None
        self._hinted = None

    def _use_keyboard(self, keyboard: bool) -> None:
        self.by_keyboard, self._preview = keyboard, None

    def _make_preview(self) -> Preview:
        state, tool = self.state, self._tool
        if isinstance(tool, _Refuelling):
            letter = names.ship_letter(state, tool.ship)
            here = (n for n in self._landed_ships() if n != tool.ship and state.ships[n].at == self._pointer.cell)
            prompt = tr("Refuel ship {letter}: End turn confirms.", letter=letter)
            return Preview(state, prompt, tr("Flying ships pause"), tool.ship, refuelling=True, pick=next(here, None))
        if tool and self.by_keyboard and isinstance(self._hinted, HANDS_OVER):
            return tool.preview(Pointer(), keyboard=False)
        if tool:
            return tool.preview(self._pointer, self.by_keyboard)
        if not state.moved and not self.why_not_refuel():
            return Preview(state, tr("No ship has the fuel to move."), tr("Take a refuel turn"))
        return Preview(state, tr("End your turn when you are ready."), tr("Undo takes back any step"))

    def _make_ending(self) -> EndTurnStatus:
        state, closing = self.state, self._closing()
        if state.pending:
            return EndTurnStatus(
                tr("Answer the offer first") if isinstance(state.pending, SwapQuestion) else tr("Finish the move first")
            )
        movable = movable_ships(state)
        if isinstance(closing, End) and not may_end(state, movable):
            flying = [number for number in movable if must_move(state, state.ships[number])]
            if flying:
                return EndTurnStatus(tr("Move ship {letter} first", letter=names.ship_letter(state, flying[0])))
            return EndTurnStatus(tr("Move a ship first"))
        dangers = tuple(turn_dangers(self.draft.start, state, closing, self.people))
        note = tr("You may still place a card") if placeable_cards(state) else ""
        if isinstance(closing, Refuel):
            note = tr("Refuels ship {letter}", letter=names.ship_letter(state, closing.ship))
        if is_final_round(state):
            note = tr("This is your last turn")
        elif is_clock_near(state) and rounds_left(state) == 1:
            note = tr("Last turn, unless somebody colonizes")
        if not dangers and apply(state, closing)[0].over:
            note = tr("This ends the game: you finish {place}", place=names.ordinal(1))
        return EndTurnStatus("", note, dangers, self._confirming == closing)
