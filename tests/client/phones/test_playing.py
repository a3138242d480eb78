"""Playing from a page, through the real server and a real session."""

import time
from collections import Counter

import pytest

from net import connect
from net.types.requests import SetReady, Sit
from net.types.snapshots import Human, Phase
from net.types.web import Ask
from tests.client.phones.phone import SHORT, Phone


def names_of(buttons):
    return [button["name"] for button in buttons]


def test_a_match_and_its_rematch_with_only_phones(computer):
    computer.host()
    ana, bo = computer.seat("Ana"), computer.seat("Bo", typed=True, language="de-AT,de;q=0.9")
    assert "Ready" not in names_of(ana.look()["buttons"]), "the person at the computer decides"
    computer.session.send(Sit((Human("Ana", computer.seated["Ana"]), Human("Bo", computer.seated["Bo"]))))
    ana.wait_for(lambda view: "Ready" in names_of(view["buttons"]), computer.tick)
    ana.press("Ready")
    computer.play_until(lambda: ana.view["screen"] == bo.view["screen"] == "result", ana, bo)
    assert ana.match["round"].startswith("Round") and bo.match["round"].startswith("Runde")
    assert {row["name"] for row in ana.view["result"]["rows"]} == {"Ana", "Bo"}
    first, homes = computer.snapshot.match_id, computer.seated

    bo.press("Play again")
    ana.wait_for(lambda view: view["screen"] == "lobby", computer.tick)
    computer.start(ana, bo)
    assert computer.snapshot.match_id == ana.match["id"] != first and computer.seated == homes
    for phone in (ana, bo):
        assert phone.cards() == Counter(computer.snapshot.hands[phone.view["you"]])


@pytest.mark.parametrize("session_first", [False, True])
def test_closing_forgets_the_guests_of_a_finished_match_for_good(computer, session_first):
    ana = computer.host().seat("Ana")
    computer.start(ana)
    computer.play_until(lambda: ana.view["result"], ana)
    pages, files = computer.website._offers.pages, computer.config.data_dir / "phones"
    assert list(files.iterdir())
    if session_first:
        computer.session.close()
        pages.tick()
    computer.phones.close()
    pages.tick()  # The server's thread runs on for a moment.
    pages.answer(Ask("GET", "/api/view", ana.source, token=ana.token))
    assert not list(files.iterdir())


def test_a_turn_with_a_card_an_undo_and_a_tap_that_comes_twice(computer):
    ana = computer.host().seat("Ana")
    computer.start(ana)
    computer.play_until(lambda: ana.on_turn, ana)
    before, card = ana.match, next(iter(ana.cards()))
    assert before["headline"]["text"] == "Tap where ship A should end up."
    ana.do("move", id=0)
    assert ana.match["board"]["ships"][before["ship"]] == before["moves"][0]["after"]
    assert [beat["hop"] for beat in ana.match["beats"] if beat["hop"] and not beat["foreign"]] == before["moves"][0][
        "path"
    ]
    ana.press("Undo")
    assert ana.match["board"] == before["board"]

    preview = ana.try_card(card)
    assert preview["card"]["card"] == card and ana.match["board"]["cards"] == []
    step = ana.match["step"]
    ana.press("Place")
    assert ana.match["board"]["cards"] == [preview["card"]] and ana.match["hand"]["spent"] == [card]
    assert sorted(player["cards"] for player in ana.view["players"]) == [11, 12]
    placed = ana.match["board"]
    assert ana.do("move", id=0, step=step)["match"]["board"] == placed
    ana.play_turn()
    computer.wait_until(lambda: computer.snapshot.state.board.cards)
    assert ana.look() and ana.cards() == Counter(computer.snapshot.hands[ana.view["you"]])


def test_a_route_is_flown_and_a_turn_is_queued_while_another_plays(computer):
    ana = computer.host(options=SHORT._replace(clock=12)).seat("Ana")
    computer.start(ana)
    computer.play_until(lambda: ana.on_turn, ana)
    ana.play_turn()
    ana.wait_for(lambda view: view["match"]["mode"] == "planning")
    for planet in (planet for planet in ana.match["board"]["planets"] if not planet["owner"]):
        ana.do("point", cell=planet["at"])
        preview = ana.wait_for(lambda view: not view["match"]["preview"]["thinking"])["match"]["preview"]
        if len(preview["route"]) > 1:
            break
    assert "Fly route" in names_of(preview["buttons"]) and "Click" not in str(preview)
    ana.press("Fly route")
    assert ana.match["marks"]["planned"] and "End orders" in names_of(ana.match["buttons"])
    while ana.match["endTurn"]["blocked"]:
        ana.move()
    while ana.match["endTurn"]["label"] != "Queued":
        ana.press("End turn")
    turns = len(computer.snapshot.turns)
    computer.play_own_turn()
    computer.wait_until(lambda: len(computer.snapshot.turns) == turns + 2)


def test_a_page_pauses_and_resumes(computer):
    ana = computer.host().seat("Ana")
    computer.start(ana)
    computer.play_until(lambda: ana.on_turn, ana)
    ana.try_card(card := next(iter(ana.cards())))
    ana.press("Place")
    ana.press("Pause")
    assert ana.wait_for(lambda view: view["match"]["paused"])["match"]["hand"]["spent"] == [card]
    assert computer.snapshot.paused_at is not None
    ana.press("Resume")
    computer.wait_until(lambda: computer.snapshot.paused_at is None)


def test_the_timer_plays_the_draft_of_a_phone_that_sleeps(computers):
    late = [0]
    computer = computers(clock=lambda: time.monotonic() + late[0])
    ana = computer.host(timer=600).seat("Ana")
    computer.start(ana)
    computer.play_until(lambda: ana.on_turn, ana)
    assert 500 < ana.match["secondsLeft"] <= 600
    ship, after, turns = ana.match["ship"], ana.match["moves"][2]["after"], len(computer.snapshot.turns)
    ana.do("move", id=2)
    late[0] = 120
    assert ana.look()["match"]["board"]["ships"][ship] == after
    late[0] = 601
    computer.wait_until(lambda: len(computer.snapshot.turns) > turns)
    assert computer.snapshot.state.ships[ship].at == after["at"]


def test_guests_follow_their_computer_to_another_hosts_lobby(computers):
    host, laptop = computers("host").host(), computers("laptop").host()
    ana = laptop.seat("Ana")
    host.session.send(Sit((Human("Ana"),)))
    host.wait_until(lambda: "Ana" in host.seated)
    laptop.enter(connect.join(laptop.config, f"127.0.0.1:{host.snapshot.port}", [Human("Cy")]))
    laptop.wait_until(lambda: list(laptop.seated) == ["Cy", "Ana 2"])
    host.session.send(SetReady(True))
    laptop.start(ana)
    assert ana.view["you"] == laptop.seated["Ana 2"] and laptop.phones.homes(laptop.snapshot) == {ana.view["you"]}
    assert ana.cards() == Counter(laptop.snapshot.hands[ana.view["you"]])


def test_guests_are_not_led_into_a_solo_game_or_a_full_lobby(computer):
    ana = computer.host().seat("Ana")
    computer.host(networked=False)
    assert ana.wait_for(lambda view: view["screen"] == "waiting", computer.tick)
    bo = computer.seat("Bo")
    assert list(computer.seated) == ["Host", "Bo"]
    computer.host(most_seats=2)
    computer.wait_until(lambda: len(computer.seated) == 2)
    assert sorted(phone.look()["screen"] for phone in (ana, bo)) == ["lobby", "waiting"]


def test_a_name_must_be_new_and_stays_text(computer):
    phone = Phone(computer.host().offer().url).sit("host")
    assert phone.view["screen"] == "name" and "already" in phone.view["notice"]
    assert phone.do("name", name=" \x11\u202e ")["notice"] == "Type a name first."
    phone.do("name", name="<b>{x}\x12</b>" + "y" * 99)
    computer.wait_until(lambda: "<b>{x}</b>" + "y" * 14 in computer.seated)
    phone.do("name", name="Ana")
    computer.wait_until(lambda: list(computer.seated) == ["Host", "Ana"])


def test_a_lent_seat_is_played_in_the_browser_until_it_is_taken_back(computer):
    computer.host(networked=False, bots=("easy",)).start()
    offer = computer.offer(computer.phones.lend(computer.seated["Host"]))
    own = Phone(offer.local_url)
    own.claim()
    own.wait_for(lambda _: own.on_turn, computer.tick)
    assert own.view["name"] == "Host" and computer.phones.homes(computer.snapshot) == {own.view["you"]}
    computer.phones.withdraw(offer.id)
    assert computer.phones.homes(computer.snapshot) == set() and computer.snapshot.phase is Phase.PLAYING
