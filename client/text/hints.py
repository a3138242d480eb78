"""The words of a hint."""

from collections.abc import Iterator

from client.text.catalogue import Phrase, tr, tr_plural
from client.text.names import ship_letter
from client.text.people import NOBODY, People
from core.actions import Offer
from core.bots.hint import Advice, Hint
from core.rules.landing import supply_at
from core.scoring import homecoming_points, side_standing, stars_of
from core.state import FULL_TANK, State

_ADVICE = {
    Advice.GAME_OVER: Phrase("The game is over."),
    Advice.END_AND_WIN: Phrase("End your turn: you finish first."),
    Advice.REFUEL_AND_WIN: Phrase("Refuel: you finish first."),
    Advice.END: Phrase("End your turn: nothing else would gain you enough."),
    Advice.OFFER: Phrase("Offer the trade: {rival}'s home would be easier to retake than yours."),
    Advice.ACCEPT: Phrase("Accept: you get your home back, and the score stays the same."),
    Advice.DECLINE: Phrase("Decline: {rival} could capture your home again."),
    Advice.BLOCK: Phrase("This card spoils the best route of {rival}'s ship {letter}."),
    Advice.ASSIST: Phrase("Then fly ship {letter} through it."),
    Advice.FAVOUR: Phrase("This card helps {rival}'s ship {letter} on its way."),
    Advice.WAIT: Phrase("Wait by refuelling ship {letter}: no move gains as much."),
    Advice.REFUEL_FOR_TIES: Phrase("Refuel ship {letter}: no move gains as much, and fuel can break a tie."),
    Advice.REFUEL_ON_GUARD: Phrase("Refuel ship {letter} while it guards this planet: no move gains as much."),
    Advice.REFUEL_FOR_TRIP: Phrase("Refuel ship {letter} for its trip."),
    Advice.RETURN: Phrase("Land ship {letter} at home, for {fuel} fuel: the end of the game waits for that."),
    Advice.LAND_ON_GUARD: Phrase("Land ship {letter} on {planet} for {fuel} fuel, to guard it and refuel."),
    Advice.LAND_TO_REFUEL: Phrase("Land ship {letter} on {planet} for {fuel} fuel, where it can refuel."),
    Advice.DOOMED: Phrase("Nothing saves ship {letter}, and a flying ship must move."),
    Advice.DRIFT: Phrase("Move ship {letter}: a ship must move, though it has no landing in reach."),
    Advice.REST: Phrase("Let ship {letter} rest here."),
    Advice.FLY: Phrase("Fly ship {letter} as drawn."),
}
_UNDER_WAY = (Advice.BLOCK, Advice.ASSIST, Advice.FAVOUR, Advice.REFUEL_FOR_TRIP, Advice.REST, Advice.FLY)


def hint_text(state: State, hint: Hint, people: People = NOBODY) -> str:
    """`state` is the one that the hint is for."""
    values = {"letter": "" if hint.ship is None else ship_letter(state, hint.ship), "fuel": hint.fuel}
    if hint.goal is None:
        return _ADVICE[hint.advice](rival=people.who(_rival(state, hint)), **values)
    index = state.board.planet_at[hint.goal]
    points, values["planet"] = state.board.planets[index].points, _planet(state, index)
    if hint.advice is Advice.COLONIZE:
        landing = tr_plural(
            "Land ship {letter} to colonize {planet}: {count} point, for {fuel} fuel.",
            "Land ship {letter} to colonize {planet}: {count} points, for {fuel} fuel.",
            points,
            **values,
        )
        return " ".join((landing, *_rewards(state, hint)))
    if hint.advice is Advice.CAPTURE:
        return tr_plural(
            "Land ship {letter} to capture {planet}: {count} point, for {fuel} fuel.",
            "Land ship {letter} to capture {planet}: {count} points, for {fuel} fuel.",
            points,
            **values,
        )
    if hint.advice is Advice.RETURN and homecoming_points(state):
        return tr("Land ship {letter} at home: returning scores 1 point, for {fuel} fuel.", **values)
    advice = _ADVICE[hint.advice](rival=people.who(_rival(state, hint)), **values)
    if hint.advice not in _UNDER_WAY:
        return advice
    if hint.turns is None:
        return tr("{advice} It is bound for {planet}.", advice=advice, **values)
    return tr_plural(
        "{advice} It can land on {planet} in {count} turn, for {fuel} fuel.",
        "{advice} It can land on {planet} in {count} turns, for {fuel} fuel.",
        hint.turns,
        advice=advice,
        **values,
    )


def _rewards(state: State, hint: Hint) -> Iterator[str]:
    """What a colony brings besides points."""
    if hint.goal is None or hint.ship is None:
        return
    room = FULL_TANK - state.ships[hint.ship].fuel + (hint.fuel or 0)
    if gained := min(supply_at(state, hint.goal), room):
        yield tr("It gives {fuel} back.", fuel=gained)
    if stars_of(state, state.board.planets[state.board.planet_at[hint.goal]]) > side_standing(state, state.turn).stars:
        yield tr("Its stars can break a tie.")


def _rival(state: State, hint: Hint) -> str:
    if hint.ship is not None:
        return state.ships[hint.ship].owner
    return next((action.to for action in hint.actions if isinstance(action, Offer)), state.turn)


def _planet(state: State, index: int) -> str:
    """Small planets have no names, so the window rings the goal."""
    home = state.board.planets[index].home
    return tr("your home") if home == state.turn else home or tr("the ringed planet")
