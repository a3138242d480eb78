"""The secrets in a seat's address: the code that claims it, and the one-time pad that hides its cards."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from core.cards import CARD_NAMES

ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
CODE_LENGTH = 8
# A card takes three bits, and a character holds five: 225 cards for a QR code, and 25 for an address that is typed.
LONG_KEY, SHORT_KEY = 135, 15
_GROUP = 4


class Ticket(NamedTuple):
    code: str
    key: str = ""

    @property
    def fragment(self) -> str:
        text = self.code + self.key
        return text + ALPHABET[sum((2 * index + 1) * ALPHABET.index(sign) for index, sign in enumerate(text)) % 32]

    def url(self, site: str) -> str:
        return f"{site}/p#{self.fragment}"

    def to_type(self, site: str) -> str:
        groups = (self.fragment[start : start + _GROUP] for start in range(0, len(self.fragment), _GROUP))
        return f"{site.removeprefix('http://')}/p#{'-'.join(groups)}"


class Seal(NamedTuple):
    """A hand as it was dealt, under the pad's digits from `offset` on."""

    offset: int
    digits: tuple[int, ...]


def new_ticket(key_length: int = 0) -> Ticket:
    return Ticket(random_text(CODE_LENGTH), random_text(key_length))


def random_text(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def is_same(given: str, secret: str) -> bool:
    """Takes as long for a near miss as for any other."""
    return bool(secret) and secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def sealed(cards: Sequence[str], key: str, offset: int) -> Seal | None:
    """None if the pad is too short. The caller must never give the same digits of it out again."""
    bits = "".join(f"{ALPHABET.index(sign):05b}" for sign in key)
    pad = [int(bits[start : start + 3], 2) for start in range(3 * offset, len(bits) - 2, 3)]
    if len(pad) < len(cards):
        return None
    shuffled = secrets.SystemRandom().sample(cards, len(cards))
    return Seal(offset, tuple(CARD_NAMES.index(card) ^ digit for card, digit in zip(shuffled, pad, strict=False)))
