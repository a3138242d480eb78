from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from net.lan.adverts import decode_advert, encode_advert
from net.lan.sightings import LIFETIME, Sightings, one_per_game
from net.types.adverts import GameAdvert
from net.wire.versions import LINK_VERSION

ADVERT = GameAdvert(3, b"\1" * 16, b"\2" * 32, "Friday", ("Cyra", "Zarv"), 4, 1, "lobby", 0, True, ("10.0.0.5",), 24816)
TXT = {
    b"protocol": b"3",
    b"rev": b"7",
    b"lobby": b"01" * 16,
    b"game": b"Friday",
    b"at": b"10.0.0.5",
    b"port": b"24816",
    b"key": b"02" * 32,
    b"homes": b"Cyra,Zarv",
    b"seats": b"4",
    b"rules": b"1",
    b"phase": b"lobby",
    b"round": b"0",
    b"locked": b"1",
}


def test_the_entries_on_the_wire():
    assert encode_advert(ADVERT, 7) == TXT
    assert decode_advert(TXT | {b"added later": None}) == (ADVERT, 7)


def test_the_largest_advert_fits_its_entries():
    largest = replace(ADVERT, game="🚀" * 500, addresses=tuple(f"192.168.100.{100 + n}" for n in range(50)))
    assert max(len(name) + 1 + len(value) for name, value in encode_advert(largest, 1).items()) <= 255


@pytest.mark.parametrize(
    ("name", "value"),
    [
        (b"homes", b"Zarv,Zarv"),
        (b"homes", b"Earth"),
        (b"seats", b"7"),
        (b"seats", b"-1"),
        (b"round", b"9" * 200),
        (b"phase", b"dealing"),
        (b"port", b"0"),
        (b"port", None),
        (b"lobby", b"01"),
        (b"key", b"zz" * 32),
        (b"at", b"224.0.0.1,0.0.0.0,255.255.255.255,a-name"),
        (b"rev", b"1e3"),
    ],
)
def test_a_bad_entry_is_no_advert(name, value):
    assert decode_advert(TXT | {name: value}) is None


def test_a_name_arrives_as_one_plain_line():
    assert decode_advert(TXT | {b"game": "a\x1b[2J\nb\u202e".encode()})[0].game == "a[2J b"
    assert decode_advert(TXT | {b"game": b"", b"locked": b"0"})[0].game == "Unnamed game"
    assert decode_advert(TXT | {b"game": b""})[0].title == "Private game"


def test_another_protocol_is_still_listed():
    advert, _ = decode_advert(TXT | {b"protocol": b"4", b"homes": b"Eight,New,Planets", b"key": None})
    assert (advert.protocol, advert.game, advert.homes, advert.port) == (LINK_VERSION + 1, "Friday", (), 24816)


@given(st.dictionaries(st.sampled_from(list(TXT)), st.none() | st.binary(max_size=40), max_size=2))
def test_whatever_is_accepted_can_be_said_again(damage):
    if decoded := decode_advert(TXT | damage):
        assert decode_advert(encode_advert(*decoded)) == decoded


def test_an_advert_lasts_under_fifteen_seconds_from_its_last_answer():
    sightings = Sightings()
    sightings.hear("a", ADVERT, 1, now=0)
    sightings.hear("a", ADVERT, 1, now=10)
    assert sightings.alive(20) == (ADVERT,)
    assert sightings.alive(24) == ()


def test_late_answers_undo_neither_a_change_nor_a_goodbye():
    sightings, changed = Sightings(), replace(ADVERT, seats=3)
    sightings.hear("a", changed, 2, now=0)
    sightings.hear("a", ADVERT, 1, now=1)
    assert sightings.alive(1) == (changed,)
    sightings.hear("a", None, 2, now=2)
    sightings.hear("a", changed, 2, now=3)
    assert sightings.alive(3) == ()
    sightings.hear("a", ADVERT, 3, now=3)
    assert sightings.alive(3) == (ADVERT,)


def test_a_flood_is_bounded_and_pushes_out_no_one():
    sightings, junk = Sightings(), replace(ADVERT, game="Junk")
    sightings.hear("a", ADVERT, 1, now=0)
    for number in range(1000):
        sightings.hear(str(number), junk, 1, now=0)
    assert (sightings.alive(0)[0], len(sightings.alive(0))) == (ADVERT, 256)
    sightings.hear("b", ADVERT, 1, now=LIFETIME)
    assert sightings.alive(LIFETIME) == (ADVERT,)


def test_games_keep_their_order_and_borrow_addresses_only_on_the_same_port():
    other = replace(ADVERT, lobby=bytes(16))
    ahead = replace(ADVERT, phase="playing", round=1, addresses=("10.0.0.6",))
    elsewhere = replace(ADVERT, addresses=("10.0.0.7",), port=40000)
    merged = replace(ahead, addresses=("10.0.0.6", "10.0.0.5"))
    assert one_per_game([ADVERT, other, elsewhere, ahead]) == (merged, other)
