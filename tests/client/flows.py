"""Getting desks into real matches, and playing them."""

from client.lobby import starting
from client.match.screen import TableScreen
from client.result.screen import ResultScreen
from client.table.mode import Mode
from core.bots.levels import plan_turn
from core.options import Options
from net.types.requests import SetRules
from tests.client.solo_lobby import lobby_of


def wait_for_turn(*desks):
    """The desk that must act, or None once all show the result."""

    def found():
        for desk in desks:
            desk.wait(0.25)
            if isinstance(desk.screen, TableScreen) and (desk.turn or desk.screen.table.match.mode is Mode.PASSING):
                return [desk]
        return all(isinstance(desk.screen, ResultScreen) for desk in desks) and [None]

    return desks[0].wait_until(found, "a turn")[0]


def play(*desks, turns=1000):
    for _ in range(turns):
        if not (desk := wait_for_turn(*desks)):
            return
        if desk.screen.table.match.mode is Mode.PASSING:
            desk.use("Show my cards")
        desk.run(desk.mouse.play(plan_turn("easy", desk.turn.state, b"flow")))


def start_solo(desk, clock=1):
    lobby_of(desk)
    desk.app.session.send(SetRules(Options(clock=clock), 0))
    desk.wait_until(lambda: desk.app.session.snapshot().options == Options(clock=clock))
    desk.wait(0.1)
    desk.use("Ready")


def host(desk, clock=1, **more):
    starting.host(desk.app, options=Options(clock=clock), **more)
    desk.wait_for_text("HOUSE RULES")
    return desk.wait_until(lambda: desk.app.session.snapshot().port)


def address_of(host):
    return f"127.0.0.1:{host.wait_until(lambda: host.app.session.snapshot().port)}"


def enter(desk, text):
    desk.wait(0.1)
    desk.type(text)
    desk.press("enter")


def join(desk, port):
    desk.press("j")
    desk.type(f" 127.0.0.1 : {port} ")
    desk.press("enter")


def ready(*desks):
    for desk in desks:
        desk.wait_until(
            lambda desk=desk: len(desk.app.session.snapshot().seats) >= len(desks) and desk.app.control("Ready")
        )
    for desk in desks:
        desk.use("Ready")
