"""The two signed objects: entries, which form the chain, and notices, which lie beside it."""

from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeGuard, TypeVar

from net.log.genesis import Genesis
from net.log.notices import (
    AboutHead,
    Statement,
    read_statement,
)
from net.wire.codec import decode, digest, encode
from net.wire.identity import SIGNATURE_SIZE, Identity, is_signed
from net.wire.messages import SignedEntry, SignedNotice, SignedRecord
from net.wire.shapes import as_bytes, as_index, as_list, as_text, as_word, expect

_LARGEST_ENTRY = 8 << 10
_LARGEST_NOTICE = 32 << 10
_Says = TypeVar("_Says", bound=Statement, covariant=True)


@dataclass(frozen=True)
class _Signed:
    form: ClassVar[str]
    id: bytes
    body: bytes
    signature: bytes
    author: int

    @property
    def value(self) -> list[Any]:
        return [self.form, self.body, self.signature]

    @property
    def message(self) -> SignedRecord:
        return (SignedEntry if self.form == "entry" else SignedNotice)(self.body, self.signature)


@dataclass(frozen=True)
class Entry(_Signed):
    form = "entry"
    kind: str
    payload: Any  # For LogState to judge, since a false one is evidence against the author.
    seq: int
    prev: bytes
    state: bytes | None


@dataclass(frozen=True)
class Notice(_Signed, Generic[_Says]):
    form = "notice"
    says: _Says

    @property
    def head(self) -> bytes | None:
        """The point in the log that it speaks of, if any."""
        return self.says.head if isinstance(self.says, AboutHead) else None


Record = Entry | Notice[Statement]


def is_notice(record: Record, kind: type[_Says]) -> TypeGuard[Notice[_Says]]:
    return isinstance(record, Notice) and isinstance(record.says, kind)


def record_id(message: SignedRecord) -> bytes:
    return digest(message.kind, message.body)


def read_record(genesis: Genesis, form: Any, fields: list[Any]) -> Record:
    """Checks the encoding, the match and the signature."""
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


def sign_notice(genesis: Genesis, identity: Identity, says: Statement) -> Notice[Statement]:
    body = encode([genesis.id, genesis.peer_of(identity.key), says.kind, says.payload])
    return _read_notice(genesis, body, identity.sign("notice", body))


def _read_entry(genesis: Genesis, body: bytes, signature: bytes) -> Entry:
    expect(len(body) <= _LARGEST_ENTRY, "the entry is too large")
    match, seq, prev, author, kind, payload, state = as_list(decode(body), 7)
    expect(match == genesis.id, "the entry belongs to another match")
    signed = (digest("entry", body), body, signature, as_index(author, len(genesis.roster)), as_text(kind, 16), payload)
    return Entry(*signed, as_index(seq, 1 << 32), as_bytes(prev, 32), None if state is None else as_bytes(state, 32))


def _read_notice(genesis: Genesis, body: bytes, signature: bytes) -> Notice[Statement]:
    expect(len(body) <= _LARGEST_NOTICE, "the notice is too large")
    match, author, kind, payload = as_list(decode(body), 4)
    expect(match == genesis.id, "the notice belongs to another match")
    author, says = as_index(author, len(genesis.roster)), read_statement(kind, payload)
    expect(says.may_come_from(author, genesis), "the notice speaks for someone else")
    return Notice(digest("notice", body), body, signature, author, says)
