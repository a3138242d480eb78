"""Copy invite and pasting it, between whole clients on real sockets."""

import pytest

from client.cli.parser import parse
from client.cli.peer_setup import invite_from
from client.errors import BadInput
from client.lobby import starting
from net.types.invite import find_invite
from net.types.requests import InviteFriend
from tests.client.flows import enter


def copy_invite(host):
    starting.host(host.app)
    host.wait_for_text("Copy invite")
    host.use("Copy invite")
    host.wait_for_text("The invite is copied")
    return host.clipboard


def test_the_first_copy_has_the_password_and_leads_a_friend_in(make_desk):
    host, friend = make_desk(), make_desk(name="Ada")
    invite = copy_invite(host)
    assert find_invite(invite).lock and host.app.session.snapshot().password in host.text
    friend.screen.on_paste(f"come and play: {invite}!")
    friend.wait_for_text("HOUSE RULES")
    assert friend.app.control("Padlock") and not friend.app.control("Copy invite")


def test_the_public_address_comes_first_and_a_bad_one_is_explained(desk):
    copy_invite(desk)
    desk.use("Public address")
    enter(desk, "203.0.113")
    assert "four numbers" in desk.text
    enter(desk, ".7")
    desk.wait_for_text(f"It leads to 203.0.113.7:{desk.app.session.snapshot().port}")
    assert [host for host, _ in find_invite(desk.clipboard).addresses] == ["203.0.113.7", "127.0.0.1"]


def test_an_older_invite_asks_for_the_new_password(make_desk):
    host, friend = make_desk(), make_desk(name="Ada")
    invite = copy_invite(host)
    host.use("Close")
    host.use("Password")
    enter(host, "sesame")
    host.wait_until(lambda: not host.app.session.snapshot().password)
    friend.use("Play together")
    friend.use("Address")
    friend.app.write(invite)
    friend.press("enter")
    friend.wait_for_text("This game needs a password.")
    enter(friend, "sesame")
    friend.wait_for_text("HOUSE RULES")


@pytest.mark.parametrize(("pasted", "answer"), [("cosmic-invite-abc", "damaged"), ("secret.example.org", "no invite")])
def test_nothing_else_that_is_pasted_is_dialled(desk, pasted, answer):
    desk.screen.on_paste(pasted)
    assert answer in desk.text and desk.app.session is None


def test_the_flags_of_host():
    assert invite_from(parse(["host"])) is None
    assert invite_from(parse(["host", "--invite"])) == InviteFriend()
    assert invite_from(parse(["host", "--invite", "a.example", "--password="])) == InviteFriend(("a.example", 0), False)
    with pytest.raises(BadInput, match="expected an IPv4 address or a name"):
        parse(["host", "--invite", "1.2.3"])
