"""A phone's player in an organised evening, with the window's own controller and a real room."""

from client.lobby.starting import go_to_table
from core.bots.levels import plan_turn
from net.types.evening import NextRound, Plan
from net.types.requests import Play, SetReady
from net.types.snapshots import Phase
from tests.client.phones.phone import SHORT, Phone


def test_a_guest_is_entered_seated_and_ranked(desk):
    app = desk.app
    app.drawn_canvas()
    desk.wait_until(lambda: app.attendance.evening.loaded)
    app.attendance.start(Plan("Cup", SHORT, rounds=2), plays=True)
    app.phones.add()
    desk.wait_until(lambda: app.attendance.evening.plan and app.phones.status().guests[0].url)
    ana = Phone(app.phones.status().guests[0].url).sit(app.name)
    assert "already" in ana.view["notice"]
    ana.do("name", name="Ana")
    desk.wait_until(lambda: len(app.attendance.evening.people) == 2)
    app.attendance.send(NextRound())
    desk.wait_until(lambda: app.attendance.own_table and ana.look()["evening"]["next"])
    assert ana.view["evening"]["next"] == f"Your next table is number 1, with {app.name}."

    go_to_table(app)
    desk.wait_until(lambda: ana.look()["screen"] == "lobby")
    app.session.send(SetReady(True))

    def play():
        seen = app.session.snapshot()
        if ana.look() and ana.on_turn:
            ana.play_turn()
        elif seen.acting and seen.acting not in app.phones.homes(seen):
            app.session.send(Play(plan_turn("random", seen.state.with_hand(seen.acting, ()), b"")))
        return seen.phase is Phase.OVER

    desk.wait_until(play)
    desk.wait_until(lambda: ana.look()["evening"]["ranking"])
    assert [(row["name"], row["played"]) for row in ana.view["evening"]["ranking"] if row["you"]] == [("Ana", 1)]
    assert ana.view["buttons"] == []
