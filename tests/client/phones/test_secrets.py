"""What someone who listens on the Wi-Fi, or repeats what they heard, can learn."""

import json
import math
import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from client.phones.codes import LONG_KEY, new_ticket, sealed
from core.actions import Place
from core.cards import CARD_NAMES, WORMHOLE
from net import connect
from net.types.requests import MarkHex, Say, SayToTeam, SetPassword, SetReady
from net.types.snapshots import Human, Phase, Shared
from tests.client.phones.phone import SHORT, Phone


class Frozen:
    """A session that stays at one snapshot."""

    def __init__(self, snapshot):
        self.snapshot = lambda: snapshot
        self.send = self.close = lambda *_: None


def heard(phone):
    """With what is random, or only counts, made alike."""
    text = b"\n".join(phone.traffic).decode()
    text = re.sub(r'"digits":\[[^]]*\]', lambda digits: re.sub(r"\d", "0", digits[0]), text)
    text = re.sub(r'"id":\d+,"kind"', '"kind"', text)
    return re.sub(r'"(version|serial|code)": ?[^,}]*', "", text)


def test_the_traffic_is_the_same_whatever_the_hands(computers, monkeypatch):
    monkeypatch.setattr("client.phones.page_table._BEATS_KEPT_SECONDS", math.inf)
    real = computers().host(options=SHORT._replace(teams=2), bots=("easy",) * 3)
    real.start()
    real.wait_until(lambda: real.snapshot.acting)
    seen, home = real.snapshot, real.snapshot.acting
    partner = next(other for other in seen.state.side(home) if other != home)
    size, recordings = len(seen.state.hand(partner)), []
    for number, others in enumerate([[WORMHOLE] * 5, ["blackhole"] * 5, CARD_NAMES[:5]]):
        hand, partners = (WORMHOLE, *others), (CARD_NAMES[number],) * size
        plan = (Place(partners[0], 0, 0),)
        shared = {home: Shared(hand), partner: Shared(partners, plan)}
        computer = computers(f"copy {number}").enter(
            Frozen(replace(seen, hands={home: hand}, shared=shared)), Phase.PLAYING
        )
        phone = Phone(computer.offer(computer.phones.lend(home)).url)
        phone.claim()
        phone.look()
        assert phone.cards() == Counter(hand)
        assert phone.match["marks"]["partners"] == [], "the steps after a card would show what it does"
        assert phone.cards(phone.match["partners"][0]) >= Counter(partners)
        phone.do("point", cell=phone.match["moves"][0]["cell"])
        phone.try_card(WORMHOLE)
        phone.press("Place")  # Whoever holds a second may now place that too.
        phone.move()
        phone.press("Undo")
        phone.press("Undo")
        phone.press("Refuel")
        recordings.append(heard(phone))
        assert phone.key not in recordings[-1]
    assert recordings[0] == recordings[1] == recordings[2]


def test_a_sealed_card_is_as_likely_to_be_any_digit():
    digits = Counter(digit for _ in range(20) for digit in sealed([WORMHOLE] * 200, new_ticket(LONG_KEY).key, 7).digits)
    assert sorted(digits) == list(range(8)) and min(digits.values()) > 350


def test_no_part_of_a_pad_covers_two_things_and_a_used_up_one_is_renewed(computer):
    ana = computer.host().seat("Ana", typed=True)
    for _ in range(2):
        computer.start(ana)
        assert ana.cards() == Counter(computer.snapshot.hands[ana.view["you"]])
        ana.wait_for(lambda _: ana.on_turn, computer.play_own_turn)
        ana.try_card(next(iter(ana.cards())))
        ana.press("Place")
        ana.play_turn()
        ana.look()
        computer.host().wait_until(lambda: "Ana" in computer.seated)
    views = [json.loads(body) for body in ana.traffic if b'"sealed"' in body]
    seals = {(view["match"]["id"], *map(str, view["match"]["hand"]["sealed"].values())) for view in views}
    spans = sorted((int(offset), int(offset) + len(json.loads(digits))) for _, offset, digits in seals)
    assert len(spans) == 2 and all(first[1] <= second[0] for first, second in pairwise(spans))

    computer.start(ana)
    assert ana.match["hand"]["sealed"] is None and "scan the new code" in ana.view["notice"]
    offer = computer.offer(ana.id)
    assert offer.needs_code
    ana.open(offer.url)
    ana.claim()
    assert not ana.look()["notice"] and ana.cards() == Counter(computer.snapshot.hands[ana.view["you"]])


def test_a_hand_is_not_sealed_unless_the_disk_knows_of_it(computer):
    ana = computer.host().seat("Ana")
    (blocked := computer.config.data_dir / "phones").parent.mkdir(exist_ok=True)
    blocked.write_text("in the way")
    computer.start(ana)
    assert ana.match["hand"]["sealed"] is None and "cannot save" in ana.view["notice"]
    assert str(blocked.parent) not in heard(ana)


def test_a_copied_token_reads_no_card_and_a_wrong_guess_ends_it(computer):
    ana = computer.host(options=SHORT._replace(teams=2), bots=("easy",) * 2).seat("Ana")
    computer.start(ana)
    computer.play_until(lambda: ana.on_turn, ana)
    thief = Phone(f"http://127.0.0.1:{ana.address[1]}/p#000000000", source="127.0.0.2")
    thief.code = ana.code
    assert thief.claim()[1]["error"] == "claimed"
    thief.token = ana.token
    assert thief.request("/api/view")[1]["error"] == "moved"

    thief.source = ana.source  # As if it could forge that too.
    assert thief.look()["match"]["hand"] == ana.match["hand"]
    guess = {"do": "point", "cell": 0, "step": thief.match["step"], "card": (set(CARD_NAMES) - set(ana.cards())).pop()}
    assert thief.request("/api/do", guess)[0] == thief.request("/api/view")[0] == 404
    assert computer.offer(ana.id).needs_code


def test_chat_and_other_sides_cards_stay_off_the_page(computers):
    host, laptop = computers("host").host(options=SHORT._replace(teams=2)), computers("laptop")
    phones = [host.seat("Ana"), host.seat("Bo")]
    laptop.enter(connect.join(laptop.config, f"127.0.0.1:{host.snapshot.port}", [Human("Cy")]))
    laptop.session.send(Say("a secret in the lobby"))
    laptop.wait_until(lambda: len(laptop.snapshot.seats) == 4)
    laptop.session.send(SetReady(True))
    host.start(*phones)
    laptop.wait_until(lambda: laptop.snapshot.phase is Phase.PLAYING)
    for phone in phones:
        phone.wait_for(lambda view: view["match"]["partners"][0]["sealed"])
        (partner,) = phone.match["partners"]
        assert {phone.view["you"], partner["home"]} == set(host.snapshot.state.side(phone.view["you"]))
        assert phone.cards(partner) == Counter((host.snapshot.hands | laptop.snapshot.hands)[partner["home"]])
    versions = [phone.look()["version"] for phone in phones]
    laptop.session.send(Say("a secret for all"))
    laptop.session.send(SayToTeam(laptop.seated["Cy"], "a secret for the team"))
    host.wait_until(lambda: sum("secret for" in line.text for line in host.snapshot.chat) == 2)
    assert [phone.look()["version"] for phone in phones] == versions
    assert not any("secret" in heard(phone) for phone in phones)


@pytest.mark.parametrize("password", ["", "hush"])
def test_a_watcher_sees_an_open_table_without_its_secrets(computer, password):
    computer.host(options=SHORT._replace(teams=2), bots=("easy",) * 3).session.send(SetPassword(password))
    computer.phones.watch(True)
    computer.start()
    computer.wait_until(lambda: computer.snapshot.acting)
    computer.session.send(MarkHex(computer.snapshot.acting, 5))
    computer.wait_until(lambda: computer.snapshot.shared[computer.snapshot.acting].mark)
    first, second = (Phone(computer.wait_until(lambda: computer.phones.status().watch_url)) for _ in range(2))
    assert first.claim() == second.claim() == (200, {}) and first.look()["watcher"]
    if password:
        assert first.view["screen"] == "waiting" and not re.search("Host|Test", heard(first))
        return
    assert first.match["hand"] is None and first.match["marks"]["pins"] == first.match["partners"] == []
    assert first.press("Pause")["match"]["paused"] is False and second.look()["version"] == first.view["version"]
    computer.play_own_turn()
    first.wait_for(lambda view: view["match"]["told"][-1:] != second.match["told"][-1:])
    computer.phones.add()
    computer.phones.watch(False)
    assert first.request("/api/view")[0] == 404
