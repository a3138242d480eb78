"""Every message of the link. Its frame is a 4-byte length, then a list of its kind and its fields."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Annotated, Any, ClassVar

from core.state import ALL_HOMES
from net.types.requests import ServeSeats
from net.types.snapshots import Spectator
from net.types.text import LONGEST_CHAT, LONGEST_NAME, clean_name
from net.wire.checked import Checked
from net.wire.codec import decode, encode
from net.wire.identity import LOBBY_ID_SIZE, SIGNATURE_SIZE
from net.wire.shapes import WIRE_SEATS, as_address, as_bytes, as_index, as_list, as_port, as_text, as_word, expect

LARGEST_GREETING = 1 << 10
LARGEST_FRAME = 64 << 10
MOST_REMOVED = 128
_MOST_LISTED = 64
_LENGTH_SIZE = 4
_KINDS: dict[str, type["Message"]] = {}


def _each(read: Callable[[Any], Any], most: int = WIRE_SEATS) -> Callable[[Any], tuple[Any, ...]]:
    return lambda value: tuple(map(read, as_list(value, most=most)))


def _as_linked_peer(value: Any) -> tuple[int, str, int]:
    peer, host, port = as_list(value, 3)
    return as_index(peer, WIRE_SEATS), *as_address(host, port)


def _as_wish(value: Any) -> tuple[str, str | None]:
    name, home = as_list(value, 2)
    return as_text(name, LONGEST_NAME), None if home is None else as_word(home, ALL_HOMES)


def _as_holder(value: Any) -> tuple[str, str]:
    home, name = as_list(value, 2)
    return as_word(home, ALL_HOMES), clean_name(as_text(name, LONGEST_NAME))


def _as_host(value: Any) -> str:
    return as_address(value, 0)[0]


def _as_spectator(value: Any) -> Spectator:
    name, host = as_list(value, 2)
    return Spectator(clean_name(as_text(name, LONGEST_NAME)), _as_host(host))


_as_count = partial(as_index, limit=1 << 32)
_Count = Annotated[int, _as_count]
_Hash = Annotated[bytes, partial(as_bytes, length=32)]
_HashOrNone = Annotated[bytes | None, lambda value: None if value is None else as_bytes(value, 32)]
_Signature = Annotated[bytes, partial(as_bytes, length=SIGNATURE_SIZE)]
_PasswordNumber = Annotated[bytes, partial(as_bytes, length=256)]
_Genesis = Annotated[list[Any], as_list]  # net.log checks the rest.


class Message(Checked):
    """A frame of an unknown kind is read as a bare Message, which no handler takes."""

    kind: ClassVar[str]

    def __init_subclass__(cls, kind: str = "") -> None:
        super().__init_subclass__()
        if kind:
            cls.kind, _KINDS[kind] = kind, cls

    @property
    def value(self) -> list[Any]:
        return [self.kind, *self.fields]

    @cached_property
    def frame(self) -> bytes:
        body = encode(self.value)
        return len(body).to_bytes(_LENGTH_SIZE, "big") + body


class Hello(Message, kind="hello"):
    """Its shape never changes, so that any two builds can tell each other's version."""

    link_version: _Count
    rules: _Hash
    lobby: Annotated[bytes, partial(as_bytes, length=LOBBY_ID_SIZE)]
    key: _Hash
    channel_key: _Hash  # New for each connection.


class Auth(Message, kind="auth"):
    signature: _Signature
    password_proof: _HashOrNone  # The listener's answer to a right `Proof`.
    port: Annotated[int, as_port]


class Challenge(Message, kind="challenge"):
    public: _PasswordNumber


class Proof(Message, kind="proof"):
    public: _PasswordNumber
    proof: _Hash


class Knock(Message, kind="knock"):
    """In place of the dialler's hello: a player of this table wants the connection passed on to the room."""

    key: _Hash
    signature: _Signature  # Of the listener's hello.


class Bye(Message, kind="bye"):
    reason: Annotated[str, partial(as_text, longest=64)]


class Have(Message, kind="have"):
    """The heartbeat: how far the sender's log goes, and the peer, host and port of each of its links."""

    head: _HashOrNone = None
    length: _Count = 0
    linked: Annotated[tuple[tuple[int, str, int], ...], _each(_as_linked_peer)] = ()


class LobbyUpdate(Message, kind="lobby"):
    genesis: _Genesis
    ready_peers: Annotated[tuple[int, ...], _each(_as_count)]
    # How often the password has changed, and whether there is one.
    password: Annotated[tuple[int, int], lambda value: tuple(map(_as_count, as_list(value, 2)))]


class SeatWishes(Message, kind="join"):
    wishes: Annotated[tuple[tuple[str, str | None], ...], _each(_as_wish)]  # A name, and a home or None.


class Ticket(Message, kind="ticket"):
    """At a reserved table, before `join`: the sender's player key, and its signature of the sender's link key."""

    proof: Annotated[bytes, partial(as_bytes, length=32 + SIGNATURE_SIZE)]


class SideWish(Message, kind="side"):
    home: Annotated[str, partial(as_word, words=ALL_HOMES)]
    side: Annotated[int, partial(as_index, limit=WIRE_SEATS)]


class Served(Message, kind="served"):
    """The seats that are played on phones, each with the owner of its computer."""

    holders: Annotated[tuple[tuple[str, str], ...], _each(_as_holder)] = ()


class Ready(Message, kind="ready"):
    draft_id: _HashOrNone


class LobbyChat(Message, kind="say"):
    name: Annotated[str, partial(as_text, longest=LONGEST_NAME)]  # The opener fills it in.
    text: Annotated[str, partial(as_text, longest=LONGEST_CHAT)]


class Begin(Message, kind="genesis"):
    genesis: _Genesis


class Lock(Message, kind="lock"):
    """From the opener to each player, before the genesis. Some sat down without the password, or with an older one."""

    lock: Annotated[bytes, lambda value: as_bytes(value, 32 if value else 0)]


class Watching(Message, kind="watching"):
    name: Annotated[str, partial(as_text, longest=LONGEST_NAME)]


class WhoWatches(Message, kind="spectators"):
    own: Annotated[tuple[Spectator, ...], _each(_as_spectator, _MOST_LISTED)] = ()  # Those linked to the sender,
    relayed: Annotated[tuple[Spectator, ...], _each(_as_spectator, _MOST_LISTED)] = ()  # and to the players it reaches.


class Removed(Message, kind="removed"):
    addresses: Annotated[tuple[str, ...], _each(_as_host, MOST_REMOVED)]


class TakeSeat(Message, kind="sit"):
    """From a spectator in the lobby, who stays one if there is no room. It listens only from now on."""

    wishes: Annotated[tuple[tuple[str, str | None], ...], _each(_as_wish)]
    port: Annotated[int, as_port]


class NoSeat(Message, kind="no seat"): ...


class SeatRequest(Message, kind="ask"):
    """A latecomer asks for a bot's seat."""

    key: _Hash
    nonce: Annotated[bytes, partial(as_bytes, length=8)]
    name: Annotated[str, partial(as_text, longest=LONGEST_NAME)]
    home: Annotated[str, partial(as_word, words=ALL_HOMES)]


class Bid(Message, kind="bid"):
    """The sender means to open the next lobby."""


class BidSeen(Message, kind="bid seen"): ...


class LobbyWanted(Message, kind="lobby wanted"):
    """To the host, from a player who would open the next lobby if all the others could call them."""

    head: _Hash


class Moving(Message, kind="moving"):
    """The opener goes over to another lobby of the same table. If it is turned away, it opens this one again."""

    address: Annotated[tuple[str, int], lambda value: as_address(*as_list(value, 2))]
    lobby: Annotated[bytes, partial(as_bytes, length=LOBBY_ID_SIZE)]
    key: _Hash


class SignedRecord(Message):
    body: Annotated[bytes, as_bytes]
    signature: _Signature


class SignedEntry(SignedRecord, kind="entry"): ...


class SignedNotice(SignedRecord, kind="notice"): ...


def served_by(request: ServeSeats) -> Served:
    return Served(tuple((home, clean_name(request.owner)) for home in ALL_HOMES if home in request.homes))


def take_message(buffer: bytearray, largest: int) -> Message | None:
    """Remove and check the first frame, if all of it has arrived. One too large is refused on its length alone."""
    if len(buffer) < _LENGTH_SIZE:
        return None
    length = int.from_bytes(buffer[:_LENGTH_SIZE], "big")
    expect(length <= largest, "a frame is too large")
    end = _LENGTH_SIZE + length
    if len(buffer) < end:
        return None
    kind, *fields = as_list(decode(bytes(buffer[_LENGTH_SIZE:end]))) or [None]
    del buffer[:end]
    if (known := _KINDS.get(as_text(kind, 16))) is None:
        return Message()
    return known.from_fields(fields)
