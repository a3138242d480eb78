"""The words of a tooltip: what a move will do, or what lies on a hex."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from client.play.moves import Move
from client.play.warnings import home_danger, is_home_open, loss_on, ship_dangers
from client.text import names
from core.actions import Fly, Steer, Stop
from core.cards import BLACK_HOLE
from core.events import Assisted, Entered, Landed, Rested, Returned
from core.rules.fuel import course_cost, course_costs
from core.rules.landing import Claim, claim_on_landing, is_guarded
from core.state import TOP_SPEED, MoveQuestion, State

Tone = Literal["plain", "aside", "caution", "danger"]


class Line(NamedTuple):
    text: str
    tone: Tone = "plain"


class Note(NamedTuple):
    title: str
    lines: tuple[Line, ...] = ()
    gain: str = ""
    fuel: int | None = None
    fuel_items: str = ""
    grave: bool = False

    def with_lines(self, *more: Line) -> "Note":
        return self._replace(lines=(*self.lines, *more))


def move_note(state: State, move: Move) -> Note:
    note = _landing_note(state, move) if move.lands else _flight_note(state, move)
    after, owner = move.route.state, state.ships[move.ship].owner
    dangers = [] if move.lost else ship_dangers(state, after, move.ship)
    home = home_danger(after, owner)
    if home and (home.grave or not is_home_open(state, owner)):
        dangers.append(home)
    items = " + ".join(f"{name} {amount}" for name, amount in _fuel_items(state, move).items() if amount)
    note = note._replace(fuel=move.paid, fuel_items=f"= {items}" if items else "fuel: it is free")
    return note.with_lines(
        *_card_lines(move), *(Line(danger.text, "danger" if danger.grave else "caution") for danger in dangers)
    )


def why_no_landing(state: State, move: Move, cell: int) -> str:
    """For a planet that the move enters without being able to land."""
    ship = state.ships[move.ship]
    speed = move.opening.speed if isinstance(move.opening, Fly) else ship.speed
    for event in move.route.events:
        if isinstance(event, Entered) and event.at == cell:
            break
        speed = event.speed if isinstance(event, Assisted) else speed
    fuel = ship.fuel - sum(_course_items(state, move).values())
    if fuel >= speed:
        return "House rule: a ship lands only on the last step of its move"
    return f"Landing needs {speed} fuel, you will have {fuel}"


def why_out_of_reach(state: State, number: int, cell: int) -> str:
    """For a hex in a straight line from the ship; otherwise empty."""
    ship = state.ships[number]
    for heading in range(6) if ship.at is not None and not state.pending else ():
        at = ship.at or 0
        for speed in range(1, TOP_SPEED + 1):
            at = state.board.grid.neighbours[at][heading]
            if at == cell:
                return why_unaffordable(state, Fly(number, speed, heading))
    return ""


def why_unaffordable(state: State, opening: Fly | Stop) -> str:
    ship = state.ships[opening.ship]
    if isinstance(opening, Fly) and state.is_landed(ship) and opening.speed > 1:
        return "A ship leaves a planet at velocity 1"
    cost = ship.speed
    if isinstance(opening, Fly):
        cost = course_cost(ship, state.is_landed(ship), opening.speed, opening.heading, state.options)
    return f"Needs {cost} fuel, you have {ship.fuel}" if cost > ship.fuel else ""


def hex_note(state: State, cell: int) -> Note | None:
    ships = [Line(ship_summary(state, number)) for number, ship in enumerate(state.ships) if ship.at == cell]
    if card := state.board.card_at.get(cell):
        return Note(names.card_title(card.name), (Line(names.card_effect(card.name), "aside"), *ships))
    if cell in state.board.planet_at:
        return _planet_note(state, cell).with_lines(*ships)
    return Note("Open space", tuple(ships)) if ships else None


def ship_summary(state: State, number: int) -> str:
    ship = state.ships[number]
    doing = f"velocity {ship.speed}" if ship.speed else "landed" if state.is_landed(ship) else "at rest"
    return f"{ship.owner}'s {names.ship_name(state, number)}: {doing}, {ship.fuel} fuel"


def _planet_note(state: State, cell: int) -> Note:
    index = state.board.planet_at[cell]
    planet, owner = state.board.planets[index], state.owners[index]
    if owner is None:
        status = "Unclaimed: the first to land on it keeps it."
        status = "Unclaimed: land on it to colonize it." if state.options.colonies == "contested" else status
    elif planet.home not in state.players and state.options.colonies == "permanent":
        status = f"{owner}'s for good. Anyone may land here to refuel."
    elif is_guarded(state, cell):
        status = f"Held by {owner}, and safe while a ship is landed on it."
    else:
        status = f"Held by {owner}, but unguarded: landing on it captures it."
    title = f"{planet.home}'s home" if planet.home in state.players else planet.home or "Planet"
    return Note(title, (Line(status, "aside"),), names.counted(planet.points, "point"))


def _landing_note(state: State, move: Move) -> Note:
    player, planet = state.turn, state.board.planets[state.board.planet_at[move.end]]
    gain, claim = f"+{names.counted(planet.points, 'point')}", claim_on_landing(state, player, move.end)
    returns = any(isinstance(event, Returned) for event in move.route.events)
    if claim is Claim.COLONIZE:
        for_good = planet.home and state.options.colonies == "permanent"
        return Note(
            "Land and colonize", (Line("No player lives here: it cannot be captured", "aside"),) * bool(for_good), gain
        )
    if claim is Claim.CAPTURE:
        return Note(f"Land and capture {planet.home or 'it'}", gain=gain)
    own_guard = any(ship.at == move.end and not ship.speed and ship.owner == player for ship in state.ships)
    reason = {
        Claim.ALREADY_YOURS: "The end of the game waits for this" if returns else "It is yours already",
        Claim.YOUR_LOST_HOME: "Landing does not win it back: only a swap does",
        Claim.PERMANENT: "It stays its owner's, but you can refuel",
        Claim.GUARDED: "Your own landed ship blocks the capture" if own_guard else "A landed ship guards it",
    }[claim]
    return Note("Return home" if returns else "Land, no points", (Line(reason, "aside"),))


def _flight_note(state: State, move: Move) -> Note:
    after = move.route.state
    ship, question = after.ships[move.ship], after.pending
    if lost := loss_on(move.route):
        cause = (
            "It falls into the black hole" if lost.card == BLACK_HOLE else "It lacks the fuel to climb out of the brake"
        )
        return Note("Ship will be lost", (Line(cause, "danger"),), grave=True)
    pace = f"velocity {ship.speed}"
    if isinstance(question, MoveQuestion):
        if question.ask == "steer":
            return Note("Fly to the pulsar", (Line("There you pick a new heading, for free", "aside"),), pace)
        return Note("Enter the wormhole", (Line("There you pick which one to leave by", "aside"),), pace)
    if isinstance(move.opening, Steer) and ship.at == state.ships[move.ship].at:
        facing = names.COMPASS[move.opening.heading]
        return Note(f"Face {facing}", (Line("The ship flies that way next turn", "aside"),), pace)
    if not ship.speed:
        return Note("Stop here" if isinstance(move.opening, Stop) else "Brake to a halt", gain=pace)
    if move.end in state.board.planet_at:
        return Note("End above the planet", (Line("That neither claims it nor guards it", "aside"),), pace)
    was = state.ships[move.ship]
    return Note("Lift off" if state.is_landed(was) else "Fly" if move.paid or state.pending else "Coast", gain=pace)


def _card_lines(move: Move) -> Iterator[Line]:
    assists = [event for event in move.route.events if isinstance(event, Assisted)]
    if assists and not move.lost:
        speed = max(0, assists[-1].speed)
        if sum(assist.boost for assist in assists) > 0 and speed:
            yield Line(f"Boosted to {speed}, so landing costs {speed}", "aside")
        else:
            yield Line(f"Gravity leaves it at velocity {speed}", "aside")


def _course_items(state: State, move: Move) -> dict[str, int]:
    ship, opening = state.ships[move.ship], move.opening
    if not isinstance(opening, Fly):
        return {}
    return course_costs(ship, state.is_landed(ship), opening.speed, opening.heading, state.options)


def _fuel_items(state: State, move: Move) -> dict[str, int]:
    items = _course_items(state, move)
    for event in move.route.events:
        if isinstance(event, Landed):
            items["land"] = event.paid
        elif isinstance(event, Rested):
            items["stop" if isinstance(move.opening, Stop) else "climb out"] = event.paid
    return items
