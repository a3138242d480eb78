"""A phone's player in an organised evening, with the window's own controller and a real room."""

from contextlib import closing, suppress
from dataclasses import replace

import pytest

from client.evening.people_here import PeopleHereOverlay
from client.lobby.starting import go_to_table
from client.phones.evening_view import evening_json
from net.connect import player_at
from net.types.evening import Announce, Evening, Finish, NextRound, Plan
from net.types.requests import SetReady
from net.types.snapshots import Phase
from tests.client.desk import Desk
from tests.client.evening_scenes import evening_of
from tests.client.phones.phone import SHORT, Phone, play_own_turn
from tests.net.share.offer import is_refused
from tests.support.processes import wait_until


@pytest.fixture
def app(desk):
    """It organises one heat and a final, and shows who is at this computer."""
    app = desk.app
    app.drawn_canvas()
    desk.wait_until(lambda: app.attendance.evening.loaded)
    app.attendance.start(Plan("Cup", SHORT, rounds=1), plays=True)
    desk.wait_until(lambda: app.attendance.evening.plan)
    app.open_evening()
    desk.use("At this computer")
    return app


def _scan(desk):
    desk.use("Add a phone")
    return Phone(desk.wait_until(lambda: desk.app.phones.status().guests[-1].url))


def _add(desk, name, phone=None):
    phone = (phone or _scan(desk)).sit(name)
    desk.wait_until(lambda: name in desk.app.attendance.names and isinstance(desk.screen, PeopleHereOverlay))
    return phone


def _press(desk, phone, name):
    desk.wait_until(lambda: name in _buttons(phone), name)
    phone.press(name)


def _buttons(phone):
    return [button["name"] for button in phone.look()["buttons"]]


def _play(desk, *phones):
    def step():
        for phone in phones:
            if phone.look() and phone.on_turn:
                phone.play_turn()
        play_own_turn(desk.app.session, desk.app.phones)
        return desk.app.session.snapshot().phase is Phase.OVER

    desk.wait_until(step)


def test_a_guest_is_entered_seated_and_ranked(desk, app):
    ana = _scan(desk).sit(app.name)
    assert "already" in ana.view["notice"]
    _add(desk, "Ana", ana)
    app.attendance.send(Announce("Pizza"))
    app.attendance.send(NextRound())
    desk.wait_until(lambda: ana.look()["evening"]["next"] == f"Your next table is number 1, with {app.name}.")
    assert ana.view["evening"]["news"] == [f"{app.name}: Pizza"]
    assert ana.view["text"] == f"Waiting for {app.name}" and "Join table" not in _buttons(ana)
    app.open(PeopleHereOverlay(app))
    late = _add(desk, "Late")

    go_to_table(app)
    desk.wait_until(lambda: ana.look()["screen"] == "lobby" and app.control(f"New code: {ana.view['you']}"))
    assert not app.control(f"Phone: {ana.view['you']}") and "Your tables appear here" in late.look()["text"]
    assert (ana.view["title"], late.view["title"]) == ("Heat 1, table 1", "")
    app.session.send(SetReady(True))
    _play(desk, ana)
    desk.wait_until(lambda: any(row["played"] for row in ana.look()["evening"]["ranking"]))
    assert [(row["name"], row["played"]) for row in ana.view["evening"]["ranking"] if row["you"]] == [("Ana", 1)]
    assert ana.view["buttons"] == []


def test_a_televisions_phones_play_the_heat_and_the_final_with_nobody_at_the_keyboard(desk, app):
    ana, bo = _add(desk, "Ana"), _add(desk, "Bo")
    desk.use("Sit out")
    app.attendance.send(NextRound())
    for promise in ("Your next table is number 1, with Bo.", "You are in the final, with Bo."):
        desk.wait_until(lambda promise=promise: ana.look()["evening"]["next"] == promise)
        if "final" in promise:  # The owner is in the evening now, and not in the final.
            app.attendance.sit_out(False)
            desk.wait_until(lambda: app.attendance.is_settled and set(app.attendance.names) == {"Ana", "Bo", app.name})
        _press(desk, ana, "Join table")
        desk.wait_until(lambda: [seat.holder for seat in app.session.snapshot().seats] == [app.name] * 2)
        _press(desk, bo, "Ready")
        _play(desk, ana, bo)
    desk.wait_until(lambda: " win" in bo.look()["evening"]["next"])
    assert sorted((row.name, row.played) for row in app.attendance.evening.podium) == [("Ana", 2), ("Bo", 2)]


def test_guests_who_would_overfill_the_table_wait_until_there_is_room(desk, app):
    for name in "ABCDE":
        _add(desk, name)
    app.phones.add()  # As from a lobby, which knows nothing of the evening's tables.
    last = Phone(desk.wait_until(lambda: app.phones.status().guests[-1].url)).sit("F")
    desk.wait_until(lambda: last.look()["text"] == "A table has no more seats.")
    desk.wait(1)
    desk.use("Sit out")
    desk.wait_until(lambda: app.attendance.is_settled and set(app.attendance.names) == set("ABCDEF"))
    assert app.control("Deal me in").blocked


def test_a_new_code_moves_a_waiting_guest_to_another_phone(desk, app):
    _add(desk, "Ana")
    desk.use("New code 1")
    desk.wait_for_text("A code for Ana")
    other = Phone(app.phones.status().guests[0].url)
    other.claim()
    desk.wait_until(lambda: isinstance(desk.screen, PeopleHereOverlay))
    assert other.look()["name"] == "Ana" and app.attendance.guests == ("Ana",)


def test_a_guest_finds_their_own_row_in_a_casual_ranking():
    evening = evening_of()
    owner = next(person for person in evening.people if person.local)
    row = evening.standings[0]
    rows = row._replace(name="Ana"), row._replace(name="Ana", player=player_at(owner.computer, "Ana"))
    shown = evening_json(Evening(standings=rows, people=(owner,)), "Ana")
    assert [row["you"] for row in shown["ranking"]] == [False, True]


def test_removing_a_guest_stops_their_page(desk, app):
    ana = _add(desk, "Ana")
    desk.use("Remove 1")
    assert ana.request("/api/view?version=")[0] == 404 and app.attendance.names == (app.name,)


def test_a_guest_outlasts_a_restart_between_matches_until_the_evening_ends(desk, app, monkeypatch):
    # The last test's server may still hold the usual port, and any connection could take one that the system picks.
    monkeypatch.setattr("net.share.serving.USUAL_WEB_PORT", 24890)
    ana, folder = _add(desk, "Ana"), app.config.data_dir
    desk.wait_until(lambda: app.attendance.is_settled and list(folder.glob("phones/*.json")))
    app.close()
    wait_until(lambda: is_refused(ana.address))  # The server's thread ends a moment later.
    again = Desk(folder)

    def is_back():
        with suppress(ConnectionError):
            return ana.look()["evening"]

    with closing(again.app):
        again.app.drawn_canvas()
        assert again.wait_until(is_back)["name"] == "Cup"
        again.app.attendance.send(Finish())
        again.wait_until(lambda: not list(folder.glob("phones/*.json")))


def test_a_partial_ranking_says_so_and_has_no_ranks():
    shown = evening_json(replace(evening_of(), missing=2), "")
    assert shown["news"] == ["Incomplete: only 6 of 8 matches"] and {row["rank"] for row in shown["ranking"]} == {None}
