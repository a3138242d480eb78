"""A small JSON file that the game keeps for the player. One that is damaged, or from a newer version, is never lost."""

import json
import os
import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from client.storage.json_file import NewerFile, UnreadableFile, read_json_file
from client.text.catalogue import tr
from client.text.names import with_full_stop
from net.connect import DataFolder

_Content = TypeVar("_Content")


@dataclass
class StoredFile(Generic[_Content]):
    path: Path
    kind: str
    version: int
    read: Callable[[dict[str, Any]], _Content]
    mode: int = 0o644
    problem: str = ""  # A notice for the player if the file could not be used.
    _protected: bool = False

    def load(self) -> _Content | None:
        """None if there is no file, or if it cannot be used."""
        self._protected = False
        if not os.path.lexists(self.path):
            return None
        try:
            return read_json_file(self.path, self.kind, self.version, self.read)
        except UnreadableFile as error:
            copy = None if isinstance(error, NewerFile) else self._set_aside()
            self._protected = copy is None
            fate = tr("It is left as it is, and changes will not be saved.")
            fate = tr("A copy is set aside as {name}.", name=copy.name) if copy else fate
            self.problem = " ".join((with_full_stop(error.about(self.path)), fate))
            return None

    def update(self, merge: Callable[[_Content | None], Mapping[str, object]]) -> str:
        """Saves what `merge` makes of the file as it is now, while other copies of the game wait.

        Returns a notice if it could not.
        """
        folder = DataFolder(self.path.parent)
        try:
            with folder.locked(self.path.name):
                fields = {"version": self.version, **merge(self.load())}
                if not self._protected:
                    folder.save(self.path.name, json.dumps(fields, indent=2).encode(), self.mode)
        except OSError as error:
            return tr("{file} cannot be saved: {cause}.", file=self.path, cause=error.strerror)
        return ""

    def remove(self) -> str:
        """For a file that only this copy of the game uses. Returns a notice if it could not."""
        try:
            for path in () if self._protected else (self.path, self.path.with_suffix(".lock")):
                path.unlink(missing_ok=True)
        except OSError as error:
            return tr("{file} cannot be saved: {cause}.", file=self.path, cause=error.strerror)
        return ""

    def _set_aside(self) -> Path | None:
        """Copies a damaged file, which itself stays untouched until the next save."""
        try:
            copy = self.path.with_suffix(f".damaged-{self.path.stat().st_mtime_ns // 1000}.json")
            return copy if copy.exists() else shutil.copyfile(self.path, copy)
        except OSError:
            return None
