"""A small JSON file that the game keeps for the player. One that is damaged, or from a newer version, is never lost."""

import contextlib
import json
import os
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from client.storage.json_file import NewerFile, UnreadableFile, read_json_file
from client.text.catalogue import tr
from client.text.names import with_full_stop

_Content = TypeVar("_Content")


class StoredFile:
    """`problem` is a notice for the player if the file could not be used."""

    def __init__(self, path: Path, version: int) -> None:
        self._path = path
        self._version = version
        self._protected = False
        self.problem = ""

    def load(self, kind: str, read: Callable[[dict[str, Any]], _Content]) -> _Content | None:
        """None if there is no file, or if it or `read` raises UnreadableFile."""
        self._protected = False
        if not os.path.lexists(self._path):
            return None
        try:
            return read(read_json_file(self._path, kind, self._version))
        except UnreadableFile as error:
            copy = None if isinstance(error, NewerFile) else self._set_aside()
            self._protected = copy is None
            fate = tr("It is left as it is, and changes will not be saved.")
            fate = tr("A copy is set aside as {name}.", name=copy.name) if copy else fate
            self.problem = " ".join((with_full_stop(error.about(self._path)), fate))
            return None

    def save(self, fields: Mapping[str, object]) -> str:
        """Replaces the file in one step. Returns a notice if it could not."""
        if self._protected:
            return ""
        draft = self._path.with_suffix(f".{os.getpid()}.tmp")
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("w", encoding="utf-8") as file:
                json.dump({"version": self._version, **fields}, file, indent=2)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._path)
        except OSError as error:
            with contextlib.suppress(OSError):
                draft.unlink()
            return tr("{file} cannot be saved: {cause}.", file=self._path, cause=error.strerror)
        return ""

    def _set_aside(self) -> Path | None:
        """Copies a damaged file, which itself stays untouched until the next save."""
        try:
            copy = self._path.with_suffix(f".damaged-{self._path.stat().st_mtime_ns // 1000}.json")
            return copy if copy.exists() else shutil.copyfile(self._path, copy)
        except OSError:
            return None
