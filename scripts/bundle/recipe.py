"""What goes into the standalone game. PyInstaller calls this in place of a spec file."""

import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import collect_submodules, copy_metadata

from net.share.archive import NOTICES, PROGRAM, TITLE, this_target
from scripts.bundle.macos import DECLARATIONS
from scripts.bundle.notices import gather_notices
from scripts.checkout.common import ROOT

_ICON = str(ROOT / "assets" / "textures" / "icon.png")
# Libraries offer to use these, so a development environment would pull them in.
_UNUSED = [
    *("IPython", "hypothesis", "mypy", "numpy", "pytest", "setuptools", "tkinter"),
    *("_bz2", "_hashlib", "_lzma", "_ssl", "_uuid", "_zstd", "ssl", "readline", "sqlite3", "PIL._avif", "PIL._webp"),
]


def build(work_folder: str) -> None:
    notices = Path(work_folder, NOTICES)
    found = Analysis(
        [str(ROOT / "client" / "__main__.py")],
        pathex=[str(ROOT)],
        datas=[*_assets(), *copy_metadata(PROGRAM)],
        # Commands are imported by name, and zeroconf's compiled modules hide their imports.
        hiddenimports=[*_own_modules(), *collect_submodules("zeroconf")],
        hookspath=[str(Path(__file__).with_name("hooks"))],
        excludes=_UNUSED,
        module_collection_mode={"zeroconf": "py", "bidi": "py"},  # Their licence lets players replace them.
    )
    # That one names the builder's folder.
    found.datas = [entry for entry in found.datas if not entry[0].endswith("direct_url.json")]
    if sys.platform == "linux":
        # Graphics drivers fail to load beside another distribution's libstdc++, X11 or fontconfig.
        found.exclude_system_libraries(["libffi*"])
    notices.write_text(gather_notices(name for name, *_ in [*found.pure, *found.binaries, *found.datas]), "utf-8")

    archive, system = PYZ(found.pure), this_target().system
    # On Windows one program cannot both open without a console and print to one.
    consoles = {"windows": {TITLE: False, PROGRAM: True}, "macos": {PROGRAM: False}, "linux": {PROGRAM: True}}[system]
    icon = _ICON if system == "windows" else None
    programs = [
        EXE(archive, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
        for name, console in consoles.items()
    ]
    inner_notices = [(NOTICES, str(notices), "DATA")] if system == "macos" else []
    folder = COLLECT(*programs, found.binaries, found.datas, inner_notices, name=PROGRAM)
    if system == "macos":
        identity = {"name": f"{TITLE}.app", "bundle_identifier": f"game.{PROGRAM}", "version": version(PROGRAM)}
        BUNDLE(folder, icon=_ICON, info_plist=DECLARATIONS, **identity)


def _own_modules() -> list[str]:
    return [
        ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for package in ("assets", "client", "core", "net")
        for path in (ROOT / package).rglob("*.py")
        if not path.name.startswith("__")
    ]


def _assets() -> list[tuple[str, str]]:
    files = (path for path in (ROOT / "assets").rglob("*") if path.is_file() and path.suffix not in (".py", ".pyc"))
    return [(str(path), str(path.parent.relative_to(ROOT))) for path in files]
