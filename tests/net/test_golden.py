"""Every record and frame of version 1, byte for byte as the released build b77f91f wrote it into golden-v1.json."""

import pytest

from core.cards import DECK
from core.hexes import STANDARD_SIZE
from core.options import Options
from core.setup import new_game
from net.deal.dealer import Dealer
from net.log import genesis as genesis_module
from net.log.genesis import OtherVersion, read_genesis
from net.log.log import Log
from net.log.notices import (
    Resignation,
    Returning,
    read_statement,
)
from net.log.records import sign_notice
from net.wire import messages
from net.wire.codec import decode, digest, encode
from net.wire.identity import lock_from
from net.wire.versions import RULES_ID
from tests.net.golden import GOLDEN, PEERS, genesis_of


def written_now():
    house_rules = Options("one", "free", "exact", "contested", 6, "double")
    start = new_game(bytes(32), ["Zarv", "Cyra", "Vora"], house_rules).seen_by(None)
    genesis = genesis_of(Options())
    found = {"genesis": encode(genesis.value), "match id": genesis.id, "lock": lock_from("sesame", genesis.lobby)}
    found["continued genesis"] = encode(genesis_of(house_rules, start).value)
    log = Log(genesis)
    dealers = [Dealer(peer.secret, genesis.id, number) for number, peer in enumerate(PEERS)]

    def write(name, kind, payload):
        log.me = log.now.writer
        found[name] = encode(log.write(PEERS[log.me], kind, payload).value)

    while (now := log.now).state is None:
        write(f"entry {now.deal.due} {now.writer}", now.deal.due, dealers[now.writer].payload(now.deal, now.head))
    found["card opening"] = encode(dealers[0].opening(now.deal, now.head, 0))
    found["public state"] = encode(now.public)
    refuel = {"do": "refuel", "ship": now.state.fleet(now.state.actor)[0]}
    write("entry action", "action", [genesis.seat_of(now.state.actor), [refuel], []])
    dropped, gone = log.now.after_drop(), log.now.writer
    found["drop id"] = dropped.head
    log.states.append(dropped)
    write("entry return", "return", sign_notice(genesis, PEERS[gone], Returning(dropped.head)).value[1:])
    write("entry leave", "leave", sign_notice(genesis, PEERS[1], Resignation()).value[1:])
    payloads = dict.fromkeys(("yes", "no", "return", "end"), now.head) | dict.fromkeys(("leave", "next"))
    payloads |= {"report": [now.head, b"before", b""], "chat": [bytes(8), "hi"]}
    return found | {
        f"notice {kind}": encode(sign_notice(genesis, PEERS[0], read_statement(kind, payload)).value)
        for kind, payload in payloads.items()
    }


def test_every_record_is_written_as_it_was():
    assert written_now() == {name: data for name, data in GOLDEN.items() if not name.startswith("frame")}


def test_the_rules_id_is_that_of_todays_board_and_deck():
    assert digest("rules", 1, STANDARD_SIZE, DECK) == RULES_ID


def test_a_stored_genesis_keeps_its_id_under_later_versions(monkeypatch):
    monkeypatch.setattr(genesis_module, "LOG_VERSION", 7)
    stored = decode(GOLDEN["genesis"])
    assert read_genesis(stored).id == GOLDEN["match id"]
    later = read_genesis([7, *stored[1:]])
    assert later.log_version == later.value[0] == 7


@pytest.mark.parametrize(("place", "value"), [(0, 99), (0, 0), (1, bytes(32)), (3, {"a later rule": "on"})])
def test_a_genesis_of_a_later_build_is_another_version_and_not_a_forgery(place, value):
    stored = decode(GOLDEN["genesis"])
    stored[place] = value
    with pytest.raises(OtherVersion):
        read_genesis(stored)


def test_the_hello_and_every_frame_after_the_handshake_are_read_and_written_as_they_were():
    genesis = genesis_of(Options())
    expected = {
        "hello": messages.Hello(1, RULES_ID, genesis.lobby, PEERS[0].key, bytes([9]) * 32),
        "bye": messages.Bye("full"),
        "have": messages.Have(genesis.id, 3, ((1, "10.0.0.2", 24816),)),
        "have in the lobby": messages.Have(),
        "lobby": messages.LobbyUpdate(genesis.value, (1,), (2, 1)),
        "join": messages.SeatWishes((("Zoë", "Zarv"), ("Player 2", None))),
        "ready": messages.Ready(genesis.id),
        "say": messages.LobbyChat("Zoë", "hi"),
        "genesis": messages.Begin(genesis.value),
        "entry": messages.SignedEntry(*decode(GOLDEN["entry action"])[1:]),
        "notice": messages.SignedNotice(*decode(GOLDEN["notice end"])[1:]),
    }
    for name, message in expected.items():
        assert message.frame == GOLDEN[f"frame {name}"]
        assert messages.take_message(bytearray(message.frame), messages.LARGEST_FRAME) == message
