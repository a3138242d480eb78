"""Gives real sessions the same boards, hands and bots' moves on every run. As a program, it is the game with those."""

import random
import sys
from itertools import count
from unittest.mock import patch

from net.runtime.environment import RealEnvironment

SEEDED_GAME = sys.executable, "-m", "tests.support.seeded"


def seeded_sessions(first_seed=0):
    """A patch. Each session has dice of its own, so the order in which their threads run does not matter."""
    seeds = count(first_seed)

    def draw(session, size):
        if not hasattr(session, "dice"):
            session.dice = random.Random(next(seeds))
        return session.dice.randbytes(size)

    return patch.object(RealEnvironment, "random", draw)


if __name__ == "__main__":
    from client.cli.main import main

    with seeded_sessions(), patch("client.cli.bot_peer.secrets", token_bytes=bytes):
        sys.exit(main())
