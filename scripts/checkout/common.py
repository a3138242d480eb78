"""What each step of the set-up shares."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class SetupError(Exception):
    """The message says what to do about it."""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def succeeds(command: Sequence[str | Path], **variables: str) -> bool:
    """Run a set-up step. Standard input and output are left to the game, whose caller may be a program."""
    step = subprocess.run(
        command, cwd=ROOT, env=variables | dict(os.environ), stdin=subprocess.DEVNULL, stdout=sys.stderr
    )
    return step.returncode == 0
