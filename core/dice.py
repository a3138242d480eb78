"""Randomness that is the same on every platform and Python version: BLAKE2b in counter mode."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TypeVar

_Item = TypeVar("_Item")
_RANGE = 1 << 64


class Dice:
    def __init__(self, seed: bytes, purpose: str) -> None:
        self._key = blake2b(purpose.encode() + b"\0" + seed, digest_size=32).digest()
        self._counter = 0

    def below(self, limit: int) -> int:
        fair_range = _RANGE - _RANGE % limit
        while True:
            block = blake2b(self._counter.to_bytes(8, "little"), key=self._key, digest_size=8).digest()
            self._counter += 1
            if (value := int.from_bytes(block, "little")) < fair_range:
                return value % limit

    def pick(self, items: Sequence[_Item]) -> _Item:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[_Item]) -> list[_Item]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in range(len(left))]
