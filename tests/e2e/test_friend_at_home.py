"""Whole programs in two homes: through a forwarded port, and over a VPN."""

import pytest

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


def test_a_friend_joins_through_one_forwarded_port_crashes_and_finishes(lan, bot):
    internet = Internet(lan)
    internet.forward(30000, 24816)
    host = bot(internet.host, "Ann", "host", *QUICK, "--invite", f"{PUBLIC}:30000", pace=0.3)
    lobby = host.wait_event("lobby")
    stranger = bot(internet.friend, "Eve", "join", f"{PUBLIC}:30000")
    assert lobby["password"] and stranger.wait() == 1 and "needs a password" in stranger.stderr
    friend = bot(internet.friend, "Bob", "join", f"Ann: “{lobby['invite']}” see you!", pace=60)
    assert friend.wait_event("lobby")["invite"] is None
    friend.wait_event("start")
    friend.kill()
    friend = bot(internet.friend, "Bob", "resume")
    assert friend.wait_event("over")["state"] == host.wait_event("over")["state"]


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


def test_a_friend_learns_the_evening_through_the_tables_port(lan, bot, tmp_path):
    internet = Internet(lan, guests=1)
    internet.forward(24816, 24816)
    bot(internet.guests[0], "Cy", "host", *QUICK).wait_event("lobby")
    assert bot(internet.host, "Ann", "join", internet.guests[0].address).wait(120) == 0
    host = bot(internet.host, "Ann", "host", *QUICK, "--invite", PUBLIC, pace=0.7)
    invite = host.wait_event("lobby")["invite"]
    friend = bot(internet.friend, "Bob", "join", invite, pace=0.7)
    assert friend.wait(120) == 0
    standings = internet.friend.run(*GAME, "standings", "--json", "--wait", 0, "--data-dir", tmp_path / "Bob")
    assert {row["name"]: row["played"] for row in standings.events()} == {"Ann": 2, "Bob": 1, "Cy": 1}
