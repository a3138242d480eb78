"""What lies on the grid and never moves: planets and placed cards."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from core.cards import GRAVITY, WORMHOLE
from core.hexes import Grid
from core.tuples import make

MOST_STARS = 3


class Planet(NamedTuple):
    at: int
    home: str | None = None
    stars: int = 0  # They break ties under `ties=stars`.

    @property
    def points(self) -> int:
        """Rule 44."""
        return 2 if self.home else 1


class Card(NamedTuple):
    at: int
    name: str
    heading: int | None = None


class Board(NamedTuple):
    """Make one with `board_of`: the fields after `cards` are look-up tables that follow from the others."""

    grid: Grid
    planets: tuple[Planet, ...]
    cards: tuple[Card, ...]
    planet_at: Mapping[int, int]  # From cell to index in `planets`.
    card_at: Mapping[int, Card]
    homes: Mapping[str, int]  # From name to index in `planets`.
    wormholes: tuple[int, ...]
    taken_mask: int
    beside_planet_mask: int  # Uninhabitable planets count (rule 30).

    def __hash__(self) -> int:
        return hash((self.planets, self.cards))

    def with_card(self, card: Card) -> "Board":
        grid, planets, cards, planet_at, card_at, homes, wormholes, taken, beside = self
        at, name, _ = card
        if name == WORMHOLE:
            wormholes = (*wormholes, at)
        elif name in GRAVITY:
            beside |= grid.ring_mask(at)
        card_at = {**card_at, at: card}
        fields = grid, planets, (*cards, card), planet_at, card_at, homes, wormholes, taken | 1 << at, beside
        return make(Board, fields)


def board_of(grid: Grid, planets: Iterable[Planet], cards: Iterable[Card] = ()) -> Board:
    planets = tuple(planets)
    taken = beside = 0
    for planet in planets:
        taken |= 1 << planet.at
        beside |= grid.ring_mask(planet.at)
    planet_at = {planet.at: index for index, planet in enumerate(planets)}
    homes = {planet.home: index for index, planet in enumerate(planets) if planet.home}
    board = Board(grid, planets, (), planet_at, {}, homes, (), taken, beside)
    for card in cards:
        board = board.with_card(card)
    return board
