"""Finding the builds that this computer can hand out."""

import hashlib
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path

from net.share.archive import PACKED_AT, PROGRAM, ArchiveName, Target, pack, read_name, running_copy, this_target
from net.types.sharing import Build


def dist_folder() -> Path:
    """Where `bundle` leaves its archives, as seen from a checkout or from the unpacked copy beside them."""
    copy = running_copy()
    return copy.parent if copy and copy.parent.name == "dist" else Path(__file__).resolve().parents[2] / "dist"


@contextmanager
def found_builds(folders: Iterable[Path], data_dir: Path) -> Iterator[dict[Build, Path]]:
    """One archive for each kind of computer. A standalone copy packs itself, without `data_dir`."""
    with tempfile.TemporaryDirectory(prefix=f"{PROGRAM}-", ignore_cleanup_errors=True) as scratch:
        chosen: dict[Target, tuple[Build, Path]] = {}
        if copy := running_copy():
            here, packed = this_target(), Path(scratch, "archive")
            with packed.open("wb") as file:
                pack(copy, here, file, leave_out=data_dir)
            os.utime(packed, (PACKED_AT, PACKED_AT))  # A browser resumes only a file whose date is as it was.
            chosen[here] = _describe(here, here.file_name, packed), packed
        for path, name in _best_first(folders):
            if name.target not in chosen:
                with suppress(OSError):  # One unreadable file does not hold back the others.
                    chosen[name.target] = _describe(name.target, name.plain, path), path
        yield dict(chosen.values())


def _best_first(folders: Iterable[Path]) -> list[tuple[Path, ArchiveName]]:
    """Archives of this version come first, since another may be refused at the lobby. Then the newest."""
    ours, found = version(PROGRAM), []
    for path in (path for folder in folders for path in folder.glob("*")):
        # A browser keeps an empty file under the final name while it downloads.
        if (name := read_name(path.name)) and path.is_file() and path.stat().st_size:
            found.append((name.version != ours, -path.stat().st_mtime, path, name))
    return [(path, name) for *_, path, name in sorted(found)]


def _describe(target: Target, file_name: str, path: Path) -> Build:
    with path.open("rb") as archive:
        return Build(*target, file_name, path.stat().st_size, hashlib.file_digest(archive, "sha256").hexdigest())
