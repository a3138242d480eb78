"""The public side of the deal: what has been written so far, and the check on each next step."""

from dataclasses import dataclass, replace
from typing import Any

from net.deal.group import BASE, Points, hash_to_point, read_point, read_points, read_scalar
from net.deal.proofs import ROUNDS, challenges, is_masked, shadow
from net.wire.codec import digest
from net.wire.shapes import as_bytes, as_list, expect

PASSES = ("commit", "shuffle", "reveal", "prove", "strip")
_EFFORT = (1, 10, 1, 14, 3)  # Roughly how long each takes.


@dataclass(frozen=True)
class Deal:
    match: bytes
    peers: int
    holders: tuple[int, ...]  # The peer that holds each dealt position.
    decks: tuple[Points, ...]  # The cards' own points, then the deck after each shuffle.
    written: int = 0
    keys: Points = ()
    commitments: tuple[bytes, ...] = ()
    shadows: tuple[bytes, ...] = ()
    nonces: tuple[bytes, ...] = ()
    dealt: Points = ()  # Each position's point, which ends up masked by its holder's key alone.

    @property
    def done(self) -> bool:
        return self.written == len(PASSES) * self.peers

    @property
    def progress(self) -> float:
        return sum(_EFFORT[step // self.peers] for step in range(self.written)) / (sum(_EFFORT) * self.peers)

    @property
    def writer(self) -> int:
        return self.written % self.peers

    @property
    def due(self) -> str:
        return PASSES[self.written // self.peers]

    @property
    def seed(self) -> bytes:
        return digest("seed", self.match, self.nonces)

    def held_by_others(self, peer: int) -> list[int]:
        return [position for position, holder in enumerate(self.holders) if holder != peer]

    def after(self, payload: Any, prev: bytes, *, own: bool = False) -> "Deal":
        """Raises Malformed unless the writer's payload is right. A peer need not check its `own` costly proof."""
        match self.due:
            case "commit":
                deal = self._commit(payload)
            case "shuffle":
                deal = self._shuffle(payload)
            case "reveal":
                deal = self._reveal(payload)
            case "prove":
                deal = self if own else self._prove(payload)
            case _:
                deal = self._strip(payload, prev)
        return replace(deal, written=self.written + 1)

    def opens(self, position: int, card: int, proof: Any, prev: bytes) -> bool:
        holder = self.holders[position]
        masked = (self.keys[holder], self.dealt[position])
        return is_masked(proof, [self.match, prev, holder], (self.decks[0][card],), masked)

    def _commit(self, payload: Any) -> "Deal":
        key, commitment = as_list(payload, 2)
        commitments = (*self.commitments, as_bytes(commitment, 32))
        return replace(self, keys=(*self.keys, read_point(key)), commitments=commitments)

    def _shuffle(self, payload: Any) -> "Deal":
        points, shadows = as_list(payload, 2)
        deck = read_points(points, len(self.decks[0]))
        expect(list(deck) == sorted(set(deck)), "the shuffled deck repeats a card or is out of order")
        dealt = deck[: len(self.holders)]
        return replace(self, decks=(*self.decks, deck), shadows=(*self.shadows, as_bytes(shadows, 32)), dealt=dealt)

    def _reveal(self, payload: Any) -> "Deal":
        committed = digest("commit", self.match, self.writer, as_bytes(payload, 32))
        expect(committed == self.commitments[self.writer], "the nonce is not the one committed to")
        return replace(self, nonces=(*self.nonces, payload))

    def _prove(self, payload: Any) -> "Deal":
        peer = self.writer
        sides = ((BASE, self.decks[peer]), (self.keys[peer], self.decks[peer + 1]))
        answers = [read_scalar(answer) for answer in as_list(payload, ROUNDS)]
        shadows = [
            shadow(answer, *sides[bit]) for answer, bit in zip(answers, challenges(self.seed, peer), strict=True)
        ]
        expect(digest("shadows", self.match, peer, shadows) == self.shadows[peer], "the shuffle's proof fails")
        return self

    def _strip(self, payload: Any, prev: bytes) -> "Deal":
        points, proof = as_list(payload, 2)
        positions = self.held_by_others(self.writer)
        stripped = read_points(points, len(positions))
        masked = (self.keys[self.writer], *(self.dealt[position] for position in positions))
        expect(is_masked(proof, [self.match, prev, self.writer], stripped, masked), "the unmasking's proof fails")
        changed = dict(zip(positions, stripped, strict=True))
        return replace(self, dealt=tuple(changed.get(position, point) for position, point in enumerate(self.dealt)))


def new_deal(match: bytes, peers: int, cards: int, holders: tuple[int, ...]) -> Deal:
    return Deal(match, peers, holders, (tuple(hash_to_point("card", match, card) for card in range(cards)),))
