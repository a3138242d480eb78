"""The fuzzer's targets for the evening: the room's frames, and its items as they are sent and stored."""

import random
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from net.evening.items import About, Charter, ItemKind, SignedAct, check_item, read_record
from net.evening.ledger import Ledger, stored_evenings
from net.evening.messages import Here, Part, SeatClaim, Stock, Want
from net.evening.player import read_secret
from net.evening.views import past_evenings, recorded, tournament_of
from net.storage.blocks import block, read_blocks
from net.types.evening import JoinEvening
from net.wire.codec import Malformed, decode, encode
from net.wire.messages import LARGEST_FRAME, take_message
from tests.net.simulator import cheat
from tests.net.simulator.disk import Disk
from tests.net.simulator.party import match
from tests.net.simulator.room import computers, rooms_for

_SAMPLES = Path(__file__).parents[1] / "samples"
_OLD_LINE, _KEY_LINE = b"Cosmic Conquest evening 1\n", b"Cosmic Conquest player 1\n"
_INPUTS_A_ROOM = 50
_rooms = []


@cache
def _files(version):
    folder = _SAMPLES / f"evening-v{version}"
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.glob("evening*/**/*"))
        if path.is_file()
    }


def _with_sample(version, disk=None):
    disk = disk or Disk(random.Random(0))
    for name, data in _files(version).items():
        disk.save(name, data)
    return disk


@cache
def _sample():
    disk = _with_sample(2)
    return Ledger(disk, *stored_evenings(disk))


@cache
def _table():
    return match(2)[1]


def _linked_rooms():
    """The first holds the sample evening. They are kept for a while, so that inputs build on each other."""
    if not _rooms or not _rooms[-1].peer.links.by_key:
        machines = computers(2)
        _with_sample(2, machines[0].disk)
        pair = rooms_for(machines)
        pair[0].network.run_until(lambda: pair[1].evening.offers)
        if _linked_rooms.is_organised:
            pair[1].ask(JoinEvening(_sample().id.hex(), ("Sam",)))
        _linked_rooms.is_organised ^= True
        _rooms[:] = [*pair] * _INPUTS_A_ROOM
    return _rooms.pop(), _rooms.pop()


_linked_rooms.is_organised = True


def room_frames(data):
    """A list of messages, heard by a room, and by a player of a match."""
    receiver, other = _linked_rooms()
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
    receiver.network.run(0.5)
    for room in (receiver, other):
        _check_sound(room.evening)


def items(data):
    """A list of records, added to the sample evening as if they were signed, then the same bytes as other files."""
    with suppress(Malformed):
        assert check_item(data).data == data
    with suppress(Malformed):
        values = decode(data)
        records = [read_record(encode(value)) for value in values] if type(values) is list else []
        assert [decode(record.data) for record in records] == values or not records
        about = next((one for one in records if isinstance(one, About)), _sample().about)
        ledger = Ledger(Disk(None), replace(about, evening=_sample().id))
        ledger.items = _sample().items | {one.id: one for one in records if not isinstance(one, About)}
        charter = next((one for one in records if isinstance(one, Charter)), None)
        ledger.id = charter.id if charter else ledger.id
        for tournament in (None, tournament_of(ledger)):
            _check_sound(recorded(ledger, tournament))
    if b"claim" in data or b"result" in data or b"marker" in data:
        disk = _with_sample(1)
        disk.save("evening/fuzzed", _OLD_LINE + block(data) + block(b"replay"))
        for evening in past_evenings(disk):
            _check_sound(evening)
    for content in (data, _KEY_LINE + data, _KEY_LINE + block(data)):
        assert len(read_secret(content) or bytes(32)) == 32


def _check_sound(evening):
    assert len({row.player for row in evening.standings}) == len(evening.standings)
    counted = [one.points for match in evening.matches if not match.struck_by for one in match.placings]
    assert sum(row.points for row in evening.standings) == sum(counted)
    for drawn in evening.rounds:
        seated = [person.player for table in drawn.tables for person in table.people]
        assert len(seated) == len(set(seated))


def _orders():
    """One of each that the sample lacks."""
    evening = recorded(_sample(), tournament_of(_sample()))
    player, table, first = evening.people[0].player, evening.rounds[0].tables[0], evening.matches[-1]
    act = SignedAct(_sample().id, _sample().charter.key, 9, 0, "finish", signature=bytes(64))
    return [
        act,
        replace(act, deed="pause"),
        replace(act, deed="withdraw", subject=player),
        replace(act, deed="strike", subject=bytes.fromhex(first.id)),
        replace(act, deed="move", subject=player, text=table.id, number=1, tables=((player,),)),
        replace(act, deed="round", number=3, tables=(tuple(person.player for person in table.people),)),
    ]


@cache
def item_examples():
    old = [next(read_blocks(data, len(_OLD_LINE)))[1] for data in _files(1).values()]
    records = [_sample().about, *_sample().items.values(), *_orders()]
    lists = [*([record] for record in records), _orders()[1:]]
    new = [encode([decode(record.data) for record in listed]) for listed in lists]
    return [*old, *new, _sample().charter.data, (_SAMPLES / "evening-v1/player.key").read_bytes()]


@cache
def room_examples():
    sample, (receiver, _) = _sample(), _linked_rooms()
    result = max(sample.items)
    claim = next(iter(_table()[1].peer.match._results._claims.values()))
    unknown, act = bytes([ItemKind.RESULT]) + bytes(15), _orders()[0]
    conversations = [
        [replace(receiver.peer._here, doing="waiting", table="00" * 8, port=4000, sees=bytes(32))],
        [Here(bytes([255]) * 16, 3, 3, bytes(32)), Stock(bytes([255]) * 16, claim.id)],
        [Want(result, 0), Want(result, 9000), Want(bytes([ItemKind.ENDING]) + result[1:], 0, bytes(96))],
        [Stock(sample.id, unknown, claim.id)],
        [Part(unknown, 26, b"Cosmic Conquest replay 1\n!")],
        [SeatClaim(claim.data)],
        *([Stock(sample.id, item.id)] for item in (act, claim)),
        *([Part(item.id, len(item.data), item.data)] for item in (act, claim)),
    ]
    return [encode([message.value for message in messages]) for messages in conversations]
