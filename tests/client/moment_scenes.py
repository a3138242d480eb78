"""The gallery's scenes of a match's moments, each in mid-motion."""

from client.table.moments import Kind
from core.actions import End, Fly, Land, Place
from core.notation.read_position import read_position
from tests.client.desk import PuppetSession
from tests.client.staging import planet, ship

ELSEWHERE = planet(12, 1), planet(2, 8)


def rivals_turn(*planets, cards=(), **more):
    """Cyra's first ship is about to coast to [8, 4], and Zarv's to [8, 7]."""
    homes = [] if any(one["home"] for one in planets) else [planet(10, 6, "Zarv", "Zarv")]
    position = {
        "players": ["Cyra", "Zarv"],
        "turn": "Cyra",
        "planets": [*homes, planet(3, 10, "Cyra", "Cyra"), *planets],
        "cards": list(cards),
        "ships": [ship("Zarv", 4, 7, 4, "E"), ship("Zarv", 13, 9), ship("Cyra", 5, 4, 3, "E"), ship("Cyra", 3, 10)],
        "hands": {"Cyra": ["gravity+2", "blackhole"]},
    }
    return read_position(position | more)


def turn_with(kind):
    """A match that waits for Cyra, and her turn."""
    state = {
        Kind.COLONY: rivals_turn(planet(8, 4), *ELSEWHERE),
        Kind.CAPTURE: rivals_turn(planet(8, 4, None, "Zarv"), *ELSEWHERE, options={"colonies": "contested"}),
        Kind.HOME: rivals_turn(planet(8, 4, "Zarv", "Zarv"), *ELSEWHERE),
        Kind.LOST: rivals_turn(*ELSEWHERE, cards=[{"at": [8, 4], "card": "blackhole"}]),
        Kind.BENT: rivals_turn(*ELSEWHERE),
        Kind.LEAD: rivals_turn(planet(8, 4, "Zarv", "Zarv"), planet(1, 1, None, "Zarv"), *ELSEWHERE),
        Kind.LAST_CALL: rivals_turn(planet(8, 4), options={"last_call": 3}),
    }[kind]
    first = state.fleet("Cyra")[0]
    card = (Place("gravity+2", state.board.grid.cell(6, 7), 5),) if kind is Kind.BENT else ()
    landing = () if kind in (Kind.LOST, Kind.BENT) else (Land(),)
    return PuppetSession.playing(state), (*card, Fly(first, 3, 0), *landing, End())


def play_into(desk, kind, share=0.0):
    """Plays Cyra's turn until this much of its moment has been shown."""
    session, actions = turn_with(kind)
    desk.sit(session).play(actions)
    for _ in range(200):
        desk.wait(0.05)
        view = desk.screen.view()
        if view.beat and view.beat.moment and view.beat.moment.kind is kind and view.progress >= share:
            return session
    raise AssertionError(f"no {kind.name}")


def _scene(kind, share):
    def scene(desk):
        play_into(desk, kind, share)
        desk.wait = lambda seconds: None  # Holds the frame.

    scene.__name__ = f"moment_{kind.name.lower()}"
    return scene


SCENES = tuple(_scene(kind, 0.65 if kind in (Kind.LOST, Kind.BENT) else 0.35) for kind in Kind)
