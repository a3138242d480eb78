"""Reads JSON as people really save it: with a byte-order mark, as UTF-16, with any line ends."""

import json
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from client.text.catalogue import Phrase
from core.errors import InvalidNotation

_Content = TypeVar("_Content")
_LARGEST = 4 << 20


class UnreadableFile(Exception):
    """Why a file cannot be used, as a sentence about {file}."""

    def __init__(self, cause: Phrase, /, **values: object) -> None:
        self._cause, self._values = cause, values

    def about(self, file: object) -> str:
        return self._cause(file=file, **self._values)


class NewerFile(UnreadableFile):
    pass


def read_json_file(path: Path, kind: str, newest_version: int, read: Callable[[dict[str, Any]], _Content]) -> _Content:
    try:
        with path.open("rb") as stream:
            return read_json_stream(stream, kind, newest_version, read)
    except OSError as error:
        if path.is_dir():
            raise UnreadableFile(Phrase("{file} is a folder, not a file")) from error
        raise UnreadableFile(Phrase("{file} cannot be read: {cause}"), cause=error.strerror or error) from error


def read_json_stream(
    stream: BinaryIO, kind: str, newest_version: int, read: Callable[[dict[str, Any]], _Content]
) -> _Content:
    """What `read` makes of the object in the stream. With no "version" it is of version 1."""
    raw = stream.read(_LARGEST + 1)
    if len(raw) > _LARGEST:
        raise UnreadableFile(
            Phrase("{file} is too large for a {kind} file (over {size} MiB)"), kind=kind, size=_LARGEST >> 20
        )
    value = _parse(_decode(raw, kind), kind)
    if not isinstance(value, dict):
        raise UnreadableFile(Phrase("{file} is not a {kind} file: it must hold one JSON object"), kind=kind)
    version = value.get("version", 1)
    if type(version) is int and version > newest_version:
        cause = Phrase("{file} was written by a newer version of the game (format {version}; this reads {newest})")
        raise NewerFile(cause, version=version, newest=newest_version)
    try:
        return read(value)
    except InvalidNotation as error:
        raise UnreadableFile(Phrase("{file} cannot be used: {cause}"), cause=error) from None


def _decode(raw: bytes, kind: str) -> str:
    if b"\0" not in raw:
        with suppress(UnicodeDecodeError):
            return raw.decode("utf-8-sig").rstrip()
    from charset_normalizer import from_bytes  # Here, since it is large and few files need it.

    # Only the first letter is weighed: an odd name further on must not make valid UTF-8 look like something else.
    encodings = [json.detect_encoding(raw).removesuffix("-sig"), "cp1252"]
    text = from_bytes(raw, steps=1, chunk_size=4, cp_isolation=encodings).best()
    if text is None or "\0" in str(text):
        raise UnreadableFile(Phrase("{file} is cut short, or is not a {kind} file: it is not text"), kind=kind)
    return str(text).rstrip()


def _parse(text: str, kind: str) -> object:
    if not text:
        raise UnreadableFile(Phrase("{file} is empty"))
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        if not text.lstrip().startswith(("{", "[")):
            raise UnreadableFile(Phrase("{file} is not a {kind} file: it is not JSON"), kind=kind) from None
        if error.msg != "Extra data" and not any(closer in text[error.pos :] for closer in "}]"):
            cause = Phrase("{file} is cut short: the JSON stops unfinished at line {line}")
        else:
            cause = Phrase("{file} is not valid JSON: {fault} at line {line}, column {column}")
        raise UnreadableFile(cause, fault=error.msg, line=error.lineno, column=error.colno) from None
    except RecursionError:
        raise UnreadableFile(Phrase("{file} is nested too deeply for a {kind} file"), kind=kind) from None
    except ValueError:
        raise UnreadableFile(Phrase("{file} holds a number with too many digits")) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        repeated = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise UnreadableFile(Phrase("{file} gives the field {field} twice"), field=json.dumps(repeated[:40]))
    return fields
