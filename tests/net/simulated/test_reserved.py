"""The lobby and the match of an evening's table."""

from dataclasses import replace

import pytest

from client.text.reasons import sentence
from core.options import Options
from net.evening.player import player_identity
from net.evening.proofs import prove
from net.lobby import guest as guest_module
from net.types.requests import (
    Join,
    LobbyPlan,
    NameGame,
    PauseForAll,
    Place,
    PlayAgain,
    Remove,
    Reservation,
    SetBot,
    SetPassword,
    SetPaused,
    SetRules,
    SetSwitches,
    ShowAnnouncement,
    Sit,
)
from net.types.snapshots import Human, Phase
from net.types.switches import Switches
from tests.net.simulator.machine import Machine
from tests.net.simulator.network import Network
from tests.net.simulator.party import SHORT, finish, get_ready, guest, people, play_turns, writer_first

TABLE = Switches(table="0123456789abcdef")
RESERVED = "That table's seats are reserved."


def table_of(*computers, options=SHORT):
    """Each is the names at one computer."""
    network = Network()
    machines = [Machine(network, f"{names}{number}") for number, names in enumerate(computers)]
    places = [
        Place(name, player_identity(machine).key)
        for machine, names in zip(machines, computers, strict=True)
        for name in names.split()
    ]
    return network, machines, Reservation(options, 30, TABLE, tuple(places))


def own(machine, reservation):
    return tuple(Human(place.name) for place in reservation.places if place.computer == player_identity(machine).key)


def open_table(machine, reservation):
    terms = {"options": reservation.options, "timer": reservation.timer, "switches": reservation.switches}
    machine.start(LobbyPlan("Table 1", own(machine, reservation), reservation=reservation, **terms))


def come(machine, opener, reservation, humans=None):
    machine.start(Join(opener.address, humans or own(machine, reservation), reservation=reservation))
    machine.network.run(2)


def gather(machines, reservation):
    open_table(machines[0], reservation)
    for machine in machines[1:]:
        come(machine, machines[0], reservation)


def begun(*computers):
    network, machines, reservation = table_of(*computers)
    gather(machines, reservation)
    get_ready(machines)
    network.run_until(lambda: all(machine.is_in(Phase.PLAYING) for machine in machines))
    network.run(3)
    return network, machines


def excusing(reservation, name):
    return replace(reservation, places=tuple(one._replace(excused=one.name == name) for one in reservation.places))


def test_it_waits_for_its_own_players_by_key_and_says_for_whom(monkeypatch):
    network, (ann, bob, cy), reservation = table_of("Ann", "Bob", "Cy Di")
    gather([ann, bob], reservation)
    get_ready([ann, bob])
    assert guest(ann, "Cy").trouble == RESERVED
    come(impostor := Machine(network, "Other key"), ann, reservation, (Human("Cy"), Human("Di")))
    assert impostor.trouble == RESERVED
    with monkeypatch.context() as patch:  # A proof that Cy gave on another link.
        patch.setattr(guest_module, "prove", lambda *_: prove(player_identity(cy), bytes(32)))
        come(copier := Machine(network, "Copier"), ann, reservation, (Human("Cy"), Human("Di")))
    assert copier.trouble == RESERVED
    watcher = guest(ann, "Watcher", watching=True)
    watcher.ask(Sit((Human("Cy"),)))
    network.run(60)
    assert ann.advert.free_seats == 0
    assert [(one.seen.phase, one.seen.awaited) for one in (ann, bob)] == [(Phase.LOBBY, ("Cy", "Di"))] * 2

    come(cy, ann, reservation, (Human("Somebody else"),))
    get_ready([cy])
    network.run_until(lambda: bob.is_in(Phase.PLAYING))
    assert list(people(bob)) == ["Ann", "Bob", "Cy", "Di"] and bob.seen.switches == TABLE


def test_the_opener_can_change_nothing_but_its_own_homes():
    network, (ann, bob), reservation = table_of("Sam", "Sam")
    gather([ann, bob], reservation)
    before = bob.seen
    for request in (
        *(SetRules(Options(clock=9), 0), SetSwitches(Switches()), SetPassword("x"), NameGame("Mine")),
        *(SetBot("Vora", "easy"), Remove("Cyra"), Sit((Human("Sam", "Zarv"), Human("Friend")))),
    ):
        ann.ask(request)
    network.run(2)
    assert bob.seen == before
    ann.ask(Sit((Human("Sam", "Vora"),)))
    bob.ask(Sit((Human("Sam 2", "Nexar"),)))
    network.run(2)
    assert people(bob) == {"Sam": "Vora", "Sam 2": "Nexar"} and not bob.seen.awaited


@pytest.mark.parametrize("lie", [lambda one: replace(one, timer=5), lambda one: replace(one, places=one.places[:2])])
def test_a_guest_is_never_ready_on_other_terms(lie):
    network, (ann, bob, _), reservation = table_of("Ann", "Bob", "Cy")
    open_table(ann, excusing(lie(reservation), "Cy"))
    come(bob, ann, excusing(reservation, "Cy" if lie(reservation).timer == 5 else ""))
    get_ready([ann, bob])
    network.run(10)
    assert ann.is_in(Phase.LOBBY) and len(ann.seen.seats) == 2


def test_starting_without_someone_who_is_excused_takes_another_click():
    network, (ann, bob, _), reservation = table_of("Ann", "Bob", "Cy")
    gather([ann, bob], reservation)
    get_ready([ann, bob])
    for machine in (ann, bob):
        machine.ask(excusing(reservation, "Cy"))
    network.run(5)
    assert bob.is_in(Phase.LOBBY) and sentence(bob.seen.unready_reason) == "You can start without Cy now."
    get_ready([ann, bob])
    network.run_until(lambda: bob.is_in(Phase.PLAYING))


def test_whoever_is_moved_away_loses_the_seat_and_is_not_awaited():
    network, (ann, bob, cy), reservation = table_of("Ann", "Bob", "Cy")
    gather([ann, bob, cy], reservation)
    get_ready([ann, bob])
    for machine in (ann, bob):
        machine.ask(replace(reservation, places=reservation.places[:2]))
    network.run_until(lambda: bob.is_in(Phase.PLAYING))
    assert cy.trouble == RESERVED and list(people(bob)) == ["Ann", "Bob"]


def test_a_player_of_another_table_is_not_seated_by_a_stale_address():
    _, (ann, bob), reservation = table_of("Ann", "Bob")
    ann.start(LobbyPlan("A friendly", (Human("Ann"),)))
    come(bob, ann, reservation)
    assert bob.trouble == "That game is no longer there." and list(people(ann)) == ["Ann"]


def test_teams_are_even_in_strength_and_filled_with_bots():
    network, machines, reservation = table_of("A", "B", "C", options=SHORT._replace(teams=2))
    gather(machines[::-1], reservation)
    get_ready(machines)
    network.run_until(lambda: machines[0].is_in(Phase.PLAYING))
    assert {seat.name: seat.side for seat in machines[0].seen.seats} == {"A": 0, "B": 1, "C": 1, "Normal bot": 0}


def test_a_continuation_is_still_the_tables_match_and_a_rematch_is_a_friendly():
    network, machines = begun("Ann", "Bob")
    bob = machines[1]
    for table, game in ((TABLE.table, "Table 1"), ("", "Ann · Bob")):
        for machine in machines:
            machine.ask(PlayAgain())
        network.run_until(lambda: all(one.is_in(Phase.LOBBY) and len(people(one)) == 2 for one in machines))
        assert (bob.seen.switches.table, bob.seen.game) == (table, game)
        for machine in machines:
            machine.ask(SetRules(SHORT, 0))
            machine.ask(SetSwitches(TABLE))
        network.run(1)
        assert (bob.seen.switches.table, bob.seen.timer) == (table, 30 if table else 0)
        get_ready(machines)
        network.run_until(lambda: all(one.is_in(Phase.PLAYING) for one in machines))
        finish(machines)


@pytest.mark.parametrize("ended_by", ["the organiser", "a player"])
def test_a_pause_of_all_tables_names_its_author_and_stops_the_clock(ended_by):
    network, machines = begun("Ann", "Bob")
    writer, other = writer_first(machines)
    for machine in machines:
        machine.ask(PauseForAll("Olga"))
        machine.ask(ShowAnnouncement("Olga", "Pizza\nis here"))
    waited = writer.peer.match.waited
    writer.take_turn()
    network.run(100)
    assert not other.seen.turns and writer.peer.match.waited == waited
    assert other.trouble == "Olga paused all tables." and other.heard[-1] == "Olga announces: Pizza is here"
    for machine in machines if ended_by == "the organiser" else [other]:
        machine.ask(PauseForAll("") if ended_by == "the organiser" else SetPaused(False))
    network.run(1)
    play_turns(machines, 1)
    assert len(other.seen.turns) == 1 and writer.trouble == other.trouble == ""
