"""One connection's encryption, buffers and limits."""

from dataclasses import dataclass, field

from net.types.addresses import Address
from net.types.environment import Wire
from net.wire.channel import Channel
from net.wire.messages import LARGEST_FRAME, LARGEST_GREETING, Hello, Message, take_message
from net.wire.password import Challenger, Prover
from net.wire.rate_limit import RateLimit


@dataclass(eq=False)
class Link:
    wire: Wire
    dialled: Address | None  # None if the other side dialled.
    opened_at: float
    heard_at: float
    channel: Channel  # Open once both hellos have passed.
    ours: Hello | None = None
    theirs: Hello | None = None
    key: bytes = b""  # Empty until it has been proved.
    port: int = 0  # Where the other side listens.
    name: str | None = None  # What a spectator calls itself, once it has said.
    password: Challenger | Prover | None = None  # The exchange that is under way.
    refuse_at: float | None = None  # A wrong password is answered late.
    closed: bool = False
    throttled: bool = False
    inbox: bytearray = field(default_factory=bytearray)
    decrypted: bytearray = field(default_factory=bytearray)
    outbox: list[Message] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.set_rate(player=False)

    @property
    def hellos(self) -> tuple[Hello, Hello]:
        """The listener's, then the dialler's."""
        assert self.ours and self.theirs
        return (self.theirs, self.ours) if self.dialled else (self.ours, self.theirs)

    @property
    def address(self) -> Address:
        """Where to call the other side again. A router may forward another port than the one at which it listens."""
        return self.wire.host, self.dialled[1] if self.dialled else self.port

    def __str__(self) -> str:
        return f"{self.wire.host} {self.key[:4].hex()}".rstrip()

    def send(self, message: Message) -> None:
        """Queue a message. It leaves only once the journal is on disk."""
        self.outbox.append(message)

    def send_now(self, *messages: Message) -> None:
        self.write(b"".join(message.frame for message in messages))

    def write(self, frames: bytes) -> None:
        """The one way by which bytes leave, as `next_message` is the one by which they arrive."""
        self.wire.send(self.channel.encrypt(frames) if self.channel.is_open else frames)

    def set_rate(self, *, player: bool) -> None:
        """Frames and bytes read a second. Only the players of a match have much to say."""
        self._frames = RateLimit(500 if player else 50)
        self._bytes = RateLimit(256 << 10 if player else 32 << 10)

    def next_message(self, now: float) -> Message | None:
        while self._may_read(now):
            if not self.channel.is_open:
                return take_message(self.inbox, LARGEST_GREETING)
            if self.decrypted and (taken := take_message(self.decrypted, self._largest_frame)):
                self.heard_at = now
                self._frames.spend()
                return taken
            waiting = len(self.inbox)
            if not waiting or (record := self.channel.decrypt(self.inbox)) is None:
                break
            self.decrypted += record
            self._bytes.spend(waiting - len(self.inbox))
        return None

    @property
    def _largest_frame(self) -> int:
        return LARGEST_FRAME if self.key else LARGEST_GREETING

    def _may_read(self, now: float) -> bool:
        throttled = self.refuse_at is not None or not (self._frames.has(now) and self._bytes.has(now))
        if throttled != self.throttled:
            self.throttled = throttled
            self.wire.set_reading(not throttled)
        return not throttled
