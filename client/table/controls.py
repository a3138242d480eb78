"""What a player can use beside the board: ships, cards, the buttons of a turn and those for thinking ahead."""

from collections.abc import Iterable

from client.table import route_notes
from client.table.commands import Do
from client.table.follower import Follower
from client.table.plans import Plans
from client.table.preview import Preview
from client.table.turn_input import EndTurnStatus, TurnInput
from client.table.view import Button, Dock, HandCard, RefuelLevels, ShipRow
from client.text.catalogue import tr, tr_context, tr_plural
from client.text.keys import key_for
from client.text.names import ship_letter, with_full_stop
from core.actions import Place
from core.cards import CARD_NAMES, HIDDEN
from core.queries import must_move
from core.state import FULL_TANK, State


def dock(match: Follower, *, can_undo: bool) -> Dock:
    turn, plans, state = match.drafting, match.plans, match.playback.state
    idle = "" if turn else _why_idle(match)
    held = turn.preview() if turn else Preview(state)
    fleet = state.fleet(match.viewer) if match.viewer else []
    played = (action for turn in match.snapshot.turns if turn.home == match.viewer for action in turn.actions)
    dealt = (*match.snapshot.hands.get(match.viewer or "", ()), *(one.card for one in played if isinstance(one, Place)))
    is_refuelling = turn and turn.refuelling is not None and not turn.draft.steps  # Cancel refuel does the same.
    undo = [Button(tr("Undo"), Do.UNDO, "undo", repeats=True)] if can_undo and not is_refuelling else []
    refuel = [_refuel_button(turn)] if turn and not turn.why_not_refuel() else []
    return Dock(
        tuple(_ship_row(number, held, turn, plans, idle) for number in fleet),
        hand_cards(match.hand, dealt, turn),
        _refuel_levels(turn, plans) if turn and plans else None,
        _order_buttons(state, plans) if plans and plans.orders else (),
        (*undo, *refuel),
        _end_turn_button(turn.ending() if turn else EndTurnStatus(idle)),
    )


def hand_cards(hand: tuple[str, ...], dealt: Iterable[str], turn: TurnInput | None = None) -> tuple[HandCard, ...]:
    """One for each kind that was dealt, in the order of their keys."""
    kinds = sorted({*dealt, *hand} - {HIDDEN}, key=CARD_NAMES.index)
    if not turn:
        return tuple(HandCard(card, hand.count(card)) for card in kinds)
    held = turn.preview().card
    return tuple(HandCard(card, hand.count(card), True, card == held, turn.why_not_card(card)) for card in kinds)


def _order_buttons(state: State, plans: Plans) -> tuple[Button, ...]:
    tip = tr("With Auto on, your orders are played without a click until something needs you.")
    auto = Button(tr("Auto: off"), Do.AUTO, "auto", tip=tip, name="Auto")
    if plans.automatic:
        auto = auto._replace(label=tr("Auto: on"), style="primary")
    summary = "\n".join(route_notes.order_summary(state, order) for order in plans.orders)
    return auto, Button(tr("End orders"), Do.END_ORDERS, "end_orders", tip=summary)


def _why_idle(match: Follower) -> str:
    state = match.playback.state
    if match.paused:
        return tr("The match is paused")
    return tr("The game is over") if state.over else tr("Waiting for {player}", player=match.people.who(state.actor))


def _ship_row(number: int, held: Preview, turn: TurnInput | None, plans: Plans | None, idle: str) -> ShipRow:
    state, order = held.state, plans.order_of(number) if plans else None
    ship = state.ships[number]
    status = _ship_status(number, held, turn is not None)
    if order and (order.target is None or order.legs_left(state)):
        status = route_notes.order_status(order), True
    blocked = turn.why_not_ship(number) if turn and not (held.refuelling and state.is_landed(ship)) else idle
    return ShipRow(number, ship_letter(state, number), ship, *status, number == held.ship and not held.card, blocked)


def _ship_status(number: int, held: Preview, on_turn: bool) -> tuple[str, bool]:
    """And whether it is urgent."""
    state, ship = held.state, held.state.ships[number]
    if ship.at is None:
        return tr_context("ship", "lost"), False
    if held.refuelling and (ship.speed or number == held.ship):
        return (tr("paused"), False) if ship.speed else (tr("refuels"), True)
    if on_turn and number in state.moved and not state.pending:
        return tr("landed") if state.is_landed(ship) else tr("has moved"), False
    if on_turn and number not in state.moved and must_move(state, ship):
        return tr("must move"), True
    return "" if ship.fuel or ship.speed or state.is_landed(ship) else tr("stranded"), False


def _refuel_button(turn: TurnInput) -> Button:
    label = tr("Refuel turn") if turn.refuelling is None else tr("Cancel refuel")
    tip = tr("One landed ship gains 1 fuel, and your flying ships pause.")
    return Button(label, Do.REFUEL, "refuel", tip=tip, name="Refuel")


def _end_turn_button(ending: EndTurnStatus) -> Button:
    grave = next((danger.brief or danger.text for danger in ending.dangers if danger.grave), "")
    tip = "\n".join(with_full_stop(danger.text) for danger in ending.dangers)
    label, note = ending.label or tr("End turn"), ending.blocked or grave or ending.note
    end = Button(label, Do.END_TURN, "end_turn", "primary", tip, "End turn", note, ending.blocked)
    if ending.confirming:
        return end._replace(label=tr("Really end?"), style="danger")
    return end._replace(style="plain") if ending.queued else end


def _refuel_levels(turn: TurnInput, plans: Plans) -> RefuelLevels | None:
    state, number = turn.state, turn.refuelling
    if number is None or state.ships[number].fuel >= FULL_TANK - 1:
        return None
    level = plans.refuel_level(state, number)
    more = level - state.ships[number].fuel - 1
    if not more:
        letter = ship_letter(state, number)
        about = tr("Pick a higher level, and ship {letter} keeps refuelling in the turns to come.", letter=letter)
    elif plans.automatic:
        about = tr_plural(
            "{count} more refuel turn follows, played without a click.",
            "{count} more refuel turns follow, played without a click.",
            more,
        )
    else:
        about = tr_plural(
            "{count} more refuel turn follows. Press {key} to have it played without a click.",
            "{count} more refuel turns follow. Press {key} to have them played without a click.",
            more,
            key=key_for("auto"),
        )
    return RefuelLevels(state.ships[number], level, about)
