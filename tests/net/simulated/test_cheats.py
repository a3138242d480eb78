"""Each cheat of the fault table, tried by a dishonest peer, gets its stated outcome. Nobody honest is named."""

import json
from dataclasses import replace

import pytest
from nacl import bindings

from core.actions import End, Fly, Place, Refuel
from core.cards import CARD_NAMES, GRAVITY
from core.engine import choices
from core.hexes import cells_in
from core.notation.actions import write_action
from core.options import Options
from net.deal import group
from net.deal.group import ORDER, multiply_all, write_scalar
from net.log import log as log_module
from net.log.hands import hand_of
from net.storage.replay import Refuted, read_replay
from net.types.reasons import Reason, Remedy
from net.types.requests import VoteToDrop
from net.types.snapshots import Phase, Presence
from net.wire.codec import ordered
from tests.net.simulator import cheat
from tests.net.simulator.cheat import raw_frame
from tests.net.simulator.party import finish, get_ready, lobby, match, play_until_turn_of, writer_first
from tests.net.simulator.shortcuts import shortcuts
from tests.net.words import refused

SMALL_ORDER = bytes.fromhex("c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a")


def with_deck(change):
    return lambda payload, deal, mask: [sorted(change(payload[0], deal, mask)), payload[1]]


def stripped_wrongly(payload, deal, mask):
    return [[payload[0][1], payload[0][0], *payload[0][2:]], payload[1]]


DEAL_CHEATS = {
    "duplicated card": ("shuffle", with_deck(lambda deck, deal, mask: [deck[0], *deck[:-1]])),
    "substituted card": ("shuffle", with_deck(lambda deck, deal, mask: [group.hash_to_point("extra"), *deck[1:]])),
    "marked card": ("shuffle", with_deck(lambda deck, deal, mask: [group.multiply(2, deck[0]), *deck[1:]])),
    "another key": ("shuffle", with_deck(lambda deck, deal, mask: multiply_all(mask + 1, deal.decks[-1]))),
    "stacked deck": ("shuffle", with_deck(lambda deck, deal, mask: multiply_all(mask, deal.decks[0]))),
    "short deck": ("shuffle", with_deck(lambda deck, deal, mask: deck[1:])),
    "small-order point": ("commit", lambda payload, deal, mask: [SMALL_ORDER, payload[1]]),
    "mixed-order point": (
        "shuffle",
        with_deck(lambda deck, deal, mask: [bindings.crypto_core_ed25519_add(deck[0], SMALL_ORDER), *deck[1:]]),
    ),
    "zero scalar": ("prove", lambda payload, deal, mask: [bytes(32), *payload[1:]]),
    "unreduced scalar": (
        "prove",
        lambda payload, deal, mask: [write_scalar(group.read_scalar(payload[0]) + ORDER), *payload[1:]],
    ),
    "wrong nonce": ("reveal", lambda payload, deal, mask: bytes(32)),
    "copied nonce": ("reveal", lambda payload, deal, mask: deal.nonces[0]),
    "copied commitment": ("commit", lambda payload, deal, mask: [payload[0], deal.commitments[0]]),
    "wrong strip": ("strip", stripped_wrongly),
    "junk": ("strip", lambda payload, deal, mask: {"a": None}),
}
DEAL_REASONS = {
    "repeats a card": ["duplicated card"],
    "the shuffle's proof fails": ["substituted card", "marked card", "another key", "stacked deck"],
    "a list is missing or has the wrong length": ["short deck", "junk"],
    "a point is not in the group": ["small-order point", "mixed-order point"],
    "a scalar is out of range": ["zero scalar", "unreduced scalar"],
    "the nonce is not the one committed to": ["wrong nonce", "copied nonce", "copied commitment"],
    "the unmasking's proof fails": ["wrong strip"],
}


def assert_blames_only(cheater, honest):
    for machine in honest:
        said = " ".join(
            [
                machine.trouble,
                *(line for line in machine.heard if not line.endswith(" joined.") and " voted for " not in line),
            ]
        )
        assert cheater.name in said
        assert not [other.name for other in honest if other.name in said]


@pytest.mark.parametrize("name", DEAL_CHEATS)
def test_a_crooked_deal_is_void_before_any_hand_is_opened(name, monkeypatch):
    network, (first, cheater, third) = lobby(3)
    cheat.corrupt_dealing(monkeypatch, cheater, *DEAL_CHEATS[name])
    get_ready([first, cheater, third])
    network.run_until(lambda: first.is_in(Phase.VOID) and third.is_in(Phase.VOID), 30)
    assert_blames_only(cheater, [first, third])
    (reason,) = [reason for reason, names in DEAL_REASONS.items() if name in names]
    for machine in (first, third):
        assert machine.log.accusation == Reason("cheated_in_deal", name=cheater.name) and reason in machine.detail
        assert machine.seen.state is None and not machine.seen.hands
        assert machine.remedies == (Remedy.CONTINUE,)
        if DEAL_CHEATS[name][0] != "strip":
            assert "strip" not in [entry.kind for entry in machine.log.written.values()]
    (evidence,) = [data for path, data in first.disk.files.items() if path.parent.name == "reports"]
    with refused(Refuted, cheater.name):
        read_replay(evidence)


def turn_placing(machine, card, opening):
    """A legal turn on the public state, which allows any card."""
    state = machine.seen.state
    at = next(cells_in(choices(state).placements[card]))
    place = Place(card, at, 0 if card in GRAVITY else None)
    rest = machine.plan(machine.seen.state._replace(placed=(card,)), cards=False)
    return [
        machine.log.me,
        [ordered(write_action(action, state.board.grid)) for action in (*rest[:-1], place, End())],
        opening,
    ]


def card_not_held(cheater, others):
    position, held = next(iter(cheat.positions_of(cheater).items()))
    wanted = next(card for card in CARD_NAMES if card != held)
    _, _, proof = cheat.opening_of(cheater, position)
    return turn_placing(cheater, wanted, [[position, cheater.log.genesis.deck.index(wanted), proof]])


def card_misnamed(cheater, others):
    position, held = next(iter(cheat.positions_of(cheater).items()))
    return turn_placing(cheater, next(c for c in CARD_NAMES if c != held), [cheat.opening_of(cheater, position)])


def card_of_another(cheater, others):
    position, card = next(iter(cheat.positions_of(others[0]).items()))
    return turn_placing(cheater, card, [cheat.opening_of(others[0], position)])


def card_with_bad_proof(cheater, others):
    position, card = next(iter(cheat.positions_of(cheater).items()))
    _, number, proof = cheat.opening_of(cheater, position)
    return turn_placing(cheater, card, [[position, number, proof[::-1]]])


def card_without_proof(cheater, others):
    return turn_placing(cheater, "pulsar", [])


def card_played_twice(cheater, others):
    position, card = next(iter(cheat.positions_of(cheater).items()))
    honest_turn = turn_placing(cheater, card, [cheat.opening_of(cheater, position)])
    cheater.handle(lambda peer: peer.match.signer._write("action", honest_turn))
    cheater.network.run(1)
    assert others[0].seen.state.board.cards[0].name == card
    play_until_turn_of(cheater, [cheater, *others])
    return turn_placing(cheater, card, [cheat.opening_of(cheater, position)])


def two_turns_at_once(cheater, others):
    state = cheater.seen.state
    following = state.players[(state.players.index(state.turn) + 1) % 3]
    return cheat.payload_of(cheater, [Refuel(state.fleet(state.turn)[0]), Refuel(state.fleet(following)[0])])


@pytest.mark.parametrize(
    ("trick", "reason"),
    [
        (card_not_held, "not the one that was dealt"),
        (card_misnamed, "not the one that was dealt"),
        (card_of_another, "not in that hand"),
        (card_with_bad_proof, "not the one that was dealt"),
        (card_without_proof, "wrong length"),
        (card_played_twice, "played before"),
        (two_turns_at_once, "not one whole turn"),
    ],
)
def test_a_false_turn_is_rejected_and_its_author_can_be_dropped(trick, reason):
    _, machines = match(3)
    cheater, *honest = writer_first(machines)
    entry = cheat.forge_entry(cheater, trick(cheater, honest))
    before = honest[0].seen.state_hash
    cheat.send(cheater, entry.message.frame, honest[0])
    cheater.crash()
    assert_blames_only(cheater, honest)
    for machine in honest:
        assert machine.seen.state_hash == before
        assert reason in machine.detail
        assert machine.remedies == (Remedy.DROP,)
        machine.ask(VoteToDrop())
    finish(honest)
    assert honest[0].seen.seats[machines.index(cheater)].presence is Presence.DROPPED


def reports_of(machine):
    return [json.loads(data) for path, data in machine.disk.files.items() if path.suffix == ".json"]


def add_fuel_in_memory(machine, ship):
    now = machine.log.now
    ships = list(now.state.ships)
    ships[ship] = ships[ship]._replace(fuel=7)
    machine.log.states[-1] = replace(now, state=now.state._replace(ships=tuple(ships)))


def test_a_changed_state_is_a_desync_and_the_report_names_the_field():
    network, machines = match(3)
    odd, *honest = writer_first(machines)
    add_fuel_in_memory(odd, 3)
    odd.take_turn()
    network.run(5)
    for machine in machines:
        (report,) = reports_of(machine)
        assert report["first_difference"] == "position.ships[3].fuel"
        assert len(report["states"]) == 3
        assert machine.disk.folder / "reports" / report["log"] in machine.disk.files
        assert "Desync" in machine.trouble and "cheat" not in machine.trouble + machine.detail
    for machine in honest:
        assert "position.ships[3].fuel" in machine.detail
        machine.ask(VoteToDrop())
    finish(honest)


def test_an_odd_peer_that_is_not_the_writer_is_dropped_when_its_turn_comes():
    network, machines = match(3)
    writer, odd, third = writer_first(machines)
    add_fuel_in_memory(odd, 0)
    writer.plays = third.plays = writer.votes = third.votes = True
    network.run_until(lambda: "Desync: waiting for " + odd.name in writer.trouble, 30)
    assert "Desync" in odd.trouble
    odd.votes = True
    finish([writer, third])


def test_an_illegal_action_is_a_desync_that_names_the_rule():
    _, machines = match(2)
    cheater, honest = writer_first(machines)
    ship = cheater.seen.state.fleet(cheater.seen.acting)[0]
    cheat.send(
        cheater, cheat.forge_entry(cheater, cheat.payload_of(cheater, [Fly(ship, 5, 0), End()])).message.frame, honest
    )
    assert honest.trouble.startswith("Desync") and "(rule 1" in honest.detail
    assert honest.remedies == (Remedy.CONTINUE,)
    assert not honest.seen.turns and reports_of(honest)


def two_turns(cheater):
    ships = cheater.seen.state.fleet(cheater.seen.acting)
    return [cheat.forge_entry(cheater, cheat.payload_of(cheater, [Refuel(ship)])) for ship in ships]


def test_equivocation_voids_the_match_once_the_deceived_are_in_contact():
    network, machines = match(3)
    cheater, one, other = writer_first(machines)
    network.cut([one], [other])
    for entry, victim in zip(two_turns(cheater), (one, other), strict=True):
        cheat.link_between(cheater, victim).write(entry.message.frame)
    cheater.asleep = True
    network.run(20)
    assert len(one.seen.turns) == len(other.seen.turns) == 1
    network.heal()
    network.run_until(lambda: one.is_in(Phase.VOID) and other.is_in(Phase.VOID), 30)
    assert "two different moves" in one.trouble
    assert_blames_only(cheater, [one, other])


def test_voting_both_ways_voids_the_match():
    _, machines = match(3)
    writer, cheater, third = writer_first(machines)
    for vote, target in (("yes", writer), ("no", third)):
        cheat.send(cheater, cheat.forge_notice(cheater, vote, cheater.log.now.head).message.frame, target)
    assert writer.is_in(Phase.VOID) and third.is_in(Phase.VOID)
    assert writer.log.accusation.code == third.log.accusation.code == "voted_both_ways"
    assert_blames_only(cheater, [writer, third])


def test_a_confirmed_result_stands_flagged():
    _, machines = match(2)
    cheater, honest = writer_first(machines)
    other_turn = cheat.forge_entry(cheater, [0, [], []])
    finish(machines)
    cheat.send(cheater, other_turn.message.frame, honest)
    assert honest.has_finished() and honest.trouble.startswith(f"The result stands, but {cheater.name}")
    assert read_replay(honest.disk.files[honest.seen.replay]).fatal.author == cheater.log.me


def test_an_entry_from_a_non_writer_is_named_and_play_continues():
    _, machines = match(3)
    writer, cheater, third = writer_first(machines)
    cheat.send(
        cheater, cheat.forge_entry(cheater, cheat.payload_of(writer, writer.plan(writer.view))).message.frame, third
    )
    assert not writer.seen.turns and not third.seen.turns
    assert third.seen.chat[-1].reason == Reason("out_of_turn", name=cheater.name)
    assert_blames_only(cheater, [writer, third])
    finish(machines)
    assert read_replay(third.disk.files[third.seen.replay]).confirmed


def test_duplicates_and_unknown_heads_are_ignored():
    _, machines = match(2)
    writer, other = writer_first(machines)
    link = cheat.link_between(other, writer)
    first_entry = writer.log.written[writer.log.genesis.id]
    cheat.send(
        writer, first_entry.message.frame * 3 + cheat.forge_notice(writer, "yes", bytes(32)).message.frame, other
    )
    assert cheat.link_between(other, writer) is link and other.trouble == ""
    finish(machines)


def test_forged_or_foreign_entries_close_that_connection_and_blame_nobody(caplog):
    _, strangers = match(2, game="Another game")
    foreign = strangers[0].log.written[strangers[0].log.genesis.id]
    network, machines = match(3)
    writer, relay, victim = writer_first(machines)
    entry = two_turns(writer)[0]
    forged = raw_frame("entry", entry.body, bytes(64))
    for data, reason in (
        (forged, "the signature is wrong"),
        (foreign.message.frame, "another match"),
        (b"\0\0\0\3abc", "not msgpack"),
        (b"\0\1\0\1", "too large"),
        (raw_frame("entry", 1, 2), "a byte string is missing"),
    ):
        closing, staying = cheat.link_between(victim, relay), cheat.link_between(victim, writer)
        cheat.send(relay, data, victim)
        assert closing.closed and not staying.closed and reason in caplog.text
        caplog.clear()
        network.run(10)
    assert victim.trouble == "" and not victim.seen.turns and not victim.log.intrusions
    finish(machines)


def test_one_of_two_players_cannot_vote_the_other_out():
    _, machines = match(2)
    writer, cheater = writer_first(machines)
    cheat.send(cheater, cheat.forge_notice(cheater, "yes", cheater.log.now.head).message.frame, writer)
    assert writer.seen.acting
    finish(machines)


def test_a_stand_in_cannot_play_the_absent_players_cards():
    _, machines = match(3, patience=0)
    absent, *_ = writer_first(machines)
    position, card = next(iter(cheat.positions_of(absent).items()))
    dropped = absent.log.now.after_drop()
    opening = absent.peer.match.signer._dealer.opening(dropped.deal, dropped.head, position)
    with pytest.raises(log_module.Rejected, match="not in that hand"):
        dropped.after("action", turn_placing(absent, card, [opening]))


THREE_A_SIDE = Options(clock=2, deck="double", teams=2)


def test_at_a_table_of_six_the_last_to_shuffle_cannot_stack_the_deck(monkeypatch):
    network, machines = lobby(6, options=THREE_A_SIDE)
    *honest, cheater = machines
    cheat.corrupt_dealing(monkeypatch, cheater, *DEAL_CHEATS["stacked deck"])
    get_ready(machines)
    network.run_until(lambda: all(machine.is_in(Phase.VOID) for machine in honest), 30)
    assert_blames_only(cheater, honest)
    assert not any(machine.seen.shared or machine.seen.hands for machine in machines)


def test_a_team_can_neither_play_each_others_cards_nor_vote_a_rival_out():
    with shortcuts():
        network, machines = match(6, options=THREE_A_SIDE)
        writer, *others = writer_first(machines)
        partner, *_ = (other for other in others if other.seen.shared.keys() == writer.seen.shared.keys())
        position, card = next(iter(cheat.positions_of(partner).items()))
        with pytest.raises(log_module.Rejected, match="not in that hand"):
            writer.log.now.after("action", turn_placing(writer, card, [cheat.opening_of(partner, position)]))
        for voter in (other for other in others if other is not partner):
            cheat.send(voter, cheat.forge_notice(voter, "yes", voter.log.now.head).message.frame, partner)
        network.run(2)
        assert len(partner.log.ballot(partner.log.now.head).yes) == 4 and len(partner.log.now.active) == 6


def test_a_card_cannot_be_taken_from_the_hand_of_ones_own_bot():
    network, (cheater, other) = match(2, bots=("easy",))
    while not cheater.seen.acting:
        other.take_turn() if other.seen.acting else network.run(1)
    position, card = next(iter(hand_of(cheater.peer.match.signer._dealer, cheater.log.now, seat=2).items()))
    with pytest.raises(log_module.Rejected, match="not in that hand"):
        cheater.log.now.after("action", turn_placing(cheater, card, [cheat.opening_of(cheater, position)]))


def test_a_match_is_void_at_the_limit_on_entries(monkeypatch):
    monkeypatch.setattr(log_module, "MOST_ENTRIES", 13)
    network, machines = match(2)
    for machine in machines:
        machine.plays = True
    network.run_until(lambda: all(machine.is_in(Phase.VOID) for machine in machines), 30)
    assert machines[0].log.now.length == 13 and "13 entries" in machines[0].trouble


def test_a_cheat_who_keeps_returning_cannot_hold_the_match():
    network, machines = match(3)
    cheater, *honest = writer_first(machines)
    cheater.votes = honest[0].votes = honest[1].votes = honest[0].plays = honest[1].plays = True

    def cheat_again():
        if cheater.seen.acting:
            entry = cheat.forge_entry(cheater, [])
            cheater.log.receive(entry)
            cheat.send(cheater, entry.message.frame, *honest)
        return all(machine.is_in(Phase.OVER) for machine in machines)

    network.run_until(cheat_again, 200)
    assert len(honest[0].log.rejections) > 1
