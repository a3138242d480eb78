"""The messages of the room, and the one by which a table's players pass on their claims."""

from enum import IntEnum
from functools import partial
from typing import Annotated

from net.evening.items import Bytes, Count, Id, Names
from net.types.evening import DOINGS, Doing
from net.types.text import LONGEST_NAME
from net.wire.messages import Message
from net.wire.shapes import as_port, as_text, as_word


class Standing(IntEnum):
    """A computer's, in its casual evening."""

    YOUNG = 0  # The evening was begun just now, by computers that have not had time to look round the room.
    FOLLOWING = 1  # The evening is older, and the computer has just come.
    TRAVELLED = 2  # It came to the evening on another network.
    SETTLED = 3


class SeatClaim(Message, kind="claim"):
    claim: Bytes


class Here(Message, kind="here"):
    """The heartbeat. Every field is empty until the computer's person takes part."""

    evening: Bytes = b""
    standing: Count = 0  # A Standing.
    matches: Count = 0  # How many it holds.
    latest: Bytes = b""  # The id of the last of them.
    charter: Bytes = b""  # This and the next two offer an organised evening.
    players: Count = 0
    finished: Count = 0
    proof: Bytes = b""  # The computer's key, then its signature of the sender's link key.
    names: Names = ()
    doing: Annotated[Doing, partial(as_word, words=DOINGS)] = "free"
    table: Annotated[str, partial(as_text, longest=LONGEST_NAME)] = ""
    port: Annotated[int, as_port] = 0
    sees: Bytes = b""  # The players at the computers that it is linked to, joined.


class Stock(Message, kind="stock"):
    evening: Bytes
    ids: Bytes  # Of all the items of that evening that the sender holds, joined.
    lacking: Bytes = b""  # And of those that it knows of, but has not got.


class Want(Message, kind="want"):
    item: Id
    offset: Count
    proof: Bytes = b""  # For an ending: a roster key, then its signature of the sender's link key.


class Part(Message, kind="part"):
    item: Id
    size: Count  # Of the whole item; 0 if the sender has none.
    data: Bytes
