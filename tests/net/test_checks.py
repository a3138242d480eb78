"""Each check on a genesis or a signed record, met by a value that is wrong in that one way."""

from dataclasses import replace

import pytest

from core import daily
from core.options import Options
from core.setup import new_game
from net.log.genesis import SeatConfig, read_genesis
from net.log.notices import read_statement
from net.log.records import read_record, sign_entry, sign_notice
from net.log.state import Desync, Rejected
from net.types.switches import Switches
from net.wire.codec import Malformed, encode
from tests.net.golden import PEERS, genesis_of
from tests.net.simulator import cheat
from tests.net.simulator.party import cached_curve, match, writer_first

GENESIS = genesis_of(Options())
START = new_game(bytes(32), ["Zarv", "Cyra", "Vora"], Options()).seen_by(None)
FIRST, SECOND, BOT = GENESIS.seats
DAILY = {
    "switches": Switches(daily="2026-03-14"),
    "roster": GENESIS.roster[:1],
    "seats": (SeatConfig("Ann", daily.PLAYER, 0), SeatConfig("Bot", daily.BOT, 0, daily.BOT_LEVEL)),
}
DUEL = new_game(bytes(32), [daily.PLAYER, daily.BOT], Options()).seen_by(None)


def starting(**changes):
    return {"start": START._replace(**changes)}


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"game": " Friday"}, "not written out in full"),
        ({"seats": (FIRST, SECOND, BOT._replace(home="Zarv"))}, "different homes"),
        ({"seats": (FIRST,), "roster": GENESIS.roster[:1]}, "different homes"),
        ({"roster": GENESIS.roster[:1] * 2}, "a key and a seat"),
        ({"seats": (FIRST, BOT)}, "a key and a seat"),
        ({"seats": (FIRST, SeatConfig("", "Cyra", 1))}, "name is empty"),
        (starting(options=Options(fleet="one")), "other house rules"),
        (starting() | {"seats": (FIRST, SECOND)}, "not those of the position"),
        (starting(over="clock"), "already over"),
        (starting(hands=(("pulsar",), (), ())), "shows a hand"),
        (starting(hands=(("?",) * 9,) * 3), "more cards than the deck"),
        (starting(ships=(*START.ships, START.ships[0])), "more than two ships"),
        (starting(deadline=1 << 30), "round is too high"),
        ({"switches": DAILY["switches"]}, "played alone"),
        (DAILY | {"start": DUEL}, "played alone"),
    ],
)
def test_a_false_genesis(changes, reason):
    with pytest.raises(Malformed, match=reason):
        read_genesis(replace(GENESIS, **changes).value)


@pytest.mark.parametrize(
    ("form", "body", "signer", "reason"),
    [
        ("entry", [GENESIS.id, 0, GENESIS.id, 0, "commit", None, None], 1, "signature is wrong"),
        ("entry", [bytes(32), 0, GENESIS.id, 0, "commit", None, None], 0, "another match"),
        ("entry", [GENESIS.id, 0, GENESIS.id, 0, "commit", bytes(8 << 10), None], 0, "too large"),
        ("notice", [GENESIS.id, 0, "leave", None], 1, "signature is wrong"),
        ("notice", [bytes(32), 0, "leave", None], 0, "another match"),
        ("notice", [GENESIS.id, 0, "report", [bytes(32), bytes(32 << 10), b""]], 0, "too large"),
        ("notice", [GENESIS.id, 0, "leave", 1], 0, "something unexpected"),
        ("notice", [GENESIS.id, 0, "pause", [1, 1]], 0, "someone else"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_false_record(form, body, signer, reason):
    with pytest.raises(Malformed, match=reason):
        read_record(GENESIS, form, [encode(body), PEERS[signer].sign(form, encode(body))])


@pytest.fixture(scope="module")
def players():
    """Dealt, the writer first. No test changes them."""
    with cached_curve():
        return writer_first(match(3)[1])


def identity(machine):
    return machine.peer.links.credentials.identity


def notice(machine, kind, payload=None):
    return sign_notice(machine.log.genesis, identity(machine), read_statement(kind, payload)).value[1:]


def test_a_false_step_of_the_deal(players):
    log = players[0].log
    first, honest = log.states[0], log.written[log.genesis.id]
    author = next(identity(machine) for machine in players if machine.log.me == 0)
    for seq, kind, state, reason in (
        (1, "commit", None, "wrong number"),
        (0, "shuffle", None, "out of order"),
        (0, "commit", bytes(32), "has no state"),
    ):
        with pytest.raises(Rejected, match=reason):
            first.after_entry(sign_entry(log.genesis, author, seq, first.head, kind, honest.payload, state))


def test_a_false_action(players):
    writer, other, _ = players
    now, (seat, *rest) = writer.log.now, cheat.payload_of(writer, writer.plan(writer.view))
    with pytest.raises(Desync, match="states differ"):
        now.after_entry(cheat.forge_entry(writer, [seat, *rest], state=bytes(32)))
    with pytest.raises(Desync, match="not on turn"):
        now.after("action", [other.log.me, *rest])


def test_a_false_leave_or_return(players):
    writer, other, _ = players
    now = writer.log.now
    dropped, alone = now.after_drop(), replace(now, active=(writer.log.me,))
    for before, kind, payload, reason in (
        (now, "next", notice(other, "next"), "unknown kind"),
        (now, "leave", notice(other, "next"), "another kind"),
        (dropped, "leave", notice(writer, "leave"), "cannot leave"),
        (alone, "leave", notice(writer, "leave"), "cannot leave"),
        (dropped, "return", notice(writer, "return", now.head), "latest drop"),
        (dropped, "return", notice(other, "return", dropped.head), "latest drop"),
    ):
        with pytest.raises(Rejected, match=reason):
            before.after(kind, payload)
