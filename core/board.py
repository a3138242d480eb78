"""What lies on the grid and never moves: planets and placed cards."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Final, NamedTuple

from core.cards import GRAVITY, WORMHOLE
from core.hexes import Grid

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


@dataclass(slots=True)
class Board:
    """Make one with `board_of`: the fields after `cards` are look-up tables that follow from the others."""

    grid: Final[Grid]
    planets: Final[tuple[Planet, ...]]
    cards: Final[tuple[Card, ...]]
    planet_at: Final[Mapping[int, int]]  # From cell to index in `planets`.
    card_at: Final[Mapping[int, Card]]
    homes: Final[Mapping[str, int]]  # From name to index in `planets`.
    wormholes: Final[tuple[int, ...]]
    taken_mask: Final[int]
    beside_planet_mask: Final[int]  # Uninhabitable planets count (rule 30).

    def __hash__(self) -> int:
        return hash((self.planets, self.cards))

    def with_card(self, card: Card) -> "Board":
        at, name, _ = card
        wormholes, beside = self.wormholes, self.beside_planet_mask
        if name == WORMHOLE:
            wormholes = (*wormholes, at)
        elif name in GRAVITY:
            beside |= self.grid.ring_mask(at)
        cards, card_at, taken = (*self.cards, card), {**self.card_at, at: card}, self.taken_mask | 1 << at
        return Board(self.grid, self.planets, cards, self.planet_at, card_at, self.homes, wormholes, taken, beside)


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
