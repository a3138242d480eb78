"""Organised evenings, on simulated computers that play real matches."""

import os
import random
from dataclasses import replace

import pytest

from core.options import Options
from net.evening.items import Claim, Outcome
from net.evening.orders import Pen
from net.evening.player import player_identity
from net.evening.room import Room
from net.evening.tournament import Tournament
from net.types.evening import (
    Announce,
    Attend,
    Finish,
    JoinEvening,
    LeaveEvening,
    LookAtEvening,
    Move,
    NameDeputy,
    NextRound,
    PauseAll,
    Plan,
    Rename,
    StartEvening,
    Strike,
    Withdraw,
)
from tests.net.simulator.room import DAY, RoomMachine, agree, computers, ledger_of, play
from tests.net.simulator.tournament import RULES, Cup, seating, story

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kim"]
pytestmark = pytest.mark.usefixtures("with_shortcuts")


def seated(evening):
    return sorted(name for table in seating(evening)[-1] for name in table)


def points(evening):
    return {row.name: row.points for row in evening.standings}


def test_eleven_players_get_one_podium_and_still_have_it_two_days_later():
    cup = Cup(["Ann", "Bob+Cy", *NAMES[3:10]], rounds=3)
    network, rooms = cup.network, cup.rooms
    assert any({"Bob", "Cy"} <= set(table) for table in seating(cup.evening)[0])
    cup.arrive("Kim")
    cup.join("Kim")
    cup.play_round()
    cup.organiser.crash()
    cup.await_round(2)
    assert seated(cup.evening) == NAMES[1:]
    cup.play_round()
    rooms["Jo"].crash()
    cup.organiser.start()
    cup.await_round(3)
    assert seated(cup.evening) == [name for name in NAMES if name != "Jo"]
    struck = cup.evening.matches[0]
    cup.order(Strike(struck.id))
    cup.play_round()
    cup.await_round(4)
    best = [row.name for row in cup.evening.standings if row.name != "Jo"][:4]
    assert cup.evening.stage == "final" and seating(cup.evening)[-1] == (tuple(best),) and not cup.evening.podium
    cup.play_round()
    cup.settle()
    ended = cup.evening
    assert ended.stage == "finished" and ended.matches[0].struck_by == "Ann" and len(ended.matches) == 10
    assert {row.name: row.final_place for row in ended.standings[:4]} == {
        one.name: one.place for one in ended.matches[-1].placings
    }
    assert ended.podium[0].final_place == 1 and len(ended.podium) >= 3
    for room in cup.running:
        room.owner.date = lambda date=room.owner.date: date() + 2 * DAY
    play([rooms["Di"].owner, rooms["Ed"].owner], ["Di", "Ed"])
    network.run_until(lambda: agree(cup.running, 1), 30)
    assert {story(room.past[1]) for room in cup.running} == {story(ended)}


def test_only_a_match_begun_for_a_table_by_its_people_and_rules_counts_and_only_their_first():
    cup = Cup(NAMES[:6])
    table, other = cup.evening.round.tables
    names, stranger = [person.name for person in table.people], other.people[0].name
    cup.play(table, switches=cup.plan.switches)
    cup.play(table, options=RULES._replace(clock=1))
    cup.play(table, [names[0], stranger])
    cup.network.run(5)
    assert not cup.evening.matches
    playing = cup.sit_down(other)
    first = cup.play(table)
    cup.play(table)
    cup.settle()
    assert [match.id for match in cup.evening.matches] == [first.match_id] and len(cup.evening.rounds) == 1
    assert [table.state for table in cup.evening.round.tables] == ["done", "playing"] and playing


@pytest.mark.parametrize(("went_on", "unanimous", "sitting"), [(2, 0, 0), (3, 0, 1), (3, 1, 0)])
def test_a_table_that_was_both_played_out_and_continued_has_one_result(went_on, unanimous, sitting):
    cup = Cup(NAMES[:3])
    cup.play_round()
    cup.settle()
    ledger = ledger_of(cup.organiser)
    items = [item for item in ledger.items.values() if not isinstance(item, Outcome)]
    first = next(item for item in ledger.items.values() if isinstance(item, Outcome) and item.unanimous)
    later = replace(first, match=bytes(32), people=first.people[:went_on], sitting=1)
    claims = [replace(item, match=later.match, at=item.at + 1) for item in items if isinstance(item, Claim)]
    [counted] = Tournament(ledger.charter, [*items, replace(first, unanimous=unanimous), later, *claims]).matches
    assert (counted.outcome.sitting, len(counted.entrants)) == (sitting, 3)


def test_orders_are_signed_shown_with_their_author_and_refused_to_guests():
    cup = Cup(NAMES[:4])
    orders = PauseAll(True), Announce("Pizza"), Withdraw(cup.player("Cy")), Finish(), NextRound(), NameDeputy(b"")
    assert {cup.order(order, by="Bob") for order in orders} == {"not_organiser"}
    bob = cup.rooms["Bob"]
    forger = Pen(bob, player_identity(bob), bob.peer._today.tournament)
    bob.peer._today.ledger.add(forger.order(Finish(), cup.organiser.evening))
    cup.settle()
    assert cup.evening.stage == "rounds"
    cup.order(NameDeputy(cup.player("Bob")))
    assert [cup.order(order, by="Bob") for order in (PauseAll(True), Announce(" Pizza\n"), NameDeputy(b""))] == [
        None, None, "not_organiser",
    ]  # fmt: skip
    seen = cup.rooms["Di"].evening
    assert (seen.deputy, seen.paused_by, seen.announcement[:3]) == ("Bob", "Bob", ("announce", "Bob", "Pizza"))
    cup.order(NameDeputy(b""))
    cup.order(PauseAll(False))
    assert cup.order(Finish(), by="Bob") == "not_organiser"
    cup.order(Finish())
    assert [(act.kind, act.author) for act in cup.evening.acts] == [
        *(("start", "Ann"), ("round", "Ann"), ("deputy", "Ann"), ("pause", "Bob"), ("announce", "Bob")),
        *(("deputy", "Ann"), ("resume", "Ann"), ("finish", "Ann")),
    ]


def test_a_struck_result_gives_no_points_until_it_is_restored_and_a_struck_final_is_played_again():
    cup = Cup(NAMES[:3], rounds=1)
    cup.play_round()
    cup.await_round(2)
    before, match = points(cup.evening), cup.evening.matches[0].id
    assert cup.order(Strike("00")) == "no_match"
    cup.order(Strike(match))
    assert before and not points(cup.evening)
    cup.order(Strike(match, struck=False))
    assert points(cup.evening) == before
    cup.play_round()
    cup.settle()
    cup.order(Strike(cup.evening.matches[-1].id))
    assert (cup.evening.stage, cup.evening.round.tables[0].state, cup.evening.podium) == ("final", "waiting", ())
    cup.play_round()
    cup.settle()
    assert cup.evening.podium and len(cup.evening.rounds) == 2


def test_a_move_takes_all_at_a_computer_to_a_table_that_keeps_its_id():
    cup = Cup(["Ann+Bob", *NAMES[2:8]])
    ours, theirs = sorted(cup.evening.round.tables, key=lambda table: table != cup.organiser.evening.own_table)
    cup.order(Move(cup.player("Bob"), theirs.number))
    moved = cup.organiser.evening.own_table
    assert moved.id == theirs.id and len(moved.people) == 6
    left = cup.evening.round.tables[ours.number - 1]
    assert cup.order(Move(left.people[0].player, theirs.number)) == "table_full"
    cup.play(moved)
    cup.settle()
    assert len(cup.evening.standings) == 6
    assert cup.order(Move(cup.player("Bob"), ours.number)) == "table_begun"


def test_the_withdrawn_and_those_who_leave_keep_their_points_and_get_no_table():
    cup = Cup(NAMES[:4], rounds=3)
    cup.order(PauseAll(True))
    cup.play_round()
    cup.network.run(60)
    before = points(cup.evening)
    assert len(cup.evening.rounds) == 1
    cup.order(Withdraw(cup.player("Bob")))
    leaver = cup.rooms.pop("Cy")
    leaver.ask(LeaveEvening())
    cup.order(PauseAll(False))
    cup.await_round(2)
    assert seated(cup.evening) == ["Ann", "Di"] and points(cup.evening) == before
    assert leaver.evening.stage == "casual" and points(leaver.past[0]) == before
    leaver.ask(JoinEvening(cup.id, ("Cy",)))
    cup.rooms["Cy"] = leaver
    cup.order(Withdraw(cup.player("Bob"), withdrawn=False))
    assert seated(cup.evening) == ["Ann", "Di"]
    cup.play_round()
    cup.await_round(3)
    assert seated(cup.evening) == NAMES[:4]


def test_a_table_that_never_begins_holds_the_room_up_for_a_while_only_but_a_break_is_no_round():
    cup = Cup(NAMES[:6])
    cup.network.run(100)
    assert len(cup.evening.rounds) == 1
    cup.play(cup.evening.round.tables[0])
    cup.network.run(20)
    assert len(cup.evening.rounds) == 1
    cup.await_round(2)


def test_a_final_whose_players_have_gone_is_drawn_again():
    cup = Cup(NAMES[:7], rounds=1)
    cup.play_round()
    cup.await_round(2)
    for name in seated(cup.evening)[1:]:
        cup.rooms[name].crash()
    cup.await_round(3, seconds=120)
    cup.play_round()
    cup.settle()
    assert cup.evening.podium


def divided_after_a_round(cut_off):
    cup = Cup(NAMES[:6])
    cup.play_round()
    cup.network.run_until(lambda: all(len(room.evening.matches) == 2 for room in cup.running), 30)
    sides = cup.running[:cut_off], cup.running[cut_off:]
    cup.cut(*sides)
    return cup, sides


@pytest.fixture
def _held(monkeypatch):
    """No round is drawn unasked until the room is divided."""
    draw = Room._draw_if_due
    monkeypatch.setattr(Room, "_draw_if_due", lambda room: 0 < len(room.links.by_key) < 5 and draw(room))


@pytest.mark.usefixtures("_held")
@pytest.mark.parametrize("cut_off", [2, 3])
def test_only_one_side_of_a_divided_room_draws_the_next_round(cut_off):
    cup, sides = divided_after_a_round(cut_off)
    cup.network.run(45)
    drawn = sorted((seating(side[0].evening) for side in sides), key=len)
    assert list(map(len, drawn)) == [1, 2]
    cup.network.heal()
    cup.settle()
    assert seating(cup.evening) == drawn[1]


@pytest.mark.usefixtures("_held")
def test_when_a_room_stays_divided_both_sides_go_on_and_nobody_loses_their_match():
    cup, sides = divided_after_a_round(2)
    for side in sides:
        cup.await_round(2, side, 90)
    for rooms in [cup.sit_down(side[0].evening.own_table) for side in sides]:
        cup.stand_up(rooms)
    cup.network.heal()
    cup.settle()
    assert [row.played for row in cup.evening.standings] == [2] * 6


def test_a_player_who_is_linked_to_one_computer_only_is_seated():
    cup = Cup(NAMES[:4], begin=False)
    cup.network.cut([cup.rooms["Di"]], [cup.rooms["Ann"], cup.rooms["Bob"]])
    cup.network.run(15)
    cup.order(NextRound())
    assert seated(cup.evening) == NAMES[:4]
    hub = player_identity(cup.rooms["Cy"]).key
    assert [room.evening.own_table.hubs for room in cup.running] == [{hub}] * 4


def test_the_first_round_draws_itself_once_enough_are_there_and_teams_are_filled_with_bots():
    cup = Cup(NAMES[:2], begin=False, players=3, options=RULES._replace(teams=2))
    cup.network.run(20)
    assert cup.evening.stage == "gathering"
    cup.arrive("Cy")
    cup.join("Cy")
    cup.await_round(1)
    ending = cup.play(cup.evening.round.tables[0])
    cup.settle()
    sides = {seat.name: seat.side for seat in ending.seats}
    placed = {(sides[one.name], one.place, one.points) for one in cup.evening.matches[0].placings}
    assert len(ending.seats) == 4 and len(placed) == 2


def test_after_a_restart_a_computer_is_in_its_evening_but_silent_and_sitting_out_is_remembered():
    cup = Cup(NAMES[:3], begin=False)
    bob = cup.rooms["Bob"]
    cup.order(JoinEvening(cup.id), by="Bob")
    bob.crash()
    bob.start(silent=True)
    cup.network.run(5)
    assert [offer.id for offer in bob.evening.offers] == [bob.evening.id] == [cup.id]
    bob.ask(Attend(("Bob",)))
    cup.order(NextRound())
    assert seated(cup.evening) == ["Ann", "Cy"] and not bob.evening.offers


def test_an_evening_whose_files_were_damaged_is_fetched_again():
    cup = Cup(NAMES[:2])
    cup.play_round()
    cup.await_round(2)
    (bob := cup.rooms["Bob"]).crash()
    bob.disk.files |= dict.fromkeys(bob.disk.listing("evenings/*.item"), b"")
    bob.start()
    cup.settle()
    assert story(bob.past[0]) == story(cup.organiser.evening) and not bob.past[0].missing


def test_a_finished_evening_that_all_have_left_invites_nobody():
    cup = Cup(NAMES[:2])
    cup.order(Finish())
    for room in cup.running:
        room.ask(LeaveEvening())
    cup.network.run(5)
    assert [(room.evening.stage, room.evening.offers) for room in cup.running] == [("casual", ())] * 2


def test_a_look_at_an_evening_leaves_the_computer_and_its_matches_in_their_own():
    cup = Cup(NAMES[:2])
    cup.play_round()
    machines = computers(2, cup.network)
    window, command = RoomMachine(machines[0]).start("Cy"), RoomMachine(machines[0]).start()
    cup.network.run_until(lambda: command.evening.offers, 30)
    command.ask(LookAtEvening(cup.id))
    play(machines, ["Cy", "Di"])
    cup.network.run_until(lambda: agree([cup.organiser, command], 1), 30)
    command.crash()
    cup.network.run(2)
    for room in (window, command.start()):
        assert (room.evening.stage, sorted(points(room.evening))) == ("casual", ["Cy", "Di"])


def test_a_new_name_keeps_its_points_and_its_seat_but_cannot_be_another_players():
    cup = Cup(["Ann", "Bbo+Cy"])
    cup.play_round()
    cup.await_round(2)
    before, bob = points(cup.evening), cup.rooms["Cy"]
    for names in (("Bbo", "Cy"), ("Bbo", "Rob"), ("Rob", "Bob")):
        cup.order(Rename(*names), by="Cy")
    cup.order(JoinEvening(cup.id, ("Cy", "Bob")), by="Cy")
    cup.rooms["Bob"], before["Bob"] = bob, before.pop("Bbo")
    assert points(cup.evening) == before and seated(cup.evening) == NAMES[:3]
    assert [(one.name, one.doing) for one in cup.evening.people] == [(name, "free") for name in NAMES[:3]]
    cup.play_round()
    cup.settle()
    assert [row.played for row in cup.evening.standings] == [2] * 3


def test_a_second_copy_with_the_same_data_folder_follows_the_first_into_its_evening():
    [machine] = computers(1)
    window, command = RoomMachine(machine).start("Ann"), RoomMachine(machine).start()
    command.ask(StartEvening(Plan("Cup", RULES), "Ann", ("Ann",)))
    command.quit()
    machine.network.run(2)
    assert window.evening.name == "Cup" and window.evening.is_organiser


@pytest.mark.parametrize(
    ("plan", "names", "refusal"),
    [
        (Plan("Cup", RULES, rounds=0), (), "bad_plan"),
        (Plan("Cup", Options(teams=3)), (), "bad_plan"),
        (Plan("Cup", Options()), tuple("ABCDE"), "table_full"),
    ],
)
def test_an_evening_that_cannot_be_played_is_refused_and_leaves_nothing(plan, names, refusal):
    room = RoomMachine(*computers(1)).start()
    room.ask(StartEvening(plan, "Ann", names))
    assert (room.evening.refusal, room.evening.stage, room.past) == (refusal, "casual", [])


@pytest.mark.parametrize("seed", range(int(os.environ.get("CUP_SEEDS", "2"))))
def test_an_evening_full_of_partitions_and_crashes_ends_on_one_podium(seed):
    dice = random.Random(seed)
    cup = Cup(NAMES[: dice.randint(3, 8)], seed)
    network, everyone, played = cup.network, cup.running, set()

    def play_what_can_be():
        """Each computer goes by the tables that it knows of, and plays with those whom it can reach."""
        for room in dice.sample(cup.running, len(cup.running)):
            table = room.evening.own_table
            if table and table.state == "waiting" and table.id not in played:
                there = [cup.rooms[person.name] for person in table.people]
                there = [one for one in there if one.peer and network.passes(one, room)]
                there = [one for one in there if (own := one.evening.own_table) and own.id == table.id]
                if len(there) > 1:
                    played.add(table.id)
                    return cup.play(table, [name for name, one in cup.rooms.items() if one in there])
        return None

    for _ in range(dice.randint(4, 12)):
        match dice.choice(("cut", "heal", "crash", "play", "play", "play")), dice.choice(everyone):
            case "cut", _:
                network.heal()
                dice.shuffle(everyone)
                split = dice.randrange(1, len(everyone))
                cup.cut(everyone[:split], everyone[split:])
            case "heal", _:
                network.heal()
            case "crash", room:
                room.crash() if room.peer else room.start()
            case _:
                play_what_can_be()
        network.run(dice.choice((0.5, 5, 15, 80)) * dice.random())
    network.heal()
    for room in everyone:
        room.peer or room.start()
    for _ in range(60):
        network.run(5)
        if not play_what_can_be() and all(room.evening.podium for room in everyone):
            break
    cup.settle()
    assert cup.evening.podium, [room.describe() for room in everyone]
    turns = [(match.round, one.player) for match in cup.evening.matches for one in match.placings]
    assert len(turns) == len(set(turns))
