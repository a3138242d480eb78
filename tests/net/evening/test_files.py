"""Evenings in a real data folder: today's format, and what version 1 stored."""

import shutil
from pathlib import Path

import pytest

from net import connect
from net.evening.items import Outcome, check_item
from net.evening.ledger import Ledger, stored_evenings
from net.evening.outcomes import check_replay
from net.storage.blocks import block, first_line, whole_contents
from net.storage.folder import DataFolder
from net.wire.codec import decode, encode

SAMPLES = Path(__file__).parents[2] / "samples"
OLD_LINE = first_line("evening", 1)


def copy_of(sample, folder):
    shutil.copytree(SAMPLES / sample, folder, dirs_exist_ok=True)
    return folder


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def summary(evening):
    return evening.name, [(row.name, row.points) for row in evening.standings]


def test_the_sample_of_version_2_opens_holds_its_checks_and_is_written_as_it_was(tmp_path):
    source, target = DataFolder(copy_of("evening-v2", tmp_path / "source")), DataFolder(tmp_path / "target")
    [evening] = connect.past_evenings(source.folder)
    assert summary(evening) == ("Friday", [("Cy", 8), ("Zoë", 4), ("Bob", 0)]) and len(evening.podium) == 3
    assert (evening.date, evening.deputy, evening.announcement.subject) == ("2027-01-15", "Bob", "Pizza is here")
    [about] = stored_evenings(source)
    ledger, copy = Ledger(source, about), Ledger(target, about)
    for item in ledger.items.values():
        is_result, payload = isinstance(item, Outcome), ledger.payload(item.id)
        assert (check_replay if is_result else check_item)(payload) == item
        copy.add(item, payload * is_result)
    copy.make_current()
    assert contents(target.folder) == contents(source.folder)


def test_an_evening_whose_own_note_is_damaged_still_opens(tmp_path):
    [whole] = connect.past_evenings(copy_of("evening-v2", tmp_path))
    next(tmp_path.glob("evenings/*/about")).write_bytes(b"")
    assert connect.past_evenings(tmp_path) == [whole]


@pytest.mark.parametrize("kind", ["01", "02", "03", "04"])
def test_an_evening_with_a_damaged_item_is_not_passed_off_as_whole(tmp_path, kind):
    path = min(copy_of("evening-v2", tmp_path).glob(f"evenings/*/{kind}*.item"))
    path.write_bytes(path.read_bytes()[:-9])
    (path.parent / "copy of a file.item").write_bytes(b"")
    [evening] = connect.past_evenings(tmp_path)
    assert evening.missing == 1 and not evening.podium


def test_what_version_1_stored_opens_as_a_past_evening_and_is_left_as_it_was(tmp_path):
    before = contents(copy_of("evening-v1", tmp_path))
    [evening] = connect.past_evenings(tmp_path)
    assert summary(evening) == ("Friday", [("Bob", 4), ("Zoë", 0)])
    assert connect.load_replay(evening.matches[0].replay).match_id == evening.matches[0].id
    assert before.items() <= contents(tmp_path).items() and connect.past_evenings(tmp_path) == [evening]
    shutil.rmtree(tmp_path / "evening")
    assert connect.past_evenings(tmp_path) == [evening]


def add_old_match(folder, number, rename):
    """The sample's match once more, as a later one."""
    for path in sorted((SAMPLES / "evening-v1/evening").glob("0[23]*")):
        header, *replay = whole_contents(path.read_bytes(), OLD_LINE)
        kind, date, value = decode(header)
        value[0] = bytes([number]) * 32
        if kind == "claim":
            value[4] += number
        else:
            value[3] = [[home, key, rename.get(name, name), place] for home, key, name, place in value[3]]
        blocks = encode([kind, date + number, value]), *replay
        (folder / "evening" / f"{number}{path.name}").write_bytes(OLD_LINE + b"".join(map(block, blocks)))


def test_version_1s_renamed_player_stays_one_and_its_closed_matches_are_an_earlier_evening(tmp_path):
    [first] = connect.past_evenings(copy_of("evening-v1", tmp_path / "first"))
    folder = copy_of("evening-v1", tmp_path / "later")
    add_old_match(folder, 1, {})
    add_old_match(folder, 2, {"Bob": "Robert"})
    marker = ["marker", 0, [2, "The cup", bytes.fromhex(first.matches[0].id)[:8]]]
    (folder / "evening/new.marker").write_bytes(OLD_LINE + block(encode(marker)))
    assert list(map(summary, connect.past_evenings(folder))) == [
        ("The cup", [("Robert", 8), ("Zoë", 0)]),
        ("Friday", [("Robert", 4), ("Zoë", 0)]),
    ]
