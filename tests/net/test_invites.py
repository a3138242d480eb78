"""An invite as text: what a chat does to it, and what is said of a bad one."""

import random
import textwrap
import zlib
from base64 import b32encode

import msgpack
import pytest

from net.types.addresses import BadAddress
from net.types.invite import LONGEST_PASTE, Invite, find_invite, parse_destination

INVITE = Invite(
    (("203.0.113.7", 30000), ("ann.example.org", 24816), ("192.168.1.20", 24816)), bytes(range(32)), b"k" * 32
)
LINE = INVITE.text
SAMPLE = "cosmic-invite-aeadbe6eeaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaabraasgjmibglabyqptla6acjfy7z"


def fault_in(text):
    with pytest.raises(BadAddress) as error:
        parse_destination(text)
    return error.value.reason.code


def sealed(version, value):
    body = msgpack.packb(value)
    data = bytes([version]) + len(body).to_bytes(2, "big") + body
    data += zlib.crc32(data).to_bytes(4, "big")
    return "cosmic-invite-" + b32encode(data + bytes(-len(data) % 5)).decode()


@pytest.mark.parametrize(
    "pasted",
    [
        LINE,
        f"  “{LINE}”.\n",
        f"[21:04] Ann: here is the cosmic invite: `{LINE}` see you at 9",
        LINE.upper().replace("-", "\u2011"),
        textwrap.indent(textwrap.fill(LINE, 30), "> ").replace("\n", "\r\n"),
        "\u200b".join(LINE),
        f"{INVITE._replace(lock=b'').text} sorry, this one: {LINE} and not {LINE[:50]}",
    ],
)
def test_an_invite_survives_a_chat(pasted):
    assert parse_destination(pasted) == INVITE


def test_an_invite_of_version_1_is_still_read():
    assert find_invite(SAMPLE) == Invite((("203.0.113.7", 24816),), bytes(32), b"")


def test_no_cut_and_no_slip_gives_another_invite():
    dice, first = random.Random(1), len("cosmic-invite-")
    for place in range(first, len(LINE)):
        assert fault_in(LINE[:place]) == "invite_damaged"
    for place in range(first, len(LINE) - 8):  # The last group may be padding.
        other = dice.choice([letter for letter in "abc0279" if letter != LINE[place]])
        assert fault_in(LINE[:place] + other + LINE[place + 1 :]) == "invite_damaged"
    assert fault_in(LINE[20:]) == "invite_damaged"


@pytest.mark.parametrize(
    "addresses",
    [[], [[bytes(4), 1]], [[b"\1\2\3\4", 0]], [["a b", 1]], [[b"\1\2\3\4", "1"]], [7], [[b"\1\2\3\4", 1]] * 17],
)
def test_a_whole_invite_with_a_bad_address_is_refused(addresses):
    assert fault_in(sealed(1, [bytes(32), b"", addresses])) == "invite_damaged"


def test_other_text_is_told_from_an_invite():
    assert fault_in(sealed(2, {})) == "invite_newer"
    assert fault_in(LINE + " " * LONGEST_PASTE) == "paste_too_long"
    assert parse_destination("ann.example.org") == ("ann.example.org", 24816)
    assert find_invite("my bank's password") is None
