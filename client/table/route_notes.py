"""The words for routes and standing orders."""

from client.table.notes import Line
from client.table.orders import Cause, Order, OrderNews
from client.table.route_finder import RouteFinder
from client.table.ways import Way, Ways
from client.text.catalogue import Phrase, tr, tr_plural
from client.text.keys import key_for
from client.text.names import ship_letter
from client.text.people import People
from core.navigation.approach import LONGEST_VOYAGE
from core.rules.clock import rounds_left
from core.state import State

_NOTICES = {
    Cause.ARRIVED: Phrase("Ship {letter} has arrived. What next?"),
    Cause.REFUELLED: Phrase("Ship {letter} has refuelled. What next?"),
    Cause.CARD_NEAR: Phrase("Ship {letter}'s order has stopped: {player} placed a card near its way."),
    Cause.PLANET_TAKEN: Phrase("Ship {letter}'s order has stopped: {player} took that planet."),
    Cause.PLANET_LOST: Phrase("Ship {letter}'s order has stopped: {player} captured a planet of yours."),
    Cause.HOME_THREATENED: Phrase("Ship {letter}'s order has stopped: {player} can capture your home."),
    Cause.LAST_CALL: Phrase("Ship {letter}'s order has stopped: it is last call."),
    Cause.CLOCK: Phrase("Ship {letter}'s order has stopped: the clock is running out."),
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
        lines += _way_lines(question.state, way, finder.thrifty)
    elif not way and question.ships:
        lines.append(Line(tr("No way there within {turns}", turns=_turns(LONGEST_VOYAGE)), "caution"))
    lines.append(Line(_rivals(answer, people), "aside"))
    if answer.quickest and answer.cheapest:
        other = Phrase("{key} shows the cheapest: {cost}")
        other = Phrase("{key} shows the quickest: {cost}") if finder.thrifty else other
        cost = _cost(answer.quickest if finder.thrifty else answer.cheapest)
        lines.append(Line(other(key=key_for("other_way"), cost=cost), "aside"))
    if way and not is_the_move:
        fly = Phrase("Click or {key}: fly this route") if clickable else Phrase("{key}: fly this route")
        lines.append(Line(fly(key=key_for("fly_route"))))
    return lines


def _way_lines(state: State, way: Way, thrifty: bool) -> list[Line]:
    kind = Phrase("Ship {letter}, cheapest: {cost}") if thrifty else Phrase("Ship {letter}, quickest: {cost}")
    lines = [Line(kind(letter=ship_letter(state, way.ship), cost=_cost(way)))]
    if refuels := sum(leg.refuels for leg in way.legs):
        lines.append(
            Line(tr_plural("That includes {count} refuel turn", "That includes {count} refuel turns", refuels))
        )
    if way.turns > (rounds_left(state) or way.turns):
        lines.append(Line(tr("As the clock stands, the game ends first"), "caution"))
    return lines


def _rivals(answer: Ways, people: People) -> str:
    parts = [
        f"{people.who(player)} ({turns})" if turns else tr("{player} is there", player=people.who(player))
        for player, turns in answer.rivals
        if turns is not None
    ]
    return tr("Turns to land: {rivals}", rivals=", ".join(parts)) if parts else tr("No rival can land there")


def _cost(way: Way) -> str:
    return tr("{turns}, {fuel} fuel", turns=_turns(way.turns), fuel=way.fuel)


def _turns(count: int) -> str:
    return tr_plural("{count} turn", "{count} turns", count)
