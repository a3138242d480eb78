"""Words for sharing the standalone game."""

from client.text.catalogue import Phrase, tr
from net.types.sharing import Build, ShareProblem

SYSTEM_NAMES = {"windows": "Windows", "macos": "macOS", "linux": "Linux"}

_PROBLEMS = {
    "no builds": (
        Phrase("There is no standalone game to share yet."),
        Phrase("Download it from a release, or from a friend who is sharing, and put the archive into {subject}."),
        Phrase("In a checkout, build one with: python3 scripts/run.py bundle"),
    ),
    "no such interface": (Phrase("This computer has no network with the address {subject}."),),
    "port taken": (Phrase("Port {subject} is taken or not allowed. Choose another with --port."),),
    "error": (Phrase("The game could not be shared: {subject}."),),
}


def share_problem(problem: ShareProblem) -> list[str]:
    """What went wrong, then any ways to mend it."""
    return [sentence(subject=problem.subject) for sentence in _PROBLEMS[problem.code]]


def computers_for(build: Build) -> str:
    """Such as "macOS (Apple silicon)"."""
    if build.system == "macos":
        processors = {"arm64": tr("Apple silicon"), "x86_64": "Intel"}
    else:
        processors = {"arm64": "ARM", "x86_64": tr("Intel or AMD")}
    return f"{SYSTEM_NAMES[build.system]} ({processors.get(build.processor, build.processor)})"


def size_of(build: Build) -> str:
    return tr("{size} MB", size=round(build.size / 1e6))
