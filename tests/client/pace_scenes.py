"""The gallery's scenes of last call, threats, ties and the ways out of a solo game."""

from client.lessons.screen import start_lesson
from core.actions import End, Fly, Land
from core.options import PRESETS
from core.state import HOMES
from net.types.snapshots import Seat
from tests.client import staging

PARTY = {"options": PRESETS["party"]._asdict()}
RAID = {
    "planets": [{"at": [7, 6], "home": "Zarv"}, {"at": [12, 2], "home": "Cyra"}, {"at": [3, 9]}],
    "ships": [{"at": [3, 2], "speed": 1, "dir": "E"}, {"owner": "Cyra", "at": [6, 6], "speed": 1, "dir": "E"}],
}


def _solo(desk, position):
    seats = Seat("Zarv", "Player 1", local=True), Seat("Cyra", "Bot", "hard")
    return desk.sit(position | PARTY, seats=seats)


def last_call(desk):
    ships = [*RAID["ships"], {"owner": "Cyra", "at": [2, 9], "speed": 1, "dir": "E"}]
    session = _solo(desk, RAID | {"ships": ships, "turn": "Cyra", "round": 5})
    session.play([Fly(1, 1, 5), Fly(2, 1, 0), Land(), End()])
    desk.wait(2)


def clock_near(desk):
    _solo(desk, RAID | {"round": 14, "deadline": 15})


def last_call_with_every_button(desk):
    planets = [*staging.SWAPPED["planets"][:2], {"at": [6, 2], "owner": "Vora"}]
    seats = staging.seats_named(staging.PLAIN_NAMES)
    desk.sit(staging.SWAPPED | PARTY | {"planets": planets}, seats=seats, timer=60, turn_began=desk.time)
    desk.click_hex(6, 10)
    desk.use("Offer home swap")


def threat_from_next_door(desk):
    _solo(desk, RAID)


def menu_solo(desk):
    _solo(desk, RAID)
    desk.press("escape", "p")


def playing_out(desk):
    _solo(desk, RAID).change(playing_out=True, acting=None)


def result_tied(desk):
    homes = [{"at": [3 * index, 2], "home": home} for index, home in enumerate(("Cyra", "Nexar", "Vora", "Zarv"))]
    ships = [
        {"owner": home["home"], "at": home["at"], "fuel": fuel} for home, fuel in zip(homes, (7, 5, 5, 1), strict=True)
    ]
    players = [home["home"] for home in homes]
    position = {"players": players, "planets": homes, "ships": ships, "returned": players, "over": "conquest"}
    desk.sit(position | PARTY, seats=staging.seats_named(staging.PLAIN_NAMES))
    desk.wait(2)


def _starred(**more):
    planets = [
        *RAID["planets"],
        {"at": [4, 2], "stars": 3},
        {"at": [10, 8], "stars": 2, "owner": "Cyra"},
        {"at": [9, 4], "stars": 1, "owner": "Zarv"},
    ]
    ships = [RAID["ships"][0] | {"fuel": 4}, {"at": [9, 4]}, {"owner": "Cyra", "at": [10, 8]}]
    return {"planets": planets, "ships": ships, "round": 4} | more


def level_on_points(desk):
    _solo(desk, _starred())
    desk.point_at(4, 2)


def level_at_a_full_table(desk):
    planets = [*staging.SWAPPED["planets"][:2], *({"at": [3 * n, 0], "stars": n, "owner": HOMES[n]} for n in (1, 2, 3))]
    desk.sit(staging.SWAPPED | PARTY | {"planets": planets}, seats=staging.seats_named(staging.LONGEST_NAMES))


def result_by_stars(desk):
    _solo(desk, _starred(over="clock"))
    desk.wait(2)


def last_lesson(desk):
    start_lesson(desk.app, 6)
    desk.click_hex(7, 6)


SCENES = (
    last_call,
    clock_near,
    last_call_with_every_button,
    threat_from_next_door,
    menu_solo,
    playing_out,
    result_tied,
    level_on_points,
    level_at_a_full_table,
    result_by_stars,
    last_lesson,
)
