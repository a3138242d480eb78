"""The .venv of a checkout: made from the lock file, and left alone until that changes."""

import hashlib
import json
import subprocess
import sys
import time
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from scripts.checkout.common import ROOT, SetupError, say, succeeds

VENV = ROOT / ".venv"
_RECORD = VENV / "installed.json"
LOCK_FILE = ROOT / "requirements.lock"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def provide(group: str | None) -> None:
    """Make sure that .venv holds the game and, if one is named, that dependency group of pyproject.toml."""
    wanted = dict.fromkeys([_project()["project"]["name"], *_members(group)], fingerprint())
    place = {"checkout": str(ROOT)}
    if group:  # Tests import the game through .venv, so that must follow a move. Playing does not.
        wanted |= place

    def is_current() -> bool:
        return wanted.items() <= _installed().items() and _is_usable()

    if is_current():
        return
    with one_at_a_time():
        if is_current():
            return
        if not _is_usable():
            _create()
        say("Installing the libraries into .venv. This needs the internet, once.")
        if install(requirements(group)) and _pip("--no-deps", "--editable", "."):
            _RECORD.write_text(json.dumps(_installed() | wanted | place))
        elif wanted.keys() <= _installed().keys():
            say("Could not refresh .venv, so the libraries from last time are used.")
        else:
            raise SetupError("Could not install the libraries; pip says why above. The first start needs the internet.")


def fingerprint() -> str:
    """Changes whenever the libraries must be installed again."""
    inputs = json.dumps([_project()["project"], LOCK_FILE.read_text("utf-8")])
    return hashlib.sha256(inputs.encode()).hexdigest()


def requirements(group: str | None) -> list[str]:
    """What the game and that dependency group need."""
    return [*_project()["project"]["dependencies"], *_members("arcade"), *_members(group)]


def install(libraries: list[str], *options: str) -> bool:
    """Install the locked versions. arcade goes in alone, since its pins lack wheels from Python 3.14 on."""
    arcade = [library for library in libraries if library.startswith("arcade")]
    others = [library for library in libraries if library not in arcade]
    return _pip(*options, "--no-warn-conflicts", *others) and _pip(*options, "--no-deps", *arcade)


def _pip(*arguments: str) -> bool:
    options = ["--quiet", "--disable-pip-version-check", "--constraint", LOCK_FILE.name]
    # Unlike a flag, this also reaches the pip that pip starts, so having no internet is found out soon.
    return succeeds([PYTHON, "-m", "pip", "install", *options, *arguments], PIP_RETRIES="1")


def _project() -> dict[str, Any]:
    return tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


def _installed() -> dict[str, str]:
    """Each requirement in .venv, with the fingerprint of the files that it was installed from."""
    try:
        return dict(json.loads(_RECORD.read_text()))
    except (OSError, ValueError):
        return {}


def _members(group: str | None) -> list[str]:
    return [
        requirement
        for item in (_project()["dependency-groups"][group] if group else ())
        for requirement in ([item] if isinstance(item, str) else _members(item["include-group"]))
    ]


def _is_usable() -> bool:
    """False also when the Python that .venv was made from has been removed or upgraded."""
    try:
        command = [str(PYTHON), "-I", "-c", "import pip"]
        return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode == 0
    except OSError:
        return False


def _create() -> None:
    say("Making .venv")
    base_python = getattr(sys, "_base_executable", sys.executable)  # This one may be inside the old .venv.
    if not succeeds([base_python, "-m", "venv", "--clear", VENV]):
        raise SetupError(f"Could not make {VENV}. Check that the disk has room, then try again.")


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Two copies may be started at once on a fresh checkout."""
    with (ROOT / ".venv.lock").open("a") as lock:
        if sys.platform == "win32":
            import msvcrt

            while True:
                try:
                    msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
                    break
                except PermissionError:
                    time.sleep(0.5)
        else:
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        yield
