"""The daily board is a match like any other, but for its deal."""

from dataclasses import replace
from pathlib import Path

import pytest

from core.daily import BOT, BOT_LEVEL, PLAYER, daily_start
from core.options import PRESETS
from net.log.genesis import SeatConfig, read_genesis
from net.log.state import Rejected
from net.storage.replay import read_replay
from net.types.requests import PlayOut
from net.types.snapshots import Human
from net.types.switches import Switches
from net.wire.codec import Malformed, decode, encode
from tests.net.simulator.network import Network
from tests.net.simulator.party import finish, host

DAY, RULES = "2026-03-14", PRESETS["quick"]


def daily(name="Ann", seed=0, day=DAY, networked=False):
    plan = {"humans": (Human(name, PLAYER),), "bots": (BOT_LEVEL,), "options": RULES, "switches": Switches(daily=day)}
    machine = host(Network(seed), name, networked=networked, **plan)
    machine.network.run_until(lambda: machine.seen.acting)
    return machine


def test_everyone_gets_the_dates_board_and_hand():
    start = daily_start(DAY, RULES)
    for machine in daily("Ann", 1), daily("Bob", 2):
        assert (machine.seen.start, machine.seen.hands) == (start.seen_by(None), {PLAYER: start.hand(PLAYER)})
    assert daily(day="2026-03-15").seen.start.board != start.board


def test_it_resumes_and_its_replay_tells_where_a_bot_took_over():
    machine = daily()
    machine.take_turn()
    machine.network.run_until(lambda: machine.seen.acting)
    left = machine.seen.state
    machine.crash()
    assert machine.resume().seen.state == left
    machine.ask(PlayOut())
    finish([machine])
    log = read_replay(machine.disk.read(machine.seen.replay))
    assert (log.genesis.switches.daily, log.now.played_out_from, log.now.state) == (DAY, left, machine.seen.state)


def test_a_card_that_the_date_did_not_deal_is_rejected():
    now = daily().log.now
    other = next(card for card, name in enumerate(now.genesis.deck) if name == "pulsar" and card != now.deal.cards[0])
    written = [{"do": "place", "card": "pulsar", "at": [0, 0]}, {"do": "end"}]
    with pytest.raises(Rejected, match="not the one that was dealt"):
        now.after("action", [0, written, [[0, other, []]]])


def test_playing_out_is_entered_once_and_carries_nothing():
    now = daily().log.now
    for before, payload in ((now, 1), (now.after("play out", None), None)):
        with pytest.raises(Rejected, match="played out already"):
            before.after("play out", payload)


@pytest.mark.parametrize(
    "change",
    [
        {"roster": (bytes(32), b"\1" * 32), "seats": (SeatConfig("Ann", PLAYER, 0), SeatConfig("Bob", BOT, 1))},
        {"switches": Switches(daily="2026-02-30")},
    ],
)
def test_no_guest_accepts_its_open_hands_and_it_needs_a_real_date(change):
    with pytest.raises(Malformed, match="daily board"):
        read_genesis(decode(encode(replace(daily().log.genesis, **change).value)), draft=True)


def test_the_sample_is_still_dealt_from_its_date():
    log = read_replay((Path(__file__).parents[2] / "samples" / "daily-v1.replay").read_bytes())
    assert log.now.played and log.now.played_out_from
    assert log.now.state_hash.hex() == "9cc7ecf5396215e6425570da7b941bffd6281a881cce6da69a6d4a62b4f1abf0"
