"""A match's set-up, and a new game from that and a seed (rules 3-6)."""

from collections.abc import Collection, Iterable, Sequence
from enum import Enum
from typing import NamedTuple

from core.board import MOST_STARS, Card, Planet, board_of
from core.cards import DECK, HIDDEN
from core.dice import Dice
from core.hexes import STANDARD_SIZE, Grid, grid_of
from core.options import Deck, Options, Ties
from core.state import ALL_HOMES, HOMES, Ship, State

MOST_SEATS = len(ALL_HOMES)

_HOME_GAP = 5
_PLANET_GAP = 3
_SHIPS_EACH = 2
_LEAST_CARDS_EACH = 6
# By the number of homes on the board: its size, and its small planets.
_BOARDS = {4: (STANDARD_SIZE, 8), 5: ((18, 14), 11), 6: ((20, 14), 12)}


class SeatingFault(Enum):
    """Why a match cannot start with so many seats, in the English that commands print."""

    TOO_FEW = "a match needs at least two players"
    TOO_MANY = "a match has at most six players"
    NEEDS_TWO_DECKS = "five or six players need deck=double, which the original rules lack"
    UNEVEN_TEAMS = "teams must be of equal size, with two or three players each"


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


def most_seats(options: Options) -> int:
    """One deck has too few cards for more than four hands."""
    return len(ALL_HOMES) if options.deck == Deck.DOUBLE else len(HOMES)


def seating_fault(seats: int, options: Options) -> SeatingFault | None:
    if seats < 2:
        return SeatingFault.TOO_FEW
    if seats > most_seats(options):
        return SeatingFault.TOO_MANY if seats > len(ALL_HOMES) else SeatingFault.NEEDS_TWO_DECKS
    if options.teams and (seats % options.teams or seats == options.teams):
        return SeatingFault.UNEVEN_TEAMS
    return None


def setup_for(homes: Collection[str], options: Options) -> Setup:
    """Stored matches hold only their players' homes and options, so the answer for those must never change."""
    unpicked = [home for home in HOMES if home not in homes][: max(0, len(HOMES) - len(homes))]
    on_board = tuple(home for home in ALL_HOMES if home in homes or home in unpicked)
    size, small_planets = _BOARDS[len(on_board)]
    deck = DECK * (2 if options.deck == Deck.DOUBLE else 1)
    return Setup(size, on_board, small_planets, deck, max(_LEAST_CARDS_EACH, len(DECK) // len(homes)))


def teams_of(homes: Sequence[str], count: int) -> tuple[tuple[str, ...], ...]:
    """So many teams, of neighbours in `homes`."""
    return tuple(tuple(homes[len(homes) * team // count : len(homes) * (team + 1) // count]) for team in range(count))


def new_game(seed: bytes, homes: Sequence[str], options: Options, setup: Setup | None = None) -> State:
    """The layout and the turn order. Hands are face down: the seed is public, so it must not decide them.

    The order of `homes` says only who are partners: see `teams_of`.
    """
    setup = setup or setup_for(homes, options)
    grid = grid_of(*setup.size)
    planets = _scatter_planets(grid, setup, Dice(seed, "layout"))
    players = tuple(Dice(seed, "order").shuffled(sorted(homes, key=ALL_HOMES.index)))
    teams = _in_order(teams_of(homes, options.teams), players)
    if teams:
        players = tuple(player for one_of_each in zip(*teams, strict=True) for player in one_of_each)
    if options.ties == Ties.STARS:
        planets = _with_stars(grid, planets, teams or [(player,) for player in players])
    board = board_of(grid, planets)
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
        teams=teams,
    )


def cards_off_board(state: State) -> list[str]:
    """Those in a hand, and those that were never dealt."""
    return setup_for(state.players, state.options).cards_left(state.board.cards)


def deal_openly(state: State, seed: bytes) -> State:
    """Fill every hand from a seed. Only for games within one process, such as bot tournaments."""
    deck = Dice(seed, "deal").shuffled(cards_off_board(state))
    return state._replace(hands=tuple(tuple(deck.pop() for _ in hand) for hand in state.hands))


def _in_order(teams: Iterable[tuple[str, ...]], order: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    members = (tuple(sorted(team, key=order.index)) for team in teams)
    return tuple(sorted(members, key=lambda team: order.index(team[0])))


def _with_stars(grid: Grid, planets: list[Planet], sides: Sequence[tuple[str, ...]]) -> list[Planet]:
    """Most go to the small planet whose two nearest sides are most nearly equally far, the farther the better."""
    steps = {planet.home: grid.distances_from(planet.at) for planet in planets if planet.home}

    def unevenness(planet: Planet) -> tuple[int, int]:
        nearest, second, *_ = sorted(min(steps[home][planet.at] for home in side) for side in sides)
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
