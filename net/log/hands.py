"""The cards that one peer holds, and the `action` entry that plays some of them."""

from collections.abc import Sequence

from core.actions import Action, Place
from core.notation.actions import write_action
from net.deal.dealer import Dealer
from net.log.state import LogState, Rejected
from net.wire.codec import ordered


def hand_of(dealer: Dealer, log_state: LogState, seat: int) -> dict[int, str]:
    """A seat's unplayed cards by deck position; empty if this peer does not hold them."""
    genesis = log_state.genesis
    return {
        position: genesis.deck[card]
        for position, card in dealer.cards(log_state.deal).items()
        if genesis.dealt_to[position] == seat and position not in log_state.played
    }


def hands_of_people(dealer: Dealer, log_state: LogState) -> dict[str, tuple[str, ...]]:
    """By home, for the people at the dealer's computer."""
    genesis = log_state.genesis
    homes = [seat.home for seat in genesis.humans_of(dealer.peer)] if log_state.state else []
    return {home: tuple(hand_of(dealer, log_state, genesis.seat_of(home)).values()) for home in homes}


def turn_payload(dealer: Dealer, log_state: LogState, actions: Sequence[Action]) -> object:
    """Raises Rejected for a card that is not in the hand. The log checks the rest."""
    assert log_state.state
    seat = log_state.genesis.seat_of(log_state.state.actor)
    hand, openings = hand_of(dealer, log_state, seat), []
    for card in (action.card for action in actions if isinstance(action, Place)):
        position = next((position for position, name in hand.items() if name == card), None)
        if position is None:
            raise Rejected(f"the hand holds no {card}")
        del hand[position]
        openings.append(dealer.opening(log_state.deal, log_state.head, position))
    return [seat, [ordered(write_action(action, log_state.state.board.grid)) for action in actions], openings]
