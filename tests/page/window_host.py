"""What the robot does at a window that serves two phones."""

import os

from core.bots.levels import plan_turn
from tests.client.hands import Mouse
from tests.e2e.robot import play_turns, report, see, use
from tests.support.seeded import seeded_sessions


def host(app):
    mouse = Mouse(app)
    seeded_sessions().start()
    yield from use(mouse, "Host a game")
    for number, home in enumerate(("Cyra", "Nexar")):
        yield from use(mouse, f"Add a phone: {home}")
        yield "wait", lambda number=number: any(guest.url for guest in app.phones.status().guests[number:])
        yield from see(app)
        report("code", url=app.phones.status().guests[number].url)
        yield "wait", lambda number=number: app.phones.status().guests[number].home
    yield from use(mouse, "Ready")
    yield from _play(mouse)


def resume(app):
    mouse = Mouse(app)
    yield from use(mouse, "Resume")
    yield from _play(mouse)


def _play(mouse):
    """It places no card, so that no plan of a phone's is rightly taken back."""
    app, level = mouse.app, os.environ["LEVEL"]
    yield from play_turns(mouse, lambda state: plan_turn(level, state.with_hand(state.actor, ()), b""))
    yield from see(app)
    snapshot = app.session.snapshot()
    turns = [
        {"home": one.home, "ships": [ship.at for ship in one.after.ships], "cards": len(one.after.board.cards)}
        for one in snapshot.turns
    ]
    report("result", turns=turns)
