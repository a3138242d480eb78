"""What sharing the standalone game reports to the client."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

SYSTEMS = ("windows", "macos", "linux")


class Build(NamedTuple):
    """An archive of the standalone game, for one system and one kind of processor."""

    system: str
    processor: str
    file_name: str
    size: int  # Bytes.
    sha256: str


class ShareProblem(NamedTuple):
    code: Literal["no builds", "no such interface", "port taken", "error"]
    subject: str  # The folder, the address, the port, or the system's own words.


@dataclass(frozen=True)
class ShareStatus:
    state: Literal["off", "preparing", "serving", "failed"] = "off"
    urls: tuple[str, ...] = ()  # What a guest types, likeliest first.
    builds: tuple[Build, ...] = ()  # This copy itself first, then the newest.
    problem: ShareProblem | None = None


class Visit(NamedTuple):
    """What the download page is made from, for one visitor."""

    system: str | None  # One of SYSTEMS, "mobile", or None if the browser does not say.
    builds: tuple[Build, ...]  # The visitor's own first.
    address: str  # HOST:PORT, as the visitor reached it.
    languages: tuple[str, ...] = ()  # As the browser names them, the most wanted first.
