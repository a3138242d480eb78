from collections import Counter

import pytest

from core.cards import DECK
from core.options import Options
from net.deal import group
from net.deal.dealer import Dealer
from net.deal.transcript import new_deal
from net.links.link import Link
from net.storage.journal import read_journal
from net.types.reasons import Remedy
from net.types.requests import PlayAgain
from net.types.snapshots import Phase
from tests.net.simulator import cheat
from tests.net.simulator.party import finish, get_ready, guest, lobby, match


def test_the_first_card_point_is_the_published_one():
    first = new_deal(bytes(32), 2, 1, ()).decks[0][0]
    assert first.hex() == "48ab6bda2c4df262906c3aee038f49386593763bb11dd38234e3fbe1c937265d"


@pytest.mark.parametrize("peers", [2, 3, 4])
def test_the_hands_are_the_deck_shared_equally(peers):
    _, machines = match(peers)
    hands = [hand for machine in machines for hand in machine.seen.hands.values()]
    assert [len(hand) for hand in hands] == [24 // peers] * peers
    assert Counter(card for hand in hands for card in hand) == Counter(DECK)
    assert {card for hand in machines[0].seen.state.hands for card in hand} == {"?"}


def test_the_double_deck_leaves_half_undealt():
    _, machines = match(2, options=Options(deck="double", clock=4))
    dealt = Counter(card for machine in machines for hand in machine.seen.hands.values() for card in hand)
    assert dealt.total() == 24 and dealt <= Counter(DECK * 2) and dealt != Counter(DECK)


def scalars_in(data):
    """Every 32 bytes in a row that could be a mask."""
    values = (int.from_bytes(data[start : start + 32], "little") for start in range(len(data) - 31))
    return {value for value in values if 0 < value < group.ORDER}


def test_nothing_that_a_peer_receives_or_stores_opens_another_hand(monkeypatch):
    sent, write = [], Link.write
    monkeypatch.setattr(Link, "write", lambda link, frames: sent.append(frames) or write(link, frames))
    _, (spy, victim, third) = match(3)
    watcher = guest(spy, "Watcher", watching=True)
    secret = victim.peer.links.credentials.identity.secret
    mask = victim.peer.match.signer._dealer._mask
    finish([spy, victim, third, watcher])
    deal, unplayed = spy.log.now.deal, cheat.positions_of(victim)
    point, cards = deal.dealt[next(iter(unplayed))], set(deal.decks[0])

    def opens(scalar):
        return bool({group.multiply(scalar, point), group.multiply(group.inverse(scalar), point)} & cards)

    assert opens(mask)
    loot = [b"".join(sent), *(b"".join(machine.disk.files.values()) for machine in (spy, third, watcher))]
    loot.append(victim.disk.files[victim.seen.replay])
    for data in loot:
        assert secret not in data
        assert not {mask, group.inverse(mask)} & scalars_in(data)
    # A shuffle round answered both ways would give the mask as the ratio of its two answers.
    answers = [group.read_scalar(x) for e in spy.log.written.values() if e.kind == "prove" for x in e.payload]
    assert not {answer * mask % group.ORDER for answer in answers} & set(answers)
    own_masks = [machine.peer.match.signer._dealer._mask for machine in (spy, third)]
    assert not any(map(opens, [1, *answers, *own_masks, own_masks[0] * own_masks[1] % group.ORDER]))
    with pytest.raises(KeyError):
        Dealer(read_journal(spy.disk.files[spy.disk.journals()[0]]).opening.identity.secret, deal.match, 1).cards(deal)


def stall_at_reveal(monkeypatch):
    network, machines = lobby(3)

    def cut_power(payload, deal, mask):
        machines[2].disk.cut_power = None if machines[2].life else "before"
        return payload

    cheat.corrupt_dealing(monkeypatch, machines[2], "reveal", cut_power)
    get_ready(machines)
    network.run(30)
    return network, machines


def test_the_last_revealer_cannot_get_another_deal_by_stopping(monkeypatch):
    _, undisturbed = match(3)
    network, machines = stall_at_reveal(monkeypatch)
    assert machines[0].seen.awaited == ("Player 3",)
    assert machines[0].trouble == "The deal is waiting for Player 3, who is out of reach."
    machines[2].resume()
    network.run_until(lambda: all(machine.is_in(Phase.PLAYING) for machine in machines), 30)
    assert [(m.seen.state, m.seen.hands) for m in machines] == [(m.seen.state, m.seen.hands) for m in undisturbed]


def test_giving_up_a_deal_records_who_was_awaited(monkeypatch):
    network, (first, _, _) = stall_at_reveal(monkeypatch)
    network.run(600)
    assert first.is_in(Phase.DEAL) and first.remedies == (Remedy.CONTINUE,)
    first.ask(PlayAgain())
    network.run(1)
    assert first.is_in(Phase.LOBBY) and "The deal was abandoned, waiting for Player 3." in first.heard
    assert any(path.name.endswith("abandoned.replay") for path in first.disk.files)
