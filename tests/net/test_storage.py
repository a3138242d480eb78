"""Journals and replays, starting from the samples that every later version must still open."""

import os
import stat
import sys
from pathlib import Path

import pytest

from net import connect
from net.storage.archive import load_replay
from net.storage.blocks import LARGEST_FILE, Unreadable, block, read_blocks
from net.storage.folder import DataFolder
from net.storage.journal import read_journal
from net.storage.replay import Refuted, _seal, read_replay, read_summary
from net.storage.resuming import restore
from net.types.reasons import ReplayError
from net.types.snapshots import Phase
from net.wire.codec import decode, encode
from tests.net.words import refused, worded

SAMPLES = Path(__file__).parents[1] / "samples"
REPLAY = (SAMPLES / "version-1.replay").read_bytes()
JOURNAL = (SAMPLES / "version-1.journal").read_bytes()
FIRST_LINE = b"Cosmic Conquest replay 1\n"


def flipped(data, offset, bit):
    return data[:offset] + bytes([data[offset] ^ 1 << bit]) + data[offset + 1 :]


def resealed(change):
    """What someone who knows the format can do: change the records, and make the checksums fit."""
    values = [decode(content) for _, content in read_blocks(REPLAY, len(FIRST_LINE))][:-1]
    change(values)
    data = FIRST_LINE + b"".join(block(encode(value)) for value in values)
    return data + _seal(data)


def test_the_sample_replay_opens():
    match = load_replay(SAMPLES / "version-1.replay")
    assert match.phase is Phase.OVER and match.confirmed and not match.hands
    assert (len(match.turns), match.state_hash) == (
        24,
        "f9157438300e46222d3f5229b628fc773fea6377a57e2685b8402d1b02d6b950",
    )


def test_the_sample_journal_opens():
    contents = read_journal(JOURNAL)
    restored = restore(contents)
    assert (restored.log.now.length, restored.log.now.state_hash.hex()) == (
        24,
        "f1361cfa4809d39d0f28ad9fec585c2f4ec3f37378dc8fca248e5437b08ef37b",
    )
    assert restored.port == 24816 and restored.addresses and not contents.progress.finished


def test_a_replay_holds_no_secret_and_no_address():
    opening = read_journal(JOURNAL).opening
    assert opening.genesis.id == read_summary(REPLAY).genesis.id
    for private in (opening.identity.secret, opening.lock, b"10.0.0."):
        assert private in JOURNAL and private not in REPLAY


def test_any_changed_bit_is_refused_with_its_place():
    starts = [offset for offset, _ in read_blocks(REPLAY, len(FIRST_LINE))]
    edges = [*range(60), *range(len(REPLAY) - 60, len(REPLAY))]
    changes = [(offset, offset % 8) for offset in range(len(REPLAY))] + [(o, bit) for o in edges for bit in range(8)]
    for offset, bit in changes:
        place = max((start for start in starts if start <= offset), default=offset)
        with refused(Refuted, rf"byte {place}\b" if offset in edges else "byte") as refusal:
            read_replay(flipped(REPLAY, offset, bit))
        assert f"byte {place}" in worded(refusal.value)


def test_a_replay_cut_anywhere_or_added_to_is_refused():
    starts = [offset for offset, _ in read_blocks(REPLAY, len(FIRST_LINE))]
    for length in (*range(1, 80), *starts, *range(80, len(REPLAY), 37), len(REPLAY) - 1):
        with refused(Refuted, "cut short"):
            read_replay(REPLAY[:length])
    for extra in (b"\n", block(b"x")):
        with pytest.raises(Refuted):
            read_replay(REPLAY + extra)


def change_a_move(values):
    values[20][1] = values[20][1][:-1] + bytes([values[20][1][-1] ^ 1])


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (change_a_move, r"fails at entry \d+ .*signature is wrong"),
        (lambda values: values.pop(8), "fails at entry 7 .*does not belong"),
        (lambda values: values.insert(5, values[4]), "does not belong"),
        (lambda values: values.__delitem__(slice(-8, None)), "before the end"),
        (lambda values: values[0][2].__setitem__(0, 99), "false summary"),
        (lambda values: values[0][0][8][0].__setitem__(0, "Another name"), "another match"),
    ],
)
def test_making_the_checksums_fit_does_not_help(change, complaint):
    with refused(Refuted, complaint):
        read_replay(resealed(change))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b'{"position": {}}', "not a Cosmic Conquest replay"),
        (JOURNAL, "is a journal, not a replay"),
        (REPLAY.replace(b"replay 1", b"replay 2", 1), "newer version"),
        (b"Cosmic Conquest replay 3\nanything", "newer version"),
        (resealed(lambda values: values[0][0].__setitem__(0, 2)), "another version"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_replay_is_named_and_left_alone(content, cause, tmp_path):
    path = tmp_path / "é x.replay"
    path.write_bytes(content)
    with refused(ReplayError, cause) as refusal:
        load_replay(path)
    assert refusal.value.unreadable and path.read_bytes() == content


def test_missing_oversized_and_folder_replays(tmp_path):
    with (tmp_path / "big").open("wb") as big:
        big.truncate(LARGEST_FILE + 1)
    for path, cause in ((tmp_path / "big", "too large"), (tmp_path / "none", "cannot be read"), (tmp_path, "folder")):
        with refused(ReplayError, cause) as refusal:
            load_replay(path)
        assert refusal.value.unreadable


def test_only_a_journals_last_block_may_be_torn():
    starts = [offset for offset, _ in read_blocks(JOURNAL, len(b"Cosmic Conquest journal 1\n"))]
    last = starts[-1]
    for length in range(last, len(JOURNAL)):
        for litter in (b"", bytes(len(JOURNAL) - length)):
            if JOURNAL[:length] + litter != JOURNAL:
                assert read_journal(JOURNAL[:length] + litter).length == last
    for offset in (*range(0, last, 11), *(start + byte for start in starts[:-1] for byte in range(12))):
        with pytest.raises(Unreadable):
            read_journal(flipped(JOURNAL, offset, offset % 8))


def test_lists_are_newest_first_with_one_row_a_match_and_skip_what_is_damaged(tmp_path):
    assert connect.unfinished_matches(tmp_path / "none") == connect.finished_matches(tmp_path / "none") == []
    for folder, suffix, data in (("matches", "journal", JOURNAL), ("replays", "replay", REPLAY)):
        (tmp_path / folder / f"folder.{suffix}").mkdir(parents=True)
        for age, (name, content) in enumerate(
            {"bad": flipped(data, 900, 0), "new": data, "old": data, "empty": b""}.items()
        ):
            path = tmp_path / folder / f"{name}.{suffix}"
            path.write_bytes(content)
            os.utime(path, (0, 1e9 - age))
    (saved,), (replay,) = connect.unfinished_matches(tmp_path), connect.finished_matches(tmp_path)
    assert (saved.path.stem, saved.networked, [seat.local for seat in saved.seats]) == (
        "new",
        True,
        [True, False, False],
    )
    assert set(replay.winners) <= set(replay.scores) == {seat.home for seat in replay.seats}
    assert len(connect.unusable_journals(tmp_path)) == 3

    in_use = DataFolder(tmp_path).open_journal(saved.path)
    connect.forget(saved)
    assert [match.path.stem for match in connect.unfinished_matches(tmp_path)] == ["old"]
    in_use.close()
    assert saved.path.exists()
    connect.forget(saved)
    assert not saved.path.exists()


def test_a_journal_is_private_locked_and_cut_back_when_written(tmp_path):
    folder = DataFolder(tmp_path)
    file = folder.create_journal("x")
    file.write_at(0, b"first torn tail")
    file.write_at(5, b"!")
    (path,) = folder.journals()
    assert file.read() == b"first!"
    assert sys.platform == "win32" or stat.S_IMODE(path.stat().st_mode) == 0o600
    with pytest.raises(BlockingIOError):
        folder.open_journal(path)
    file.close(delete=True)
    assert not list(path.parent.iterdir())
