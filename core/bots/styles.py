"""What sets the planning bots apart. Values are in points: a small planet that nobody else wants is worth about 1."""

from typing import NamedTuple

from core.cards import CARD_NAMES


class Style(NamedTuple):
    stops: int  # How many landings ahead each ship plans.
    patience: float  # What a point is worth if it comes half a turn later.
    fuel: float  # The worth of one spare fuel, while there is plenty left to fly to.
    races: bool  # Whether it expects others to take planets.
    reads_plans: bool  # Whether it works out their tours, rather than going by distance.
    raid: float  # How much of a capture's worth it sees.
    guard: float  # How much of the worth of guarding a home it sees.
    caution: float  # How much it fears a card in the way of a ship that is short of fuel.
    assists: tuple[str, ...]  # The cards that it lays for its own ships.
    block: float  # How much it enjoys an opponent's loss.
    card_price: float  # The least gain for which it parts with a card.
    alive: float  # The worth of a ship that can still land.
    haste: float  # How little it cares to take on fuel that no tour needs yet.
    late_fuel: float = 0.1  # What is left of the worth of fuel once no planet is free, unless it may break a tie.
    thorough: bool = False  # Whether it also tries cards that need a paid turn, and wormholes in every direction.
    # With more players the planets go in a few rounds, and ties are common. For each player beyond two:
    crowd_hurry: float = 0.0  # Patience lost.
    crowd_tie_break: float = 0.0  # The extra worth of a colony.


EASY = Style(
    stops=1,
    patience=0.985,
    fuel=0.07,
    races=False,
    reads_plans=False,
    raid=0.0,
    guard=0.0,
    caution=0.0,
    assists=("gravity+1", "pulsar"),
    block=0.0,
    card_price=0.06,
    alive=0.6,
    haste=0.95,
)
NORMAL = Style(
    stops=2,
    patience=0.97,
    fuel=0.08,
    races=True,
    reads_plans=False,
    raid=0.4,
    guard=0.0,
    caution=0.3,
    assists=CARD_NAMES,
    block=0.0,
    card_price=0.1,
    alive=0.6,
    haste=0.95,
)
HARD = Style(
    stops=3,
    patience=0.96,
    fuel=0.14,
    races=True,
    reads_plans=True,
    raid=0.9,
    guard=1.0,
    caution=0.6,
    assists=CARD_NAMES,
    block=0.9,
    card_price=0.22,
    alive=1.2,
    haste=0.95,
    late_fuel=0.7,
    crowd_hurry=0.015,
    crowd_tie_break=0.15,
)
