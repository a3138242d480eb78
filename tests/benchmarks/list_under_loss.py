"""The share of games that `list` misses in its usual wait, when each host loses a fifth of what it is sent."""

from tests.net.lan.beacon import Beacon
from tests.support.lan import Lan
from tests.support.processes import GAME

_GAMES = 5
_LISTINGS = 60


def count_missed(hosts, listings):
    """How many games the last host fails to list, of one on each other host, over that many runs of `list`."""
    *openers, looker = hosts.hosts
    witness = Beacon(looker)
    for number, opener in enumerate(openers):
        Beacon(opener).advertise(lobby=number)
    witness.wait_for_games(len(openers))
    witness.process.kill()  # Its questions would bring answers that `list` overhears.
    hosts.lose(20)
    return sum(len(openers) - len(looker.run(*GAME, "list", "--json").events()) for _ in range(listings))


def measure():
    with Lan(_GAMES + 1) as hosts:
        return {"list_missed_under_loss": count_missed(hosts, _LISTINGS) / (_GAMES * _LISTINGS)}
