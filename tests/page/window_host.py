"""What the robot does at a window that serves two phones."""

import os

from client.match.screen import TableScreen
from client.result.screen import ResultScreen
from core.bots.levels import plan_turn
from tests.client.hands import Mouse
from tests.e2e.robot import report, see


def host(app):
    mouse = Mouse(app)
    yield from _use(mouse, "Host a game")
    for number, home in enumerate(("Cyra", "Nexar")):
        yield from _use(mouse, f"Add a phone: {home}")
        yield "wait", lambda number=number: any(guest.url for guest in app.phones.status().guests[number:])
        yield from see(app)
        report("code", url=app.phones.status().guests[number].url)
        yield "wait", lambda number=number: app.phones.status().guests[number].home
    yield from _use(mouse, "Ready")
    yield from _play(mouse)


def resume(app):
    mouse = Mouse(app)
    yield from _use(mouse, "Resume")
    yield from _play(mouse)


def _use(mouse, name):
    yield "wait", lambda: mouse.can_reach(name)
    yield from mouse.use(name)


def _play(mouse):
    """It places no card, so that no plan of a phone's is rightly taken back."""
    app = mouse.app

    def turn():
        return isinstance(app.screens[-1], TableScreen) and app.screens[-1].table.match.turn

    while True:
        yield "wait", lambda: turn() or isinstance(app.screens[-1], ResultScreen)
        if not turn():
            break
        for event in mouse.play(plan_turn(os.environ["LEVEL"], turn().state.with_hand(turn().state.actor, ()), b"")):
            yield event
            yield "wait", lambda: not turn() or not app.screens[-1].table.match.playback.beat
    yield from see(app)
    snapshot = app.session.snapshot()
    turns = [
        {"home": one.home, "ships": [ship.at for ship in one.after.ships], "cards": len(one.after.board.cards)}
        for one in snapshot.turns
    ]
    report("result", turns=turns)
