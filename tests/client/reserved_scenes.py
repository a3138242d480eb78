"""The gallery's scenes of lobbies during an organised evening."""

from dataclasses import replace

from net.types.reasons import Reason
from net.types.snapshots import ChatLine
from tests.client.evening_scenes import attend, evening_of
from tests.client.staging import LONGEST_NAMES, PLAIN_NAMES, seats_named, sit_in_lobby


def _sit(desk, seats, **more):
    evening = evening_of()
    attend(desk, evening)
    table = {"switches": evening.own_table.switches, "options": evening.plan.options}
    sit_in_lobby(desk, seats, game="Heat 3, table 1", **table | more)


def lobby_reserved(desk):
    seats = seats_named(PLAIN_NAMES)[:2]
    line = ChatLine("", "", reason=Reason("announced", name=PLAIN_NAMES[3], text=PLAIN_NAMES[2]))
    _sit(desk, (seats[0], replace(seats[1], ready=True)), awaited=PLAIN_NAMES[2:3], chat=(line,))


def lobby_reserved_for_six(desk):
    _sit(desk, seats_named(LONGEST_NAMES)[:3], awaited=LONGEST_NAMES[:3])


def lobby_friendly(desk):
    attend(desk)
    sit_in_lobby(desk, seats_named(PLAIN_NAMES)[:2])


SCENES = (lobby_reserved, lobby_reserved_for_six, lobby_friendly)
