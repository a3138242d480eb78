"""The words of a tooltip: what a move will do, or what lies on a hex."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from client.table.last_call import begins_last_call
from client.table.moves import Move
from client.table.warnings import home_danger, partner_danger, running_dry, ship_dangers
from client.text import names
from client.text.catalogue import Phrase, tr, tr_plural
from client.text.people import People
from core.actions import Exit, Fly, Steer, Stop
from core.cards import BLACK_HOLE
from core.events import Assisted, Entered, Landed, Refuelled, Rested, Returned
from core.options import Colonies
from core.queries import is_home_open, landing_cost, loss_on, open_speeds, opening_costs, stays_with_first_owner
from core.rules.landing import Claim, claim_on_landing, is_guarded, may_land, supply_at
from core.scoring import homecoming_points, side_standing, standing, stars_of
from core.state import TOP_SPEED, MoveQuestion, State

Tone = Literal["plain", "aside", "caution", "danger"]
_FUEL_ITEMS = {
    "launch": Phrase("launch {fuel}"),
    "start": Phrase("start {fuel}"),
    "stop": Phrase("stop {fuel}"),
    "restart": Phrase("restart {fuel}"),
    "turn": Phrase("turn {fuel}"),
    "speed up": Phrase("speed up {fuel}"),
    "slow down": Phrase("slow down {fuel}"),
    "land": Phrase("land {fuel}"),
    "climb out": Phrase("climb out {fuel}"),
}
_FACING = (
    Phrase("Face east"),
    Phrase("Face south-east"),
    Phrase("Face south-west"),
    Phrase("Face west"),
    Phrase("Face north-west"),
    Phrase("Face north-east"),
)


class Line(NamedTuple):
    text: str
    tone: Tone = "plain"


class Note(NamedTuple):
    """A tooltip."""

    title: str
    lines: tuple[Line, ...] = ()
    gain: str = ""
    fuel: int | None = None
    fuel_items: str = ""
    grave: bool = False

    def with_lines(self, *more: Line) -> "Note":
        return self._replace(lines=(*self.lines, *more))


def move_note(state: State, move: Move, people: People) -> Note:
    note = _landing_note(state, move) if move.lands else _flight_note(state, move)
    after, owner = move.route.state, state.ships[move.ship].owner
    dangers = [] if move.lost else ship_dangers(state, after, move.ship)
    home = partner_danger(state, after, people) or home_danger(after, owner, people)
    if home and (home.grave or not is_home_open(state, owner)):
        dangers.append(home)
    items = " + ".join(_FUEL_ITEMS[item](fuel=amount) for item, amount in _fuel_items(state, move).items() if amount)
    note = note._replace(fuel=move.paid, fuel_items=f"= {items}" if items else tr("fuel: it is free"))
    if move.lands:
        note = note.with_lines(*_rewards(state, move))
    if move.lands and not after.over and (dry := running_dry(after, move.ship, after.ships[move.ship])):
        note = note.with_lines(Line(dry, "caution"))
    if begins_last_call(state, after):
        note = note.with_lines(
            Line(tr("Starts last call: round {round} will be the last", round=after.deadline), "caution")
        )
    return note.with_lines(
        *_card_lines(move), *(Line(danger.text, "danger" if danger.grave else "caution") for danger in dangers)
    )


def why_no_landing(state: State, move: Move, cell: int) -> str:
    """Why the move cannot land on this planet. Empty if it does not enter it, or only chooses not to land."""
    ship, steps = state.ships[move.ship], state.pending.steps if isinstance(state.pending, MoveQuestion) else 0
    speed = move.opening.speed if isinstance(move.opening, Fly) else ship.speed
    for event in move.route.events:
        steps += isinstance(event, Entered)
        if isinstance(event, Entered) and event.at == cell:
            break
        speed = event.speed if isinstance(event, Assisted) else speed
    else:
        return ""
    fuel, cost = ship.fuel - sum(opening_costs(state, move.opening).values()), landing_cost(speed)
    if fuel < cost:
        return tr("Landing needs {cost} fuel, you will have {fuel}", cost=cost, fuel=fuel)
    if may_land(speed, fuel, steps, state.options):
        return ""
    return tr("House rule: a ship lands only on the last step of its move")


def why_out_of_reach(state: State, number: int, cell: int) -> str:
    """Why the ship cannot fly to a hex in a straight line from it. Empty for any other hex."""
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
    if isinstance(opening, Fly) and opening.speed not in open_speeds(state, ship):
        return tr("A ship leaves a planet at velocity 1")
    cost = sum(opening_costs(state, opening).values())
    return tr("Needs {cost} fuel, you have {fuel}", cost=cost, fuel=ship.fuel) if cost > ship.fuel else ""


def hex_note(state: State, cell: int, people: People) -> Note | None:
    ships = [Line(ship_summary(state, number, people)) for number, ship in enumerate(state.ships) if ship.at == cell]
    if card := state.board.card_at.get(cell):
        words = names.card_words(card.name)
        return _explained(words.title, words.effect).with_lines(*ships)
    if cell in state.board.planet_at:
        return _planet_note(state, cell, people).with_lines(*ships)
    return Note(tr("Open space"), tuple(ships)) if ships else None


def ship_summary(state: State, number: int, people: People) -> str:
    ship = state.ships[number]
    values = {"player": people.who(ship.owner), "letter": names.ship_letter(state, number), "fuel": ship.fuel}
    if ship.speed:
        return tr("{player}'s ship {letter}: velocity {speed}, {fuel} fuel", speed=ship.speed, **values)
    if state.is_landed(ship):
        return tr("{player}'s ship {letter}: landed, {fuel} fuel", **values)
    return tr("{player}'s ship {letter}: at rest, {fuel} fuel", **values)


def _explained(title: str, aside: str, gain: str = "") -> Note:
    return Note(title, (Line(aside, "aside"),), gain)


def _planet_note(state: State, cell: int, people: People) -> Note:
    index = state.board.planet_at[cell]
    planet, owner = state.board.planets[index], state.owners[index]
    if owner is None:
        status = tr("Unclaimed: the first to land on it keeps it.")
        status = tr("Unclaimed: land on it to colonize it.") if state.options.colonies == Colonies.CONTESTED else status
    elif stays_with_first_owner(state, cell):
        status = tr("{player}'s for good. Anyone may land here to refuel.", player=people.who(owner))
    elif is_guarded(state, cell):
        status = tr("Held by {player}, and safe while a ship is landed on it.", player=people.who(owner))
    elif state.teams:
        status = tr("Held by {player}, but unguarded: another team can capture it.", player=people.who(owner))
    else:
        status = tr("Held by {player}, but unguarded: landing on it captures it.", player=people.who(owner))
    title = (
        tr("{player}'s home", player=people.who(planet.home))
        if planet.home in state.players
        else planet.home or tr("Planet")
    )
    note = _explained(title, status, tr_plural("{count} point", "{count} points", planet.points))
    if supply := supply_at(state, cell):
        note = note.with_lines(Line(tr("Colonizing it gives {fuel} fuel", fuel=supply)))
    if stars := stars_of(state, planet):
        note = note.with_lines(_stars_line(stars))
    if planet.home in state.players and planet.home not in state.returned and homecoming_points(state):
        return note.with_lines(
            Line(tr("{player} scores 1 more by landing back here once.", player=people.who(planet.home)), "aside")
        )
    return note


def _rewards(state: State, move: Move) -> Iterator[Line]:
    """What a landing brings besides points."""
    for event in move.route.events:
        if isinstance(event, Refuelled):
            yield Line(tr("Colonizing it gives {fuel} fuel", fuel=event.gained))
    stars = side_standing(move.route.state, state.turn).stars
    if stars > side_standing(state, state.turn).stars:
        yield _stars_line(stars)


def _stars_line(stars: int) -> Line:
    return Line(
        tr_plural(
            "{count} star: the best starred planet wins a tie",
            "{count} stars: the best starred planet wins a tie",
            stars,
        )
    )


def _landing_note(state: State, move: Move) -> Note:
    player, planet = state.turn, state.board.planets[state.board.planet_at[move.end]]
    points = standing(move.route.state, player).points - standing(state, player).points
    gain = tr_plural("+{count} point", "+{count} points", points) if points else ""
    claim = claim_on_landing(state, player, move.end)
    returns = any(isinstance(event, Returned) for event in move.route.events)
    if claim is Claim.COLONIZE and planet.home and stays_with_first_owner(state, move.end):
        return _explained(tr("Land and colonize"), tr("No player lives here: it cannot be captured"), gain)
    if claim is Claim.COLONIZE:
        return Note(tr("Land and colonize"), gain=gain)
    if claim is Claim.CAPTURE:
        title = tr("Land and capture {planet}", planet=planet.home) if planet.home else tr("Land and capture it")
        return Note(title, gain=gain)
    own_guard = any(ship.at == move.end and not ship.speed and ship.owner == player for ship in state.ships)
    reason = {
        Claim.ALREADY_YOURS: tr("Once is enough: the ship need not stay") if returns else tr("It is yours already"),
        Claim.PARTNERS: tr("It stays your partner's, and you can refuel"),
        Claim.YOUR_LOST_HOME: tr("Landing does not win it back: only a swap does"),
        Claim.PERMANENT: tr("It stays its owner's, but you can refuel"),
        Claim.GUARDED: tr("Your own landed ship blocks the capture") if own_guard else tr("A landed ship guards it"),
    }[claim]
    return _explained(tr("Return home") if returns else tr("Land, no points"), reason, gain)


def _flight_note(state: State, move: Move) -> Note:
    after = move.route.state
    ship, question = after.ships[move.ship], after.pending
    if lost := loss_on(move.route):
        cause = tr("It lacks the fuel to climb out of the brake")
        if lost.card == BLACK_HOLE:
            cause = tr("It falls into the black hole")
        return Note(tr("Ship will be lost"), (Line(cause, "danger"),), grave=True)
    pace = tr("velocity {speed}", speed=ship.speed)
    if isinstance(question, MoveQuestion):
        if question.ask == "steer":
            return _explained(tr("Fly to the pulsar"), tr("There you pick a new heading, for free"), pace)
        return _explained(tr("Enter the wormhole"), tr("There you pick which one to leave by"), pace)
    if isinstance(move.opening, Steer) and ship.at == state.ships[move.ship].at:
        return _explained(_FACING[move.opening.heading](), tr("The ship flies that way next turn"), pace)
    if not ship.speed:
        return Note(tr("Stop here") if isinstance(move.opening, Stop) else tr("Brake to a halt"), gain=pace)
    if move.end in state.board.planet_at:
        return _explained(tr("End above the planet"), tr("That neither claims it nor guards it"), pace)
    if state.is_landed(state.ships[move.ship]):
        return Note(tr("Lift off"), gain=pace)
    return Note(tr("Fly") if move.paid or state.pending else tr("Coast"), gain=pace)


def _card_lines(move: Move) -> Iterator[Line]:
    if move.beyond:
        steers = {isinstance(action, Steer) for action in move.route.actions[1:] if isinstance(action, Steer | Exit)}
        way = tr("By way of the pulsar") if True in steers else tr("By way of the wormhole")
        yield Line(tr("By way of a wormhole and a pulsar") if len(steers) > 1 else way, "aside")
    assists = [event for event in move.route.events if isinstance(event, Assisted)]
    if assists and not move.lost:
        speed = max(0, assists[-1].speed)
        if sum(assist.boost for assist in assists) > 0 and speed:
            yield Line(
                tr("Boosted to {speed}, so landing costs {cost}", speed=speed, cost=landing_cost(speed)), "aside"
            )
        else:
            yield Line(tr("Gravity leaves it at velocity {speed}", speed=speed), "aside")


def _fuel_items(state: State, move: Move) -> dict[str, int]:
    items = {} if move.lands and isinstance(move.opening, Stop) else opening_costs(state, move.opening)
    for event in move.route.events:
        if isinstance(event, Landed):
            items["land"] = event.paid
        elif isinstance(event, Rested) and not isinstance(move.opening, Stop):
            items["climb out"] = event.paid
    return items
