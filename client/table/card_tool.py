"""Placing a card: choose its hex, then aim it if it has an arrow."""

from client.table.memory import remembered
from client.table.moves import move_map
from client.table.notes import Line, Note
from client.table.preview import Pointer, Preview, nudged
from client.text import names
from client.text.catalogue import tr
from client.text.keys import direction_keys, key_for, wording
from client.text.refusals import why_not_here
from core.actions import Place
from core.cards import GRAVITY, WORMHOLE
from core.engine import apply, choices
from core.errors import IllegalAction
from core.state import State


class CardTool:
    def __init__(self, state: State, card: str, ship: int | None, start: Place | None = None) -> None:
        """`ship` is the one whose destinations are previewed meanwhile."""
        self._state = state
        self.card = card
        self.ship = ship
        self.fixed: int | None = None  # The hex, once chosen and while aiming.
        self._open = choices(state).placements.get(card, 0)
        anchor = state.ships[ship] if ship is not None else None
        self._heading = anchor.heading or 0 if anchor else 0
        own = [other.at for other in state.ships if other.owner == state.turn and other.at is not None]
        near = anchor.at if anchor and anchor.at is not None else next(iter(own), 0)
        self._cursor = state.board.grid.neighbours[near][self._heading]
        if start:
            self._cursor, self._heading = start.at, start.heading or 0

    def nudge(self, direction: str) -> None:
        if self.fixed is None:
            self._cursor = nudged(self._state.board.grid, self._cursor, direction)
        else:
            self._heading = (self._heading + (1 if direction in ("right", "down") else -1)) % 6

    def preview(self, pointer: Pointer, keyboard: bool) -> Preview:
        if self.fixed is not None:
            if pointer.heading is not None and not keyboard:
                self._heading = pointer.heading
            aside = tr("{keys} aim, {confirm} places", keys=key_for("left", "right"), confirm=key_for("confirm"))
            aside = aside if keyboard else tr("Point round the hex, then click")
            return self._with_card(
                self.fixed, Preview(self._state, tr("Aim the arrow."), aside, self.ship, aiming=True)
            )
        prompts = _prompts(self.card, bool(self._state.placed), keyboard, wording())
        base = Preview(self._state, *prompts, self.ship, card=self.card, open_mask=self._open)
        if not keyboard:
            if pointer.cell is None:
                return base
            self._cursor = pointer.cell
        return self._with_card(self._cursor, base)

    def _with_card(self, cell: int, base: Preview) -> Preview:
        action = Place(self.card, cell, self._heading if self.card in GRAVITY else None)
        try:
            after, _ = apply(self._state, action)
        except IllegalAction as refusal:
            return base._replace(
                cursor=cell, note=Note(tr("Not here"), (Line(why_not_here(refusal.reason), "caution"),))
            )
        targets = None if self.ship is None else move_map(self._state, self.ship)
        # A card off every route changes none of them, unless it gives a wormhole another way out.
        changed = after.board.wormholes if self.card == WORMHOLE else (cell,)
        if targets and not targets.entered.isdisjoint(changed):
            targets = targets.with_card(after, changed)
        return base._replace(with_card=after, card=self.card, cursor=cell, targets=targets, actions=(action,))


@remembered
def _prompts(card: str, is_second: bool, keyboard: bool, _wording: object) -> tuple[str, str]:
    prompt = tr("Choose a hex for the second wormhole, if you like.") if is_second else names.card_words(card).prompt
    if not keyboard:
        return prompt, tr("Right-click cancels")
    keys = {"keys": direction_keys(), "confirm": key_for("confirm"), "back": key_for("back")}
    return prompt, tr("{keys} move, {confirm} places, {back} cancels", **keys)
