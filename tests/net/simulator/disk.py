"""A disk that keeps only what was synced, and tears the rest."""

import errno
from fnmatch import fnmatchcase
from pathlib import Path


class PowerCut(BaseException):
    pass


class Disk:
    folder = Path("data")

    def __init__(self, dice):
        self.dice = dice
        self.files = {}
        self.synced = {}
        self.locked = set()
        self.full = False
        self.cut_power = None  # "before" or "after" the next sync.

    def check_writable(self):
        if self.full:
            raise OSError(errno.ENOSPC, "No space left on device")

    def journals(self, prefix=""):
        return [path for path in self.files if path.suffix == ".journal" and path.name.startswith(prefix)]

    def create_journal(self, name):
        self.check_writable()
        path = self.folder / f"{name}.journal"
        self.files[path] = self.synced[path] = b""
        return self.open_journal(path)

    def open_journal(self, path):
        if path not in self.files:
            raise FileNotFoundError(errno.ENOENT, "No such file")
        if path in self.locked:
            raise BlockingIOError
        self.locked.add(path)
        return File(self, path)

    def save(self, name, data):
        self.check_writable()
        self.files[self.folder / name] = self.synced[self.folder / name] = data
        return self.folder / name

    def listing(self, pattern):
        wanted = str(self.folder / pattern)
        return sorted(path for path in self.files if fnmatchcase(str(path), wanted))

    def read(self, path):
        if path not in self.files:
            raise FileNotFoundError(errno.ENOENT, "No such file")
        return self.files[path]

    def remove(self, path):
        self.files.pop(path, None)

    def keep_secret(self, name, data):
        return self.files.get(self.folder / name) or self.files[self.save(name, data)]

    def crash(self, *, power):
        """A killed process leaves its writes in the system's cache; a power cut does not."""
        self.locked.clear()
        self.cut_power = None
        for path, data in self.files.items() if power else ():
            safe = self.synced[path]
            if data != safe and data.startswith(safe):
                kept = self.dice.randint(len(safe), len(data))
                litter = self.dice.choice((bytes, self.dice.randbytes))(self.dice.randint(0, len(data) - kept))
                self.files[path] = self.synced[path] = data[:kept] + litter


class File:
    def __init__(self, disk, path):
        self.disk = disk
        self.path = path

    def read(self):
        return self.disk.files[self.path]

    def write_at(self, offset, data):
        disk = self.disk
        disk.synced[self.path] = disk.synced[self.path][:offset]
        disk.files[self.path] = self.read()[:offset] + (data[: len(data) // 2] if disk.full else data)
        disk.check_writable()

    def overwrite(self, offset, data):
        self.disk.files[self.path] = self.read()[:offset] + data + self.read()[offset + len(data) :]

    def sync(self):
        if self.disk.cut_power != "before":
            self.disk.synced[self.path] = self.read()
        if self.disk.cut_power:
            raise PowerCut

    def close(self, *, delete=False):
        self.disk.locked.discard(self.path)
        if delete:
            del self.disk.files[self.path], self.disk.synced[self.path]
