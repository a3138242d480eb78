"""The two signed objects: entries, which form the chain, and notices, which lie beside it."""

from dataclasses import dataclass
from typing import Any, ClassVar

from net.log.genesis import Genesis
from net.types.text import LONGEST_CHAT
from net.wire.codec import decode, digest, encode
from net.wire.identity import SIGNATURE_SIZE, Identity, is_signed
from net.wire.messages import SignedEntry, SignedNotice, SignedRecord
from net.wire.shapes import as_bytes, as_index, as_list, as_text, as_word, expect

_LARGEST_ENTRY = 8 << 10
_LARGEST_NOTICE = 32 << 10
_ABOUT_A_HEAD = ("yes", "no", "return", "end")
# Table talk is the notices that the log does not keep.
COUNTED = ("pause", "unpause", "hint")
ANSWERS = ("admit", "refuse")
TABLE_TALK = ("chat", "late", "away", *COUNTED, *ANSWERS)
MOST_COUNTED = 500


@dataclass(frozen=True)
class _Signed:
    form: ClassVar[str]
    id: bytes
    body: bytes
    signature: bytes
    author: int
    kind: str
    payload: Any

    @property
    def value(self) -> list[Any]:
        return [self.form, self.body, self.signature]

    @property
    def message(self) -> SignedRecord:
        return (SignedEntry if self.form == "entry" else SignedNotice)(self.body, self.signature)


@dataclass(frozen=True)
class Entry(_Signed):
    form = "entry"
    seq: int
    prev: bytes
    state: bytes | None


@dataclass(frozen=True)
class Notice(_Signed):
    form = "notice"
    head: bytes | None  # The point in the log that it speaks of, if any.


Record = Entry | Notice


def record_id(message: SignedRecord) -> bytes:
    return digest(message.kind, message.body)


def read_record(genesis: Genesis, form: Any, fields: list[Any]) -> Record:
    """Checks the encoding, the match and the signature. An entry's payload is for LogState to judge."""
    body, signature = as_list(fields, 2)
    read = _read_entry if as_word(form, ("entry", "notice")) == "entry" else _read_notice
    record = read(genesis, as_bytes(body), as_bytes(signature, SIGNATURE_SIZE))
    expect(is_signed(genesis.roster[record.author], form, body, signature), "the signature is wrong")
    return record


def sign_entry(
    genesis: Genesis, identity: Identity, seq: int, prev: bytes, kind: str, payload: object, state: bytes | None
) -> Entry:
    body = encode([genesis.id, seq, prev, genesis.peer_of(identity.key), kind, payload, state])
    return _read_entry(genesis, body, identity.sign("entry", body))


def sign_notice(genesis: Genesis, identity: Identity, kind: str, payload: object = None) -> Notice:
    body = encode([genesis.id, genesis.peer_of(identity.key), kind, payload])
    return _read_notice(genesis, body, identity.sign("notice", body))


def _read_entry(genesis: Genesis, body: bytes, signature: bytes) -> Entry:
    expect(len(body) <= _LARGEST_ENTRY, "the entry is too large")
    match, seq, prev, author, kind, payload, state = as_list(decode(body), 7)
    expect(match == genesis.id, "the entry belongs to another match")
    signed = (digest("entry", body), body, signature, as_index(author, len(genesis.roster)), as_text(kind, 16), payload)
    return Entry(*signed, as_index(seq, 1 << 32), as_bytes(prev, 32), None if state is None else as_bytes(state, 32))


def _read_notice(genesis: Genesis, body: bytes, signature: bytes) -> Notice:
    expect(len(body) <= _LARGEST_NOTICE, "the notice is too large")
    match, author, kind, payload = as_list(decode(body), 4)
    expect(match == genesis.id, "the notice belongs to another match")
    author, head = as_index(author, len(genesis.roster)), None
    if as_word(kind, (*_ABOUT_A_HEAD, *TABLE_TALK, "report", "leave", "next")) in _ABOUT_A_HEAD:
        head = as_bytes(payload, 32)
    elif kind == "report":
        head, _, _ = map(as_bytes, as_list(payload, 3))
    elif kind in TABLE_TALK:
        _check_talk(genesis, author, kind, payload)
    else:
        expect(payload is None, "the notice carries something unexpected")
    return Notice(digest("notice", body), body, signature, author, kind, payload, head)


def _check_talk(genesis: Genesis, author: int, kind: str, payload: Any) -> None:
    own_seats = [number for number, seat in enumerate(genesis.seats) if seat in genesis.humans_of(author)]
    if kind in ANSWERS:
        as_bytes(payload, 32)
    elif kind in COUNTED:
        subject, count = as_list(payload, 2)
        subjects = {"pause": [author], "unpause": list(range(len(genesis.roster))), "hint": own_seats}[kind]
        expect(as_index(subject, len(genesis.seats)) in subjects, "the notice speaks for someone else")
        as_index(count, MOST_COUNTED + 1)
    else:
        as_bytes(as_list(payload, {"away": 1, "chat": 2, "late": 3}[kind])[0], 8)
        if kind == "chat":
            as_text(payload[1], LONGEST_CHAT)
        elif kind == "late":
            expect(as_index(payload[1], len(genesis.seats)) in own_seats, "the notice speaks for someone else")
            as_index(payload[2], 2)
