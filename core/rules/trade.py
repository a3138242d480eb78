"""Trading captured homes back (rules 25-26)."""

from core.actions import Accept, Action, Decline, Offer
from core.errors import Illegal, IllegalAction
from core.events import Answered, Event, Offered
from core.state import State, SwapQuestion, with_item


def trade_partner(state: State) -> str | None:
    """The opponent with whom the player on turn has swapped homes, if there is one."""
    turn, home = state.turn, state.board.homes.get(state.turn)
    captor = turn if home is None else state.owners[home]
    return captor if captor != turn and captor and state.holder_of_home(captor) == turn else None


def offer(state: State, action: Offer, events: list[Event]) -> State:
    if action.to != trade_partner(state):
        raise IllegalAction(Illegal.HOMES_NOT_SWAPPED)
    if action.to in state.offered:
        raise IllegalAction(Illegal.SECOND_OFFER)
    events.append(Offered(state.turn, action.to))
    return state._replace(offered=(*state.offered, action.to), pending=SwapQuestion(action.to))


def answer_offer(state: State, question: SwapQuestion, action: Action, events: list[Event]) -> State:
    if not isinstance(action, Accept | Decline):
        raise IllegalAction(Illegal.TRADE_UNANSWERED, player=question.to)
    accepted = isinstance(action, Accept)
    events.append(Answered(question.to, state.turn, accepted))
    owners = state.owners
    if accepted:
        for player in (state.turn, question.to):
            owners = with_item(owners, state.board.homes[player], player)
    return state._replace(owners=owners, pending=None)
