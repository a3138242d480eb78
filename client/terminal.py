"""Writing to the terminal, where other people's text must stay text."""

import json
import re
import sys
import unicodedata
from typing import TextIO

_UNSAFE_CATEGORIES = {"Cc", "Cf", "Cs", "Zl", "Zp"}
# Invisible, but part of the spelling: the joiners of Persian, Sinhala and emoji, Mongolian's vowel separator, and the
# tags that turn a black flag into that of Wales.
_SPELLING = re.compile("([\u200c\u200d\u180e]|\U0001f3f4[\U000e0030-\U000e007a]{3,6}\U000e007f)")


def printable(text: str) -> str:
    """One line, without the characters that steer a terminal or reorder what it shows."""
    pieces = _SPELLING.split(text)
    pieces[::2] = map(_plain, pieces[::2])
    return "".join(pieces)


def _plain(text: str) -> str:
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
