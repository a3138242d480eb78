"""Placing cards (rules 7, 27-31)."""

from core.actions import Place
from core.board import Card
from core.cards import CARD_NAMES, GRAVITY, HIDDEN, HOLES, WORMHOLE
from core.errors import Illegal, IllegalAction
from core.events import Event, Placed
from core.state import State, with_item


def placeable_cards(state: State) -> tuple[str, ...]:
    """The different cards that the player on turn may still place."""
    if state.placed and not _second_wormhole_allowed(state):
        return ()
    hand = state.hand(state.turn)
    held = CARD_NAMES if HIDDEN in hand else tuple(dict.fromkeys(hand))
    if state.placed:
        return (WORMHOLE,) if WORMHOLE in held else ()
    return held


def open_masks(state: State) -> tuple[int, int]:
    """The cells open to most cards, and those open to wormholes and black holes."""
    taken = state.board.taken_mask
    for ship in state.ships:
        if ship.at is not None:
            taken |= 1 << ship.at
    empty = state.board.grid.all_mask & ~taken
    return empty, empty & ~state.board.beside_planet_mask


def place(state: State, action: Place, events: list[Event]) -> State:
    card, at, heading = action.card, action.at, action.heading
    seat = state.players.index(state.turn)
    hand = state.hands[seat]
    if card not in CARD_NAMES or (card not in hand and HIDDEN not in hand):
        raise IllegalAction(Illegal.CARD_NOT_HELD, player=state.turn, card=card)
    if state.placed and not (card == WORMHOLE and _second_wormhole_allowed(state)):
        raise IllegalAction(Illegal.SECOND_CARD)
    if heading not in (range(6) if card in GRAVITY else (None,)):
        raise IllegalAction(Illegal.WRONG_ARROW)
    if at not in state.board.grid.cells:
        raise IllegalAction(Illegal.OFF_THE_BOARD)
    empty, clear_of_planets = open_masks(state)
    if not empty >> at & 1:
        if at in state.board.planet_at:
            raise IllegalAction(Illegal.HEX_HOLDS_PLANET)
        raise IllegalAction(Illegal.HEX_HOLDS_CARD if at in state.board.card_at else Illegal.HEX_HOLDS_SHIP)
    if card in HOLES and not clear_of_planets >> at & 1:
        if any(cell in state.board.planet_at for cell in state.board.grid.neighbours[at]):
            raise IllegalAction(Illegal.HOLE_BESIDE_PLANET)
        raise IllegalAction(Illegal.HOLE_BESIDE_GRAVITY)
    events.append(Placed(state.turn, card, at, heading))
    index = hand.index(card if card in hand else HIDDEN)
    return state._replace(
        board=state.board.with_card(Card(at, card, heading)),
        hands=with_item(state.hands, seat, hand[:index] + hand[index + 1 :]),
        placed=(*state.placed, card),
    )


def _second_wormhole_allowed(state: State) -> bool:
    return state.placed == (WORMHOLE,) and len(state.board.wormholes) == 1
