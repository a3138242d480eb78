"""A board screen at which a person here takes turns."""

from collections.abc import Callable
from functools import partial

from client.app import App
from client.board.scene import Sketch
from client.graphics.palette import DANGER, TEXT
from client.graphics.shapes import Point
from client.match.board_screen import BoardScreen
from client.match.panels import dock
from client.match.panels.log_panel import LogPanel
from client.match.panels.players import scores_after_swap
from client.match.panels.top_bar import TopButton, TopLine, turn_badge
from client.table.hints import Hints
from client.table.presenter import MatchPresenter
from client.table.preview import Preview
from client.table.turn_input import ARROWS, EndTurnStatus, TurnInput
from client.table.warnings import threat_to_home
from client.text.catalogue import tr
from client.text.keys import key_for
from client.text.names import seat_label, with_full_stop
from client.text.people import who
from client.ui.canvas import Canvas
from client.ui.screen import Key
from core.actions import Accept, Decline
from core.engine import apply
from core.state import SwapQuestion

_CARD_KEYS = tuple("12345678")
_TURN_KEYS = (*ARROWS, *_CARD_KEYS, "enter", "tab", "space", "z", "r", "c", "o", "y", "n", "h")


class TurnScreen(BoardScreen):
    place = "practice"

    def __init__(self, app: App, match: MatchPresenter, log: LogPanel, hints: Hints | None) -> None:
        super().__init__(app, match, log)
        self._hints = hints
        self._clicked: int | None = None  # The hex under the pointer, if it has stayed there since a click.

    def name_of(self, home: str) -> str:
        return next((seat_label(seat) for seat in self.match.snapshot.seats if seat.home == home), home)

    def undo_action(self) -> Callable[[], object] | None:
        turn = self.match.drafting
        return turn.undo if turn and (turn.draft.steps or turn.preview().refuelling) else None

    def preview(self) -> Preview:
        turn = self._pointed_turn()
        if not turn:
            preview = super().preview()
        elif self.match.playback.beat:
            preview = Preview(self.match.playback.state, turn.preview().prompt, turn.preview().aside)
        else:
            preview = self.with_hex_note(turn.preview())
        # A note on what was just clicked would only hide the next choices.
        stale = preview.cursor == self._clicked and not (preview.move or preview.card or (turn and turn.by_keyboard))
        return preview._replace(note=None) if stale and self._inspected is None else preview

    def tick(self) -> bool:
        changed = super().tick()
        return bool(self._hints and self._hints.tick(self.match.turn)) or changed

    def top_line(self, preview: Preview) -> TopLine:
        match, state = self.match, self.match.playback.state
        if match.replaying:
            text = tr("The last round again: {player}'s turn.", player=who(state.turn))
            return TopLine(tr("Replay"), text, tr("Click to skip"))
        if home := match.waiting_to_pass:
            text = tr("Pass the computer to {name}.", name=who(home))
            return TopLine(turn_badge(home), text, home=home)
        if match.turn:
            return self._own_top_line(match.turn, preview)
        if state.over:
            return TopLine(tr("Game over"), tr("Counting the planets…"))
        home, name = state.actor, who(state.actor) if match.snapshot.match_id else self.name_of(state.actor)
        if match.playback.beat:
            text = tr("{name} is moving.", name=name)
        elif home == match.viewer:
            text = tr("Sending your turn…")
        else:
            text = (
                tr("{name} is thinking…", name=name)
                if home == state.turn
                else tr("{name} is considering the swap…", name=name)
            )
        return TopLine(turn_badge(home), text, home=home)

    def draw_dock(self, canvas: Canvas, preview: Preview) -> None:
        match, turn = self.match, self.match.drafting
        if home := match.waiting_to_pass:
            dock.draw_handover(canvas, home, self.name_of(home), match.take_computer)
            return
        state = turn.state if turn else match.playback.state
        held = turn.preview() if turn else preview
        chosen = dock.Selection(held.ship, held.card, held.refuelling)
        idle = tr("The game is over") if state.over else tr("Waiting for {player}", player=who(state.actor))
        idle = tr("The match is paused") if match.paused else idle
        if match.viewer:
            canvas.layer(dock.draw_fleet, state, match.viewer, turn, chosen, idle, self.ship_statuses())
            self.draw_hand(canvas, turn)
        ending = turn.ending() if turn else EndTurnStatus(idle)
        canvas.layer(dock.draw_turn_buttons, turn, ending, state, chosen, self.undo_action())

    def draw_hand(self, canvas: Canvas, turn: TurnInput | None) -> None:
        state, card = (turn.state, turn.preview().card) if turn else (self.match.playback.state, None)
        canvas.layer(dock.draw_hand, self.match.hand, state, turn, card)

    def ship_statuses(self) -> tuple[tuple[int, str], ...]:
        """Words for ships' rows, in place of the usual ones."""
        return ()

    def sketches(self) -> tuple[Sketch, ...]:
        sketches, turn = super().sketches(), self.match.drafting
        if not turn or self.match.playback.beat:
            return sketches
        move = turn.preview().move
        if raid := threat_to_home(move.route.state if move else turn.state, turn.state.actor):
            sketches += (Sketch(raid[1].events, DANGER, threat=True),)
        if self._hints and self._hints.shown:
            sketches += (Sketch(self._hints.shown.events, TEXT),)
        return sketches

    def lit_hexes(self) -> tuple[int, ...]:
        return super().lit_hexes() or (self._hints.ringed if self._hints else ())

    def on_pointer(self, point: Point | None, shift: bool) -> None:
        super().on_pointer(point, shift)
        if self._clicked is not None and self.pointer().cell != self._clicked:
            self._clicked = None

    def on_click(self, point: Point) -> None:
        if not self.match.skip_animation() and (turn := self._pointed_turn()):
            self._clicked = self.pointer().cell if turn.preview().actions else None
            turn.click()

    def on_right_click(self) -> None:
        if not self.match.skip_animation() and self.match.drafting:
            self.match.drafting.cancel()

    def on_key(self, key: Key) -> bool:
        if super().on_key(key):
            return True
        if key.name == "l":
            self.match.replay_last_round()
            return True
        if key.name in _TURN_KEYS and self.match.skip_animation():
            return True
        turn = self._pointed_turn()
        return bool(turn and self._press_in_turn(turn, key))

    def _press_in_turn(self, turn: TurnInput, key: Key) -> bool:
        stacks = dock.hand_stacks(self.match.hand)
        if key.name in ARROWS:
            turn.arrow(key.name)
        elif key.name == "enter":
            if not (self._hints and self._hints.thinking):
                turn.enter(key.shift)
        elif key.name == "tab":
            turn.next_ship()
        elif key.name == "c":
            turn.next_route()
        elif key.name in _CARD_KEYS[: len(stacks)] and not turn.why_not_card(card := stacks[int(key.name) - 1][0]):
            turn.select_card(card, keyboard=self.pointer().cell is None or turn.by_keyboard)
        elif key.name == "z" and (undo := self.undo_action()):
            undo()
        elif key.name == "o":
            turn.offer_swap()
        else:
            return key.name == "escape" and turn.cancel()
        return True

    def _own_top_line(self, turn: TurnInput, preview: Preview) -> TopLine:
        state = turn.state
        line = TopLine(tr("Your turn"), preview.prompt, preview.aside, state.actor, ours=True)
        if len(self.match.locals) > 1:
            line = line._replace(badge=turn_badge(state.actor))
        if isinstance(state.pending, SwapQuestion):
            scores = scores_after_swap(state)
            text = tr(
                "{player} offers to swap homes back. Scores then: {scores}.", player=who(state.turn), scores=scores
            )
            accept = TopButton(tr("Accept"), partial(self._answer, True), "y", "primary")
            decline = TopButton(tr("Decline"), partial(self._answer, False), "n")
            line = line._replace(badge=tr("Swap?"), text=text, aside="", buttons=(accept, decline))
        if turn.ending().confirming:
            text = with_full_stop(turn.ending().dangers[0].text)
            return line._replace(text=text, aside=tr("Press again, or undo"), alarm=True)
        line = line._replace(buttons=line.buttons or self._swap_buttons(turn))
        if turn.confirming_offer:
            return line._replace(text=tr("An offer makes your move final. Press again, or undo."), aside="", alarm=True)
        if not self._hints:
            return line
        if self._hints.text:
            aside = tr("{key} does it", key=key_for("confirm")) if self._hints.shown else ""
            line = line._replace(text=self._hints.text, aside=aside)
        return line._replace(buttons=(*line.buttons, TopButton(tr("Hint"), self._ask_for_hint, "h")))

    def _swap_buttons(self, turn: TurnInput) -> tuple[TopButton, ...]:
        if self.match.playback.beat or not (offer := turn.swap_on_offer()):
            return ()
        scores = scores_after_swap(apply(turn.state, offer)[0])
        effect = tr("You each get your own home back. Scores after it: {scores}.", scores=scores)
        tip = "\n".join((effect, tr("This makes your turn so far final.")))
        swap = TopButton(tr("Offer home swap"), turn.offer_swap, "o", "primary", tip, "Offer home swap")
        return (swap._replace(label=tr("Make it final and offer"), style="danger") if turn.confirming_offer else swap,)

    @property
    def _hint_text(self) -> str:
        return self._hints.text if self._hints else ""

    def _pointed_turn(self) -> TurnInput | None:
        if turn := self.match.drafting:
            turn.point_at(self.pointer())
        return turn

    def _ask_for_hint(self) -> None:
        if self._hints and self.match.turn:
            self.match.dismiss_announcement()
            self._hints.ask(self.match.turn)

    def _answer(self, accept: bool) -> None:
        if self.match.turn:
            self.match.turn.answer(Accept() if accept else Decline())
