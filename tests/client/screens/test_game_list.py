"""The rows of the first screen's list of games."""

import shutil
from dataclasses import replace

import pytest

from client.home.screen import BrowserScreen
from client.lobby import starting
from net.types.adverts import GameAdvert
from net.wire.versions import LINK_VERSION
from tests.support.processes import ROOT

LOBBY = GameAdvert(LINK_VERSION, bytes(16), bytes(32), "A game", ("Zarv",), 4, 0, "lobby", 0, False)


def show(desk, *games):
    desk.screen._games = list(games)
    desk.app.redraw()


@pytest.mark.parametrize(
    ("homes", "seats", "note", "action"),
    [
        (("Zarv",), 2, "1 seat free", "Join 1"),
        (("Zarv",), 3, "2 seats free", "Join 1"),
        (("Zarv", "Vora"), 2, "full", "Watch 1"),
    ],
)
def test_a_lobby_shows_its_own_number_of_seats(desk, homes, seats, note, action):
    show(desk, replace(LOBBY, homes=homes, seats=seats))
    assert note in desk.text and desk.app.control(action)


def test_a_match_that_is_saved_here_offers_rejoin_and_any_other_watch(desk, monkeypatch):
    matches = desk.app.config.data_dir / "matches"
    shutil.copytree(ROOT / "tests/samples/b77f91f/unfinished/host-1/matches", matches)
    (journal,) = matches.glob("*.journal")
    desk.app.open(BrowserScreen(desk.app))
    playing = replace(LOBBY, phase="playing", round=3)
    resumed = []
    monkeypatch.setattr(starting, "resume", lambda app, path: resumed.append(path))
    show(desk, playing, replace(playing, lobby=bytes.fromhex(journal.name[:32])))
    assert desk.app.control("Watch 1")
    desk.use("Rejoin 2")
    assert resumed == [journal]


@pytest.mark.parametrize("protocol", [LINK_VERSION - 1, LINK_VERSION + 1])
def test_a_game_of_another_version_says_how_to_get_the_newer_one(desk, protocol):
    show(desk, replace(LOBBY, protocol=protocol))
    assert "Share the game" in desk.text
