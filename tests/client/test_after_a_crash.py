"""What follows from a finished match is rebuilt if the game dies before it is written."""

import shutil
from dataclasses import replace

import pytest

from client.storage.kept_hands import unplayed_cards
from client.storage.progress import ProgressFile
from core.options import PRESETS
from net import connect
from net.storage.blocks import first_line, read_blocks
from net.types.requests import LobbyPlan, PlayOut, Resign, SetReady
from net.types.snapshots import Human
from net.types.switches import Switches
from tests.support.processes import wait_until

RULES = PRESETS["quick"]._replace(clock=1)
DUEL = LobbyPlan("Solo", (Human("Ann", "Zarv"),), networked=False, bots=("level1",), options=RULES)
DAILY = replace(DUEL, bots=("normal",), switches=Switches(daily="2026-03-13"))


@pytest.fixture
def killed_after(make_desk, tmp_path):
    """Plays a match to its end with no window, and leaves in data/ what a kill at that moment would."""

    def play(plan, *requests):
        session = connect.open_lobby(make_desk("running").app.config, plan)
        session.send(SetReady(True))
        wait_until(lambda: session.snapshot().acting, "the first turn")
        for request in requests or [PlayOut()]:
            session.send(request)
        wait_until(lambda: session.snapshot().confirmed, "the result")
        shutil.copytree(tmp_path / "running", tmp_path / "data", ignore=shutil.ignore_patterns("*.lock"))
        ending = session.snapshot()
        session.close()
        return ending

    return play


@pytest.mark.parametrize("journal_lacks_the_end", [False, True])
def test_the_ladder_record_and_the_hands_are_rebuilt(killed_after, make_desk, tmp_path, journal_lacks_the_end):
    ending, folder = killed_after(DUEL), tmp_path / "data"
    (journal,) = folder.glob("matches/*.journal")
    if journal_lacks_the_end:
        *_, (last_block, _) = read_blocks(journal.read_bytes(), len(first_line("journal", 1)))
        journal.write_bytes(journal.read_bytes()[:last_block])
    make_desk()
    assert [(match, duel.level) for match, duel in ProgressFile(folder).progress.duels.items()] == [
        (ending.match_id, "level1")
    ]
    (row,) = connect.finished_matches(folder)
    assert unplayed_cards(folder, connect.load_replay(row.path)) == (ending.hands, "") and not journal.exists()


@pytest.mark.parametrize("resigns", [False, True])
def test_the_daily_result_is_rebuilt_under_its_own_date(killed_after, make_desk, resigns):
    killed_after(DAILY, *[Resign()] * resigns)
    ((day, result),) = make_desk().app.progress.daily.items()
    assert (day.isoformat(), result.outcome == "resigned", result.played_out) == ("2026-03-13", resigns, not resigns)
    assert not resigns or (result.points, result.bot_points, result.rounds) == (2, 2, 1)


def test_the_journal_stays_until_the_record_can_be_saved(killed_after, make_desk, tmp_path):
    ending, in_the_way = killed_after(DUEL), tmp_path / "data" / "progress.lock"
    in_the_way.mkdir()
    assert "cannot be saved" in make_desk().text
    in_the_way.rmdir()
    assert list(make_desk().app.progress.duels) == [ending.match_id]


def test_somebody_elses_replay_counts_for_nothing(killed_after, make_desk, tmp_path):
    killed_after(DAILY)
    shutil.rmtree(tmp_path / "data" / "matches")
    assert not make_desk().app.progress.daily


def test_a_match_that_ends_as_the_player_leaves_is_counted(desk):
    desk.app.enter_session(session := connect.open_lobby(desk.app.config, DAILY))
    wait_until(lambda: session.snapshot().acting, "the first turn")
    session.send(PlayOut())
    wait_until(lambda: session.snapshot().confirmed, "the result")
    desk.app.go_home()
    assert desk.app.progress.daily and list(desk.app.config.data_dir.glob("hands/*.json"))
