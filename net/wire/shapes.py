"""Exact types, lengths and ranges for decoded values. Each reader returns its value or raises Malformed."""

from collections.abc import Collection
from ipaddress import IPv4Address
from typing import Any

from net.types.addresses import Address
from net.wire.codec import MOST_ITEMS, Malformed

# The most seats, or seated computers, that a message or a stored record may name. Raising it changes the protocol.
WIRE_SEATS = 6


def expect(condition: object, complaint: str) -> None:
    if not condition:
        raise Malformed(complaint)


def as_list(value: Any, length: int | None = None, *, most: int = MOST_ITEMS) -> list[Any]:
    if type(value) is not list or len(value) > most or length not in (None, len(value)):
        raise Malformed("a list is missing or has the wrong length")
    return value


def as_bytes(value: Any, length: int | None = None) -> bytes:
    if type(value) is not bytes or length not in (None, len(value)):
        raise Malformed("a byte string is missing or has the wrong length")
    return value


def as_index(value: Any, limit: int) -> int:
    if type(value) is not int or not 0 <= value < limit:
        raise Malformed("a number is missing or out of range")
    return value


def as_text(value: Any, longest: int) -> str:
    if type(value) is not str or len(value) > longest:
        raise Malformed("a text is missing or too long")
    return value


def as_word(value: Any, words: Collection[str]) -> str:
    if type(value) is not str or value not in words:
        raise Malformed("a word is missing or unknown")
    return value


def as_port(value: Any) -> int:
    return as_index(value, 1 << 16)


def as_address(host: Any, port: Any) -> Address:
    """Numbers only: another peer must not make us look up names."""
    try:
        return str(IPv4Address(as_text(host, 15))), as_port(port)
    except ValueError:
        raise Malformed("an address is not IPv4") from None
