"""The gallery's scenes of the first screen's pages, the solo start and the guided match."""

from pathlib import Path

from client.lessons.guided_screen import start_guided_match
from client.storage.progress import Duel
from core.bots.levels import plan_turn
from core.options import PRESETS
from net.types.snapshots import SavedMatch
from tests.client.staging import PLAIN_NAMES, seats_named


def play_guided(desk, level="normal", hands=None, until=99):
    """Returns what the top line said as each turn began."""
    said = []
    while desk.wait_until(lambda: desk.turn or desk.app.control("Next")) is desk.turn:
        desk.wait_until(lambda: not desk.screen.view().beat)
        said.append(desk.screen.view().headline.text)
        if desk.turn.state.round >= until:
            break
        desk.run((hands or desk.mouse).play(plan_turn(level, desk.turn.state, b"")))
    return said


def title(desk):
    desk.app.go_home()


def title_alone(desk):
    desk.screen._menu.saved = [SavedMatch(Path(), 0, seats_named(PLAIN_NAMES), False, 6)]
    desk.use("Play alone")
    desk.press("tab")


def title_learn(desk):
    desk.use("Learn to play")


def solo_start(desk):
    desk.use("Play solo")


def solo_start_regular(desk):
    desk.app.change_settings(solo_bots=("level7",), rules=PRESETS["quick"])
    desk.app.change_progress(lambda done: done.with_duel("m", Duel("level7", "lost")))
    desk.press("s")


def guided(desk):
    start_guided_match(desk.app)


def guided_last_call(desk):
    guided(desk)
    play_guided(desk, until=5)
    desk.wait(8)


def guided_over(desk):
    guided(desk)
    play_guided(desk)


SCENES = title, title_alone, title_learn, solo_start, solo_start_regular, guided, guided_last_call, guided_over
