"""The prime-order subgroup of ed25519. libsodium does all the curve arithmetic."""

from typing import Any

from nacl import bindings

from net.wire.codec import digest
from net.wire.shapes import as_bytes, as_list, expect

ORDER = 2**252 + 27742317777372353535851937790883648493
BASE = bytes.fromhex("58" + "66" * 31)

Points = tuple[bytes, ...]


def multiply(scalar: int, point: bytes) -> bytes:
    if point == BASE:
        return bindings.crypto_scalarmult_ed25519_base_noclamp(write_scalar(scalar))
    return bindings.crypto_scalarmult_ed25519_noclamp(write_scalar(scalar), point)


def multiply_all(scalar: int, points: Points) -> Points:
    return tuple(multiply(scalar, point) for point in points)


def subtract(point: bytes, other: bytes) -> bytes:
    return bindings.crypto_core_ed25519_sub(point, other)


def inverse(scalar: int) -> int:
    return pow(scalar, -1, ORDER)


def hash_to_point(tag: str, *parts: object) -> bytes:
    return bindings.crypto_core_ed25519_from_uniform(digest(tag, *parts))


def hash_to_scalar(tag: str, *parts: object) -> int:
    return int.from_bytes(digest(tag, *parts, size=64), "little") % (ORDER - 1) + 1


def write_scalar(scalar: int) -> bytes:
    return scalar.to_bytes(32, "little")


def read_scalar(value: Any) -> int:
    scalar = int.from_bytes(as_bytes(value, 32), "little")
    expect(0 < scalar < ORDER, "a scalar is out of range")
    return scalar


def read_point(value: Any) -> bytes:
    point = as_bytes(value, 32)
    expect(bindings.crypto_core_ed25519_is_valid_point(point), "a point is not in the group")
    return point


def read_points(value: Any, count: int) -> Points:
    return tuple(map(read_point, as_list(value, count)))
