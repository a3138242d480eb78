"""The result, and the ways to it from a solo game."""

from dataclasses import replace
from pathlib import Path

import pytest

from client.match.panels.places import places_on
from client.result.screen import ResultScreen
from client.text.people import MARKS
from core.options import PRESETS
from net import connect
from net.types.requests import Play, PlayAgain
from net.types.snapshots import Presence, ReplaySummary, Seat
from tests.client.play.paced_duels import duel

LAST_TURN = duel(planets=[{"at": [8, 8], "owner": "Zarv"}], players=["Cyra", "Zarv"], turn="Zarv", deadline=3)


def finish(desk, given=LAST_TURN):
    session = desk.sit(given)
    controls = [desk.app.control("End turn").rect, places_on(desk.app.canvas.page).row(1)]
    desk.press("r", "space")
    if not session.requests:
        desk.press("space")
    desk.wait_until(lambda: isinstance(desk.screen, ResultScreen))
    return session, controls


def test_one_more_turn_played_blind_leaves_the_result_on_show(desk):
    session, controls = finish(desk)
    desk.press("tab", "enter", "escape")
    for _ in range(8):
        desk.press("r", "space")
        for control in controls:
            desk.app.click(control.centre)
        desk.wait(0.5)
    assert isinstance(desk.screen, ResultScreen) and all(isinstance(request, Play) for request in session.requests)
    desk.wait(2)
    desk.press("space")
    assert session.requests[-1] == PlayAgain()


def row_of(desk, home):
    row = desk.app.control(f"Place of {home}").rect
    return [label.text for label in desk.app.drawn_canvas().labels if row.holds(label.rect.centre)]


def tip_of(desk, home):
    return desk.app.control(f"Place of {home}").tip.translate(dict.fromkeys(map(ord, MARKS.values())))


def test_the_score_includes_the_homecoming_and_the_end_is_blamed_on_last_call(desk):
    finish(desk, LAST_TURN | {"returned": ["Zarv"]})
    desk.wait(3)
    assert row_of(desk, "Zarv")[-1] == "4" and "Last call ran out" in desk.text


def test_a_tie_is_explained_for_every_place(desk):
    homes = [{"at": [3 * index, 2], "home": home} for index, home in enumerate(("Cyra", "Nexar", "Vora", "Zarv"))]
    ships = [
        {"owner": home["home"], "at": home["at"], "fuel": fuel} for home, fuel in zip(homes, (7, 5, 5, 1), strict=True)
    ]
    players = [home["home"] for home in homes]
    finish(desk, LAST_TURN | {"players": players, "planets": [*homes, {"at": [8, 8], "owner": "Zarv"}], "ships": ships})
    desk.wait(3)
    assert "Ahead of Player 2 and Player 3 on fuel left, 7 to 5." in tip_of(desk, "Cyra")
    assert "Level with Player 3 on every tie-break." in tip_of(desk, "Nexar")
    assert "Level" not in tip_of(desk, "Zarv") and "Ahead" not in tip_of(desk, "Zarv")


@pytest.mark.parametrize("entry", ["Play it out", "Resign"])
def test_a_solo_game_is_finished_at_once_from_the_menu(desk, entry):
    desk.app.config = replace(desk.app.config, pace=600)
    desk.app.change_settings(rules=PRESETS["quick"])
    desk.use("Play solo")
    desk.use("Start")
    desk.wait_until(lambda: desk.app.control("Menu"))
    desk.use("Menu")
    desk.use(entry)
    assert "Really" in desk.text
    desk.use(entry)
    desk.sounds.clear()
    desk.wait_until(lambda: isinstance(desk.screen, ResultScreen))
    assert desk.sounds == ["fanfare"] and desk.app.session.snapshot().replay.exists()
    assert ("You resigned" in desk.text) == (entry == "Resign")
    if entry == "Resign":
        (match,) = connect.finished_matches(desk.app.config.data_dir)
        assert [seat.presence for seat in match.seats] == [Presence.LEFT, Presence.HERE]


def test_a_lan_match_cannot_be_played_out(desk):
    desk.sit(LAST_TURN, networked=True)
    desk.use("Menu")
    assert desk.app.control("Resign") and not desk.app.control("Play it out")


def test_a_stand_ins_win_is_not_that_of_the_player_who_resigned(desk, monkeypatch):
    seats = Seat("Zarv", "Player 1", presence=Presence.LEFT), Seat("Cyra", "Bot", "easy")
    match = ReplaySummary(Path(), "", 0, seats, {"Zarv": 9, "Cyra": 7}, ("Zarv",), False)
    monkeypatch.setattr(connect, "finished_matches", lambda _: [match])
    desk.use("Replays")
    assert "Player 1's stand-in won" in desk.text
