from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest

from client.storage.progress import DailyResult, Duel, Progress, ProgressFile
from core.actions import Refuel
from tests.support.processes import ROOT

TEXT = (ROOT / "tests" / "samples" / "progress-v1.json").read_text(encoding="utf-8")
DAY = date(2026, 3, 14)
SAMPLE = Progress(
    {"slingshot-1": 3, "braking-2": 1},
    frozenset(DAY - timedelta(back) for back in (1, 2, 4)),
    {DAY - timedelta(1): DailyResult("won", 9, 7, 14)},
    {DAY: ((Refuel(0),),)},
    {"5f0c": Duel("level1", "won"), "9b21": Duel("level2", "resigned")},
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_sample_opens_however_it_was_saved_and_survives_a_save(tmp_path, encoding):
    (tmp_path / "progress.json").write_bytes(TEXT.replace("\n", "\r\n").encode(encoding))
    file = ProgressFile(tmp_path)
    assert (file.progress, file.problem, file.change(lambda same: same)) == (SAMPLE, "", "")
    assert ProgressFile(tmp_path).progress == SAMPLE


def test_a_streak_lasts_until_a_whole_day_is_missed():
    assert [SAMPLE.streak(DAY + timedelta(later)) for later in (-1, 0, 1)] == [2, 2, 0]
    assert SAMPLE.with_stars("edge-1", 1, DAY).streak(DAY) == 3
    assert Progress(days=frozenset({date.min})).streak(DAY) == 0


def test_the_best_stars_and_the_first_daily_result_stay():
    later = SAMPLE.with_stars("slingshot-1", 1, DAY).with_daily(DAY - timedelta(1), DailyResult("won", 16, 0, 9))
    assert (later.stars, later.daily) == (SAMPLE.stars, SAMPLE.daily)


def test_two_windows_keep_each_others_stars(tmp_path):
    one, other = ProgressFile(tmp_path), ProgressFile(tmp_path)
    one.change(lambda done: done.with_stars("edge-1", 2, DAY))
    other.change(lambda done: done.with_stars("raid-1", 3, DAY))
    assert ProgressFile(tmp_path).progress.stars == {"edge-1": 2, "raid-1": 3}


def test_two_windows_keep_each_others_duels_and_count_none_twice(tmp_path):
    one, other = ProgressFile(tmp_path), ProgressFile(tmp_path)
    one.change(lambda done: done.with_duel("a", Duel("level3", "won")).with_duel("b", Duel("level3", "resigned")))
    other.change(lambda done: done.with_duel("a", Duel("level3", "won")).with_duel("c", Duel("level3", "lost")))
    assert ProgressFile(tmp_path).progress.record("level3") == (1, 2, 0)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        (TEXT[:40], "cut short"),
        ('{"volume": 3}', "not a progress file"),
        ('{"stars": {"edge-1": 4}}', 'stars["edge-1"] must be from 0 to 3'),
        ('{"stars": []}', "stars must be an object"),
        ('{"days": [20260314]}', "days[0] must be a date"),
        (TEXT.replace('"won"', '"best"'), 'daily["2026-03-13"].outcome'),
        (TEXT.replace("refuel", "warp"), 'unfinished["2026-03-14"][0][0].do'),
        (TEXT.replace("level2", "level9"), 'duels["9b21"].level'),
    ],
)
def test_a_damaged_file_is_set_aside_with_a_notice(tmp_path, make_desk, content, cause):
    path = tmp_path / "data" / "progress.json"
    path.parent.mkdir()
    path.write_text(content, encoding="utf-8")
    desk = make_desk()
    assert cause in desk.text and desk.app.progress == Progress()
    assert path.read_text(encoding="utf-8") == content
    desk.app.change_progress(lambda done: done.with_stars("edge-1", 2, DAY))
    assert [copy.read_text(encoding="utf-8") for copy in path.parent.glob("progress.damaged-*")] == [content]
    assert ProgressFile(path.parent).progress.stars == {"edge-1": 2}


def test_a_newer_file_is_never_overwritten(tmp_path):
    path, newer = tmp_path / "progress.json", '{"version": 2, "stars": {}}'
    path.write_text(newer)
    file = ProgressFile(tmp_path)
    file.change(lambda done: done.with_stars("edge-1", 2, DAY))
    assert "newer version" in file.problem and file.progress.stars == {"edge-1": 2}
    assert path.read_text() == newer


def test_copies_that_save_at_the_same_moment_lose_nothing(tmp_path):
    def earn(puzzle):
        return ProgressFile(tmp_path).change(lambda done: done.with_stars(puzzle, 1, DAY))

    puzzles = [f"raid-{number}" for number in range(24)]
    with ThreadPoolExecutor(4) as copies:
        assert not any(copies.map(earn, puzzles))
    assert sorted(ProgressFile(tmp_path).progress.stars) == sorted(puzzles)


def test_years_of_play_open(tmp_path):
    days = frozenset(DAY - timedelta(back) for back in range(2000))
    ProgressFile(tmp_path).change(lambda done: done._replace(days=days))
    assert ProgressFile(tmp_path).progress.streak(DAY) == 2000
