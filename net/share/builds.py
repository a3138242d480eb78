"""Finding the builds that this computer can hand out."""

import hashlib
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import IO

from net.share.archive import PROGRAM, ArchiveName, Target, pack, read_name, running_copy, this_target
from net.types.sharing import Build


def dist_folder() -> Path:
    """Where `bundle` leaves its archives, as seen from a checkout or from the unpacked copy beside them."""
    copy = running_copy()
    return copy.parent if copy and copy.parent.name == "dist" else Path(__file__).resolve().parents[2] / "dist"


@contextmanager
def open_builds(folders: Iterable[Path], data_dir: Path) -> Iterator[dict[Build, IO[bytes]]]:
    """One open archive for each kind of computer. A standalone copy packs itself, without `data_dir`."""
    with ExitStack() as files:
        chosen: dict[Target, tuple[str, IO[bytes]]] = {}
        if copy := running_copy():
            here, packed = this_target(), files.enter_context(tempfile.TemporaryFile())
            pack(copy, here, packed, leave_out=data_dir)
            chosen[here] = here.file_name, packed
        for path, name in _best_first(folders):
            if name.target not in chosen:
                with suppress(OSError):  # One unreadable file does not hold back the others.
                    chosen[name.target] = name.plain, files.enter_context(path.open("rb"))
        yield {_describe(target, name, file): file for target, (name, file) in chosen.items()}


def _best_first(folders: Iterable[Path]) -> list[tuple[Path, ArchiveName]]:
    """Archives of this version come first, since another may be refused at the lobby. Then the newest."""
    ours, found = version(PROGRAM), []
    for path in (path for folder in folders for path in folder.glob("*")):
        # A browser keeps an empty file under the final name while it downloads.
        if (name := read_name(path.name)) and path.is_file() and path.stat().st_size:
            found.append((name.version != ours, -path.stat().st_mtime, path, name))
    return [(path, name) for *_, path, name in sorted(found)]


def _describe(target: Target, file_name: str, archive: IO[bytes]) -> Build:
    archive.seek(0)
    digest = hashlib.sha256()
    while chunk := archive.read(1 << 20):
        digest.update(chunk)
    return Build(*target, file_name, archive.tell(), digest.hexdigest())
