"""Placing cards (rules 7, 27-31)."""

from functools import lru_cache

from core.actions import Place
from core.board import Card
from core.cards import CARD_NAMES, GRAVITY, HIDDEN, HOLES, WORMHOLE
from core.errors import Illegal, IllegalAction
from core.events import Event, Placed
from core.state import State, with_item
from core.tuples import make

_HEADINGS = range(6)


def placeable_cards(state: State) -> tuple[str, ...]:
    """The different cards that the player on turn may still place."""
    if not state.placed:
        return _different_cards(state.hands[state.players.index(state.turn)])
    if _second_wormhole_allowed(state) and WORMHOLE in _different_cards(state.hand(state.turn)):
        return (WORMHOLE,)
    return ()


@lru_cache(maxsize=16)
def _different_cards(hand: tuple[str, ...]) -> tuple[str, ...]:
    return CARD_NAMES if HIDDEN in hand else tuple(dict.fromkeys(hand))


def open_masks(state: State) -> tuple[int, int]:
    """The cells open to most cards, and those open to wormholes and black holes."""
    board = state.board
    taken, bits, everywhere = board.taken_mask, board.grid.bits, board.grid.all_mask
    for ship in state.ships:
        if (at := ship.at) is not None:
            taken |= bits[at]
    return everywhere ^ taken, everywhere ^ (taken | board.beside_planet_mask)


def open_cells_by_card(state: State, cards: tuple[str, ...]) -> dict[str, int]:
    """A mask for each of these cards that has anywhere to go."""
    empty, clear = open_masks(state)
    masks = dict.fromkeys(cards, empty)
    for hole in HOLES:
        if hole in masks:
            masks[hole] = clear
    return masks if clear else {card: mask for card, mask in masks.items() if mask}


def place(state: State, action: Place, events: list[Event]) -> State:
    card, at, heading = action.card, action.at, action.heading
    seat = state.players.index(state.turn)
    hand = state.hands[seat]
    if card not in CARD_NAMES or (card not in hand and HIDDEN not in hand):
        raise IllegalAction(Illegal.CARD_NOT_HELD, player=state.turn, card=card)
    if state.placed and not (card == WORMHOLE and _second_wormhole_allowed(state)):
        raise IllegalAction(Illegal.SECOND_CARD)
    if heading not in (_HEADINGS if card in GRAVITY else (None,)):
        raise IllegalAction(Illegal.WRONG_ARROW)
    board = state.board
    if at not in board.grid.cells:
        raise IllegalAction(Illegal.OFF_THE_BOARD)
    if at in board.planet_at:
        raise IllegalAction(Illegal.HEX_HOLDS_PLANET)
    if at in board.card_at:
        raise IllegalAction(Illegal.HEX_HOLDS_CARD)
    for ship in state.ships:
        if ship.at == at:
            raise IllegalAction(Illegal.HEX_HOLDS_SHIP)
    if card in HOLES and board.beside_planet_mask >> at & 1:
        if any(cell in board.planet_at for cell in board.grid.neighbours[at]):
            raise IllegalAction(Illegal.HOLE_BESIDE_PLANET)
        raise IllegalAction(Illegal.HOLE_BESIDE_GRAVITY)
    events.append(make(Placed, (state.turn, card, at, heading)))
    index = hand.index(card if card in hand else HIDDEN)
    hands = with_item(state.hands, seat, hand[:index] + hand[index + 1 :])
    return state.with_placing(board.with_card(make(Card, (at, card, heading))), hands, (*state.placed, card))


def _second_wormhole_allowed(state: State) -> bool:
    return state.placed == (WORMHOLE,) and len(state.board.wormholes) == 1
