"""The fuzzer's targets on seeded mutations of valid inputs: a small share of the same search, for CI."""

import random
from contextlib import closing

import pytest

from net.wire.codec import Malformed, decode, encode
from tests.fuzz import page_requests
from tests.fuzz.targets import TARGETS, examples
from tests.net.simulator.party import cached_curve

_ODD_VALUES = (None, 0, -1, 3, 2**64 - 1, "", "Zarv", b"", bytes(32), [], [[]], [0, 0], {}, {"do": "end"})


def with_other_value(value, dice):
    if isinstance(value, list | dict) and value and dice.random() < 0.85:
        key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = with_other_value(value[key], dice)
        return value
    return dice.choice(_ODD_VALUES)


def mutated(data, start, dice):
    if dice.random() < 0.6:
        try:
            return data[:start] + encode(with_other_value(decode(data[start:]), dice))
        except Malformed:
            pass
    at = dice.randrange(start, len(data))
    return data[:at] + dice.randbytes(dice.randint(0, 2)) + data[at + dice.randint(0, 2) :]


@pytest.mark.parametrize(
    ("name", "count"),
    [("frame", 2000), ("link", 150), ("journal", 300), ("position", 1500), ("room", 500), ("item", 1000)],
)
def test_mutated_input_is_refused_or_handled(name, count):
    dice = random.Random(name)
    with cached_curve():
        for _ in range(count):
            TARGETS[name](mutated(dice.choice(examples(name)), int(name in ("frame", "link")), dice))


def test_a_mutated_request_is_refused_or_answered():
    dice = random.Random("page")
    with closing(page_requests):
        for _ in range(300):
            page_requests.requests(mutated(dice.choice(page_requests.examples()), 2, dice))
