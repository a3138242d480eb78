"""A table with a password stays closed to outsiders, and its players know who is watching."""

from dataclasses import replace
from pathlib import Path

import pytest

from net.evening.outcomes import outcome_of
from net.links import guesses
from net.types.reasons import Remedy
from net.types.requests import (
    AnswerLatecomer,
    Follow,
    Join,
    NameGame,
    PlayAgain,
    Remove,
    RemoveSpectator,
    Resign,
    Say,
    SetPassword,
    Sit,
)
from net.types.snapshots import Human, Phase
from net.wire.messages import Removed
from net.wire.password import Challenger
from tests.net.simulator import cheat
from tests.net.simulator.machine import Machine
from tests.net.simulator.network import Network
from tests.net.simulator.party import finish, get_ready, guest, host, lobby, match

PASSWORD = "sesame"
SAMPLES = Path(__file__).parents[2] / "samples"


def code_of(machine):
    return machine.seen.trouble and machine.seen.trouble.reason.code


def watch(at, name="Watcher", password="", machine=None):
    machine = machine or Machine(at.network, name)
    machine.crash()
    machine.start(Join(at.address, (), password, name=name))
    at.network.run(3)
    return machine


def begin(machines):
    get_ready(machines)
    machines[0].network.run_until(lambda: all(machine.is_in(Phase.PLAYING) for machine in machines))
    machines[0].network.run(3)


def watchers(machine):
    return [one.name for one in machine.seen.spectators]


def assert_private(machine):
    """Only today's password gets in at this computer."""
    assert machine.seen.locked and machine.advert.locked and machine.advert.game == ""
    assert code_of(watch(machine, "Outsider")) == "needs_password"
    assert code_of(watch(machine, "Outsider", "old")) == "wrong_password"
    friend = watch(machine, "Friend", PASSWORD)
    assert friend.seen.seats and friend.seen.locked
    friend.quit()


@pytest.mark.parametrize(("first_password", "crashes"), [("", False), ("old", True)])
@pytest.mark.parametrize("next_lobby", ["rematch", "continuation", "latecomer"])
def test_a_guest_who_sat_down_before_the_password_keeps_the_table_private(next_lobby, first_password, crashes):
    network, (opener, early) = lobby(2, password=first_password, bots=("easy",))
    opener.ask(SetPassword(PASSWORD))
    begin([opener, early])
    if crashes:
        early.crash(power=True)
        early.resume()
        network.run(3)
    assert_private(early)
    if next_lobby == "latecomer":
        opener.ask(Resign())
        network.run(3)
        opener.quit()
        late = guest(early, "Late", password=PASSWORD)
        network.run(1)
        early.ask(AnswerLatecomer(admit=True))
        network.run_until(lambda: late.is_in(Phase.PLAYING) and late.seen.continued, 30)
        network.run(1)
        assert_private(late)
    else:
        finish([opener, early]) if next_lobby == "rematch" else opener.crash()
        early.ask(PlayAgain())
        network.run_until(lambda: early.is_in(Phase.LOBBY), 30)
        network.run(1)
    assert early.seen.hosting
    assert_private(early)


def test_a_player_who_was_never_handed_the_lock_opens_a_lobby_that_no_stranger_enters():
    """As after resuming a journal of version 1 or 2."""
    network, (opener, player) = match(2, password=PASSWORD)
    player.peer.links.credentials.lock = None
    finish([opener, player])
    player.ask(PlayAgain())
    network.run(1)
    opener.ask(Follow())
    assert watch(player).is_in(Phase.CLOSED) and player.advert.locked and opener.is_in(Phase.LOBBY)


def test_a_guest_gets_the_lock_only_when_the_match_begins_and_keeps_its_seat_over_a_broken_link():
    network, (opener, early) = lobby(2)
    opener.ask(SetPassword(PASSWORD))
    network.run(1)
    cheat.link_between(opener, early).wire.snap()
    network.run(4)
    assert len(opener.seen.seats) == 2 and early.seen.locked and early.peer.links.credentials.lock is None
    assert "The host set a new password." in early.heard


@pytest.mark.parametrize("first_password", ["", "old"])
@pytest.mark.parametrize("out_of_reach", [False, True])
def test_a_spectator_must_give_a_new_password(first_password, out_of_reach):
    network, (opener, player) = lobby(2, password=first_password)
    watcher = watch(opener, password=first_password)
    if out_of_reach:
        cheat.link_between(opener, watcher).wire.snap()
    opener.ask(SetPassword(PASSWORD))
    player.ask(Say("a secret"))
    network.run(5)
    assert watcher.is_in(Phase.CLOSED) and "a secret" not in watcher.heard and "a secret" in opener.heard
    assert watcher.remedies == (Remedy.PASSWORD,) and watcher.seen.trouble.address == f"{opener.address}:{opener.port}"
    assert watchers(opener) == [] and watch(opener, password=PASSWORD, machine=watcher).is_in(Phase.LOBBY)


def test_a_proof_of_the_old_password_that_is_on_its_way_is_of_no_use():
    network = Network()
    opener = host(network, password="old")
    slow = Machine(network, "Slow").start(Join(opener.address, (), "old"))

    def change_after_the_challenge(_):
        if any(link.password for link in opener.peer.links._by_wire.values()):
            opener.peer.handle(SetPassword(PASSWORD))

    opener.after_each_step = change_after_the_challenge
    network.run(6)
    assert code_of(slow) == "wrong_password" and not slow.seen.seats


def test_guests_are_told_and_asked_again_when_the_password_is_removed():
    network, (opener, player) = lobby(2, password=PASSWORD)
    get_ready([player])
    opener.ask(SetPassword(""))
    network.run(1)
    get_ready([opener])
    network.run(2)
    assert player.is_in(Phase.LOBBY) and player.seen.unready_reason.code == "password_removed"
    assert not player.seen.locked and watch(opener).is_in(Phase.LOBBY)


@pytest.mark.parametrize("watching", [False, True])
@pytest.mark.parametrize("table", [lobby, match])
def test_whoever_gives_a_password_is_kept_from_an_open_table_and_tells_it_nothing(table, watching):
    _, (opener, _) = table(2, bots=("easy",))
    names = []
    opener.after_each_step = lambda _: names.append(repr(opener.seen))
    cautious = guest(opener, "Cautious", password=PASSWORD, watching=watching)
    assert cautious.is_in(Phase.CLOSED) and "has no password" in cautious.trouble
    assert names and not any("Cautious" in seen for seen in names)


def test_a_search_with_a_password_passes_over_open_tables():
    network = Network()
    public, *others = (host(network, f"Open {number}") for number in range(9))
    private = host(network, "Private", password=PASSWORD)
    stale = replace(public.advert, addresses=(public.address,), locked=True)
    player = Machine(network, "Player").start(Join(stale, (Human("Player"),), PASSWORD, or_any=True))
    network.run(3)
    assert player.is_in(Phase.LOBBY) and len(private.seen.seats) == 2 and not any(one.received for one in others)


@pytest.mark.parametrize("typed", [False, True])
def test_a_private_game_is_advertised_by_name_only_if_its_host_typed_one(typed):
    network, (opener, player) = lobby(2, game="Player 1's game")
    assert opener.advert.game == "Player 1's game"
    opener.ask(SetPassword(PASSWORD))
    opener.ask(NameGame("Friday" if typed else " "))
    network.run(1)
    advertised = [opener.advert.game]
    begin([opener, player])
    player.crash()
    finish([opener, player.resume()])
    advertised += [opener.advert.game, player.advert.game]
    player.ask(PlayAgain())
    network.run(2)
    assert {*advertised, player.advert.game} == {"Friday" if typed else ""}
    assert player.seen.game == ("Friday" if typed else "Player 1's game")


def test_players_see_who_watches_at_any_computer_even_through_a_relay():
    network, players = lobby(3)
    first, nameless = watch(players[0], "Ada\x1b"), watch(players[0], "")
    assert [sorted(watchers(machine)) for machine in (*players, first)] == [["", "Ada"]] * 3 + [[]]
    assert nameless.address in [one.address for one in players[1].seen.spectators]
    nameless.quit()
    begin(players)
    second = watch(players[2], "Bo")
    network.cut([players[0]], [players[2], second])
    network.run(15)
    assert [watchers(machine) for machine in players] == [["Ada", "Bo"]] * 3
    second.quit()
    network.run(3)
    assert [watchers(machine) for machine in players] == [["Ada"]] * 3


def test_a_spectator_removed_from_the_lobby_stays_out_of_the_match():
    network, (opener, player) = lobby(2)
    pest, _ = watch(opener, "Pest"), watch(opener, "Friend")
    player.ask(RemoveSpectator(pest.address))
    network.run(1)
    assert pest.is_in(Phase.LOBBY) and not player.seen.may_remove
    opener.ask(RemoveSpectator(pest.address))
    network.run(1)
    assert code_of(pest) == "removed" and watchers(player) == ["Friend"]
    begin([opener, player])
    assert code_of(watch(player, machine=pest)) == "removed"


def test_a_removed_guest_does_not_get_in_as_a_player_of_the_last_match():
    network, (opener, player) = match(2)
    finish([opener, player])
    opener.ask(PlayAgain())
    network.run(1)
    player.ask(Follow())
    network.run(1)
    opener.ask(Remove("Cyra"))
    assert opener.peer.links.state.refusal_for(player.peer.links.credentials.identity.key, player.address) == "removed"


def test_a_spectator_removed_from_a_match_stays_out_at_every_computer_after_crashes_and_in_the_rematch():
    network, players = match(3, password=PASSWORD)
    opener, second, third = players
    pest, friend = watch(second, "Pest", PASSWORD), watch(second, "Friend", PASSWORD)
    third.crash()
    second.ask(RemoveSpectator(pest.address))
    cheat.send(friend, Removed((pest.address,)).frame, second)
    assert pest.is_in(Phase.PLAYING) and [machine.seen.may_remove for machine in players[:2]] == [True, False]
    opener.ask(RemoveSpectator(pest.address))
    network.run(2)
    assert code_of(pest) == "removed" and watchers(opener) == watchers(second) == ["Friend"]
    for machine in players:
        machine.crash()
    second.resume(), third.resume()
    network.run(3)
    assert second.seen.may_remove and not third.seen.may_remove
    assert [code_of(watch(machine, "Pest", PASSWORD, pest)) for machine in (second, third)] == ["removed"] * 2
    finish([opener.resume(), second, third])
    third.ask(PlayAgain())
    network.run(2)
    assert third.is_in(Phase.LOBBY) and code_of(watch(third, "Pest", PASSWORD, pest)) == "removed"


def test_the_sample_journal_of_version_3_keeps_its_password_its_name_and_whom_it_removed():
    network = Network()
    player, pest = Machine(network, "Player 2"), Machine(network, "Pest")
    sample = (SAMPLES / "version-3.journal").read_bytes()
    assert sample.startswith(b"Cosmic Conquest journal 3\n")
    player.disk.create_journal("sample").write_at(0, sample)
    player.disk.crash(power=False)
    pest.address = "10.0.0.66"
    assert code_of(watch(player.resume(), "Pest", PASSWORD, pest)) == "removed"
    assert watch(player, "Friend", PASSWORD).is_in(Phase.PLAYING) and player.advert.game == "Friday"


@pytest.mark.parametrize("victim", ["guest", "player"])
def test_a_false_listener_gets_no_more_guesses_than_a_dialler(victim, monkeypatch):
    """It asks for a proof and hangs up. To a player it shows another player's key, which adverts give away."""
    monkeypatch.setattr(guesses, "AT_ONCE", 2)
    network, (listener, dialler) = match(2, password=PASSWORD)
    dialler = dialler if victim == "player" else Machine(network, "Guest")
    monkeypatch.setattr(listener.peer.links, "_guesses", type("Endless", (), {"begin": lambda *_: True})())
    monkeypatch.setattr(listener.peer.links, "_on_proof", lambda link, _: listener.peer.links.close(link))
    monkeypatch.setattr(listener, "dial", lambda address: None)
    proofs = []
    monkeypatch.setattr(Challenger, "confirm", lambda *_: proofs.append(1))
    if victim == "player":
        cheat.link_between(dialler, listener).wire.snap()
    else:
        dialler.start(Join(listener.address, (), PASSWORD))
    for _ in range(20):
        dialler.dial((listener.address, listener.port))
        network.run(0.1)
    assert 2 <= len(proofs) <= 4


@pytest.mark.parametrize("name", ["Sam", "Maximiliana Featherstone", "Maximiliana Feathersto n"])
def test_the_number_for_a_second_person_of_one_name_is_not_part_of_their_name(name):
    network = Network()
    players = [host(network, "A", humans=(Human(name),))]
    for computer in "BC":
        players.append(Machine(network, computer).start(Join(players[0].address, (Human(name),))))
        network.run(1)
    shown = [seat.name for seat in players[0].seen.seats]
    players[1].ask(Sit((Human(shown[1], "Vora"),)))
    network.run(1)
    begin(players)
    finish(players)
    assert len(set(shown)) == 3 and [person.name for person in outcome_of(players[0].log).people] == [name] * 3
    players[2].ask(PlayAgain())
    network.run(2)
    players[1].ask(Follow())
    network.run(2)
    assert [seat.name for seat in players[1].seen.seats] == shown[:2]
