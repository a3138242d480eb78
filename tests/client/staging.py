"""The positions, names and tables from which scenes and tests start."""

from dataclasses import replace
from functools import cache

from core.bots.levels import plan_turn
from core.cards import CARD_NAMES
from core.options import Options
from core.setup import deal_openly, new_game
from core.state import HOMES
from net.types.reasons import Reason
from net.types.snapshots import ChatLine, Phase, Seat, Snapshot
from tests.client.desk import PuppetSession

LONGEST_NAMES = (
    "W" * 24,
    "Żółć Ölçü Ярослава Ñandú",
    "宇宙征服者の長い名前です宇宙征服者の長い名前です",
    "🚀" * 12 + " 한국어 😀",
)
PLAIN_NAMES = tuple(f"Player {number}" for number in range(1, 5))


def planet(column, row, home=None, owner=None):
    return {"at": [column, row], "home": home, "owner": owner}


def ship(owner, column, row, speed=0, heading=None, fuel=7):
    return {"owner": owner, "at": [column, row], "speed": speed, "dir": heading, "fuel": fuel}


MIDGAME = {
    "players": ["Vora", "Cyra", "Nexar", "Zarv"],
    "turn": "Zarv",
    "round": 4,
    "deadline": 15,
    "returned": ["Nexar"],
    "planets": [
        *(planet(3, 10, "Cyra", "Cyra"), planet(8, 10, "Zarv", "Zarv"), planet(9, 4, "Vora", "Zarv")),
        *(planet(0, 3, "Nexar", "Nexar"), planet(0, 0, None, "Nexar"), planet(7, 6, None, "Vora")),
        *(planet(3, 5, None, "Cyra"), planet(1, 7, None, "Cyra"), planet(13, 5), planet(6, 2)),
        *(planet(10, 1, None, "Vora"), planet(13, 8, None, "Vora")),
    ],
    "cards": [
        {"at": [column, row], "card": card, "dir": heading}
        for column, row, card, heading in (
            *((8, 4, "gravity+2", "SW"), (4, 10, "gravity+2", "NE"), (1, 3, "gravity+1", "W")),
            *((7, 11, "gravity+1", "SW"), (7, 5, "gravity+3", "SE"), (0, 1, "gravity+2", "W")),
            *((10, 8, "blackhole", None), (5, 4, "blackhole", None), (12, 2, "blackhole", None)),
            *((15, 1, "pulsar", None), (4, 5, "pulsar", None), (11, 1, "pulsar", None)),
            *((9, 9, "wormhole", None), (12, 6, "wormhole", None)),
        )
    ],
    "ships": [
        *(ship("Vora", 13, 8, fuel=1), ship("Vora", 11, 1, 1, "SE"), ship("Cyra", 5, 5, 1, "E", 3)),
        *(ship("Cyra", 2, 8, 1, "SE"), ship("Nexar", 0, 3), ship("Nexar", 15, 2, 3, "SW")),
        *(ship("Zarv", 7, 10, 1, "W", 9), ship("Zarv", 9, 4, fuel=6)),
    ],
    "hands": {"Zarv": ["gravity+1", "gravity+1", "gravity-1", "pulsar", "wormhole"], "Cyra": ["?"] * 2, "Vora": ["?"]},
}
CROWDED = MIDGAME | {
    "ships": [ship(home, 7, 6, *([2, "E"] if second else [0, None]), 10) for home in HOMES for second in (0, 1)],
    "hands": {home: [*CARD_NAMES, *CARD_NAMES[:2], *CARD_NAMES[-2:]] for home in HOMES},
    "round": 98,
    "deadline": 99,
}
SWAPPED = MIDGAME | {"planets": [planet(3, 10, "Cyra", "Zarv"), planet(8, 10, "Zarv", "Cyra"), planet(6, 2)]}
ASKED = {"turn": "Cyra", "offered": ["Zarv"], "pending": {"ask": "swap", "to": "Zarv"}}


def seats_named(names, people=("Zarv",)):
    return tuple(
        Seat(home, name, local=home in people, host=home == "Zarv") for home, name in zip(HOMES, names, strict=True)
    )


def chat_of(names):
    lines = "no promises", "right in my way! " * 3, "W" * 60, "宇宙征服 🚀 Привет"
    if names is PLAIN_NAMES:
        lines = "one planet short", "well played", "who put that black hole there?", "again!"
    return (
        ChatLine("", "", reason=Reason("joined", name=names[1])),
        *(ChatLine(*line) for line in zip(names, lines, HOMES, strict=True)),
    )


@cache
def bot_match(turns=None):
    """A whole game between four bots, or its first turns."""
    state = deal_openly(new_game(b"gallery 4", HOMES, Options()), b"gallery")
    session = PuppetSession.playing(state, people=())
    while not session.state.over and len(session.now.turns) != turns:
        session.play(plan_turn("normal" if session.state.actor != "Cyra" else "hard", session.state, b"gallery"))
    return session.now


def sit_at_game(desk, position=MIDGAME, names=LONGEST_NAMES, people=("Zarv",), **more):
    more = {"networked": True, "chat": chat_of(names), "seats": seats_named(names, people)} | more
    return desk.sit(position, **more)


def sit_in_lobby(desk, seats, **more):
    shown = Snapshot(Phase.LOBBY, f"{seats[0].name}'s game", seats, networked=True, hosting=True, port=24816)
    desk.sit(PuppetSession(replace(shown, **{"addresses": ("192.168.100.200",), "homes": HOMES} | more)))
