"""A small duel in which Zarv gives orders and plans turns."""

from core.actions import End, Fly, Place, Refuel
from core.hexes import grid_of

cell = grid_of(16, 12).cell
FAR = 9, 2
CYRA_WAITS = (Refuel(2),)


def duel(*, fuel=10, raider=((12, 9), 0, None), **changes):
    """Zarv's ships 0 and 1 and Cyra's ship 2 are at home, and Cyra's ship 3 is the raider."""
    at, speed, heading = raider
    return {
        "players": ["Zarv", "Cyra"],
        "turn": "Zarv",
        "round": 2,
        "deadline": 30,
        "planets": [
            {"at": [2, 2], "home": "Zarv", "owner": "Zarv"},
            {"at": [12, 9], "home": "Cyra", "owner": "Cyra"},
            {"at": list(FAR)},
            {"at": [6, 8]},
        ],
        "ships": [
            {"owner": "Zarv", "at": [2, 2], "fuel": fuel},
            {"owner": "Zarv", "at": [2, 2]},
            {"owner": "Cyra", "at": [12, 9]},
            {"owner": "Cyra", "at": list(at), "speed": speed, "dir": heading},
        ],
        "hands": {"Zarv": ["pulsar"], "Cyra": ["blackhole", "pulsar", "wormhole"]},
    } | changes


def cyra_places(card, column, row):
    return Place(card, cell(column, row)), Fly(3, 1, 0), End()


def sent(session):
    return [turn.actions for turn in session.now.turns if turn.home == "Zarv"]


def answer(desk, session, actions=CYRA_WAITS):
    desk.wait(3)
    session.play(actions)
    desk.wait(4)


def fly_far(desk, *keys):
    desk.point_at(*FAR)
    desk.wait_for_route()
    desk.press("g", *keys)


def plan_a_launch(desk, position=None, **more):
    session = desk.sit((position or duel()) | {"turn": "Cyra"}, **more)
    desk.press("tab", "enter")
    assert desk.screen.table.match.plan.draft.actions == (Fly(0, 1, 0),) and "Planning ahead" in desk.text
    return session
