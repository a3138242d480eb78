"""A deal that is no secret, so it takes no entries and no proofs. The daily board's follows from its date."""

from dataclasses import dataclass
from typing import Any

from net.deal.transcript import Deal


@dataclass(frozen=True)
class OpenDeal(Deal):
    cards: tuple[int, ...] = ()  # The card at each dealt position.
    given_seed: bytes = b""

    @property
    def done(self) -> bool:
        return True

    @property
    def seed(self) -> bytes:
        return self.given_seed

    def opens(self, position: int, card: int, proof: Any, prev: bytes) -> bool:
        return self.cards[position] == card and proof == []
