"""The licences of everything in the standalone game that is not ours."""

import platform
import re
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import distribution, packages_distributions
from pathlib import Path

from net.share.archive import PROGRAM, TITLE
from scripts.checkout.common import ROOT

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.I)
_SHORTEST_LICENCE = 200
# Python's modules hold these C libraries, linked in or as files of their own, and its licence file leaves them out.
_PARTS_OF_PYTHON = Path(__file__).with_name("licences")


def gather_notices(bundled_names: Iterable[str]) -> str:
    """`bundled_names` are the module names and file paths that go into the build."""
    roots = {re.split(r"[./\\]", name)[0] for name in bundled_names}
    libraries = {name for root, names in packages_distributions().items() if root in roots for name in names}
    sections = dict(_library_notice(name) for name in sorted((libraries | {"pyinstaller"}) - {PROGRAM}, key=str.lower))
    home = Path(sys.base_prefix)
    sections[f"Python {platform.python_version()}"] = _first_text(
        [Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), home / "LICENSE.txt", home / "LICENSE_PYTHON.txt"]
    )
    for path in sorted(_PARTS_OF_PYTHON.glob("*.txt")):
        sections[path.stem] = path.read_text("utf-8")
    for path in sorted((ROOT / "assets").rglob("LICENSE*")):
        sections[path.parent.relative_to(ROOT).as_posix()] = path.read_text("utf-8")
    if missing := [title for title, text in sections.items() if len(text) < _SHORTEST_LICENCE]:
        raise FileNotFoundError(f"no licence text was found for {', '.join(missing)}")

    rule = "=" * 79
    preface = (
        f"{TITLE} includes the works below, each under its own licence.\n"
        "zeroconf and python-bidi (LGPL) are unchanged, each in a folder of its own so that you can replace it.\n"
    )
    if sys.platform == "win32":
        preface += "The C runtime (the vcruntime, ucrtbase and api-ms-win files) is Microsoft's redistributable code.\n"
    return preface + "".join(f"\n{rule}\n{title}\n{rule}\n{text.strip()}\n" for title, text in sections.items())


def _library_notice(name: str) -> tuple[str, str]:
    library = distribution(name)
    texts = [
        file.read_binary().decode(errors="replace")
        for file in library.files or ()
        if file.parts[0].endswith(".dist-info") and _LICENCE_FILE.search(file.name)
    ]
    return f"{library.name} {library.version}", "\n\n".join(texts or library.metadata.get_all("License") or ())


def _first_text(paths: Iterable[Path]) -> str:
    return next((path.read_text("utf-8", "replace") for path in paths if path.is_file()), "")
