"""Copy and Save."""

import csv
import errno
import io
import re
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from client.evening import export
from client.graphics.palette import CAUTION
from tests.client import evening_scenes as scenes

TRICKS = (
    "=1+1",
    "+SUM(A1)",
    "-2",
    "@everyone",
    "＝1+1",
    "1/2",
    "TRUE",
    "a;=1+1",
    'a",=1',
    "*b* x.com",
    "May 4",
    "a;1/2",
)


def _open(desk, evening):
    scenes.attend(desk, evening)
    desk.use("The evening")


def test_copy_and_save_give_the_whole_ranking_and_replace_nothing(desk, documents):
    _open(desk, evening := scenes.evening_of(stage="finished"))
    desk.use("Copy")
    title, _, first, *rest = desk.clipboard.splitlines()
    winner = evening.standings[0]
    assert title == "Friday night cup · 14 Mar 2026" and len(rest) == 10
    assert first == f"🥇 {winner.name} (Finalist) · {winner.points} points"
    for name in ("2026-03-14 Friday night cup", "2026-03-14 Friday night cup (2)"):
        desk.use("Save")
        assert f"{name}.png".replace(" ", "") in desk.text.replace(" ", "")
    assert len(list(documents().iterdir())) == 4
    rows = list(csv.DictReader(io.StringIO((documents() / f"{name}.csv").read_text("utf-8-sig"))))
    assert [(int(row["rank"]), int(row["points"])) for row in rows] == [(r.rank, r.points) for r in evening.standings]
    with Image.open(documents() / f"{name}.png") as picture:
        gold = tuple(round(255 * part) for part in CAUTION[:3])
        assert picture.getpixel((640, 479)) == gold != picture.getpixel((290, 539))  # The tops of two steps.
        last_row = picture.crop((700, 730 + 4 * 46, 900, 730 + 5 * 46)).convert("L")
        assert last_row.getextrema()[1] > 230


def test_names_stay_text_in_a_spreadsheet_and_a_chat():
    evening = scenes.evening_of(TRICKS, 1, name="@here")
    text = export.csv_text(evening)
    names = [row[1] for row in csv.reader(io.StringIO(text))][1:]
    assert sorted(name.replace("'", "") for name in names) == sorted(TRICKS)
    assert sorted(name for name in names if name[0] != "'") == sorted(["a;'=1+1", 'a",=1', "a;1/2"])
    by_semicolons = [cell for row in csv.reader(io.StringIO(text), delimiter=";") for cell in row]
    assert not [cell for cell in by_semicolons if cell.startswith(tuple("=+-@"))]
    assert not re.search(r"[@*]|x\.com", export.chat_text(evening))


@pytest.mark.parametrize("name", ["../../up", "C:\\CON", "."])
def test_a_name_cannot_choose_the_file_or_break_it(tmp_path, monkeypatch, name):
    monkeypatch.setattr(export, "poster", lambda _: b"")
    path = export.save(scenes.evening_of(name=name), tmp_path / "in")
    assert path.parent == tmp_path / "in" and re.fullmatch(r"2026-03-14[\w ]*\.png", path.name) and path.exists()


def test_a_partial_ranking_says_so_and_has_no_ranks(tmp_path):
    evening = replace(scenes.evening_of(), missing=4)
    assert "only 6 of 10 matches" in export.chat_text(evening) and "\n1. " not in export.chat_text(evening)
    assert {row[0] for row in csv.reader(io.StringIO(export.csv_text(evening)))} == {"rank", ""}
    assert "incomplete" in export.save(evening, tmp_path).name


def test_a_failed_save_names_its_cause_and_leaves_nothing(desk, documents, monkeypatch):
    def full_disk(path, *arguments, real=Path.open, **named):
        if path.suffix == ".csv":
            raise OSError(errno.ENOSPC, "No space left on device", str(path))
        return real(path, *arguments, **named)

    _open(desk, scenes.evening_of())
    monkeypatch.setattr(Path, "open", full_disk)
    desk.use("Save")
    assert "cannot be saved: No space left on device." in desk.text and list(documents().iterdir()) == []


def test_the_usual_name_of_an_evening_keeps_its_apostrophe_in_the_file(tmp_path, monkeypatch):
    monkeypatch.setattr(export, "poster", lambda _: b"")
    assert export.save(scenes.evening_of(name="Olga's evening"), tmp_path).name == "2026-03-14 Olga's evening.png"
