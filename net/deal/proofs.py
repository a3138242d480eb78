"""The two zero-knowledge proofs: that a deck was shuffled, and that points were masked with one key."""

from collections.abc import Sequence
from typing import Any

from net.deal import group
from net.deal.group import BASE, ORDER, Points, hash_to_scalar, multiply_all, read_scalar, write_scalar
from net.wire.codec import digest
from net.wire.shapes import as_list

ROUNDS = 32


def shadow(scalar: int, anchor: bytes, deck: Points) -> bytes:
    return digest("shadow", group.multiply(scalar, anchor), sorted(multiply_all(scalar, deck)))


def challenges(seed: bytes, peer: int) -> list[int]:
    return [digest("challenge", seed, peer, number)[0] & 1 for number in range(ROUNDS)]


def prove_masked(secret: bytes, mask: int, context: Sequence[object], plain: Points, masked: Points) -> list[bytes]:
    """That masked = mask x plain, item by item. `masked` starts with the prover's public key; `plain` omits BASE."""
    plain = (BASE, *plain)
    nonce = hash_to_scalar("dleq-nonce", secret, context, plain, masked)
    challenge = hash_to_scalar("dleq", context, plain, masked, multiply_all(nonce, plain))
    return [write_scalar(challenge), write_scalar((nonce + challenge * mask) % ORDER)]


def is_masked(proof: Any, context: Sequence[object], plain: Points, masked: Points) -> bool:
    challenge, response = map(read_scalar, as_list(proof, 2))
    plain = (BASE, *plain)
    pairs = zip(multiply_all(response, plain), multiply_all(challenge, masked), strict=True)
    return challenge == hash_to_scalar("dleq", context, plain, masked, [group.subtract(*pair) for pair in pairs])
