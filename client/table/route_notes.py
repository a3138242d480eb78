"""The words for routes and standing orders."""

from client.table.last_call import is_end_fixed, turns_left
from client.table.notes import Line
from client.table.orders import Cause, Order, OrderNews
from client.table.route_finder import RouteFinder
from client.table.warnings import running_dry
from client.table.ways import Way, Ways
from client.text.catalogue import Phrase, tr, tr_plural
from client.text.keys import key_for
from client.text.names import ship_letter
from client.text.people import People
from core.navigation.approach import LONGEST_VOYAGE
from core.state import State

_NOTICES = {
    Cause.ARRIVED: Phrase("Ship {letter} has arrived. What next?"),
    Cause.REFUELLED: Phrase("Ship {letter} has refuelled. What next?"),
    Cause.CARD_NEAR: Phrase("Ship {letter}'s order has stopped: {player} placed a card near its way."),
    Cause.PLANET_TAKEN: Phrase("Ship {letter}'s order has stopped: {player} took that planet."),
    Cause.PLANET_LOST: Phrase("Ship {letter}'s order has stopped: {player} captured a planet of yours."),
    Cause.HOME_THREATENED: Phrase("Ship {letter}'s order has stopped: {player} can capture your home."),
    Cause.TOO_LATE: Phrase("Ship {letter}'s order has stopped: the game would end before it is done."),
    Cause.ROUTE_CHANGED: Phrase("Ship {letter}'s order has stopped: its route would now end differently."),
    Cause.PLAN_CHANGED: Phrase("{player}'s turn changed what your plan would do, so it was taken back."),
    Cause.PLAN_HELD: Phrase("Your queued turn is held back: after {player}'s turn it needs another look."),
    Cause.MATCH_JUMPED: Phrase("The match has jumped to another turn, so your plans were dropped."),
}


def notice_text(state: State, notice: OrderNews, people: People) -> str:
    letter = "" if notice.ship is None else ship_letter(state, notice.ship)
    return _NOTICES[notice.why](letter=letter, player=notice.player and people.who(notice.player))


def order_status(order: Order) -> str:
    """For the ship's own row, where there is little room."""
    return tr("fuel to {level}", level=order.legs[-1].after.fuel) if order.target is None else tr("on route")


def order_summary(state: State, order: Order) -> str:
    letter, turns = ship_letter(state, order.ship), _turns(len(order.legs))
    if order.target is None:
        level = order.legs[-1].after.fuel
        return tr("Ship {letter} refuels to {level} in {turns}.", letter=letter, level=level, turns=turns)
    return tr("Ship {letter} lands in {turns}.", letter=letter, turns=turns)


def route_lines(finder: RouteFinder, people: People, *, is_the_move: bool, clickable: bool) -> list[Line]:
    """What a planet's tooltip says of the way there. With `is_the_move`, the tooltip has described it already."""
    question, answer, way = finder.question, finder.answer, finder.way
    if not question or not answer:
        return [Line(tr("Finding the way there"), "aside")]
    lines = []
    if way and not is_the_move:
        lines += _way_lines(question.state, way)
    elif not way and question.ships:
        lines.append(Line(tr("No way there within {turns}", turns=_turns(LONGEST_VOYAGE)), "caution"))
    lines.append(Line(_rivals(answer, people), "aside"))
    if other := finder.next_way:
        lines.append(Line(tr("{key}: another way ({cost})", key=key_for("other_way"), cost=_cost(other)), "aside"))
    if way and not is_the_move:
        fly = Phrase("Click or {key}: fly this route") if clickable else Phrase("{key}: fly this route")
        lines.append(Line(fly(key=key_for("fly_route"))))
    return lines


def _way_lines(state: State, way: Way) -> list[Line]:
    lines = [Line(tr("Ship {letter}: {cost}", letter=ship_letter(state, way.ship), cost=_cost(way)))]
    if refuels := sum(leg.refuels for leg in way.legs):
        lines.append(
            Line(tr_plural("That includes {count} refuel turn", "That includes {count} refuel turns", refuels))
        )
    if stops := sum(leg.colonizes for leg in way.legs[:-1]):
        lines.append(
            Line(tr_plural("Colonizes {count} planet on the way", "Colonizes {count} planets on the way", stops))
        )
    if dry := running_dry(state, way.ship, way.legs[-1].after):
        lines.append(Line(dry, "caution"))
    left = turns_left(state, state.turn)
    if left is not None and way.turns > left:
        if is_end_fixed(state):
            lines.append(Line(tr("Too late: the game ends first"), "caution"))
        elif not any(leg.colonizes for leg in way.legs[:left]):
            lines.append(Line(tr("Too late, unless somebody colonizes first"), "caution"))
    return lines


def _rivals(answer: Ways, people: People) -> str:
    parts = [
        f"{people.who(player)} ({turns})" if turns else tr("{player} is there", player=people.who(player))
        for player, turns in answer.rivals
        if turns is not None
    ]
    return tr("Turns to land: {rivals}", rivals=", ".join(parts)) if parts else tr("No rival can land there")


def _cost(way: Way) -> str:
    return tr("{turns}, leaves {fuel} fuel", turns=_turns(way.turns), fuel=way.legs[-1].after.fuel)


def _turns(count: int) -> str:
    return tr_plural("{count} turn", "{count} turns", count)
