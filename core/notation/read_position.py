"""A position from JSON, refused with the place and the reason unless it is valid."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any, Literal

from core.board import MOST_STARS, Card, Planet, board_of
from core.cards import CARD_NAMES, GRAVITY, HIDDEN, PULSAR, WORMHOLE
from core.hexes import STANDARD_SIZE, Grid, grid_of
from core.notation.options import read_options
from core.notation.values import (
    read_cell,
    read_heading,
    read_integer,
    read_list,
    read_name,
    read_object,
    read_pair,
    require,
)
from core.rules.landing import may_land
from core.rules.trade import trade_partner
from core.state import ALL_HOMES, FULL_TANK, HOMES, TOP_SPEED, Ending, MoveQuestion, Ship, State, SwapQuestion

_FIELDS = (
    *("size", "options", "players", "teams", "planets", "ships", "cards", "hands", "turn"),
    *("round", "deadline", "returned", "moved", "placed", "offered", "pending", "over"),
)
_ENDINGS: tuple[Ending, ...] = ("conquest", "clock")
_ASKS: tuple[Literal["land", "steer", "exit", "swap"], ...] = ("land", "steer", "exit", "swap")
_LARGEST_SIDE = 64
_MOST_HEXES = _LARGEST_SIDE**2
_LAST_ROUND = 2_000_000_000
_LAST_DEADLINE = 3_000_000_000


def read_position(value: object) -> State:
    given = read_object(value, "position", _FIELDS)
    grid = _read_grid(given.get("size", list(STANDARD_SIZE)))
    options = read_options(given.get("options", {}))
    players = read_list(given.get("players", list(HOMES[:2])), "players", partial(read_name, names=ALL_HOMES))
    require(len(players) >= 2, "players", "must name two to six homes")
    read_player = partial(read_name, names=players)
    teams = _read_teams(given, players, options.teams)
    read_planet = partial(_read_planet, grid=grid, players=players)
    planets = read_list(given.get("planets", []), "planets", read_planet, _MOST_HEXES)
    cards = read_list(given.get("cards", []), "cards", partial(_read_card, grid=grid), _MOST_HEXES)
    _require_distinct([planet.at for planet, _ in planets] + [card.at for card in cards], "planets and cards", "a hex")
    _require_distinct([planet.home for planet, _ in planets if planet.home], "planets", "a home")
    hands = read_object(given.get("hands", {}), "hands", players)
    read_held_card = partial(read_name, names=(*CARD_NAMES, HIDDEN))
    round_number = read_integer(given.get("round", 1), "round", 1, _LAST_ROUND)
    state = State(
        board=board_of(grid, (planet for planet, _ in planets), cards),
        options=options._replace(teams=len(teams)),
        players=players,
        owners=tuple(owner for _, owner in planets),
        ships=read_list(given.get("ships", []), "ships", partial(_read_ship, grid=grid, players=players)),
        hands=tuple(read_list(hands.get(player, []), f"hands.{player}", read_held_card) for player in players),
        turn=read_player(given.get("turn", players[0]), "turn"),
        round=round_number,
        deadline=read_integer(given.get("deadline", round_number - 1 + options.clock), "deadline", 0, _LAST_DEADLINE),
        teams=teams,
        returned=read_list(given.get("returned", []), "returned", read_player),
        moved=read_list(given.get("moved", []), "moved", read_integer),
        placed=read_list(given.get("placed", []), "placed", partial(read_name, names=CARD_NAMES)),
        offered=read_list(given.get("offered", []), "offered", read_player),
        over=None if given.get("over") is None else read_name(given["over"], "over", _ENDINGS),
    )
    for field in ("players", "returned", "moved", "offered"):
        _require_distinct(getattr(state, field), field, "an entry")
    require(set(state.moved) <= set(state.fleet(state.turn)), "moved", "may list only ships of the player on turn")
    return state if given.get("pending") is None else state._replace(pending=_read_pending(given["pending"], state))


def _require_distinct(items: Sequence[Hashable], where: str, what: str) -> None:
    require(len(set(items)) == len(items), where, f"may not repeat {what}")


def _read_teams(given: dict[str, Any], players: tuple[str, ...], count: int) -> tuple[tuple[str, ...], ...]:
    """Either `teams` or the house rule gives the other."""
    alternating = [list(players[first::count]) for first in range(count)]
    read_team = partial(read_list, read_item=partial(read_name, names=players))
    teams = read_list(given.get("teams", alternating), "teams", read_team)
    if "teams" in given.get("options", {}):
        require(len(teams) == count, "teams", f"must list {count} teams, as options.teams says")
    if teams:
        members = [player for team in teams for player in team]
        require(sorted(members) == sorted(players), "teams", "must name each player once")
        sizes = {len(team) for team in teams}
        is_even = len(teams) >= 2 and len(sizes) == 1 and min(sizes) >= 2
        require(is_even, "teams", "must be two or three of equal size, with two or three players each")
    return teams


def _read_grid(value: object) -> Grid:
    columns, rows = read_pair(value, "size")
    read_integer(columns, "size[0]", 1, _LARGEST_SIDE)
    read_integer(rows, "size[1]", 2, _LARGEST_SIDE)
    require(rows % 2 == 0, "size[1]", "must be even, so that the edges meet")
    return grid_of(columns, rows)


def _read_planet(value: object, where: str, grid: Grid, players: tuple[str, ...]) -> tuple[Planet, str | None]:
    given = read_object(value, where, ("at", "home", "owner", "stars"), ["at"])
    home = None if given.get("home") is None else read_name(given["home"], f"{where}.home", ALL_HOMES)
    owner = given.get("owner", home if home in players else None)
    require(owner is not None or home not in players, where, "is a player's home, so it must have an owner")
    stars = read_integer(given.get("stars", 0), f"{where}.stars", 0, MOST_STARS)
    planet = Planet(read_cell(given["at"], f"{where}.at", grid), home, stars)
    return planet, None if owner is None else read_name(owner, f"{where}.owner", players)


def _read_card(value: object, where: str, grid: Grid) -> Card:
    given = read_object(value, where, ("at", "card", "dir"), ["at", "card"])
    name = read_name(given["card"], f"{where}.card", CARD_NAMES)
    heading = _read_dir(given, where, name in GRAVITY, "an uninhabitable planet")
    return Card(read_cell(given["at"], f"{where}.at", grid), name, heading)


def _read_ship(value: object, where: str, grid: Grid, players: tuple[str, ...]) -> Ship:
    given = read_object(value, where, ("owner", "at", "speed", "dir", "fuel"), ["at"])
    at = None if given["at"] is None else read_cell(given["at"], f"{where}.at", grid)
    speed = read_integer(given.get("speed", 0), f"{where}.speed", 0, TOP_SPEED)
    fuel = read_integer(given.get("fuel", 0 if at is None else FULL_TANK), f"{where}.fuel", 0, FULL_TANK)
    require(at is not None or not (speed or fuel), where, "is lost, so its speed and fuel must be 0")
    owner = read_name(given.get("owner", players[0]), f"{where}.owner", players)
    return Ship(owner, at, speed, _read_dir(given, where, speed > 0, "a flying ship"), fuel)


def _read_dir(given: dict[str, Any], where: str, needed: bool, bearer: str) -> int | None:
    if needed:
        require(given.get("dir") is not None, where, f'is {bearer}, so it needs a "dir"')
        return read_heading(given["dir"], f"{where}.dir")
    require(given.get("dir") is None, where, f'is not {bearer}, so its "dir" must be null')
    return None


def _read_pending(value: object, state: State) -> MoveQuestion | SwapQuestion:
    require(not state.over, "pending", "must be null once the game is over")
    given = read_object(value, "pending", ("ask", "ship", "steps", "to"), ["ask"])
    ask = read_name(given["ask"], "pending.ask", _ASKS)
    if ask == "swap":
        read_object(given, "pending", ("ask", "to"), ["to"])
        to = read_name(given["to"], "pending.to", state.players)
        require(state.offered[-1:] == (to,), "pending.to", "must be the last player offered a trade")
        require(to == trade_partner(state), "pending", "needs two players who hold each other's homes")
        return SwapQuestion(to)
    read_object(given, "pending", ("ask", "ship", "steps"), ["ship", "steps"])
    number = read_integer(given["ship"], "pending.ship")
    require(state.moved[-1:] == (number,), "pending.ship", "must be the last ship moved")
    require(state.ships[number].speed, "pending.ship", "must be flying")
    question = MoveQuestion(ask, number, read_integer(given["steps"], "pending.steps", 1, state.ships[number].speed))
    require(_is_asked(state, question), "pending", f'asks "{ask}" where the rules do not')
    return question


def _is_asked(state: State, question: MoveQuestion) -> bool:
    ship, board = state.ships[question.ship], state.board
    if question.ask == "land":
        return ship.at in board.planet_at and may_land(ship.speed, ship.fuel, question.steps, state.options)
    under = next((card.name for card in board.cards if card.at == ship.at), None)
    return under == PULSAR if question.ask == "steer" else under == WORMHOLE and len(board.wormholes) > 2
