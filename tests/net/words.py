"""Reading `net`'s reasons as a player would."""

import re
from contextlib import contextmanager

import pytest

from client.text.reasons import sentence
from net.storage.blocks import Unreadable
from net.storage.replay import Refuted


def worded(problem):
    return sentence(problem.about("The file") if isinstance(problem, Refuted | Unreadable) else problem.reason)


@contextmanager
def refused(kind, words):
    """`pytest.raises`, with `words` looked for in the English sentence."""
    with pytest.raises(kind) as caught:
        yield caught
    assert re.search(words, worded(caught.value)), worded(caught.value)
