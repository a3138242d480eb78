"""Whole programs in two homes: through a forwarded port, and over a VPN."""

import pytest

from net.connect import past_evenings
from tests.e2e.launching import ROBOT, player
from tests.e2e.robot import report, text_of
from tests.support.internet import PUBLIC, Internet
from tests.support.processes import GAME

QUICK = "--rule", "clock=4"


@pytest.fixture
def bot(tmp_path):
    def start(computer, name, *command, pace=0):
        flags = "--bot", "easy", "--pace", pace, "--json", "--name", name, "--data-dir", tmp_path / name
        return computer.spawn(*GAME, *command, *flags)

    return start


def test_one_forwarded_port_gives_a_friend_a_seat_the_evening_and_a_way_back_after_a_crash(lan, bot, tmp_path):
    def played():
        return {row.name: row.played for evening in past_evenings(tmp_path / "Bob") for row in evening.standings}

    internet = Internet(lan, guests=1)
    internet.forward(30000, 24816)
    bot(internet.guests[0], "Cy", "host", *QUICK).wait_event("lobby")
    bot(internet.host, "Ann", "join", internet.guests[0].address).wait(120)
    host = bot(internet.host, "Ann", "host", *QUICK, "--invite", f"{PUBLIC}:30000")
    lobby = host.wait_event("lobby")
    stranger = bot(internet.friend, "Eve", "join", f"{PUBLIC}:30000")
    assert lobby["password"] and stranger.wait() == 1 and "needs a password" in stranger.stderr
    friend = bot(internet.friend, "Bob", "join", f"Ann: “{lobby['invite']}” see you!", pace=600)
    assert friend.wait_event("lobby")["invite"] is None
    friend.wait_event("start")
    friend.wait_for(lambda: played() == {"Ann": 1, "Cy": 1}, "the party's earlier match", 120)
    friend.kill()
    friend = bot(internet.friend, "Bob", "resume")
    assert friend.wait_event("over")["state"] == host.wait_event("over")["state"]
    assert friend.wait() == 0 and played() == {"Ann": 2, "Bob": 1, "Cy": 1}


def paste_the_invite(app):
    yield "key", "ctrl+v"
    yield "wait", lambda: app.session and app.session.snapshot().seats
    yield "wait", lambda: "Ann's game" in text_of(app)
    report("seated", names=[seat.name for seat in app.session.snapshot().seats])


def test_a_friend_on_the_same_vpn_pastes_the_invite_into_a_real_window(lan, bot, make_screen, tmp_path):
    internet, screen = Internet(lan), make_screen(960, 600)
    internet.join_vpn()
    lobby = bot(internet.host, "Ann", "host").wait_event("lobby")
    assert not lobby["password"]  # Programs that join by address alone count on that.
    (tmp_path / "chat").write_text(f"[20:01] Ann:\n{lobby['invite'][:60]}\n{lobby['invite'][60:]}\n")
    screen.spawn("xclip", "-quiet", "-selection", "clipboard", tmp_path / "chat")
    script = f"{__name__}:paste_the_invite"
    window = internet.friend.spawn(*ROBOT, script, *player(tmp_path / "Bob", "Bob"), env=screen.env)
    assert window.wait_event("seated")["names"] == ["Ann", "Bob"]
