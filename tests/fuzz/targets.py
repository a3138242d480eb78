"""What the fuzzer drives. Each target takes any bytes, and may raise only if the game has a fault."""

import json
from contextlib import suppress
from functools import cache
from pathlib import Path

from core.engine import apply, choices
from core.errors import InvalidNotation
from core.notation.read_position import read_position
from core.notation.write_position import write_position
from net.log.notices import read_statement
from net.log.records import sign_entry, sign_notice
from net.log.state import Rejected
from net.storage.blocks import Unreadable, block, read_blocks
from net.storage.journal import read_journal
from net.storage.replay import Refuted, _seal, read_replay
from net.storage.resuming import restore
from net.wire.channel import Channel
from net.wire.codec import Malformed, decode, encode, ordered
from net.wire.messages import LARGEST_FRAME, take_message
from net.wire.shapes import as_index, as_list
from tests.fuzz import evening, links, page_requests
from tests.net.simulator import cheat
from tests.net.simulator.machine import Machine
from tests.net.simulator.party import lobby, match, writer_first

_SAMPLES = Path(__file__).parents[1] / "samples"
_FIRST_LINES = {"journal": b"Cosmic Conquest journal 1\n", "replay": b"Cosmic Conquest replay 1\n"}
_JOURNAL_LINES = (_FIRST_LINES["journal"], b"Cosmic Conquest journal 2\n")
_SEPARATOR = b"<block>"
_INPUTS_A_TABLE = 200
_OTHER_FRAMES = [["ask", bytes(32), bytes(8), "Name", "Vora"], ["bid"], ["bid seen"], ["no seat"]]
_OTHER_FRAMES += [["lock", bytes(32)], ["watching", "Name"], ["removed", ["10.0.0.9"]]]
_OTHER_FRAMES += [["spectators", [["Name", "10.0.0.9"]], [["", "10.0.0.8"]]]]
_tables = {}


def _in_lobby():
    return lobby(2)[1]


def _in_match():
    return writer_first(match(3)[1])[:2]


def _pair(make):
    """Two linked peers, kept for a while so that inputs build on each other, and made anew when need be."""
    machines, uses = _tables.get(make, (None, _INPUTS_A_TABLE))
    if uses >= _INPUTS_A_TABLE or cheat.link_between(*machines) is None:
        machines, uses = make(), 0
    _tables[make] = machines, uses + 1
    return machines


def frames(data):
    """The first byte picks who receives the rest, and whether a player signs it first."""
    if not data:
        return
    mode, data = data[0] % 7, data[1:]
    if mode == 6:
        _deal_step(data)
        return
    one, other = _pair(_in_lobby if mode < 3 else _in_match)
    sender, receiver = (other, one) if mode == 1 else (one, other)
    link = cheat.link_between(receiver, sender)
    if mode == 0 and link:
        _, wire = one.network.connect(Machine(one.network, "Stranger"), one)
        one.network.machines.pop()
        one.handle(lambda peer: peer.links.connected(wire, None))
        one.receive(wire, data)
        one.lose(wire)
    elif link is None:
        _tables.pop(_in_lobby if mode < 3 else _in_match)
    else:
        data = _signed(sender, receiver, mode, data) if mode > 3 else len(data).to_bytes(4, "big") + data
        _hear(receiver, link, data)
    receiver.peer.snapshot()


@cache
def _dealt_log():
    return _in_match()[0].log


def _deal_step(data):
    with suppress(Malformed, Rejected):
        place, kind, payload = as_list(decode(data), 3)
        _dealt_log().states[as_index(place, 15)].after(kind, payload)


def _hear(receiver, link, data):
    """Past the link manager, so that a refused frame does not cost a new connection."""
    with suppress(Malformed):
        if taken := take_message(bytearray(data), LARGEST_FRAME):
            receiver.handle(lambda peer: peer.links.state.on_message(link, taken))


def _signed(sender, receiver, mode, data):
    identity, log = sender.peer.links.credentials.identity, receiver.log
    with suppress(Malformed):
        kind, payload = as_list(decode(data), 2)
        if mode == 4:
            return sign_notice(log.genesis, identity, read_statement(kind, payload)).message.frame
        # Each entry gets a fresh hearing: a second one at the same head would only be an equivocation.
        log.written.pop(log.now.head, None)
        log.rejections.pop(log.now.head, None)
        return sign_entry(log.genesis, identity, log.now.length, log.now.head, kind, payload, bytes(32)).message.frame
    return b""


def files(data):
    """As it is, and with valid checksums round each part, which no fuzzer would find."""
    blocks = b"".join(block(part) for part in data.split(_SEPARATOR) if part)
    for content in (data, _FIRST_LINES["journal"] + data, *(line + blocks for line in _JOURNAL_LINES)):
        with suppress(Unreadable):
            restore(read_journal(content))
    replay = _FIRST_LINES["replay"] + blocks
    for content in (data, replay + _seal(replay)):
        with suppress(Unreadable, Refuted):
            read_replay(content)


def positions(data):
    """As JSON, as in a file, or as msgpack, as in a genesis. A position that is accepted must be playable."""
    try:
        value = json.loads(data) if data[:1] == b"{" else decode(data)
    except (ValueError, RecursionError):
        return
    with suppress(InvalidNotation):
        state = read_position(value)
        assert read_position(write_position(state)) == state
        for action in choices(state).actions[::7]:
            write_position(apply(state, action)[0])


def _parts(kind, version=1):
    data = (_SAMPLES / f"version-{version}.{kind}").read_bytes()
    return [content for _, content in read_blocks(data, len(_FIRST_LINES[kind]))]


@cache
def examples(name):
    """Valid inputs to start from."""
    if name == "link":
        return links.examples()
    if name == "page":
        return page_requests.examples()
    if name in ("room", "item"):
        return evening.room_examples() if name == "room" else evening.item_examples()
    if name == "journal":
        journal, replay = _parts("journal"), _parts("replay")
        cut = [_SEPARATOR.join(parts[:count]) for parts in (journal, replay) for count in (1, 2, 3, 6)]
        return [*cut, _SEPARATOR.join(_parts("journal", 2))]
    if name == "position":
        cases = json.loads((_SAMPLES.parent / "core/rule-cases.json").read_text("utf-8"))
        values = [case["position"] for case in cases]
        return [*(json.dumps(value).encode() for value in values), *(encode(ordered(value)) for value in values)]
    opener, guest = _in_lobby()
    writer, _ = _in_match()
    draft, head = opener.peer.links.state._draft, writer.log.now.head
    position, _ = next(iter(cheat.positions_of(writer).items()))
    placing = [writer.log.me, [{"at": [0, 0], "card": "pulsar", "do": "place"}, {"do": "end"}]]
    state = encode(writer.log.now.public)
    me = writer.log.me
    talk = [[kind, [me, 1]] for kind in ("unpause", "hint", "pause")]
    talk += [["late", [bytes(8), me, 1]], ["away", [bytes(8)]], ["admit", head], ["refuse", head]]
    by_mode = {
        1: [["join", [["Name", "Vora"]]], ["ready", draft.id], ["say", "", "hello"], ["sit", [["Name", None]], 1]],
        2: [["lobby", draft.value, [0], [0, 0]], ["genesis", draft.value], ["say", "Player 1", "hello"]],
        3: [["have", head, 3, [[2, "10.0.0.9", 1]]], writer.log.written[writer.log.genesis.id].value, *_OTHER_FRAMES],
        4: [["yes", head], ["report", [head, state, state]], ["chat", [bytes(8), "hi"]], ["leave", None], *talk],
        5: [
            ["action", cheat.payload_of(writer, writer.plan(writer.view))],
            ["action", [*placing, [cheat.opening_of(writer, position)]]],
            ["leave", cheat.forge_notice(writer, "leave").value[1:]],
        ],
        6: [[entry.seq, entry.kind, entry.payload] for entry in writer.log.written.values() if entry.author == 1],
    }
    greeting = b"\0" + cheat.link_between(guest, opener).ours.frame + Channel(bytes(32)).key
    return [greeting, *(bytes([mode]) + encode(value) for mode, values in by_mode.items() for value in values)]


TARGETS = {
    "frame": frames,
    "link": links.handshake,
    "journal": files,
    "position": positions,
    "room": evening.room_frames,
    "item": evening.items,
    "page": page_requests.requests,
}
