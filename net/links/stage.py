"""What a peer is doing at the moment: hosting a lobby, joining one, playing a match, or nothing any more."""

from dataclasses import replace
from typing import Any, NamedTuple

from net.links.link import Link
from net.views import Phase, Snapshot, Trouble
from net.wire.handshake import Hello
from net.wire.shapes import Address


class Failure(NamedTuple):
    """Why a dialled address gave no link: a socket's failure, or the reason in a `bye`."""

    reason: str
    hello: Hello | None = None


class Stage:
    """Every default ignores the event."""

    def answers_calls(self) -> bool:
        return False

    def wants(self, hello: Hello, address: Address) -> bool:
        """Whether to go on with a listener that was dialled. The stage may set the credentials now."""
        return False

    def vouches_for(self, key: bytes) -> bool:
        """Whether that key needs no password."""
        return False

    def refusal(self, key: bytes, host: str) -> str | None:
        """Why a dialler is turned away, if it is."""
        return None

    def linked(self, link: Link) -> None: ...

    def has_heard(self, kind: str, fields: list[Any]) -> bool:
        """Whether the frame is a copy of an earlier one. With relaying, most are."""
        return False

    def heard(self, link: Link, kind: str, fields: list[Any]) -> None:
        """May raise Malformed, which closes that link."""

    def parted(self, link: Link, bye: str | None) -> None: ...

    def failed(self, address: Address, failure: Failure) -> None: ...

    def beat(self, link: Link) -> None:
        """Send the heartbeat."""

    def tick(self) -> None:
        """Called a few times a second."""

    def settle(self) -> bool:
        """Do what has become due, after any event. False keeps everything unsent."""
        return True

    def say(self, text: str) -> None: ...

    def picture(self) -> Snapshot:
        return Snapshot(Phase.CONNECTING)

    def leave(self) -> None: ...


class Closed(Stage):
    def __init__(self, last: Snapshot, trouble: Trouble) -> None:
        self._picture = replace(last, phase=Phase.CLOSED, trouble=trouble, acting=None)

    def picture(self) -> Snapshot:
        return self._picture
