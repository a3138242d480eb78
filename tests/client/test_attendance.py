"""The controller, with real lobbies and matches on loopback. The test stands in for the room."""

import socket
import time
from dataclasses import replace

import pytest

from client.attendance import Attendance
from core.bots.levels import plan_turn
from core.options import Options
from net import connect
from net.evening.player import read_secret
from net.runtime.session import LiveSession
from net.storage.blocks import block, first_line
from net.types.evening import Act, Attend, Evening, JoinEvening, Offer, Person, Plan, Round, Table
from net.types.requests import LobbyPlan, Play, PlayAgain, SetPaused, SetReady
from net.types.session import PeerConfig
from net.types.snapshots import Human, Phase
from net.types.switches import Switches
from net.wire.identity import Identity
from tests.support.processes import wait_until

PLAN = Plan("Cup", Options(clock=2), timer=90)
PATIENCE = 1000


class Computer:
    """It is its own controller's RoomSession."""

    def __init__(self, party, folder, names, secret):
        folder.mkdir()
        (folder / "player.key").write_bytes(first_line("player", 1) + block(secret))
        self.key = Identity(read_secret((folder / "player.key").read_bytes())).key
        self.config = PeerConfig(folder, port=0, interface="127.0.0.1", discovery=False, patience=PATIENCE)
        self.party, self.names, self.table, self.is_here, self.false_port = party, names, 1, True, 0
        self.is_hub = False
        self.restart()

    def restart(self):
        self.attendance = Attendance(self.config, lambda: time.monotonic() + self.party.skipped)
        self.attendance.room, self.requests, self.session = self, [], None

    def evening(self):
        return self.party.evening_for(self)

    def send(self, request):
        self.requests.append(request)

    def tick(self):
        self.attendance.tick(self.names[0], self.session)

    def go(self):
        self.session = self.attendance.go_to_table()

    def leave(self):
        self.session.close()
        self.session = None

    @property
    def told(self):
        return next((one for one in reversed(self.requests) if isinstance(one, Attend)), Attend())

    @property
    def seen(self):
        return self.session.snapshot()


class Party:
    def __init__(self, folder):
        self._folder, self.computers, self.skipped, self.more = folder, [], 0, {}

    def of(self, *names):
        """The computers come in the order of their keys."""
        secrets = sorted((bytes([number]) * 32 for number in range(len(names))), key=lambda one: Identity(one).key)
        self.computers = [
            Computer(self, self._folder / each, each.split(), secret)
            for each, secret in zip(names, secrets, strict=True)
        ]
        self.tick()
        return self.computers

    def evening_for(self, viewer):
        tables = tuple(self._table(number, viewer) for number in (1, 2))
        people = tuple(person for table in tables for person in table.people)
        evening = Evening("e", stage="rounds", plan=PLAN, people=people, rounds=(Round(1, tables),), loaded=True)
        return replace(evening, handled=len(viewer.requests), **self.more)

    def _table(self, number, viewer):
        switches, people, arrived = Switches(table=str(number) * 16), [], set()
        computers = [one for one in self.computers if one.table == number]
        for one in computers:
            has_come = one.told.table == switches.table
            lobby = ("127.0.0.1", one.false_port or one.told.port) if has_come and one.told.port else None
            doing = one.told.doing if one.is_here else None
            for name in one.names:
                people.append(Person(name.encode(), name, "", doing, one is viewer, computer=one.key, lobby=lobby))
                arrived |= {name.encode()} if has_come else set()
        state = "playing" if any(one.told.doing == "playing" for one in computers) else "waiting"
        hubs = frozenset(one.key for one in computers if one.is_hub)
        return Table(number, tuple(people), switches, state, arrived=frozenset(arrived), hubs=hubs)

    def tick(self):
        for one in self.computers:
            one.tick()

    def wait(self, condition):
        def describe():
            return str([one.session and (one.seen.phase, one.seen.seats, one.seen.trouble) for one in self.computers])

        wait_until(lambda: self.tick() or condition(), describe, every=0.02)

    def wait_for_one_lobby(self, *computers):
        """Gives its opener."""
        names = sorted(name for one in computers for name in one.names)
        self.wait(lambda: all(sorted(seat.name for seat in one.seen.seats) == names for one in computers))
        [opener] = [one for one in computers if one.seen.hosting]
        return opener

    def begin(self, *computers):
        for one in computers:
            one.go()
        self.wait_for_one_lobby(*computers)
        for one in computers:
            one.session.send(SetReady(True))
        self.wait(lambda: all(one.seen.phase is Phase.PLAYING for one in computers))
        self.tick()


@pytest.fixture
def party(tmp_path):
    yield (party := Party(tmp_path))
    for one in party.computers:
        if one.session:
            one.leave()


def test_the_room_hears_nothing_until_the_person_takes_part(party):
    [ann] = party.of("Ann")
    for plan in (LobbyPlan("Solo", (Human("Ann"),), networked=False), LobbyPlan("Us", (Human("Ann"),), password="x")):
        assert ann.requests == []
        ann.session = connect.open_lobby(ann.config, plan)
        party.wait(lambda: ann.seen.phase is Phase.LOBBY)
        party.tick()
        ann.leave()
    party.tick()
    assert ann.requests == [Attend()]  # A private table wants its own missed endings, and gives no name.
    ann.attendance.open()
    party.tick()
    assert ann.told == Attend(("Ann",))


def test_after_a_restart_it_speaks_only_where_its_evening_is(party):
    [ann] = party.of("Ann")
    for evening, requests in (("another", []), ("e", [Attend()])):
        party.more = {"offers": (Offer(evening, PLAN, "Olga", 3),)}
        party.tick()
        assert ann.requests == requests


def test_guests_are_entered_together_and_come_back_after_sitting_out(party):
    [ann] = party.of("Ann")
    for name in ("Bea", "Cy\n", "Bea"):  # Faster than the room answers.
        ann.attendance.add_guest(name)
    ann.attendance.remove_guest("Ann")
    ann.attendance.sit_out(True)
    assert ann.attendance.sits_out
    ann.attendance.sit_out(False)
    assert ann.requests[-2:] == [JoinEvening("e", ()), JoinEvening("e", ("Bea", "Cy"))]


def test_all_click_at_once_and_the_one_lobby_outlives_its_opener(party):
    ann, bob, cy = party.of("Ann", "Bob Bea", "Cy")
    for one in (cy, bob, ann):
        one.go()
    assert party.wait_for_one_lobby(ann, bob, cy) is ann
    assert (cy.seen.game, cy.seen.timer, cy.attendance.own_table) == ("Heat 1, table 1", 90, None)
    cy.session.send(SetReady(True))
    party.wait(lambda: any(seat.ready for seat in bob.seen.seats))

    ann.leave()
    party.wait(lambda: Phase.CLOSED in (bob.seen.phase, cy.seen.phase) or cy.seen.awaited == ("Ann",))
    party.wait_for_one_lobby(bob, cy)
    assert cy.seen.awaited == ("Ann",) and ann.attendance.own_table.number == 1
    ann.go()
    assert party.wait_for_one_lobby(ann, bob, cy) is not ann
    for one in (ann, bob):  # Cy is ready still.
        one.session.send(SetReady(True))
    party.wait(lambda: cy.seen.phase is Phase.PLAYING)


def test_ready_is_kept_when_the_lobby_closes_before_the_next_frame(party, monkeypatch):
    ann, bob = party.of("Ann", "Bob")
    ann.go()
    bob.go()
    party.wait_for_one_lobby(ann, bob)
    bob.session.send(SetReady(True))
    wait_until(lambda: any(seat.ready for seat in ann.seen.seats))
    ann.leave()
    wait_until(lambda: bob.seen.phase is not Phase.LOBBY)

    shown, show = [], LiveSession._show
    monkeypatch.setattr(LiveSession, "_show", lambda session, seen: shown.append(seen) or show(session, seen))
    party.wait_for_one_lobby(bob)
    # From the first snapshot on, since the next move may follow at once.
    assert {seat.ready for snapshot in shown for seat in snapshot.seats} == {True}


@pytest.mark.parametrize("is_hub", [False, True])
def test_an_opener_that_nobody_can_reach_goes_to_the_others(party, is_hub):
    ann, bob = party.of("Ann", "Bob")
    ann.is_hub = is_hub
    with socket.socket() as closed_door:
        closed_door.bind(("127.0.0.1", 0))
        ann.false_port = closed_door.getsockname()[1]
        ann.go()
        party.wait(lambda: ann.told.port)
        party.tick()
        bob.go()
        party.wait(lambda: bob.told.port)
        party.skipped += 11
        assert party.wait_for_one_lobby(ann, bob) is bob


def test_the_lobby_moves_to_the_one_computer_that_is_linked_to_all(party):
    ann, bob, cy = party.of("Ann", "Bob", "Cy")
    cy.is_hub = True
    ann.go()
    bob.go()
    party.wait_for_one_lobby(ann, bob)
    party.tick()
    party.tick()
    cy.go()
    assert party.wait_for_one_lobby(ann, bob, cy) is cy


def test_those_who_have_gone_are_excused_sooner_than_those_who_dawdle(party):
    ann, bob, _, gone = party.of("Ann", "Bob", "Dawdler", "Gone")
    gone.is_here = False
    ann.go()
    bob.go()
    party.wait_for_one_lobby(ann, bob)
    assert bob.seen.awaited == ("Dawdler", "Gone")
    for awaited in (("Dawdler",), ()):
        party.skipped += 1.6 * PATIENCE
        party.wait(lambda awaited=awaited: ann.seen.awaited == bob.seen.awaited == awaited)
    for one in (ann, bob):
        one.session.send(SetReady(True))
    party.wait(lambda: bob.seen.phase is Phase.PLAYING)
    party.tick()
    party.tick()
    assert party.computers[2].attendance.own_table is None


def test_a_moved_player_follows_and_a_withdrawn_one_is_told(party):
    ann, bob, cy, di = party.of("Ann", "Bob", "Cy", "Di")
    di.table = 2
    party.tick()
    for one in (ann, bob, cy, di):
        one.go()
    party.wait_for_one_lobby(ann, bob, cy)
    ann.table, bob.table = 2, None
    party.wait_for_one_lobby(ann, di)
    party.wait(lambda: [seat.name for seat in cy.seen.seats] == ["Cy"])
    assert ann.seen.game == "Heat 1, table 2" and bob.seen.trouble.reason.code == "not_due"


def test_the_table_leads_back_into_its_match_and_the_organiser_is_heard_there(party):
    ann, bob = party.of("Ann", "Bob")
    party.begin(ann, bob)
    match = bob.seen.match_id
    bob.leave()
    bob.restart()
    party.tick()
    bob.go()
    party.wait(lambda: bob.seen.match_id == match and not ann.seen.trouble)

    pause, line = Act("pause", "Olga"), Act("announce", "Olga", "Pizza")
    party.more = {"paused_by": "Olga", "acts": (pause, line), "announcement": line}
    party.wait(lambda: all(one.seen.paused_at and one.seen.chat[-1].reason.code == "announced" for one in (ann, bob)))
    assert ann.seen.trouble.reason.values == {"name": "Olga"}
    bob.session.send(SetPaused(False))
    party.wait(lambda: not (ann.seen.paused_at or bob.seen.paused_at))
    party.more |= {"acts": (pause, line, Act("resume", "Olga"), pause._replace(at=1))}
    party.wait(lambda: ann.seen.paused_at and bob.seen.paused_at)
    party.more = {}
    party.wait(lambda: not (ann.seen.paused_at or bob.seen.paused_at))
    assert sum(bool(line.reason and line.reason.code == "announced") for line in ann.seen.chat) == 1


def test_following_into_a_continuation_is_not_taken_for_coming_too_late(party):
    ann, bob = party.of("Ann", "Bob")
    party.begin(ann, bob)
    for one in (ann, bob):
        one.session.send(PlayAgain())
    while not all(one.seen.continued or one.seen.phase is Phase.CLOSED for one in (ann, bob)):
        party.tick()  # Without a rest, so as to see the moment between the match and the lobby.
    party.wait(lambda: all(one.seen.continued and not any(seat.bot for seat in one.seen.seats) for one in (ann, bob)))


def test_a_guest_stays_if_the_room_tells_of_the_start_before_the_lobby_answers(party):
    ann, bob = party.of("Ann", "Bob")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        ann.send(Attend(("Ann",), "waiting", "1" * 16, silent.getsockname()[1]))
        bob.tick()
        bob.go()
        ann.send(Attend(("Ann",), "playing", "1" * 16))
        bob.tick()
        assert bob.seen.phase is Phase.CONNECTING
    wait_until(lambda: bob.tick() or bob.seen.phase is Phase.CLOSED)  # Turned away, he has come too late after all.
    assert bob.seen.trouble.reason.code == "not_due"


def test_a_lobby_stays_open_while_the_room_still_repeats_that_its_own_opener_plays(party):
    ann, _ = party.of("Ann", "Bob")
    ann.go()
    party.wait(lambda: ann.told.port)
    ann.send(replace(ann.told, doing="playing"))  # As when a guest was lost just as the match began.
    ann.tick()
    assert ann.attendance.evening.own_table.state == "playing" and ann.seen.phase is Phase.LOBBY


def test_a_table_whose_match_came_to_no_result_is_due_again_after_a_while(party):
    ann, bob = party.of("Ann", "Bob")
    party.begin(ann, bob)

    def play_on():
        for one in (ann, bob):
            if (seen := one.seen).acting:
                one.session.send(Play(plan_turn("random", seen.state.with_hand(seen.acting, ()), b"", cards=False)))
        return ann.seen.confirmed and bob.seen.confirmed

    party.wait(play_on)
    party.tick()
    party.tick()
    assert ann.attendance.evening.own_table.state == "waiting" and ann.attendance.own_table is None
    party.skipped += 31
    assert ann.attendance.own_table
