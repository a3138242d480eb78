"""The secret side of the deal. Everything follows from the peer's secret, so a resumed deal is the same deal."""

from net.deal import group
from net.deal.group import BASE, ORDER, hash_to_scalar, inverse, multiply_all, write_scalar
from net.deal.open_deal import OpenDeal
from net.deal.proofs import ROUNDS, challenges, prove_masked, shadow
from net.deal.transcript import Deal
from net.wire.codec import digest


class Dealer:
    def __init__(self, secret: bytes, match: bytes, peer: int) -> None:
        self._secret = secret
        self._match = match
        self.peer = peer
        self._mask = hash_to_scalar("key", secret, match)
        self._nonce = digest("nonce", secret, match)
        self._cards: dict[int, int] | None = None

    def payload(self, deal: Deal, prev: bytes) -> object:
        """This peer's entry in the pass that is due."""
        match deal.due:
            case "commit":
                return [group.multiply(self._mask, BASE), digest("commit", self._match, self.peer, self._nonce)]
            case "shuffle":
                deck = deal.decks[self.peer]
                shadows = [shadow(scalar, BASE, deck) for scalar in self._round_scalars(deal)]
                return [sorted(multiply_all(self._mask, deck)), digest("shadows", self._match, self.peer, shadows)]
            case "reveal":
                return self._nonce
            case "prove":
                factors = (1, inverse(self._mask))
                rounds = zip(self._round_scalars(deal), challenges(deal.seed, self.peer), strict=True)
                return [write_scalar(scalar * factors[bit] % ORDER) for scalar, bit in rounds]
        masked = tuple(deal.dealt[position] for position in deal.held_by_others(self.peer))
        stripped = multiply_all(inverse(self._mask), masked)
        return [list(stripped), self._prove(deal, prev, stripped, masked)]

    def cards(self, deal: Deal) -> dict[int, int]:
        """The card at each position that this peer holds, once the deal is done."""
        if isinstance(deal, OpenDeal):
            return dict(enumerate(deal.cards))
        if self._cards is None:
            card_of = {point: card for card, point in enumerate(deal.decks[0])}
            unmask = inverse(self._mask)
            self._cards = {
                position: card_of[group.multiply(unmask, deal.dealt[position])]
                for position, holder in enumerate(deal.holders)
                if holder == self.peer
            }
        return self._cards

    def opening(self, deal: Deal, prev: bytes, position: int) -> list[object]:
        card = self.cards(deal)[position]
        if isinstance(deal, OpenDeal):
            return [position, card, []]
        return [position, card, self._prove(deal, prev, (deal.decks[0][card],), (deal.dealt[position],))]

    def _prove(self, deal: Deal, prev: bytes, plain: group.Points, masked: group.Points) -> list[bytes]:
        context = [self._match, prev, self.peer]
        return prove_masked(self._secret, self._mask, context, plain, (deal.keys[self.peer], *masked))

    def _round_scalars(self, deal: Deal) -> list[int]:
        parts = (self._secret, self._match, deal.commitments, deal.decks[self.peer])
        return [hash_to_scalar("round", *parts, number) for number in range(ROUNDS)]
