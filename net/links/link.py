"""One connection's buffers and limits."""

from dataclasses import dataclass, field
from typing import Any

from net.wire.allowance import Allowance
from net.wire.frames import LARGEST_FRAME, LARGEST_GREETING, take_frame
from net.wire.handshake import Hello
from net.wire.shapes import Address
from net.world import Wire


@dataclass(eq=False)
class Link:
    wire: Wire
    dialled: Address | None  # None if the other side dialled.
    opened_at: float
    heard_at: float
    ours: Hello | None = None
    theirs: Hello | None = None
    key: bytes = b""  # Empty until it has been proved.
    port: int = 0  # Where the other side listens.
    refuse_at: float | None = None  # A wrong password is answered late.
    closed: bool = False
    throttled: bool = False
    inbox: bytearray = field(default_factory=bytearray)
    outbox: list[bytes] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.set_rate(player=False)

    @property
    def hellos(self) -> tuple[Hello, Hello]:
        """The listener's, then the dialler's."""
        assert self.ours and self.theirs
        return (self.theirs, self.ours) if self.dialled else (self.ours, self.theirs)

    def send(self, data: bytes) -> None:
        """Leaves only once the journal is on disk."""
        self.outbox.append(data)

    def set_rate(self, *, player: bool) -> None:
        """Frames and bytes read a second. Only the players of a match have much to say."""
        self._frames = Allowance(500 if player else 50)
        self._bytes = Allowance(256 << 10 if player else 32 << 10)

    def next_frame(self, now: float) -> tuple[str, list[Any]] | None:
        throttled = self.refuse_at is not None or not (self._frames.has(now) and self._bytes.has(now))
        if throttled != self.throttled:
            self.throttled = throttled
            self.wire.set_reading(not throttled)
        waiting = len(self.inbox)
        taken = None if throttled else take_frame(self.inbox, LARGEST_FRAME if self.key else LARGEST_GREETING)
        if taken:
            self.heard_at = now
            self._frames.spend()
            self._bytes.spend(waiting - len(self.inbox))
        return taken
