"""A match as one file that holds no secret: a summary, the signed records, and a seal over every byte before it."""

from collections.abc import Iterator
from contextlib import suppress
from hashlib import blake2b
from typing import Any, NamedTuple

from core.scoring import result
from net.log.genesis import Genesis, OtherVersion, read_genesis
from net.log.log import Log
from net.log.notices import (
    DesyncReport,
    Invitation,
    Resignation,
)
from net.log.records import Record, is_notice, read_record
from net.storage.blocks import Damaged, Unreadable, block, check_kind, first_line, read_blocks
from net.types.reasons import Problem
from net.wire.codec import Malformed, decode, encode
from net.wire.shapes import WIRE_SEATS, as_index, as_list, as_word, expect

_VERSION = 1
_FIRST_LINE = first_line("replay", _VERSION)
_YEAR_3000 = 32_503_680_000


class Refuted(Problem):
    """A replay that was changed, cut short, or records no fair result."""


class Summary(NamedTuple):
    genesis: Genesis
    played_at: int
    scores: dict[str, int]  # Empty unless the match reached its end.
    winners: tuple[str, ...]


def replay_name(match: bytes) -> str:
    """Its place in the data folder."""
    return f"replays/{match[:8].hex()}.replay"


def write_replay(log: Log, played_at: float) -> bytes:
    outcome = result(log.now.state) if log.now.state else None
    scores = [outcome.scores[seat.home] for seat in log.genesis.seats] if outcome else []
    summary = [log.genesis.value, int(played_at), scores, outcome.winners if outcome else []]
    kept = (one for one in log.records_from(0) if not (is_notice(one, DesyncReport) or is_notice(one, Invitation)))
    records = {record.id: record.value for record in kept}
    data = _FIRST_LINE + b"".join(block(encode(value)) for value in (summary, *records.values()))
    return data + _seal(data)


def read_summary(data: bytes) -> Summary:
    """Checks the seal, but not the records. Raises Unreadable or Refuted."""
    _check_bytes(data)
    try:
        _, content = next(read_blocks(data, len(_FIRST_LINE)))
        return _read_summary(decode(content))
    except OtherVersion:
        raise Unreadable("other_rules") from None
    except (Malformed, Damaged) as error:
        raise Refuted("false_summary", cause=str(error)) from None


def resigned_peers(data: bytes, genesis: Genesis) -> set[int]:
    """Who resigned, without the cost of checking every other record. Raises Refuted."""
    peers = set()
    for _, content in _blocks(data)[1:-1] if b"leave" in data else ():
        if b"leave" in content:
            with suppress(Malformed):
                form, *fields = as_list(decode(content), 3)
                record = read_record(genesis, form, fields)
                peers |= {record.author} if is_notice(record, Resignation) else set()
    return peers


def read_replay(data: bytes) -> Log:
    """Checks every signature, proof, action and state hash, as a spectator would. Raises Unreadable or Refuted."""
    summary = read_summary(data)
    log = Log(summary.genesis)
    for offset, content in _blocks(data)[1:-1]:
        entry = log.now.length
        try:
            form, *fields = as_list(decode(content), 3)
            expect(log.receive(read_record(log.genesis, form, fields)), "the record does not belong there")
        except Malformed as error:
            raise Refuted("bad_record", entry=entry, offset=offset, cause=str(error)) from None
        if rejection := log.rejections.get(log.now.head):
            name = log.genesis.name_of(log.written[log.now.head].author)
            raise Refuted("bad_entry", entry=entry, offset=offset, name=name, cause=str(rejection))
    if log.void:
        raise Refuted("void_replay", offence=log.accusation)
    outcome = result(log.now.state) if log.now.state else None
    if outcome is None:
        raise Refuted("unfinished", entry=log.now.length)
    if (outcome.scores, outcome.winners) != (summary.scores, summary.winners):
        raise Refuted("false_result", offset=len(_FIRST_LINE))
    return log


def records_of(data: bytes, genesis: Genesis) -> Iterator[Record]:
    """Each with its signature checked, for a log of that match to judge. Raises Unreadable, Refuted or Malformed."""
    _check_bytes(data)
    for _, content in _blocks(data)[1:-1]:
        form, *fields = as_list(decode(content), 3)
        yield read_record(genesis, form, fields)


def _seal(data: bytes) -> bytes:
    return block(encode(["seal", blake2b(data, digest_size=32).digest()]))


_SEAL_SIZE = len(_seal(b""))


def _is_sealed(data: bytes) -> bool:
    return data[-_SEAL_SIZE:] == _seal(data[:-_SEAL_SIZE])


def _check_bytes(data: bytes) -> None:
    if data and _FIRST_LINE.startswith(data):
        raise Refuted("cut_at", offset=len(data))
    if not data.startswith(_FIRST_LINE) and _is_sealed(_FIRST_LINE + data[len(_FIRST_LINE) :]):
        offset = next(offset for offset, byte in enumerate(_FIRST_LINE) if data[offset] != byte)
        one_bit = (data[offset] ^ _FIRST_LINE[offset]).bit_count() == 1
        if one_bit or not data[offset : offset + 1].isdigit():  # Any other digit is another version.
            raise Refuted("damaged_at", offset=offset)
    check_kind(data, "replay", _VERSION)
    if not _is_sealed(data):
        blocks = _blocks(data)
        if blocks and blocks[-1][1].startswith(encode(["seal", None])[:-1]):
            raise Refuted("seal_broken", offset=blocks[-1][0])
        raise Refuted("cut_at", offset=len(data))


def _blocks(data: bytes) -> list[tuple[int, bytes]]:
    blocks = []
    try:
        for found in read_blocks(data, len(_FIRST_LINE)):
            blocks.append(found)
    except Damaged as damage:
        raise Refuted(
            "cut_record" if damage.cut else "damaged_record", offset=damage.offset, record=len(blocks)
        ) from None
    return blocks


def _read_summary(value: Any) -> Summary:
    written, played_at, scores, winners = as_list(value, 4)
    genesis = read_genesis(written)
    points = [as_index(score, 1 << 16) for score in as_list(scores, len(genesis.seats) if scores else 0)]
    by_home = {seat.home: score for seat, score in zip(genesis.seats, points, strict=False)}
    named = tuple(as_word(winner, by_home) for winner in as_list(winners, most=WIRE_SEATS))
    return Summary(genesis, as_index(played_at, _YEAR_3000), by_home, named)
