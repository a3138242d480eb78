"""The projector, against a room and tables that show what the test gives them."""

from dataclasses import replace

import pytest

from client.cli.parser import parse
from client.errors import BadInput
from client.evening.live_tables import LEAST_STAY, RANKING_SECONDS, RESULT_SECONDS
from client.evening.podium import CEREMONY_SECONDS
from client.evening.projector import NEWS_SECONDS, PAGE_SECONDS, PODIUM_SECONDS
from client.home.screen import BrowserScreen
from net.types.evening import Act, Attend, JoinEvening
from net.types.requests import Close
from net.types.snapshots import Phase
from tests.client import evening_scenes as scenes
from tests.client.desk import PuppetSession
from tests.client.staging import MIDGAME, PLAIN_NAMES, bot_match, seats_named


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
    room = scenes.attend(desk, scenes.evening_of(stage="casual"))
    scenes.project(desk, ending, other)
    desk.wait(1)
    ending.now = whole
    other.change(phase=Phase.PLAYING)
    desk.wait(RESULT_SECONDS - 1)
    assert "Ending" in desk.text and " wins" in desk.text
    desk.wait(RESULT_SECONDS)
    assert "Heat" not in desk.text and "Match 6" in desk.text and ending.requests == [Close()]
    desk.wait(RANKING_SECONDS)
    assert "Other" in desk.text and room.requests == [Attend()]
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
    scenes.attend(desk, scenes.evening_of([f"Guest {number}." for number in range(30)], 1, "casual"))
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


def test_the_projector_follows_an_organised_evening_without_playing(desk):
    room = scenes.attend(desk, scenes.offered())
    scenes.project(desk)
    desk.wait(1)
    assert [request for request in room.requests if request != Attend()] == [JoinEvening("e1", ())]


def test_the_projector_tells_who_rose_the_tables_and_the_last_results(desk):
    room = scenes.attend(desk)
    scenes.project(desk)
    desk.wait(1)
    leader = room.now.standings[0]
    assert leader.moved > 0 and f"{leader.name} takes the lead" in desk.text
    assert "Heat 3 of 3" in desk.text and "Table 3" in desk.text and "Round" not in desk.text
    desk.wait(PAGE_SECONDS)
    assert "Heat 2, table 3" in desk.text and "+4" in desk.text and " climbs 3 places" in desk.text
    room.now = replace(room.now, missing=5)
    desk.wait(0.1)
    assert "only 6 of 11 matches" in desk.text and "lead" not in desk.text and "climbs" not in desk.text


def test_an_old_announcement_takes_turns_with_the_story(desk):
    scenes.attend(desk, scenes.evening_of(announcement=Act("announce", "Ann", "Pizza")))
    scenes.project(desk)
    shown = [desk.wait(PAGE_SECONDS - 0.5) or "Ann: Pizza" in desk.text for _ in range(6)]
    assert shown == [True, True, True, False, False, True]


def test_a_heats_match_is_shown_before_a_friendly_with_the_other_tables_and_announcements(desk):
    room, other = scenes.attend(desk), scenes.watched(("Ann", "Bob", "Cy", "Di"), 1, 2)
    scenes.project(desk, _table("Friendly", deadline=2), shown := scenes.watched(PLAIN_NAMES, 2), other)
    desk.wait(1)
    assert "Heat 3 of 3 · Table 2" in desk.text and "Waiting for Player 8" in desk.text and "5–4–4–3" not in desk.text
    other.change(turns=bot_match(38).turns)
    desk.wait(0.1)
    assert "5–4–4–3" in desk.text and "Bob" in desk.text
    room.now = replace(room.now, announcement=Act("announce", "Ann", "Pizza"))
    desk.wait(NEWS_SECONDS - 1)
    assert "Ann: Pizza" in desk.text
    desk.wait(2)
    assert "Pizza" not in desk.text
    shown.change(phase=Phase.OVER)
    room.now = scenes.evening_of(heats=3, stage="final", announcement=Act("announce", "Ann", "Cake"))
    desk.wait(0.1)
    assert "Table 3" in desk.text and "The final" not in desk.text and desk.text.count("Cake") == 1


def test_the_podium_is_unveiled_from_third_to_first_and_then_stays_still(desk):
    room = scenes.attend(desk, scenes.evening_of([f"Guest {number}." for number in range(3)], 1, "finished"))
    scenes.project(desk, _table("Friendly"))
    names, seen = [row.name for row in room.now.podium], []
    for _ in range(round(CEREMONY_SECONDS) + 1):
        desk.wait(1)
        seen += [name for name in names if name in desk.text and name not in seen]
    assert seen == names[::-1] and desk.sounds.count("fanfare") == 1
    desk.app.needs_showing = False
    desk.wait(1)
    assert not desk.app.needs_showing
    desk.time += PODIUM_SECONDS
    desk.screen._tables._watched[bytes([0])].moved_at = desk.time
    desk.wait(1)
    assert "Friendly" in desk.text
