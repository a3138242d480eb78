"""The interface of a peer's states: idle, opening a lobby, a guest in one, in a match, or closed."""

from typing import NamedTuple

from net.links.link import Link
from net.types.addresses import Address
from net.types.reasons import Reason
from net.types.requests import Request
from net.types.snapshots import Phase, Snapshot
from net.wire.messages import Hello, Message


class Failure(NamedTuple):
    """Why a dialled address gave no link: a socket's failure, or the reason in a Bye."""

    reason: str
    hello: Hello | None = None


class PeerState:
    """Every default ignores the event."""

    def enter(self) -> None: ...

    def come_back(self, why: Reason) -> None:
        """The peer left this state for another lobby, which came to nothing. `enter` follows."""

    def leave(self) -> None:
        """The session is closing."""

    def accepts_connections(self) -> bool:
        return False

    def accepts_listener(self, hello: Hello, address: Address) -> bool:
        """Whether to go on with a listener that was dialled. The state may set the credentials now."""
        return False

    def knows_key(self, key: bytes) -> bool:
        """Whether that key needs no password."""
        return False

    def refusal_for(self, key: bytes, host: str) -> str | None:
        """Why a dialler is turned away, if it is."""
        return None

    def is_duplicate(self, message: Message) -> bool:
        """Whether the message is a copy of an earlier one. With relaying, most are."""
        return False

    def on_linked(self, link: Link) -> None: ...

    def on_unlinked(self, link: Link, bye: str | None) -> None: ...

    def on_dial_failed(self, address: Address, failure: Failure) -> None: ...

    def on_message(self, link: Link, message: Message) -> None:
        """Skips a message that this state has no use for. May raise Malformed, which closes that link."""

    def on_request(self, request: Request) -> None: ...

    def send_heartbeat(self, link: Link) -> None: ...

    def tick(self) -> None:
        """Called a few times a second."""

    def do_due_work(self) -> bool:
        """Called after any event. False keeps everything unsent."""
        return True

    def snapshot(self) -> Snapshot:
        return Snapshot(Phase.CONNECTING)
