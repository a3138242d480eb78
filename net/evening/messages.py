"""The messages of the room, and the one by which a table's players pass on their claims."""

from functools import partial
from typing import Annotated, Any

from net.evening.items import ID_SIZE
from net.types.evening import DOINGS, Doing
from net.types.text import LONGEST_NAME, clean_name
from net.wire.messages import Message
from net.wire.shapes import WIRE_SEATS, as_bytes, as_index, as_list, as_port, as_text, as_word


def _as_players(value: Any) -> tuple[bytes, ...]:
    return tuple(as_bytes(player, 32) for player in as_list(value, most=WIRE_SEATS))


_Bytes = Annotated[bytes, as_bytes]
_Id = Annotated[bytes, partial(as_bytes, length=ID_SIZE)]
_Size = Annotated[int, partial(as_index, limit=1 << 32)]


class SeatClaim(Message, kind="claim"):
    claim: _Bytes


class Here(Message, kind="here"):
    """The heartbeat: who is at this computer. Without a proof, nobody wants a table."""

    proof: _Bytes = b""  # The player's key, then its signature of the sender's link key.
    name: Annotated[str, lambda value: clean_name(as_text(value, LONGEST_NAME))] = ""
    doing: Annotated[Doing, partial(as_word, words=DOINGS)] = "free"
    table: Annotated[tuple[bytes, ...], _as_players] = ()
    port: Annotated[int, as_port] = 0


class Stock(Message, kind="stock"):
    ids: _Bytes  # Of all the items that the sender holds, joined.


class Want(Message, kind="want"):
    item: _Id
    offset: _Size
    proof: _Bytes = b""  # For an ending: a roster key, then its signature of the sender's link key.


class Part(Message, kind="part"):
    item: _Id
    size: _Size  # Of the whole item; 0 if the sender has none.
    data: _Bytes
