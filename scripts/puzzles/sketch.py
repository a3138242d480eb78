"""Makes up a position that may be a puzzle: it flies a ship at random, lays cards ahead of it, and ends on a planet."""

from typing import NamedTuple

from core.actions import Fly
from core.board import Board, Card, Planet, board_of
from core.cards import BLACK_HOLE, CARD_NAMES, GRAVITY, HOLES, PULSAR, WORMHOLE
from core.dice import Dice
from core.hexes import STANDARD_SIZE, grid_of, opposite
from core.navigation.flights import flights
from core.options import PRESETS
from core.puzzles.puzzle import RIVAL, SOLVER
from core.state import FULL_TANK, Ship, State

_GRID = grid_of(*STANDARD_SIZE)
_OPTIONS = PRESETS["original"]
_BOOSTS = "gravity+1", "gravity+2", "gravity+3"
_BRAKES = "gravity-1", "gravity-2"
_HELPFUL = (*_BOOSTS, *_BRAKES, PULSAR, PULSAR, WORMHOLE)
_THEME_CARDS = {"slingshot": _BOOSTS, "braking": _BRAKES, "wormholes": (WORMHOLE,), "blocking": tuple(GRAVITY)}
_PLANET_GAP = 3
_FREE_PLANETS = 3


class Recipe(NamedTuple):
    difficulty: str
    turns: int
    card: bool  # Whether par needs a card from the hand.
    decoys: int  # Cards that lie about.


class _Trip(NamedTuple):
    ship: Ship  # At the start, with the fuel that the trip burns.
    cards: list[Card]  # The theme's comes first.
    cells: list[int]  # Every hex on the way. The last is the target.


def sketch(theme: str, recipe: Recipe, dice: Dice) -> tuple[State, int] | None:
    """A position and its target, or None if this try came to nothing."""
    trip = _fly_about(theme, recipe, dice)
    if trip is None or (theme != "edge" and not _is_centred(trip.cells)):
        return None
    ship, cards, (*way, target) = trip
    hand, cards = ([cards[0].name], cards[1:]) if recipe.card else ([], cards)
    if theme == "blocking" and recipe.difficulty == "easy":
        cards, hand = trip.cards, [dice.pick((BLACK_HOLE, *GRAVITY))]
    planets = [Planet(target, {"raid": RIVAL, "empty-tank": SOLVER}.get(theme))]
    if not ship.speed:
        planets.append(Planet(way[0], None if theme == "empty-tank" else SOLVER))
    spare = 0 if theme == "empty-tank" else dice.below(3)
    ships = [ship._replace(fuel=min(FULL_TANK, ship.fuel + spare))]
    if theme in ("raid", "blocking"):
        rival, its_way = _rival(target, recipe.turns if theme == "raid" else 1 + dice.below(recipe.turns - 1), dice)
        if theme == "blocking" and recipe.card and trip.cards[0].at not in its_way:
            return None
        ships.append(rival)
    used = {*way, target, *(card.at for card in cards), *(ship.at for ship in ships)}
    _scatter(planets, cards, [cell for cell in _GRID.cells if cell not in used], way, recipe.decoys, dice)
    board = board_of(_GRID, planets, cards)
    if not _could_be_dealt(board) or any(s.speed and s.at and board.taken_mask >> s.at & 1 for s in ships):
        return None
    owners = tuple(planet.home or (SOLVER if planet.at == ship.at else None) for planet in planets)
    return State(board, _OPTIONS, (SOLVER, RIVAL), owners, tuple(ships), (tuple(hand), ()), SOLVER, 1, 0), target


def _fly_about(theme: str, recipe: Recipe, dice: Dice) -> _Trip | None:
    origin, speed = dice.pick(_GRID.cells), dice.pick((0, 1, 1, 2, 2, 3, 3, 4))
    ship = first = Ship(SOLVER, origin, speed, dice.below(6) if speed else None)
    board, cells = board_of(_GRID, [] if speed else [Planet(origin)]), [origin]
    themed_turn = dice.below(recipe.turns)
    themed: list[Card] = []
    for turn in range(recipe.turns):
        opening = _opening(ship, dice, thrifty=theme == "empty-tank")
        for names in (_THEME_CARDS.get(theme, _HELPFUL),) * (turn == themed_turn) + (_HELPFUL,) * (dice.below(3) == 0):
            room = [at for at in flights(board, _OPTIONS, ship, [opening])[0].path if not board.taken_mask >> at & 1]
            if not room:
                return None
            board = _with_card(board, dice.pick(names), dice.pick(room), dice)
            themed = themed or ([board.cards[-1]] if turn == themed_turn else [])
        _, ship, _ = flight = dice.pick(flights(board, _OPTIONS, ship, [opening]))
        cells += flight.path
        if not ship.speed or ship.fuel < ship.speed:
            return None
    if ship.at != cells[-1] or ship.at in cells[:-1] or board.taken_mask >> cells[-1] & 1:
        return None
    cards = [*themed, *(card for card in board.cards if card not in themed)]
    return _Trip(first._replace(fuel=FULL_TANK - ship.fuel + ship.speed), cards, cells)


def _is_centred(cells: list[int]) -> bool:
    """Whether they lie about the middle of the board, and off its rim."""
    axes = zip(*map(_GRID.column_row, cells), strict=True)
    margins = [(min(axis), size - 1 - max(axis)) for axis, size in zip(axes, STANDARD_SIZE, strict=True)]
    return all(before and after and abs(before - after) <= 4 for before, after in margins)


def _opening(ship: Ship, dice: Dice, thrifty: bool) -> Fly:
    if ship.heading is None:
        return Fly(0, 1, dice.below(6))
    if thrifty and dice.below(4):
        return Fly(0, ship.speed, ship.heading)
    speed = min(5, max(1, ship.speed + dice.pick((-2, -1, 0, 0, 0, 1, 1))))
    return Fly(0, speed, (ship.heading + dice.pick((-2, -1, 0, 0, 0, 1, 2))) % 6)


def _with_card(board: Board, name: str, at: int, dice: Dice) -> Board:
    if name == WORMHOLE and not board.wormholes:
        far = [cell for cell in _GRID.cells if _GRID.distances_from(at)[cell] > 3 and not board.taken_mask >> cell & 1]
        board = board.with_card(Card(dice.pick(far), WORMHOLE))
    return board.with_card(Card(at, name, dice.below(6) if name in GRAVITY else None))


def _rival(target: int, turns: int, dice: Dice) -> tuple[Ship, list[int]]:
    """A ship that reaches the target in so many turns, with the fuel to land and none to steer, and its way."""
    speed, heading, way = dice.pick((1, 2, 2, 3) if turns > 1 else (2, 3, 4)), dice.below(6), [target]
    for _ in range(speed * turns):
        way.append(_GRID.neighbours[way[-1]][opposite(heading)])
    return Ship(RIVAL, way[-1], speed, heading, speed), way[:-1]


def _scatter(
    planets: list[Planet], cards: list[Card], room: list[int], way: list[int], decoys: int, dice: Dice
) -> None:
    """Adds free planets anywhere, and decoy cards near the way."""
    near = [cell for cell in room if min(_GRID.distances_from(at)[cell] for at in way) <= 2]
    for at in dice.shuffled(near)[:decoys]:
        name = dice.pick(CARD_NAMES)
        cards.append(Card(at, name, dice.below(6) if name in GRAVITY else None))
    for _ in range(_FREE_PLANETS):
        distances = [(_GRID.distances_from(planet.at), _PLANET_GAP) for planet in planets]
        distances += [(_GRID.distances_from(card.at), 2) for card in cards]
        if free := [cell for cell in room if all(steps[cell] >= gap for steps, gap in distances)]:
            planets.append(Planet(dice.pick(free)))


def _could_be_dealt(board: Board) -> bool:
    """Whether planets and holes keep the distances that they keep in a match."""
    cells = [planet.at for planet in board.planets]
    apart = all(_GRID.distances_from(a)[b] >= _PLANET_GAP for index, a in enumerate(cells) for b in cells[:index])
    holes = sum(1 << card.at for card in board.cards if card.name in HOLES)
    return (
        apart and not holes & board.beside_planet_mask and board.taken_mask.bit_count() == len(cells) + len(board.cards)
    )
