"""A data folder that the released build 3b7ed2c wrote, and what that build showed for it in facts.json.

Never make these samples again with a later build.
"""

import json
import shutil
from contextlib import closing
from dataclasses import replace
from datetime import date

import pytest

from client.storage.kept_hands import unplayed_cards
from client.storage.progress import DailyResult, ProgressFile
from core.notation.write_position import write_position
from core.options import PRESETS
from net import connect
from net.evening.items import player_id
from net.evening.player import read_secret
from net.types.requests import PlayOut
from net.types.snapshots import Phase
from net.wire.identity import Identity
from tests.support.processes import GAME, ROOT, run, wait_until

RELEASED = ROOT / "tests" / "samples" / "3b7ed2c"
FACTS = json.loads((RELEASED / "facts.json").read_bytes())


@pytest.fixture
def desk(make_desk, tmp_path):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    return make_desk(name="")


def lists(hands):
    return {home: list(cards) for home, cards in hands.items()}


def test_the_settings_open(desk):
    settings = desk.app.settings
    assert (settings.name, settings.volume, settings.text_size, settings.lessons_done) == (
        "Zoë",
        40,
        125,
        ("lift-off",),
    )
    assert settings.keys == (("hint", "backspace"), ("refuel", "z"), ("undo", "r"))
    assert (settings.rules, settings.timer, settings.routes) == (PRESETS["quick"], 60, False)
    assert (settings.solo_bots, settings.lan_bots) == (("level2",), ("normal",))


def test_the_progress_opens(desk):
    progress = desk.app.progress
    assert progress.stars == {"slingshot-1": 3} and progress.streak(desk.day) == 2
    assert progress.daily == {date(2026, 3, 13): DailyResult("lost", 8, 10, 12)}
    assert list(progress.duels) == [FACTS["duel"]["match"]] and sum(progress.record("level2")) == 1


def test_the_daily_board_goes_on_with_its_rules_and_hands(desk):
    desk.use("Daily board")
    desk.use("Play")
    desk.wait_until(lambda: desk.app.session.snapshot().acting)
    match = desk.app.session.snapshot()
    then, now = FACTS["daily"]["position"], write_position(match.state)
    assert len(match.turns) == FACTS["daily"]["turns"] and lists(match.hands) == {"Zarv": then["hands"]["Zarv"]}
    assert all(now[field] == then[field] for field in then.keys() - {"hands"})
    desk.app.session.send(PlayOut())
    desk.wait_until(lambda: desk.day in desk.app.progress.daily)
    assert ProgressFile(desk.app.config.data_dir).progress.unfinished == {}
    assert connect.load_replay(desk.app.session.snapshot().replay).options == match.options


def test_the_replays_and_the_kept_hands_open(desk):
    folder = desk.app.config.data_dir
    replays = {row.match_id: connect.load_replay(row.path) for row in connect.finished_matches(folder)}
    for facts in FACTS["duel"], FACTS["ranked"]:
        replay = replays[facts["match"]]
        assert (len(replay.turns), replay.state_hash) == (facts["turns"], facts["state"])
    hands, problem = unplayed_cards(folder, replays[FACTS["duel"]["match"]])
    assert (lists(hands), problem) == (FACTS["duel"]["hands"], "")


def test_the_evening_opens_as_a_past_one_with_the_players_own_key(desk):
    folder = desk.app.config.data_dir
    [evening] = connect.past_evenings(folder)
    me = player_id(Identity(read_secret((folder / "player.key").read_bytes())).key, "Zoë")
    rows = {(row.name, row.played, row.player == me) for row in evening.standings}
    assert rows == {("Zoë", 1, True), ("Player 2", 1, False)}
    assert connect.load_replay(evening.matches[0].replay).match_id == evening.matches[0].id


@pytest.mark.parametrize("restarts", [1, 2])
def test_a_paused_private_match_resumes(desk, restarts):
    config, facts = replace(desk.app.config, patience=60), FACTS["unfinished"]
    for _ in range(restarts):
        (saved,) = (row for row in connect.unfinished_matches(config.data_dir) if row.networked)
        with closing(connect.resume(config, saved.path)) as session:
            wait_until(lambda: session.snapshot().phase is Phase.PLAYING, "the match")
            match = session.snapshot()
        assert (match.match_id, match.state_hash, lists(match.hands)) == (
            facts["match"],
            facts["state"],
            facts["hands"],
        )
        assert match.paused_at is not None and match.timer == 3600
        wait_until(lambda: any(row.networked for row in connect.unfinished_matches(config.data_dir)), "the lock")


def test_standings_rebuilds_a_missing_result_from_its_replay(tmp_path):
    shutil.copytree(RELEASED / "data", tmp_path / "data", ignore=shutil.ignore_patterns("*.result"))
    for _ in ("rebuilt", "read back"):
        rows = run(*GAME, "standings", "--json", "--no-discovery", "--data-dir", tmp_path / "data").events()
        assert {(row["name"], row["played"]) for row in rows} == {("Zoë", 1), ("Player 2", 1)}
