import unicodedata

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from net.types.text import LONGEST_CHAT, LONGEST_NAME, clean_chat, clean_name
from net.wire.codec import Malformed, decode, encode, ordered
from net.wire.messages import LARGEST_FRAME, SignedEntry, take_message

_LEAVES = st.none() | st.integers(-(2**63), 2**64 - 1) | st.text(max_size=20) | st.binary(max_size=20)
_VALUES = st.recursive(
    _LEAVES, lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=5), inner), max_leaves=7
)
_ANY_TEXT = st.text(st.characters() | st.sampled_from("\x1b\u202e\n \u200b\u0301\ud800e"), max_size=60)


def nested(depth):
    return [nested(depth - 1)] if depth else 0


@given(_VALUES)
def test_values_round_trip(value):
    assert decode(encode(ordered(value))) == value


@given(st.binary(max_size=40))
def test_any_bytes_are_refused_or_are_the_one_encoding_of_their_value(data):
    try:
        value = decode(data)
    except Malformed:
        return
    assert encode(ordered(value)) == data


@pytest.mark.parametrize(
    "data",
    [
        *map(encode, (1.5, True, [0] * 257, "x" * 2049, nested(9), {"b": 0, "a": 0}, {1: 0}, {b"a": 0})),
        *map(encode, (msgpack.ExtType(1, b"x"), msgpack.Timestamp(0))),
        *(b"\xcc\x01", b"\x82\xa1a\x00\xa1a\x00", b"\x00\x00", b"", b"\xa1\xff", b"\xdd\xff\xff\xff\xff"),
        b"\x91" * 60_000,
    ],
    ids=lambda data: data[:8].hex(),
)
def test_what_is_outside_the_limits_is_refused(data):
    with pytest.raises(Malformed):
        decode(data)


def test_what_is_just_inside_the_limits_is_read():
    for value in ([0] * 256, "x" * 2048, nested(8)):
        assert decode(encode(value)) == value


@given(st.lists(st.binary(max_size=30), max_size=5), st.integers(1, 9))
def test_frames_survive_any_chopping(payloads, step):
    stream, buffer, taken = b"".join(SignedEntry(payload, bytes(64)).frame for payload in payloads), bytearray(), []
    for start in range(0, len(stream), step):
        buffer += stream[start : start + step]
        while found := take_message(buffer, LARGEST_FRAME):
            taken.append(found)
    assert taken == [SignedEntry(payload, bytes(64)) for payload in payloads]


def test_an_oversized_frame_is_refused_on_its_length_alone():
    assert take_message(bytearray(LARGEST_FRAME.to_bytes(4, "big")), LARGEST_FRAME) is None
    with pytest.raises(Malformed):
        take_message(bytearray((LARGEST_FRAME + 1).to_bytes(4, "big")), LARGEST_FRAME)


@given(_ANY_TEXT)
def test_clean_text_is_one_safe_line_and_stays_as_it_is(text):
    for clean, longest in ((clean_name, LONGEST_NAME), (clean_chat, LONGEST_CHAT)):
        cleaned = clean(text * 10)
        assert len(cleaned) <= longest and clean(cleaned) == cleaned and "\u202e" not in cleaned
        assert not {unicodedata.category(letter) for letter in cleaned} & {"Cc", "Cs", "Zl", "Zp"}


def test_real_names_are_left_alone():
    for name in ("Dr. Zoë", "Зарв", "玩家一", "👩‍🚀", "[bold]x"):
        assert clean_name(name) == name
    assert decode(encode(clean_chat("🚀" * 600))) == "🚀" * LONGEST_CHAT
