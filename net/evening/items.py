"""What an evening is made of: claims to seats, the outcomes of matches, and the markers that name or restart it."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from core.state import ALL_HOMES
from net.types.evening import LONGEST_EVENING_NAME
from net.types.text import LONGEST_NAME, clean_chat, clean_name
from net.wire.codec import decode, digest, encode
from net.wire.identity import SIGNATURE_SIZE, Identity, is_signed
from net.wire.shapes import WIRE_SEATS, as_bytes, as_index, as_list, as_text, as_word, expect

ID_SIZE = 16
PREFIX_SIZE = 8  # Of a match id, in a marker and in file names.
LAST_STEP = (1 << 32) - 1


class ItemKind(IntEnum):
    """The first byte of an id. Lower kinds are fetched first."""

    ENDING = 0  # The replay of one match, asked for by a player of it. Never offered.
    MARKER = 1
    CLAIM = 2
    RESULT = 3


class Limit(NamedTuple):
    size: int  # Bytes of one item.
    per_sender: int  # Items fetched from one address, good or bad, while the game runs.
    in_all: int  # Items kept.


LIMITS = {
    ItemKind.ENDING: Limit(4 << 20, 16, 0),
    ItemKind.MARKER: Limit(8 << 10, 64, 128),
    ItemKind.CLAIM: Limit(512, 1024, 2048),
    ItemKind.RESULT: Limit(512 << 10, 256, 512),
}


def item_id(kind: ItemKind, value: object) -> bytes:
    return bytes([kind]) + digest("item", int(kind), value)[: ID_SIZE - 1]


@dataclass(frozen=True)
class _Item:
    kind: ClassVar[ItemKind]

    @property
    def value(self) -> list[Any]:
        raise NotImplementedError

    @cached_property
    def id(self) -> bytes:
        return item_id(self.kind, self.value)


@dataclass(frozen=True)
class SignedClaim(_Item):
    """That a player sits at a home in a match. Both keys sign it: neither can speak for the other."""

    kind = ItemKind.CLAIM
    match: bytes
    home: str
    seat_key: bytes  # In the match's roster.
    player_key: bytes
    step: int  # Above that of the player's earlier claims. It orders matches without a clock.
    signatures: tuple[bytes, ...] = ()  # The seat's, then the player's.

    @property
    def statement(self) -> list[Any]:
        return [self.match, self.home, self.seat_key, self.player_key, self.step]

    @property
    def value(self) -> list[Any]:
        return [*self.statement, list(self.signatures)]


class Finisher(NamedTuple):
    """A person's seat in a finished match."""

    home: str
    seat_key: bytes
    name: str
    place: int  # Among people, from 1.


@dataclass(frozen=True)
class Outcome(_Item):
    """All that the ranking needs of a verified replay. Copies that differ only in their date have one outcome."""

    kind = ItemKind.RESULT
    match: bytes
    head: bytes
    confirmations: int
    people: tuple[Finisher, ...]  # In seat order.

    @property
    def value(self) -> list[Any]:
        return [self.match, self.head, self.confirmations, [list(person) for person in self.people]]


@dataclass(frozen=True)
class EveningMarker(_Item):
    """The evening's name, and the matches that belong to earlier evenings. Each marker replaces the one before."""

    kind = ItemKind.MARKER
    serial: int
    name: str = ""
    closed: frozenset[bytes] = frozenset()  # Prefixes of match ids.

    @property
    def value(self) -> list[Any]:
        return [self.serial, self.name, b"".join(sorted(self.closed))]


Item = SignedClaim | Outcome | EveningMarker


def sign_claim(match: bytes, home: str, seat: Identity, player: Identity, step: int) -> SignedClaim:
    body = encode(SignedClaim(match, home, seat.key, player.key, step).statement)
    return SignedClaim(match, home, seat.key, player.key, step, (seat.sign("seat", body), player.sign("claim", body)))


def check_claim(data: bytes) -> SignedClaim:
    """For a claim from another computer. Raises Malformed."""
    claim = read_claim(decode(data))
    body, (by_seat, by_player) = encode(claim.statement), claim.signatures
    expect(is_signed(claim.seat_key, "seat", body, by_seat), "the seat has not signed the claim")
    expect(is_signed(claim.player_key, "claim", body, by_player), "the player has not signed the claim")
    return claim


def read_claim(value: Any) -> SignedClaim:
    match, home, seat_key, player_key, step, signatures = as_list(value, 6)
    keys = as_bytes(seat_key, 32), as_bytes(player_key, 32)
    signed = tuple(as_bytes(signature, SIGNATURE_SIZE) for signature in as_list(signatures, 2))
    return SignedClaim(as_bytes(match, 32), as_word(home, ALL_HOMES), *keys, as_index(step, LAST_STEP + 1), signed)


def read_outcome(value: Any) -> Outcome:
    match, head, confirmations, listed = as_list(value, 4)
    people = tuple(map(_read_finisher, as_list(listed, most=WIRE_SEATS)))
    expect(len({person.home for person in people}) == len(people) > 1, "a result needs two people")
    return Outcome(as_bytes(match, 32), as_bytes(head, 32), as_index(confirmations, WIRE_SEATS + 1), people)


def read_marker(value: Any) -> EveningMarker:
    serial, name, listed = as_list(value, 3)
    closed = frozenset(split(as_bytes(listed), PREFIX_SIZE))
    name = clean_evening_name(as_text(name, LONGEST_EVENING_NAME))
    marker = EveningMarker(as_index(serial, LIMITS[ItemKind.MARKER].in_all + 1), name, closed)
    expect(
        marker.value == value and len(closed) <= LIMITS[ItemKind.RESULT].in_all, "the marker is not in its plain form"
    )
    return marker


def clean_evening_name(text: str) -> str:
    return clean_chat(text)[:LONGEST_EVENING_NAME].rstrip()


def split(data: bytes, size: int) -> list[bytes]:
    expect(len(data) % size == 0, "a list of ids is cut short")
    return [data[start : start + size] for start in range(0, len(data), size)]


def _read_finisher(value: Any) -> Finisher:
    home, seat_key, name, place = as_list(value, 4)
    name = clean_name(as_text(name, LONGEST_NAME))
    return Finisher(as_word(home, ALL_HOMES), as_bytes(seat_key, 32), name, as_index(place, WIRE_SEATS + 1))
