"""The gallery's scenes of five and six seats, and of teams."""

from dataclasses import replace

from core.options import PRESETS
from core.state import ALL_HOMES
from net.types.reasons import Reason
from net.types.snapshots import Seat
from tests.client.staging import LONGEST_NAMES, sit_in_lobby

NAMES = "Ada", "Bram", "Cleo", "Dev", "Esme", "Finn"


def seats_of(sides, names=NAMES, bots=()):
    """One seat for each of `sides`. Zarv's is at this computer."""
    return tuple(
        Seat(home, name, "level4" if home in bots else None, home == "Zarv", home == "Zarv", side=side)
        for home, name, side in zip(ALL_HOMES, names, sides, strict=False)
    )


def _lobby(desk, sides, teams, names=NAMES, bots=(), **more):
    seats = [replace(seat, ready=seat.home in ("Cyra", "Talis")) for seat in seats_of(sides, names, bots)]
    homes, options = ALL_HOMES[: max(4, len(sides) + 1)], PRESETS["party"]._replace(teams=teams)
    sit_in_lobby(desk, tuple(seats), homes=homes, options=options, **more)


def lobby_of_four(desk):
    _lobby(desk, [None] * 4, 0, bots=("Vora",))


def lobby_of_six(desk):
    _lobby(desk, [None] * 6, 0, LONGEST_NAMES * 2, ("Ombra",))


def lobby_teams(desk):
    _lobby(desk, (0, 0, 0, 1, 1, 1), 2, bots=("Ombra",))


def lobby_pairs(desk):
    _lobby(desk, (0, 0, 1, 1), 2, bots=("Nexar", "Vora"), networked=False)


def lobby_uneven(desk):
    _lobby(desk, (0, 0, 0, 0, 1), 3, bots=("Vora",), obstacle=Reason("uneven_teams"))


def rules_teams(desk):
    lobby_teams(desk)
    desk.press("f1")


SCENES = lobby_of_four, lobby_of_six, lobby_teams, lobby_pairs, lobby_uneven, rules_teams
