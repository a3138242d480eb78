import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

import PyInstaller.__main__

from net.share.archive import NOTICES, pack, this_target


def has_shared_python() -> bool:
    """PyInstaller needs Python as a shared library. conda-forge's 3.15 comes without one."""
    home = Path(sys.base_prefix)
    return sys.platform == "win32" or not (home / "conda-meta").is_dir() or any(home.glob("lib/libpython3.[0-9]*"))


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--into", type=Path, required=True)
    parser.add_argument("--archive-only", action="store_true", help="leave the unpacked copy of another system alone")
    options = parser.parse_args()
    if not has_shared_python():
        raise FileNotFoundError("this Python has no shared library. Add conda's libpython of the same version.")
    dist = options.into.resolve()
    target = this_target()
    print(f"Building the game for {target.system} on {target.processor}...", file=sys.stderr)
    # PyInstaller imports arcade, and Wine lacks a function that pyglet looks up for game controllers.
    os.environ["PYGLET_WIN32_DISABLE_XINPUT"] = "1"
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        spec = work / "game.spec"
        spec.write_text("from scripts.bundle.recipe import build\nbuild(SPECPATH)\n")
        PyInstaller.__main__.run([str(spec), "--log-level=WARN", f"--workpath={work}", f"--distpath={work / 'out'}"])
        built = work / "out" / target.folder_name
        if target.system != "macos":  # An app is signed by now, and carries the notices inside.
            shutil.copy(work / NOTICES, built)

        dist.mkdir(parents=True, exist_ok=True)
        unfinished = dist / f"unfinished-{target.system}"
        with unfinished.open("wb") as archive:
            pack(built, target, archive)
        unfinished.replace(dist / target.file_name)
        if not options.archive_only:
            _replace_folder(built, dist / target.folder_name)
    print(f"{dist / target.file_name} ({(dist / target.file_name).stat().st_size / 1e6:.0f} MB)")


def _replace_folder(new: Path, old: Path) -> None:
    if old.exists():
        shutil.rmtree(old)
    shutil.move(new, old)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"Could not build the game: {error}")
