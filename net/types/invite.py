"""An invite: one line that tells a friend where a table is, how to know its host, and how to get in."""

import re
import unicodedata
import zlib
from base64 import b32decode, b32encode
from ipaddress import IPv4Address
from typing import NamedTuple

import msgpack

from net.types.addresses import Address, BadAddress, parse_address

MOST_ADDRESSES = 16
LONGEST_PASTE = 20_000
_VERSION = 1
_PREFIX = "cosmic-invite-"
_HEAD, _CHECK = 3, 4  # Bytes: the version and the body's length, and the CRC-32 of all before it.
_GROUP = 5  # Bytes that make eight whole letters of base 32.
# Without its prefix. No part of a computer's name is this long.
_STRAY_PIECE = re.compile(r"[a-z2-7]{64}", re.IGNORECASE)


class Invite(NamedTuple):
    addresses: tuple[Address, ...]
    host: bytes  # Its key.
    lock: bytes  # What the password is turned into, so the host's own words stay out of a chat. Empty for none.

    @property
    def text(self) -> str:
        """Only letters, digits and hyphens, to which no chat and no shell gives a meaning."""
        addresses = [[_packed(host), port] for host, port in self.addresses[:MOST_ADDRESSES]]
        body = msgpack.packb([self.host, self.lock, addresses])
        data = bytes([_VERSION]) + len(body).to_bytes(2, "big") + body
        data += zlib.crc32(data).to_bytes(_CHECK, "big")
        return _PREFIX + b32encode(data + bytes(-len(data) % _GROUP)).decode().lower()


def parse_destination(typed: str) -> Invite | Address:
    """An invite, or else an address. Raises BadAddress."""
    return find_invite(typed) or parse_address(typed)


def find_invite(pasted: str) -> Invite | None:
    """The last whole invite, however it was wrapped or quoted. Raises BadAddress if there is only a bad one."""
    if len(pasted) > LONGEST_PASTE:
        raise BadAddress("paste_too_long")
    letters = re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKC", pasted).lower())
    candidates = letters.split(_PREFIX.replace("-", ""))[1:]
    for candidate in reversed(candidates):
        if checked := _checked(candidate):
            return _read(*checked)
    if candidates or _STRAY_PIECE.search(pasted):
        raise BadAddress("invite_damaged")
    return None


def _packed(host: str) -> bytes | str:
    try:
        return IPv4Address(host).packed
    except ValueError:
        return host


def _checked(letters: str) -> tuple[int, bytes] | None:
    """The version and the body. The length tells where the chat's next words begin."""
    usable = re.split(r"[0189]", letters)[0]
    data = b32decode(usable[: len(usable) - len(usable) % 8], casefold=True)
    end = _HEAD + int.from_bytes(data[1:_HEAD], "big")
    is_whole = data[end : end + _CHECK] == zlib.crc32(data[:end]).to_bytes(_CHECK, "big")
    return (data[0], data[_HEAD:end]) if is_whole else None


def _read(version: int, body: bytes) -> Invite:
    if version != _VERSION:
        raise BadAddress("invite_newer")
    try:
        match msgpack.unpackb(body):
            case [bytes(host), bytes(lock), list(addresses)] if len(host) == 32 and len(lock) in (0, 32):
                if 0 < len(addresses) <= MOST_ADDRESSES:
                    return Invite(tuple(_address(*address) for address in addresses), host, lock)
    except (ValueError, TypeError, BadAddress):
        pass
    raise BadAddress("invite_damaged")


def _address(host: bytes | str, port: int) -> Address:
    return parse_address(f"{host if isinstance(host, str) else IPv4Address(host)}:{port:d}")
