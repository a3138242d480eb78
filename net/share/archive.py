"""The standalone game as one file. Packing is repeatable, so a copy that is passed on keeps its SHA-256."""

import gzip
import platform
import re
import shutil
import sys
import tarfile
import zipfile
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import IO, NamedTuple

PROGRAM = "cosmic-conquest"
TITLE = "Cosmic Conquest"
NOTICES = "THIRD-PARTY-LICENCES.txt"

# A standalone copy consists of these, whatever else a player keeps beside them. A macOS app has only Contents.
_OWN_NAMES = (PROGRAM, f"{PROGRAM}.exe", f"{TITLE}.exe", "_internal", NOTICES, "Contents")
_FILE_NAME = re.compile(
    rf"{PROGRAM}-(?P<version>[\w.]+)-(?P<system>windows|macos|linux)-(?P<processor>\w+)\.(zip|tar|tar\.gz)", re.A
)
_COPY_NUMBER = re.compile(r" ?\(\d+\)|[ -]\d+(?=\.(zip|tar|tar\.gz)$)")
PACKED_AT = 1767225600  # Any fixed date would do.
_PACKED_ON = (2026, 1, 1, 0, 0, 0)


class Target(NamedTuple):
    """The computers that an archive is for."""

    system: str
    processor: str

    @property
    def file_name(self) -> str:
        ending = "zip" if self.system == "windows" else "tar.gz"
        return f"{PROGRAM}-{version(PROGRAM)}-{self.system}-{self.processor}.{ending}"

    @property
    def folder_name(self) -> str:
        return f"{TITLE}.app" if self.system == "macos" else PROGRAM


class ArchiveName(NamedTuple):
    plain: str  # Without the number that a browser gives to a second download.
    version: str
    target: Target


def this_target() -> Target:
    if sys.platform == "win32":
        # platform.machine() names the computer, which may be running this build by emulation.
        return Target("windows", "arm64" if "ARM64" in sys.version else "x86_64")
    machine = platform.machine().lower()
    return Target("macos" if sys.platform == "darwin" else "linux", "arm64" if machine == "aarch64" else machine)


def read_name(file_name: str) -> ArchiveName | None:
    """None if that is not the name of one of our archives. Safari saves a .tar.gz as a .tar."""
    match = _FILE_NAME.fullmatch(_COPY_NUMBER.sub("", file_name))
    return match and ArchiveName(match[0], match["version"], Target(match["system"], match["processor"]))


def running_copy() -> Path | None:
    """The folder of the standalone game, if that is what is running."""
    if not getattr(sys, "frozen", False):
        return None
    folder = Path(sys.executable).resolve().parent
    return folder.parents[1] if folder.parts[-2:] == ("Contents", "MacOS") else folder


def pack(folder: Path, target: Target, into: IO[bytes], leave_out: Path | None = None) -> None:
    """Write the archive of a standalone copy, with no trace of who owns it or when it was made."""
    folder = folder.resolve()
    left_out = leave_out and leave_out.resolve()
    members = {
        f"{target.folder_name}/{path.relative_to(folder).as_posix()}": path
        for name in _OWN_NAMES
        for path in _walk(folder / name, left_out)
    }
    (_write_zip if target.system == "windows" else _write_tar)(dict(sorted(members.items())), into)


def _walk(path: Path, left_out: Path | None) -> Iterator[Path]:
    if path == left_out or path.name == ".DS_Store":
        return
    if path.is_symlink() or path.is_file():
        yield path
    elif path.is_dir():
        for child in path.iterdir():
            yield from _walk(child, left_out)


def _write_zip(members: dict[str, Path], into: IO[bytes]) -> None:
    with zipfile.ZipFile(into, "w") as archive:
        for name, path in members.items():
            entry = zipfile.ZipInfo(name, _PACKED_ON)
            entry.compress_type = zipfile.ZIP_DEFLATED
            with path.open("rb") as source, archive.open(entry, "w") as packed:
                shutil.copyfileobj(source, packed)


def _write_tar(members: dict[str, Path], into: IO[bytes]) -> None:
    """Links stay links: a macOS app is built from them, and its signature covers them."""
    with (
        gzip.GzipFile("", "wb", compresslevel=6, fileobj=into, mtime=0) as compressed,
        tarfile.open(fileobj=compressed, mode="w") as archive,
    ):
        for name, path in members.items():
            entry = tarfile.TarInfo(name)
            entry.mtime = PACKED_AT
            if path.is_symlink():
                entry.type, entry.linkname, entry.mode = tarfile.SYMTYPE, path.readlink().as_posix(), 0o755
                archive.addfile(entry)
                continue
            details = path.stat()
            entry.size, entry.mode = details.st_size, 0o755 if details.st_mode & 0o100 else 0o644
            with path.open("rb") as source:
                archive.addfile(entry, source)
