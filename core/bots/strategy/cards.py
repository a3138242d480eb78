"""What assists and blocks share: which placements to try, and the price of using a card up."""

from core.actions import Place
from core.board import Board, Card
from core.bots.strategy.ending import is_closing
from core.bots.styles import Style
from core.cards import GRAVITY, HOLES
from core.rules.placing import open_masks
from core.state import State

# The more uses a card has, the more it is worth keeping.
_KEEPING = {
    "gravity+1": 1.1,
    "gravity+2": 1.1,
    "gravity+3": 1.0,
    "gravity-1": 0.9,
    "gravity-2": 0.9,
    "pulsar": 0.4,
    "wormhole": 0.4,
    "blackhole": 0.6,
}
_CLOSING = 0.2  # What is left of that worth when there will hardly be another use.


def price(state: State, style: Style, card: str) -> float:
    """Higher when the hand is small for the game that is left."""
    scarcity = (state.owners.count(None) + 4) / (len(state.hand(state.turn)) + 1)
    return style.card_price * _KEEPING[card] * min(1.6, scarcity) * (_CLOSING if is_closing(state) else 1)


def placements(state: State, cards: list[str], at: int) -> list[Place]:
    empty, clear = open_masks(state)
    return [
        Place(card, at, heading)
        for card in cards
        if (clear if card in HOLES else empty) >> at & 1
        for heading in (range(6) if card in GRAVITY else (None,))
    ]


def board_with(board: Board, *places: Place) -> Board:
    for place in places:
        board = board.with_card(Card(place.at, place.card, place.heading))
    return board
