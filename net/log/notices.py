"""Everything that a notice can say. Each class gives its kind and its payload."""

from functools import partial
from typing import Annotated, Any, ClassVar, Self

from net.log.genesis import Genesis
from net.types.text import LONGEST_CHAT
from net.wire.checked import Checked
from net.wire.shapes import WIRE_SEATS, as_bytes, as_index, as_list, as_text, as_word, expect

MOST_COUNTED = 500
NONCE_SIZE = 8
_KINDS: dict[str, type["Statement"]] = {}

_Hash = Annotated[bytes, partial(as_bytes, length=32)]
_Bytes = Annotated[bytes, as_bytes]
_Number = Annotated[int, partial(as_index, limit=1 << 32)]


def _as_boxes(value: Any) -> tuple[tuple[int, bytes], ...]:
    pairs = (as_list(pair, 2) for pair in as_list(value, most=WIRE_SEATS))
    return tuple((as_index(peer, WIRE_SEATS), as_bytes(box)) for peer, box in pairs)


class Statement(Checked):
    """Its payload is the list of its fields, or nil if it has none."""

    kind: ClassVar[str]

    def __init_subclass__(cls, kind: str = "") -> None:
        super().__init_subclass__()
        if kind:
            cls.kind, _KINDS[kind] = kind, cls

    @classmethod
    def from_payload(cls, payload: Any) -> Self:
        if cls.checks:
            return cls.from_fields(payload)
        expect(payload is None, "the notice carries something unexpected")
        return cls()

    @property
    def payload(self) -> object:
        return self.fields or None

    def may_come_from(self, author: int, genesis: Genesis) -> bool:
        return True


class _OneField(Statement):
    """Its payload is that field, with no list round it."""

    @classmethod
    def from_payload(cls, payload: Any) -> Self:
        return cls.from_fields([payload])

    @property
    def payload(self) -> object:
        return self.fields[0]


class AboutHead(Statement):
    head: _Hash


class Vote(AboutHead, _OneField):
    """On dropping the writer at that head."""


class YesVote(Vote, kind="yes"): ...


class NoVote(Vote, kind="no"): ...


class Returning(AboutHead, _OneField, kind="return"):
    """The head is that of the author's latest drop."""


class Confirmation(AboutHead, _OneField, kind="end"): ...


class DesyncReport(AboutHead, kind="report"):
    before: _Bytes  # The public state, encoded.
    after: _Bytes  # Empty if the disputed entry leads to none.


class Resignation(Statement, kind="leave"): ...


class Invitation(Statement, kind="next"):
    """The author goes on to open a new lobby."""


class Talk(Statement):
    """Players relay it, but the log and the replay leave it out."""


class Counted(Talk):
    """Only the highest count about each subject stands."""

    subject: _Number
    count: Annotated[int, partial(as_index, limit=MOST_COUNTED + 1)]


class Pause(Counted, kind="pause"):
    def may_come_from(self, author: int, genesis: Genesis) -> bool:
        return self.subject == author


class Unpause(Counted, kind="unpause"):
    def may_come_from(self, author: int, genesis: Genesis) -> bool:
        return self.subject < len(genesis.roster)


class HintTaken(Counted, kind="hint"):
    def may_come_from(self, author: int, genesis: Genesis) -> bool:
        return _is_own_seat(self.subject, author, genesis)


class Passing(Talk):
    """It is shown once, and not kept."""

    nonce: Annotated[bytes, partial(as_bytes, length=NONCE_SIZE)]


class ChatText(Passing, kind="chat"):
    text: Annotated[str, partial(as_text, longest=LONGEST_CHAT)]


class SteppingOut(Passing, kind="away"): ...


class TimeRanOut(Passing, kind="late"):
    seat: _Number
    helped: Annotated[int, partial(as_index, limit=2)]  # 1 if a bot had to add to the turn.

    def may_come_from(self, author: int, genesis: Genesis) -> bool:
        return _is_own_seat(self.seat, author, genesis)


class Sealed(Talk):
    """Only partners can read it."""

    boxes: Annotated[tuple[tuple[int, bytes], ...], _as_boxes]  # Each with the peer that it is for.

    def may_come_from(self, author: int, genesis: Genesis) -> bool:
        return bool(genesis.options.teams) and all(peer < len(genesis.roster) for peer, _ in self.boxes)


class TeamNews(Sealed, kind="team"):
    """The hands, plans and marks of the author's seats. Its highest serial stands."""

    serial: _Number


class TeamChat(Sealed, kind="team chat"): ...


class SeatAnswer(Talk, _OneField):
    request: _Hash  # The id of a latecomer's request.


class SeatGranted(SeatAnswer, kind="admit"): ...


class SeatRefused(SeatAnswer, kind="refuse"): ...


def read_statement(kind: Any, payload: Any) -> Statement:
    """Raises Malformed."""
    return _KINDS[as_word(kind, _KINDS)].from_payload(payload)


def _is_own_seat(seat: int, author: int, genesis: Genesis) -> bool:
    return seat in [genesis.seat_of(own.home) for own in genesis.humans_of(author)]
