"""What lies on the grid and never moves: planets and placed cards."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from core.cards import GRAVITY, WORMHOLE
from core.hexes import Grid


class Planet(NamedTuple):
    at: int
    home: str | None = None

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
        return self._replace(
            cards=(*self.cards, card),
            card_at={**self.card_at, card.at: card},
            wormholes=(*self.wormholes, card.at) if card.name == WORMHOLE else self.wormholes,
            taken_mask=self.taken_mask | 1 << card.at,
            beside_planet_mask=self.beside_planet_mask | (self.grid.ring_mask(card.at) if card.name in GRAVITY else 0),
        )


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
