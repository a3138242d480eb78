"""A match's set-up, and a new game from that and a seed (rules 3-6)."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from core.board import MOST_STARS, Card, Planet, board_of
from core.cards import DECK, HIDDEN
from core.dice import Dice
from core.hexes import STANDARD_SIZE, Grid, grid_of
from core.options import Deck, Options, Ties
from core.state import HOMES, Ship, State

MOST_SEATS = 4

_HOME_GAP = 5
_PLANET_GAP = 3
_SHIPS_EACH = 2


class Setup(NamedTuple):
    """What a match is laid out and dealt from."""

    size: tuple[int, int]  # Columns and rows.
    homes: tuple[str, ...]  # Those on the board, picked or not.
    small_planets: int
    deck: tuple[str, ...]
    cards_each: int

    def cards_left(self, on_board: Iterable[Card] = ()) -> list[str]:
        """The cards from which hands are dealt: the deck, less the first match for each card on the board."""
        deck = list(self.deck)
        for card in on_board:
            if card.name in deck:
                deck.remove(card.name)
        return deck


def setup_for(seats: int, options: Options) -> Setup:
    """Stored matches hold only their seats and options, so the answer for those must never change."""
    deck = DECK * (2 if options.deck == Deck.DOUBLE else 1)
    return Setup(STANDARD_SIZE, HOMES[:4], small_planets=8, deck=deck, cards_each=len(DECK) // seats)


def new_game(seed: bytes, homes: Collection[str], options: Options, setup: Setup | None = None) -> State:
    """The layout and the turn order. Hands are face down: the seed is public, so it must not decide them."""
    setup = setup or setup_for(len(homes), options)
    grid = grid_of(*setup.size)
    planets = _scatter_planets(grid, setup, Dice(seed, "layout"))
    players = tuple(Dice(seed, "order").shuffled(sorted(homes, key=setup.homes.index)))
    board = board_of(grid, _with_stars(grid, planets, players) if options.ties == Ties.STARS else planets)
    return State(
        board=board,
        options=options,
        players=players,
        owners=tuple(planet.home if planet.home in players else None for planet in board.planets),
        ships=tuple(
            Ship(player, board.planets[board.homes[player]].at) for player in players for _ in range(_SHIPS_EACH)
        ),
        hands=((HIDDEN,) * setup.cards_each,) * len(players),
        turn=players[0],
        round=1,
        deadline=options.clock,
    )


def cards_off_board(state: State) -> list[str]:
    """Those in a hand, and those that were never dealt."""
    return setup_for(len(state.players), state.options).cards_left(state.board.cards)


def deal_openly(state: State, seed: bytes) -> State:
    """Fill every hand from a seed. Only for games within one process, such as bot tournaments."""
    deck = Dice(seed, "deal").shuffled(cards_off_board(state))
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


def _scatter_planets(grid: Grid, setup: Setup, dice: Dice) -> list[Planet]:
    while True:  # Early planets can leave no room for the rest.
        planets: list[Planet] = []
        for home in (*setup.homes, *[None] * setup.small_planets):
            gap = _HOME_GAP if home else _PLANET_GAP
            distances = [grid.distances_from(planet.at) for planet in planets]
            room = [cell for cell in grid.cells if all(steps[cell] >= gap for steps in distances)]
            if not room:
                break
            planets.append(Planet(dice.pick(room), home))
        else:
            return planets
