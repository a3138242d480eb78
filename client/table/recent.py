"""What has happened lately: each ship's last move, and the cards placed since a player's last turn."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from core.events import Entered, Jumped, Placed, TurnEnded
from core.state import State
from net.types.snapshots import Turn


class Trail(NamedTuple):
    ship: int
    owner: str
    steps: tuple[Entered | Jumped, ...]
    fresh: bool  # Flown since the player's last turn.


class Recent(NamedTuple):
    trails: tuple[Trail, ...] = ()
    cards: tuple[Placed, ...] = ()

    def seen_in(self, state: State) -> "Recent":
        """Without what an animation has yet to show, and without the trail of a ship that has moved on."""
        ends = [(trail, state.ships[trail.ship].at) for trail in self.trails]
        trails = tuple(trail for trail, at in ends if at == trail.steps[-1].at or (at is None and trail.fresh))
        return Recent(trails, tuple(card for card in self.cards if card.at in state.board.card_at))


def recent(turns: Sequence[Turn], player: str) -> Recent:
    trails: dict[int, Trail] = {}
    cards: list[Placed] = []
    fresh = True
    for turn in reversed(turns):
        fresh = fresh and not any(isinstance(event, TurnEnded) and event.player == player for event in turn.events)
        if not fresh and len(trails) == len(turn.after.ships):
            break
        moves = defaultdict(list)
        for event in turn.events:
            if isinstance(event, Entered | Jumped):
                moves[event.ship].append(event)
            elif isinstance(event, Placed) and fresh and event.player != player:
                cards.append(event)
        for ship, steps in moves.items():
            trails.setdefault(ship, Trail(ship, turn.after.ships[ship].owner, tuple(steps), fresh))
    return Recent(tuple(trails.values()), tuple(cards))
