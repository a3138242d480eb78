"""What an evening is made of: its charter, signed acts, claims to seats, and the outcomes of matches."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date, datetime, timedelta
from enum import IntEnum
from functools import cached_property, partial
from typing import Annotated, Any, ClassVar, NamedTuple, Self, get_args

from core.errors import InvalidNotation
from core.notation.options import read_options, write_options
from core.options import Options
from core.setup import most_seats
from core.state import ALL_HOMES
from net.log.genesis import LONGEST_TIMER
from net.types.evening import LONGEST_ANNOUNCEMENT, LONGEST_EVENING_NAME, MOST_ROUNDS, ActKind, Plan
from net.types.switches import Switches
from net.types.text import LONGEST_NAME, clean_chat
from net.wire.checked import Checked
from net.wire.codec import MOST_ITEMS, Malformed, decode, digest, encode, ordered
from net.wire.identity import SIGNATURE_SIZE, Identity, is_signed
from net.wire.shapes import WIRE_SEATS, as_bytes, as_index, as_list, as_text, as_word, expect

ID_SIZE = 16  # Of an item, an evening and a player.
MATCH_PART = slice(1, 8)  # Of the id of a claim or a result: the start of its match's id.
MOST_PLAYERS = 128
LAST_STEP = (1 << 32) - 1
_YEAR_2500 = 16_725_225_600  # Every system can turn an earlier time into a date.
_DAY_TURNS_AT = timedelta(hours=5)


class ItemKind(IntEnum):
    """The first byte of an id. Lower kinds are fetched first."""

    ENDING = 0  # The replay of one match, asked for by a player of it. Never offered.
    CHARTER = 1
    ACT = 2
    CLAIM = 3
    RESULT = 4


class Limit(NamedTuple):
    size: int  # Bytes of one item.
    per_sender: int  # Items fetched from one address, good or bad, while the game runs.
    in_all: int  # Items fetched into one evening.


LIMITS = {
    ItemKind.ENDING: Limit(4 << 20, 16, 0),
    ItemKind.CHARTER: Limit(1 << 10, 0, 0),  # It comes with the offer.
    ItemKind.ACT: Limit(4 << 10, 512, 1024),
    ItemKind.CLAIM: Limit(512, 1024, 2048),
    ItemKind.RESULT: Limit(512 << 10, 256, 512),
}


def day_of(time: float) -> str:
    """A party crosses midnight."""
    return (datetime.fromtimestamp(max(time, 2 * 86400)) - _DAY_TURNS_AT).date().isoformat()  # Windows fails near 0.


def player_id(key: bytes, name: str) -> bytes:
    return digest("player", key, name.casefold(), size=ID_SIZE)


def terms_of(options: Options, timer: int, switches: Switches) -> bytes:
    """What a table of an organised evening must have played by."""
    return digest("terms", ordered(write_options(options)), timer, int(switches.routes), int(switches.hints), size=8)


def clean_line(text: str, longest: int) -> str:
    return clean_chat(text)[:longest].rstrip()


def split(data: bytes, size: int) -> list[bytes]:
    expect(len(data) % size == 0, "a list of ids is cut short")
    return [data[start : start + size] for start in range(0, len(data), size)]


def as_line(value: Any, longest: int) -> str:
    """Signed text cannot be cleaned afterwards."""
    expect(as_text(value, longest) == clean_line(value, longest), "a text is not one plain line")
    return str(value)


def as_name(value: Any) -> str:
    expect(value, "a name is empty")
    return as_line(value, LONGEST_NAME)


def each(read: Callable[[Any], Any], most: int = WIRE_SEATS) -> Callable[[Any], tuple[Any, ...]]:
    return lambda value: tuple(map(read, as_list(value, most=most)))


def _as_day(value: Any) -> str:
    try:
        expect(date.fromisoformat(as_text(value, 10)).isoformat() == value, "a date is not in its plain form")
    except ValueError:
        raise Malformed("it is no date") from None
    return str(value)


def _as_rules(value: Any) -> Any:
    try:
        options = read_options(value)
    except InvalidNotation as error:
        raise Malformed(str(error)) from None
    expect(2 * options.teams <= most_seats(options), "no table can be seated by these rules")
    return value


def _as_rounds(value: Any) -> int:
    expect(as_index(value, MOST_ROUNDS + 1), "an evening needs a round")
    return int(value)


class Finisher(NamedTuple):
    """A person's seat in a finished match."""

    home: str
    seat_key: bytes
    name: str
    place: int  # Among people, from 1.
    side: int  # The same for partners only.


def as_finishers(value: Any) -> tuple[Finisher, ...]:
    people = tuple(
        Finisher(as_word(home, ALL_HOMES), as_bytes(key, 32), as_name(name), _as_seats(place), _as_seats(side))
        for home, key, name, place, side in each(partial(as_list, length=5))(value)
    )
    expect(len({person.home for person in people}) == len(people) > 1, "a result needs two people")
    expect(all(person.place for person in people), "places begin at 1")
    return people


_as_id = partial(as_bytes, length=ID_SIZE)
_as_seats = partial(as_index, limit=WIRE_SEATS + 1)
Id = Annotated[bytes, _as_id]
Bytes = Annotated[bytes, as_bytes]
Count = Annotated[int, partial(as_index, limit=LAST_STEP + 1)]
Names = Annotated[tuple[str, ...], each(as_name)]
_Hash = Annotated[bytes, partial(as_bytes, length=32)]
_Time = Annotated[int, partial(as_index, limit=_YEAR_2500)]
_Flag = Annotated[int, partial(as_index, limit=2)]
_Day = Annotated[str, _as_day]
_Title = Annotated[str, partial(as_line, longest=LONGEST_EVENING_NAME)]
_Signature = Annotated[bytes, partial(as_bytes, length=SIGNATURE_SIZE)]


class Record(Checked):
    """Anything that an evening's folder holds. It is written as its class's word, then its fields."""

    word: ClassVar[str]

    @cached_property
    def data(self) -> bytes:
        return encode([self.word, *self.fields])


class About(Record):
    """This computer's own note on an evening. It is never sent."""

    word = "about"
    evening: Id
    day: _Day  # When this computer came to it.
    party: Bytes  # Tells this computer from another with a copy of its key. Empty if version 1 stored the evening.
    name: _Title = ""  # Only version 1 named a casual evening.
    lacking: Bytes = b""  # The ids of items that were offered and had not arrived, joined.
    addresses: Annotated[tuple[str, ...], each(partial(as_text, longest=64), MOST_ITEMS)] = ()  # Its own, on that day.


class Item(Record):
    kind: ClassVar[ItemKind]

    @cached_property
    def id(self) -> bytes:
        return (bytes([self.kind]) + getattr(self, "match", b"")[:7] + digest("item", self.data))[:ID_SIZE]

    def signed(self, identity: Identity) -> Self:
        """For a kind whose last field is the signature of its `key`."""
        signature: dict[str, Any] = {"signature": identity.sign(self.word, encode(self.fields[:-1]))}
        return replace(self, **signature)

    def is_signed_by(self, key: bytes) -> bool:
        return is_signed(key, self.word, encode(self.fields[:-1]), self.fields[-1])


class Charter(Item):
    """It begins an organised evening, whose id is this item's."""

    word, kind = "charter", ItemKind.CHARTER
    key: _Hash
    organiser: Annotated[str, as_name]
    nonce: Id
    at: _Time
    day: _Day
    name: _Title
    rules: Annotated[Any, _as_rules]
    timer: Annotated[int, partial(as_index, limit=LONGEST_TIMER + 1)]
    rounds: Annotated[int, _as_rounds]
    routes: _Flag
    hints: _Flag
    players: Annotated[int, partial(as_index, limit=MOST_PLAYERS + 1)]
    signature: _Signature = b""

    @cached_property
    def plan(self) -> Plan:
        switches = Switches(routes=bool(self.routes), hints=bool(self.hints))
        return Plan(self.name, read_options(self.rules), self.timer, self.rounds, switches, self.players)


class SignedAct(Item):
    """An order, a round's draw, or `enter`: who plays at a computer. Fields that a deed has no use for are empty."""

    word, kind = "act", ItemKind.ACT
    evening: Id
    key: _Hash
    step: Count  # Above that of the orders that its author knew of, or of the computer's last entry.
    at: _Time  # Only ever shown.
    deed: Annotated[str, partial(as_word, words={*get_args(ActKind), "enter"} - {"start"})]
    subject: Bytes = b""  # A player, a match, or the party that enters.
    text: Annotated[str, partial(as_line, longest=LONGEST_ANNOUNCEMENT)] = ""  # Or a table's id.
    number: Count = 0
    names: Names = ()
    tables: Annotated[tuple[tuple[bytes, ...], ...], each(each(_as_id), MOST_PLAYERS // 2)] = ()
    signature: _Signature = b""

    @property
    def is_rename(self) -> bool:
        """An `enter` with a text says only that the player of that name now has its one name."""
        return self.deed == "enter" and bool(self.text) and len(self.names) == 1


class Claim(Item):
    """That a computer holds a seat in a match. Both keys sign it: neither can speak for the other."""

    word, kind = "claim", ItemKind.CLAIM
    match: _Hash
    home: Annotated[str, partial(as_word, words=ALL_HOMES)]
    seat_key: _Hash  # In the match's roster.
    key: _Hash  # The computer's. If it has none that can be read, the seat's again.
    at: _Time
    seat_signature: _Signature = b""
    signature: _Signature = b""


class Outcome(Item):
    """All that the ranking needs of a verified replay. Copies that differ only in their date have one outcome."""

    word, kind = "result", ItemKind.RESULT
    match: _Hash
    head: _Hash
    confirmations: Annotated[int, _as_seats]
    people: Annotated[tuple[Finisher, ...], as_finishers]  # In seat order.
    table: Annotated[str, partial(as_text, longest=LONGEST_NAME)] = ""
    terms: Bytes = b""
    layout: Bytes = b""  # A hash of the planets, which a match shares with its continuations only.
    sitting: Count = 0  # Higher in a continuation than in the match before it.
    unanimous: _Flag = 0  # Every computer has confirmed this ending, or resigned.


_RECORDS = {record.word: record for record in (About, Charter, SignedAct, Claim, Outcome)}


def time_now(seconds: float) -> int:
    """What a wrong clock says must still be readable."""
    return min(max(0, int(seconds)), _YEAR_2500 - 1)


def acts_of(evening: bytes, items: Iterable[Item]) -> list[SignedAct]:
    """In the order in which they are taken."""
    acts = (item for item in items if isinstance(item, SignedAct) and item.evening == evening)
    return sorted(acts, key=lambda act: (act.step, act.id))


def sign_claim(match: bytes, home: str, seat: Identity, player: Identity, at: float) -> Claim:
    claim = Claim(match, home, seat.key, player.key, time_now(at))
    return replace(claim, seat_signature=seat.sign("seat", encode(claim.fields[:-2]))).signed(player)


def read_record(data: bytes) -> Record:
    """Checks its form only. Raises Malformed."""
    word, *fields = as_list(decode(data)) or [None]
    return _RECORDS[as_word(word, _RECORDS)].from_fields(fields)


def check_item(data: bytes) -> Charter | SignedAct | Claim:
    """For one that comes from another computer. Raises Malformed."""
    item = read_record(data)
    if not isinstance(item, Charter | SignedAct | Claim) or not item.is_signed_by(item.key):
        raise Malformed("the item is not signed")
    if isinstance(item, Claim):
        by_seat = is_signed(item.seat_key, "seat", encode(item.fields[:-2]), item.seat_signature)
        expect(by_seat, "the seat has not signed the claim")
    expect(len(data) <= LIMITS[item.kind].size, "the item is too large")
    return item
