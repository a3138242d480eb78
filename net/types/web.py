"""What the web server and the client's pages say to each other."""

from typing import Literal, NamedTuple, Protocol

from net.types.sharing import ShareProblem

USUAL_WEB_PORT = 24880
LONGEST_BODY = 1024
Refused = Literal["foreign", "too long", "too fast"]


class WebStatus(NamedTuple):
    urls: tuple[str, ...] = ()  # Likeliest first. Empty until it listens.
    port: int = 0
    problem: ShareProblem | None = None


class Ask(NamedTuple):
    """A browser's request. It has passed the server's checks and limits."""

    method: str
    path: str
    address: str  # The browser's.
    languages: tuple[str, ...] = ()
    token: str = ""
    version: str = ""  # Of what the browser has already.
    body: bytes = b""
    from_here: bool = False  # The browser runs on this computer.


class Answer(NamedTuple):
    status: int
    body: bytes
    kind: str = "application/json"
    packed: bytes = b""  # The body as gzip, if that is worth sending.
    tag: str = ""  # For a body that the browser may keep.


class Pages(Protocol):
    """Every method is called on the server's thread."""

    def answer(self, ask: Ask) -> Answer | None:
        """None if there is no news yet. It is then asked again after each change, for a while."""

    def refusal(self, why: Refused, languages: tuple[str, ...]) -> Answer: ...

    def tick(self) -> bool:
        """Called many times a second, even while no port can be had. True if an answer may have changed."""
