"""The fuzzer's targets for the evening: the room's frames, and its items as they are sent and stored."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from net.evening.item_store import read_item, write_item
from net.evening.items import EveningMarker, ItemKind, check_claim, read_marker
from net.evening.messages import Here, Part, SeatClaim, Stock, Want
from net.evening.player import read_secret
from net.evening.ranking import matches_of, rank
from net.storage.blocks import block, read_blocks
from net.wire.codec import Malformed, decode, encode
from net.wire.messages import LARGEST_FRAME, take_message
from tests.net.simulator import cheat
from tests.net.simulator.machine import Machine
from tests.net.simulator.network import Network
from tests.net.simulator.party import match
from tests.net.simulator.room import RoomMachine

_SAMPLES = Path(__file__).parents[1] / "samples/evening-v1"
_ITEM_LINE, _KEY_LINE = b"Cosmic Conquest evening 1\n", b"Cosmic Conquest player 1\n"
_INPUTS_A_ROOM = 50
_rooms = []


@cache
def _files():
    return {path.name: path.read_bytes() for path in sorted((_SAMPLES / "evening").iterdir())}


@cache
def _items():
    return [read_item(data).item for data in _files().values()]


@cache
def _table():
    return match(2)[1]


def _linked_rooms():
    """The first holds the sample evening. They are kept for a while, so that inputs build on each other."""
    if not _rooms or not _rooms[-1].peer.links.by_key:
        network = Network()
        holder, other = (Machine(network, name) for name in ("Holder", "Other"))
        for name, data in _files().items():
            holder.disk.save(f"evening/{name}", data)
        pair = [RoomMachine(machine).start(machine.name) for machine in (holder, other)]
        network.run_until(lambda: all(room.peer.links.by_key for room in pair))
        _rooms[:] = [*pair] * _INPUTS_A_ROOM
    return _rooms.pop(), _rooms.pop()


def room_frames(data):
    """A list of messages, heard by a room, and by a player of a match."""
    sender, receiver = _linked_rooms()
    player, mate = _table()
    with suppress(Malformed):
        values = decode(data)
        for value in values if type(values) is list else ():
            body = encode(value)
            message = take_message(bytearray(len(body).to_bytes(4, "big") + body), LARGEST_FRAME)
            if isinstance(message, SeatClaim):
                player.peer.match.on_message(cheat.link_between(player, mate), message)
            for link in list(receiver.peer.links.by_key.values()):
                receiver.handle(lambda room, link=link, message=message: room.on_message(link, message))
    sender.network.run(0.5)
    assert len({row.player for row in receiver.evening.standings}) == len(receiver.evening.standings)


def items(data):
    """As a payload, and as a file with valid checksums. Whatever is accepted must be storable and rankable."""
    found = []
    for read in (check_claim, lambda data: read_marker(decode(data))):
        with suppress(Malformed):
            found.append(read(data))
    for content in (data, _ITEM_LINE + block(data), _ITEM_LINE + block(data) + block(b"replay")):
        with suppress(Malformed):
            filed = read_item(content)
            assert read_item(write_item(filed)) == filed
            found.append(filed.item)
    rank(matches_of([*_items(), *found]))
    for content in (data, _KEY_LINE + data, _KEY_LINE + block(data)):
        assert len(read_secret(content) or bytes(32)) == 32


def item_examples():
    headers = [next(read_blocks(data, len(_ITEM_LINE)))[1] for data in _files().values()]
    return [*headers, *(encode(item.value) for item in _items()), (_SAMPLES / "player.key").read_bytes()]


def room_examples():
    sender, _ = _linked_rooms()
    marker, outcome = EveningMarker(2, "Saturday", frozenset([bytes(8)])), _items()[-1]
    claim = next(iter(_table()[1].peer.match._results._claims.values()))
    unknown = bytes([ItemKind.RESULT]) + bytes(15)
    conversations = [
        [Here(sender.peer._proof, "Sam", "waiting", (sender.evening.me, bytes(32)), 4000)],
        [
            Want(outcome.id, 0),
            Want(outcome.id, 9000),
            Want(bytes([ItemKind.ENDING]) + outcome.match[:15], 0, bytes(96)),
        ],
        [Stock(unknown), Part(unknown, 26, b"Cosmic Conquest replay 1\n!")],
        [SeatClaim(encode(claim.value))],
        *([Stock(item.id), Part(item.id, len(encode(item.value)), encode(item.value))] for item in (marker, claim)),
    ]
    return [encode([message.value for message in messages]) for messages in conversations]
