"""Files past a stated limit are refused with that limit, in little memory; those at the limit are read."""

import json
import shutil
import sys

import pytest

from core.errors import InvalidNotation
from core.notation.read_position import read_position
from net.evening.player import read_secret
from net.storage import blocks, journal
from net.storage.blocks import MOST_RECORDS, Unreadable, block, first_line, read_blocks
from net.storage.replay import _seal
from net.storage.resuming import restore
from net.wire.codec import decode, encode
from tests.support.processes import GAME, ROOT, run

JOURNAL = (ROOT / "tests" / "samples" / "version-1.journal").read_bytes()
JOURNAL_LINE, REPLAY_LINE = b"Cosmic Conquest journal 1\n", b"Cosmic Conquest replay 1\n"
SHIP = {"at": [0, 0]}


def in_500_megabytes(*arguments):
    limit = ("sh", "-c", 'ulimit -v 512000; exec "$@"', "sh") if sys.platform == "linux" else ()
    return run(*limit, *GAME, *arguments)


@pytest.mark.parametrize("sealed", [False, True])
def test_a_replay_of_millions_of_tiny_blocks(sealed, tmp_path):
    data = REPLAY_LINE + block(b"\x91\0") * (66_000_000 // 14)
    if sealed:
        summary = next(read_blocks((ROOT / "tests/samples/version-1.replay").read_bytes(), len(REPLAY_LINE)))[1]
        data = REPLAY_LINE + block(summary) + data[len(REPLAY_LINE) :]
        data += _seal(data)
    (path := tmp_path / "many.replay").write_bytes(data)
    verify = in_500_megabytes("verify", path, "--data-dir", tmp_path)
    path.unlink()
    assert verify.status == 2 and "more than 250,000 records" in verify.stderr, verify


def test_a_journal_of_too_many_blocks_or_items(monkeypatch):
    count = len(list(journal.read_journal(JOURNAL).items()))
    more = block(encode([0, 0, [["address", 0, "10.0.0.1", 1, 1]] * 200]))
    for module in (blocks, journal):
        monkeypatch.setattr(module, "MOST_RECORDS", count + 200)
    restore(journal.read_journal(JOURNAL + more))
    for data in (JOURNAL + more * 2, JOURNAL + block(encode([0, 0, []])) * (count + 200)):
        with pytest.raises(Unreadable) as refusal:
            restore(journal.read_journal(data))
        assert refusal.value.reason.code == "too_many_records"


def test_an_evening_file_of_too_many_blocks_is_passed_over(tmp_path):
    shutil.copytree(ROOT / "tests/samples/evening-v1", tmp_path, dirs_exist_ok=True)
    (tmp_path / "evening/many.result").write_bytes(first_line("evening", 1) + block(b"\0") * (MOST_RECORDS + 1))
    ranking = run(*GAME, "standings", "--no-discovery", "--interface", "127.0.0.1", "--json", "--data-dir", tmp_path)
    assert (ranking.status, ranking.stderr) == (0, "")
    assert [row["name"] for row in ranking.events()] == ["Bob", "Zoë"]


def test_a_player_key_of_too_many_blocks_is_a_damaged_one():
    assert read_secret(first_line("player", 1) + block(b"\0") * (MOST_RECORDS + 1)) is None


def test_a_journal_with_a_lock_of_another_length():
    genesis, secret, _, networked = decode(next(read_blocks(JOURNAL, len(JOURNAL_LINE)))[1])
    with pytest.raises(Unreadable):
        journal.read_journal(JOURNAL_LINE + block(encode([genesis, secret, bytes(33), networked])))


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ({"position": {"ships": [SHIP] * 50_000}}, "ships may have at most 256 entries, not 50,000"),
        ({"position": {}, "actions": [{"do": "end"}] * 100_001}, "actions may have at most 100,000 entries"),
    ],
    ids=["ships", "actions"],
)
def test_apply_names_the_limit(given, complaint, tmp_path):
    (path := tmp_path / "position.json").write_text(json.dumps(given))
    applied = in_500_megabytes("apply", path, "--legal")
    assert applied.status == 2 and complaint in applied.stderr, applied


@pytest.mark.parametrize(
    ("position", "complaint"),
    [
        ({"hands": {"Zarv": ["?"] * 257}}, "hands.Zarv may have at most 256"),
        ({"placed": ["pulsar"] * 257}, "placed may have at most 256"),
        ({"planets": [SHIP] * 4097}, "planets may have at most 4,096"),
        ({"cards": [SHIP] * 4097}, "cards may have at most 4,096"),
        ({"round": 10**30}, "round must be from 1 to 2000000000"),
        ({"deadline": 10**30}, "deadline must be from 0 to 3000000000"),
    ],
)
def test_every_count_and_number_of_a_position_has_a_limit(position, complaint):
    with pytest.raises(InvalidNotation, match=complaint):
        read_position(position)


def test_the_position_with_the_most_legal_actions_is_answered(tmp_path):
    position = {"size": [64, 64], "ships": [SHIP] * 256, "hands": {"Zarv": ["?"] * 256}, "round": 2_000_000_000}
    (path := tmp_path / "position.json").write_text(json.dumps({"position": position}))
    applied = in_500_megabytes("apply", path, "--legal")
    assert applied.status == 0 and len(applied.events()[0]["legal"]) > 100_000, applied.stderr
