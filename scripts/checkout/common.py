"""What each step of the set-up shares."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class SetupError(Exception):
    """The message says what to do about it."""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def succeeds(command: Sequence[str | Path]) -> bool:
    """Run a set-up step. Standard input and output are left to the game, whose caller may be a program."""
    return subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode == 0
