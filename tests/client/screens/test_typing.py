"""Typing while the screen changes underneath."""

import pytest

from client.match.deal import DealScreen
from client.match.screen import TableScreen
from net.types.requests import Say
from net.types.snapshots import Phase
from tests.client.desk import PuppetSession
from tests.client.staging import MIDGAME

GAME_KEYS = "r m 1z"  # Refuel, end the turn, mute, a card, undo.


@pytest.fixture
def session(desk):
    """A lobby whose match is ready to start."""
    session = PuppetSession.playing(MIDGAME, networked=True, resumed=False, hosting=True)
    session.change(phase=Phase.LOBBY)
    return desk.sit(session)


def start(desk, session):
    session.change(phase=Phase.PLAYING)
    desk.wait(0.1)
    assert isinstance(desk.screen, DealScreen)


def test_a_chat_line_and_its_focus_survive_the_start_of_the_match(desk, session):
    desk.use("Chat")
    desk.type("good ")
    start(desk, session)
    desk.type("luck ")
    assert "good luck" in desk.text
    desk.wait(5)
    assert isinstance(desk.screen, TableScreen) and desk.turn
    desk.type(GAME_KEYS)
    desk.press("enter")
    assert session.requests == [Say(f"good luck {GAME_KEYS}")] and not desk.app.settings.muted


def test_an_unsent_line_stays_with_its_table(desk, session):
    desk.use("Chat")
    desk.type("later")
    desk.press("escape")
    start(desk, session)
    assert "later" in desk.text and not desk.app.typing
    desk.sit(MIDGAME, networked=True)
    assert "later" not in desk.text


@pytest.mark.parametrize("stop", [lambda desk: desk.press("enter"), lambda desk: desk.wait(2.1)])
def test_typing_into_a_field_that_has_gone_plays_nothing_until_it_stops(desk, session, stop):
    desk.use("Password")
    desk.type("open")
    start(desk, session)
    for _ in range(6):
        desk.wait(1)
        desk.type(GAME_KEYS)
    assert desk.turn and session.requests == [] and not desk.app.settings.muted
    stop(desk)
    assert not desk.turn.draft.steps
    desk.press("m")
    assert desk.app.settings.muted
