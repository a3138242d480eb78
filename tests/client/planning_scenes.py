"""The gallery's scenes of routes, standing orders, a planned turn and what has happened."""

from dataclasses import replace

from core.actions import End, Fly, Place
from core.cards import PULSAR
from tests.client import staging
from tests.client.desk import PuppetSession


def _game(desk, **changes):
    return desk.sit(staging.MIDGAME | changes, networked=True, seats=staging.seats_named(staging.PLAIN_NAMES))


def route(desk):
    _game(desk)
    desk.use("Ship B")
    desk.point_at(1, 7)
    desk.wait_for_route()


def route_by_keyboard(desk):
    _game(desk, ships=[ship | {"fuel": 1} for ship in staging.MIDGAME["ships"]])
    desk.press("p", "tab", "p", "p")
    desk.wait_for_route()
    desk.press("e")


def route_ordered(desk):
    _game(desk)
    desk.point_at(13, 5)
    desk.wait_for_route()
    desk.press("e", "g", "a")
    desk.wait(2)


def refuel_order(desk):
    _game(desk)
    desk.press("r", "up", "up")


def order_stopped(desk):
    ships = [ship for ship in staging.MIDGAME["ships"] if ship["owner"] in ("Zarv", "Cyra")]
    planets = [
        planet | {"owner": planet["home"] if planet["home"] in ("Zarv", "Cyra") else None}
        for planet in staging.MIDGAME["planets"]
    ]
    duel = {
        "players": ["Zarv", "Cyra"],
        "returned": [],
        "ships": ships,
        "planets": planets,
        "hands": {"Cyra": [PULSAR]},
    }
    session = desk.sit(staging.MIDGAME | duel)
    desk.press("r", "up", "up", "a", "space")
    session.play([Place(PULSAR, session.state.board.grid.cell(10, 4)), Fly(0, 1, 0), Fly(1, 1, 1), End()])
    desk.wait(3)


def planning(desk):
    _game(desk, turn="Cyra")
    desk.use("Ship A")
    desk.click_hex(5, 10)
    desk.point_at(10, 4)


def plan_queued(desk):
    _game(desk, turn="Cyra")
    desk.press("tab", "up", "enter", "space")


def what_happened(desk):
    shown = staging.bot_match(15)
    home = shown.state.turn
    seats = staging.seats_named(staging.PLAIN_NAMES, (home,))
    session = PuppetSession(replace(shown, seats=seats, acting=home, hands={home: (PULSAR,)}))
    session.state = shown.state.with_hand(home, (PULSAR,))
    desk.sit(session)


def rival_reach(desk):
    _game(desk)
    desk.press("w", "w", "w")


SCENES = (
    *(route, route_by_keyboard, route_ordered, refuel_order, order_stopped),
    *(planning, plan_queued, what_happened, rival_reach),
)
