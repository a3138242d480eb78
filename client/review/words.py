"""The words of a review."""

from client.text.catalogue import Phrase, tr, tr_context, tr_plural
from client.text.names import ship_letter
from client.text.people import NOBODY, People
from core.actions import Action
from core.engine import apply_all
from core.review.reasons import Advantage, Change, Merit, changes
from core.routes import Route
from core.state import State

_CHANGES = {
    Change.PLACE: Phrase("Place the card as drawn."),
    Change.REFUEL: Phrase("Refuel ship {letter}."),
    Change.WAIT: Phrase("Use a refuel turn to wait."),
    Change.LAND: Phrase("Land ship {letter}."),
    Change.LAUNCH: Phrase("Launch ship {letter} as drawn."),
    Change.STAY: Phrase("Leave ship {letter} where it is."),
    Change.STOP: Phrase("Stop ship {letter}."),
    Change.BRAKE: Phrase("Brake ship {letter}."),
    Change.SPEED_UP: Phrase("Speed ship {letter} up."),
    Change.COAST: Phrase("Let ship {letter} coast."),
    Change.STEER: Phrase("Steer ship {letter} as drawn."),
    Change.HOLD_CARD: Phrase("Place no card."),
}
_REASONS = {
    Merit.WINS: Phrase("That would have won the game."),
    Merit.PLAYS_ON: Phrase("That would have kept the game going. The move played ended it too soon."),
    Merit.SAVES_SHIP: Phrase("That would have saved ship {letter}."),
    Merit.CAPTURES: Phrase("That would have captured {planet}."),
    Merit.COLONIZES: Phrase("That would have colonized {planet}."),
    Merit.GUARDS_HOME: Phrase("That would have guarded {planet}, which was one turn from a raid."),
    Merit.KEEPS_LANDING_FUEL: Phrase("The move played left ship {letter} too little fuel to land without a card."),
    Merit.RETURNS: Phrase("That would have been the return home."),
    Merit.KEEPS_CARD: Phrase("That would have kept a card for later."),
}


def percent(chance: float) -> str:
    """Only a finished game is certain."""
    rounded = round(100 * chance)
    return tr("{number}%", number=rounded if chance in (0, 1) else max(1, min(99, rounded)))


def changes_text(before: State, played: tuple[Action, ...], better: tuple[Action, ...]) -> str:
    """What to do instead."""
    found = changes(before, _route(before, played), _route(before, better))
    return " ".join(_CHANGES[change](letter=_letter(before, ship)) for change, ship in found)


def _route(before: State, actions: tuple[Action, ...]) -> Route:
    after, events = apply_all(before, actions)
    return Route(actions, tuple(events), after)


def _letter(state: State, ship: int | None) -> str:
    return "" if ship is None else ship_letter(state, ship)


def planet_name(state: State, planet: int | None, people: People, small_planet: str = "") -> str:
    """A small planet has no name. Without `small_planet`, the window must ring it."""
    home = _home_at(state, planet)
    if home and home == people.you:
        return tr("your home")
    if home and home in state.players:
        return tr_context("in a sentence", "{player}'s home", player=people.who(home))
    return home or small_planet or tr("the ringed planet")


def _home_at(state: State, planet: int | None) -> str | None:
    return None if planet is None else state.board.planets[state.board.planet_at[planet]].home


def reason_text(state: State, reason: Advantage, small_planet: str = "", people: People = NOBODY) -> str:
    why, ship, planet, rival, count = reason
    home = _home_at(state, planet)
    values = {
        "letter": _letter(state, ship),
        "planet": planet_name(state, planet, people, small_planet),
        "rival": rival and people.who(rival),
    }
    match why:
        case Merit.WINS_RACE if home == state.turn:
            return tr_plural(
                "That would have led home {count} turn ahead of a raid.",
                "That would have led home {count} turns ahead of a raid.",
                count,
                **values,
            )
        case Merit.ARRIVES_SOONER if home == state.turn:
            return tr_plural(
                "That would have led home {count} turn sooner.",
                "That would have led home {count} turns sooner.",
                count,
                **values,
            )
        case Merit.FUEL_FOR_TIE:
            return tr_plural(
                "That would have left {count} more fuel, in a game so level that fuel could break the tie.",
                "That would have left {count} more fuel, in a game so level that fuel could break the tie.",
                count,
            )
        case Merit.WINS_RACE:
            return tr_plural(
                "That would have won the race to {planet} by {count} turn.",
                "That would have won the race to {planet} by {count} turns.",
                count,
                **values,
            )
        case Merit.REACHES:
            return tr_plural(
                "That would have led to {planet} in {count} turn. The move played left no way there.",
                "That would have led to {planet} in {count} turns. The move played left no way there.",
                count,
                **values,
            )
        case Merit.ARRIVES_SOONER:
            return tr_plural(
                "That would have led to {planet} {count} turn sooner.",
                "That would have led to {planet} {count} turns sooner.",
                count,
                **values,
            )
        case Merit.DELAYS_RIVAL if rival == people.you:
            return tr_plural(
                "You would have needed {count} more turn to land on {planet}.",
                "You would have needed {count} more turns to land on {planet}.",
                count,
                **values,
            )
        case Merit.DELAYS_RIVAL:
            return tr_plural(
                "{rival} would have needed {count} more turn to land on {planet}.",
                "{rival} would have needed {count} more turns to land on {planet}.",
                count,
                **values,
            )
        case Merit.SAVES_FUEL:
            return tr_plural(
                "That would have left {count} more fuel.", "That would have left {count} more fuel.", count
            )
    return _REASONS[why](**values)
