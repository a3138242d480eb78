"""Writing to the terminal, where other people's text must stay text."""

import json
import sys
import unicodedata
from typing import TextIO

_UNSAFE_CATEGORIES = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def printable(text: str) -> str:
    """One line, without the characters that steer a terminal or reorder what it shows."""
    return "".join("?" if unicodedata.category(letter) in _UNSAFE_CATEGORIES else letter for letter in text)


def print_json(value: object) -> None:
    _write(sys.stdout, json.dumps(value))


def print_line(text: str = "") -> None:
    _write(sys.stdout, printable(text))


def print_problem(text: str) -> None:
    _write(sys.stderr, printable(text))


def _write(stream: TextIO | None, line: str) -> None:
    if stream is None:  # A double-clicked program on Windows has no terminal.
        return
    encoding = stream.encoding or "ascii"
    print(line.encode(encoding, "replace").decode(encoding), file=stream, flush=True)
