"""The evening and the projector, against a room that shows what the test gives it."""

from dataclasses import replace

import pytest

from client.cli.parser import parse
from client.errors import BadInput
from client.evening.live_tables import LEAST_STAY, RANKING_SECONDS, RESULT_SECONDS
from client.home.screen import BrowserScreen
from client.lobby.screen import LobbyScreen
from net.types.evening import Attend, NameEvening, NewEvening, UndoNewEvening
from net.types.requests import Close
from net.types.snapshots import Phase
from tests.client import evening_scenes as scenes
from tests.client.desk import PuppetSession
from tests.client.staging import MIDGAME, PLAIN_NAMES, bot_match, seats_named


def test_every_row_can_be_reached_and_two_of_one_name_are_told_apart(desk):
    scenes.attend(desk, (*(f"Guest {number}" for number in range(28)), "Sam", "Sam"))
    desk.use("The evening")
    assert "Guest 4 You" in " ".join(desk.text.split()) and "Sam" not in desk.text
    while desk.app.control("↓"):
        desk.use("↓")
    first, second = desk.app.attendance.evening.standings[-2:]
    assert f"Sam #{first.tag}" in desk.text and f"Sam #{second.tag}" in desk.text


def test_the_organiser_names_restarts_and_restores_the_evening(desk):
    room = scenes.attend(desk, can_undo=True)
    desk.use("The evening")
    for button, typed in (("Name the evening", "Cup"), ("New evening", "Final")):
        desk.use(button)
        desk.type(typed)
        desk.press("enter")
    desk.use("New evening")
    desk.press("escape")
    desk.use("Undo new evening")
    desk.use("Sit out")
    desk.wait(0.1)
    assert room.requests == [Attend("Player 1"), NameEvening("Cup"), NewEvening("Final"), UndoNewEvening(), Attend()]


def _show_table(room, lobby, **own):
    before, table, after = room.now.tables
    table = table._replace(members=(table.members[0]._replace(**own), *table.members[1:]), lobby=lobby)
    room.now = replace(room.now, tables=(before, table, after))


def test_one_click_opens_the_table_and_a_rival_lobby_draws_it_over(make_desk):
    desks = first, second, third = [make_desk(name, name) for name in ("Ann", "Bob", "Cy")]
    rooms = [scenes.attend(desk) for desk in desks]
    for desk, room in zip(desks[:2], rooms, strict=False):
        desk.use("Join table")
        desk.wait_until(lambda room=room: room.requests[-1].port, "its lobby to be announced")
        assert room.requests[-1].table == room.now.tables[1].players
    kept, rival = (("127.0.0.1", room.requests[-1].port) for room in rooms[:2])
    _show_table(rooms[2], rival)
    third.wait(0.1)
    third.use("Join table")
    second.wait_for_text("Cy")
    for room in rooms[1:]:
        _show_table(room, kept, seated=True, doing="waiting")
    first.wait_until(lambda: [desk.wait(0.05) for desk in desks] and len(first.app.session.snapshot().seats) == 3)
    for desk in desks:
        desk.wait_until(lambda desk=desk: isinstance(desk.screen, LobbyScreen) and "Table 2" in desk.text)
    third.app.go_home()
    third.wait(0.1)
    assert rooms[2].requests[-1] == Attend("Cy")


def test_sharing_the_result_is_offered_once_there_is_a_password(desk):
    desk.use("Host a game")
    desk.wait_for_text("Routes")
    assert "Share result" not in desk.text
    desk.use("Password")
    desk.type("sesame")
    desk.press("enter")
    desk.wait_for_text("Share result")
    desk.use("share_result: On")
    desk.wait_until(lambda: desk.app.session.snapshot().switches.share_result)


def _table(game, **position):
    return PuppetSession.playing(MIDGAME | position, people=(), game=game, seats=seats_named(PLAIN_NAMES, ()))


def test_the_projector_follows_the_closest_finish_but_does_not_flit(desk):
    early, late = _table("Early"), _table("Late", deadline=6)
    scenes.project(desk, early, late)
    desk.wait(1)
    assert "Late" in desk.text and not any(control.interactive for control in desk.app.controls)
    early.change(start=early.now.start._replace(deadline=4))
    desk.wait(LEAST_STAY - 2)
    assert "Late" in desk.text
    desk.wait(2)
    assert "Early" in desk.text


def test_the_projector_shows_a_result_then_the_ranking_then_the_next_table(desk):
    whole = replace(bot_match(), seats=seats_named(PLAIN_NAMES, ()), game="Ending")
    ending, other = PuppetSession(replace(whole, turns=whole.turns[:-1], phase=Phase.PLAYING)), _table("Other")
    other.change(phase=Phase.DEAL)
    room = scenes.attend(desk)
    scenes.project(desk, ending, other)
    desk.wait(1)
    ending.now = whole
    other.change(phase=Phase.PLAYING)
    desk.wait(RESULT_SECONDS - 1)
    assert "Ending" in desk.text and " wins" in desk.text
    desk.wait(RESULT_SECONDS)
    assert "Friday night cup" in desk.text and "192.168.100.200:24880" in desk.text and ending.requests == [Close()]
    desk.wait(RANKING_SECONDS)
    assert "Other" in desk.text and room.requests[-1] == Attend()
    desk.press("escape")
    assert isinstance(desk.screen, BrowserScreen) and other.requests == [Close()] and not desk.full_screen


@pytest.mark.parametrize("fate", ["stalls", "vanishes", "refuses", "moves on"])
def test_the_projector_never_stays_on_a_dead_table(desk, fate):
    table = _table("Doomed")
    scenes.project(desk, table)
    desk.wait(1)
    assert "Doomed" in desk.text
    if fate == "vanishes":
        desk.screen._discovery = scenes.Adverts()
    table.change(phase=Phase.CLOSED if fate == "refuses" else Phase.PLAYING)
    table.change(match_id="next" if fate == "moves on" else table.now.match_id)
    desk.wait(61 if fate == "stalls" else 9)
    assert "No match has finished yet" in desk.text


def test_the_projector_pages_through_a_long_ranking_and_skips_locked_tables(desk):
    scenes.attend(desk, [f"Guest {number}." for number in range(30)])
    scenes.project(desk, _table("Private"))
    desk.screen._discovery, seen = scenes.Adverts(scenes.playing(0, locked=True)), ""
    for _ in range(3):
        desk.wait(6)
        seen += desk.text
    assert "Private" not in seen and all(f"Guest {number}." in seen for number in range(30))


def test_the_projector_shares_the_game_only_when_asked(desk):
    builds = desk.app.sharing.builds_folder
    builds.mkdir(parents=True)
    (builds / "cosmic-conquest-1.1.0-linux-arm64.tar.gz").write_text("a build")
    desk.use("Projector")
    desk.wait(1)
    assert desk.app.sharing.status().state == "off"
    desk.press("g", "g", "escape")
    desk.wait_for_text("Get the game at 127.0.0.1:")


def test_the_projector_takes_no_address():
    with pytest.raises(BadInput, match="finds the tables itself"):
        parse(["watch", "--projector", "192.0.2.1"])
