"""What `hard` would do next, and why."""

from typing import NamedTuple

from core.actions import Accept, Action, Offer, Place
from core.bots.levels import own_view
from core.bots.pilot import Step, plan
from core.bots.styles import HARD
from core.cards import BLACK_HOLE, GRAVITY
from core.engine import apply_all
from core.events import Claimed, Event, Landed, Lost, Returned
from core.rules.landing import Claim, claim_on_landing
from core.scoring import place_of
from core.state import FULL_TANK, State


class Hint(NamedTuple):
    actions: tuple[Action, ...]  # One whole move, or one other action; none once the game is over.
    reason: str
    goal: int | None = None  # The planet that the reason speaks of.


def hint(view: State) -> Hint:
    if view.over:
        return Hint((), "The game is over.")
    state = own_view(view)
    step = plan(state, HARD)[0]
    after, events = apply_all(state, step.actions)
    if after.over and place_of(after, state.actor) == 1:
        return Hint(step.actions, f"{'Refuel' if step.purpose == 'refuel' else 'End your turn'}: you finish first.")
    return Hint(step.actions, _reason(state, step, after, events), step.target)


def _reason(state: State, step: Step, after: State, events: list[Event]) -> str:
    action = step.actions[0]
    if step.purpose == "trade":
        if isinstance(action, Offer):
            return f"Offer the trade: {action.to}'s home would be easier to retake than yours."
        if isinstance(action, Accept):
            return "Accept: you get your home back, and the score stays the same."
        return f"Decline: {state.turn} could capture your home again."
    if step.ship is None:
        return "End your turn: nothing else would gain you enough."
    ship = _ship_name(state, step.ship)
    if isinstance(action, Place):
        card = "gravity card" if action.card in GRAVITY else "black hole" if action.card == BLACK_HOLE else action.card
        owner = state.ships[step.ship].owner
        goal = "" if step.target is None else f" to {_planet_name(state, step.target, owner)}"
        if step.purpose == "block":
            return f"This {card} spoils {owner}'s best route{goal}."
        return f"Fly {ship} through this {card}: a better way{goal}."
    if step.purpose == "refuel":
        if state.ships[step.ship].fuel == FULL_TANK:
            return f"Wait by refuelling {ship}: no move gains as much."
        if step.target is None:
            return f"Refuel {ship}: no move gains as much, and fuel can break a tie."
        if step.target == state.ships[step.ship].at:
            return f"Refuel {ship} while it guards this planet: no move gains as much."
        return f"Refuel {ship} for the trip to {_planet_name(state, step.target)}."
    return _why_move(state, step.ship, step.target, after, events)


def _why_move(state: State, number: int, target: int | None, after: State, events: list[Event]) -> str:
    name, ship = _ship_name(state, number), after.ships[number]
    for event in events:
        if isinstance(event, Claimed):
            points = state.board.planets[state.board.planet_at[event.at]].points
            deed = f"capture this planet from {event.loser}" if event.loser else "colonize this planet"
            return f"Land {name} to {deed}: {points} point{'s' * (points > 1)}."
        if isinstance(event, Returned):
            return f"Land {name} at home: the game waits for that, and it can break a tie."
        if isinstance(event, Lost):
            return f"Nothing saves {name}, and a flying ship must move."
    if any(isinstance(event, Landed) for event in events):
        guarding = target == ship.at and state.owners[state.board.planet_at[ship.at or 0]] == state.turn
        return f"Land {name} here, where it {'guards the planet and ' * guarding}can refuel."
    if target is None:
        return f"Move {name}: a ship must move, though it has no landing in reach."
    if not ship.speed:
        return f"Let {name} rest here on its way to {_planet_name(state, target)}."
    return f"Fly {name} at velocity {ship.speed}, bound for {_planet_name(state, target)}."


def _ship_name(state: State, number: int) -> str:
    index = state.fleet(state.ships[number].owner).index(number)
    return f"ship {chr(ord('A') + index) if index < 26 else index + 1}"


def _planet_name(state: State, at: int | None, traveller: str | None = None) -> str:
    assert at is not None
    traveller = traveller or state.turn
    home = state.board.planets[state.board.planet_at[at]].home
    if home == state.turn:
        return "your home"
    if home == traveller:
        return "their home"
    if home:
        return f"{home}'s home" if home in state.players else home
    return "a free planet" if claim_on_landing(state, traveller, at) is Claim.COLONIZE else "a colony"
