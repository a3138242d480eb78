"""A new game from a seed (rules 3-6)."""

from collections.abc import Iterable

from core.board import MOST_STARS, Card, Planet, board_of
from core.cards import DECK, HIDDEN
from core.dice import Dice
from core.hexes import STANDARD_SIZE, Grid, grid_of
from core.options import Deck, Options, Ties
from core.state import HOMES, Ship, State

_OTHER_PLANETS = 8
_HOME_GAP = 5
_PLANET_GAP = 3
_SHIPS_EACH = 2


def new_game(seed: bytes, homes: Iterable[str], options: Options) -> State:
    """The layout and the turn order. Hands are face down: the seed is public, so it must not decide them."""
    grid = grid_of(*STANDARD_SIZE)
    planets = _scatter_planets(grid, Dice(seed, "layout"))
    players = tuple(Dice(seed, "order").shuffled(sorted(homes, key=HOMES.index)))
    board = board_of(grid, _with_stars(grid, planets, players) if options.ties == Ties.STARS else planets)
    return State(
        board=board,
        options=options,
        players=players,
        owners=tuple(planet.home if planet.home in players else None for planet in board.planets),
        ships=tuple(
            Ship(player, board.planets[board.homes[player]].at) for player in players for _ in range(_SHIPS_EACH)
        ),
        hands=((HIDDEN,) * (len(DECK) // len(players)),) * len(players),
        turn=players[0],
        round=1,
        deadline=options.clock,
    )


def deck_list(options: Options, on_board: Iterable[Card] = ()) -> list[str]:
    """The cards from which hands are dealt: the deck, less the first match for each card on the board."""
    deck = list(DECK * (2 if options.deck == Deck.DOUBLE else 1))
    for card in on_board:
        if card.name in deck:
            deck.remove(card.name)
    return deck


def deal_openly(state: State, seed: bytes) -> State:
    """Fill every hand from a seed. Only for games within one process, such as bot tournaments."""
    deck = Dice(seed, "deal").shuffled(deck_list(state.options, state.board.cards))
    return state._replace(hands=tuple(tuple(deck.pop() for _ in hand) for hand in state.hands))


def _with_stars(grid: Grid, planets: list[Planet], players: tuple[str, ...]) -> list[Planet]:
    """Most go to the small planet whose two nearest players are most nearly equally far, the farther the better."""
    homes = [grid.distances_from(planet.at) for planet in planets if planet.home in players]

    def unevenness(planet: Planet) -> tuple[int, int]:
        nearest, second, *_ = sorted(steps[planet.at] for steps in homes)
        return second - nearest, -nearest

    small = sorted((planet for planet in planets if not planet.home), key=unevenness)
    stars = dict(zip(small, range(MOST_STARS, 0, -1), strict=False))
    return [planet._replace(stars=stars.get(planet, 0)) for planet in planets]


def _scatter_planets(grid: Grid, dice: Dice) -> list[Planet]:
    while True:  # Early planets can leave no room for the rest.
        planets: list[Planet] = []
        for home in (*HOMES, *[None] * _OTHER_PLANETS):
            gap = _HOME_GAP if home else _PLANET_GAP
            distances = [grid.distances_from(planet.at) for planet in planets]
            room = [cell for cell in grid.cells if all(steps[cell] >= gap for steps in distances)]
            if not room:
                break
            planets.append(Planet(dice.pick(room), home))
        else:
            return planets
