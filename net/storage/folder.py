"""The real data folder."""

import errno
import os
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from net.storage.blocks import LARGEST_FILE

if TYPE_CHECKING:
    from filelock import BaseFileLock

_JOURNALS = "matches"
_SAVE_WAIT = 5.0
_LOCK_WAIT = 0.3  # A list of matches holds each lock for an instant.


class DataFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()

    def check_writable(self) -> None:
        with tempfile.TemporaryFile(dir=self._made(_JOURNALS)) as probe:
            probe.write(bytes(4096))

    def journals(self, prefix: str = "") -> list[Path]:
        return self.listing(f"{_JOURNALS}/{prefix}*.journal")

    def listing(self, pattern: str) -> list[Path]:
        try:
            return sorted(self.folder.glob(pattern))
        except OSError:
            return []

    def create_journal(self, name: str) -> "LockedFile":
        folder = self._made(_JOURNALS)
        file = LockedFile(folder / f"{name}.journal", os.O_CREAT)
        _sync_folder(folder)
        _sync_folder(self.folder)
        return file

    def open_journal(self, path: Path) -> "LockedFile":
        path.stat()  # Or the lock would leave a file beside nothing.
        return LockedFile(path)

    def save(self, name: str, data: bytes, mode: int = 0o644) -> Path:
        path = self.folder / name
        descriptor, draft = tempfile.mkstemp(dir=self._made(Path(name).parent), suffix=".part")
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(data)
                file.flush()
                _sync(descriptor)
            Path(draft).chmod(mode)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
        return path

    def read(self, path: Path) -> bytes:
        return read_file(path)

    def remove(self, path: Path) -> None:
        path.unlink(missing_ok=True)

    def keep_secret(self, name: str, data: bytes) -> bytes:
        path = self.folder / name
        if not path.exists():
            with self.locked(name):  # Two copies may start at once.
                if not path.exists():
                    self.save(name, data, 0o600)
        return read_file(path)

    @contextmanager
    def locked(self, name: str) -> Iterator[None]:
        """Keeps other copies of the game waiting while this one reads and replaces that file."""
        lock = _acquire(self._made("") / name, _SAVE_WAIT)
        try:
            yield
        finally:
            lock.release()

    def _made(self, name: str | Path) -> Path:
        folder = self.folder / name
        folder.mkdir(parents=True, exist_ok=True)
        return folder


class LockedFile:
    def __init__(self, path: Path, flags: int = 0) -> None:
        self._path = path
        self._lock = _acquire(path, _LOCK_WAIT)
        try:
            descriptor = os.open(path, flags | os.O_RDWR | getattr(os, "O_BINARY", 0), 0o600)
            self._file = os.fdopen(descriptor, "r+b", buffering=0)
        except OSError:
            self._lock.release()
            raise

    def read(self) -> bytes:
        return read_file(self._path)

    def write_at(self, offset: int, data: bytes) -> None:
        if self._file.seek(0, os.SEEK_END) != offset:
            self._file.truncate(offset)
        self.overwrite(offset, data)

    def overwrite(self, offset: int, data: bytes) -> None:
        self._file.seek(offset)
        while data:
            data = data[self._file.write(data) :]

    def sync(self) -> None:
        _sync(self._file.fileno())

    def close(self, *, delete: bool = False) -> None:
        with suppress(OSError):
            self._file.close()
            if delete:
                self._path.unlink()
        self._lock.release()
        if delete:
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()


def read_file(path: Path) -> bytes:
    """At most one byte more than the largest file allowed. Raises OSError."""
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise OSError(errno.EINVAL, "It is a folder" if stat.S_ISDIR(status.st_mode) else "It is not a plain file")
    with path.open("rb") as file:
        return file.read(min(status.st_size, LARGEST_FILE) + 1)


def is_in_use(journal: Path) -> bool:
    try:
        _acquire(journal, 0).release()
    except BlockingIOError:
        return True
    return False


def _acquire(path: Path, wait: float) -> "BaseFileLock":
    from filelock import FileLock  # Here, since it is slow to import and the first screen seldom needs it.

    lock = FileLock(path.with_suffix(".lock"), thread_local=False)
    try:
        lock.acquire(timeout=wait)
    except TimeoutError:
        raise BlockingIOError(errno.EAGAIN, "Another copy of the game has it open") from None
    return lock


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # Some file systems lack it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and need not.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)
