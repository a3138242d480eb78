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

_VENV = ROOT / ".venv"
_RECORD = _VENV / "installed.json"
_LOCK_FILE = ROOT / "requirements.lock"
PYTHON = _VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def provide(group: str | None) -> None:
    """Make sure that .venv holds the game and, if one is named, that dependency group of pyproject.toml."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    extras = _requirements(project["dependency-groups"], group) if group else []
    inputs = json.dumps([project["project"], _LOCK_FILE.read_text("utf-8")])
    fingerprint = hashlib.sha256(inputs.encode()).hexdigest()
    wanted = dict.fromkeys([project["project"]["name"], *extras], fingerprint)
    place = {"checkout": str(ROOT)}
    if group:  # Tests import the game through .venv, so that must follow a move. Playing does not.
        wanted |= place

    def is_current() -> bool:
        return wanted.items() <= _installed().items() and _is_usable()

    if is_current():
        return
    with _one_at_a_time():
        if is_current():
            return
        if not _is_usable():
            _create()
        say("Installing the libraries into .venv. This needs the internet, once.")
        options = ["--quiet", "--disable-pip-version-check", "--constraint", _LOCK_FILE.name]
        # Unlike a flag, this also reaches the pip that pip starts, so having no internet is found out soon.
        if succeeds([PYTHON, "-m", "pip", "install", *options, "--editable", ".", *extras], PIP_RETRIES="1"):
            _RECORD.write_text(json.dumps(_installed() | wanted | place))
        elif wanted.keys() <= _installed().keys():
            say("Could not refresh .venv, so the libraries from last time are used.")
        else:
            raise SetupError("Could not install the libraries; pip says why above. The first start needs the internet.")


def _installed() -> dict[str, str]:
    """Each requirement in .venv, with the fingerprint of the files that it was installed from."""
    try:
        return dict(json.loads(_RECORD.read_text()))
    except (OSError, ValueError):
        return {}


def _requirements(groups: dict[str, list[Any]], name: str) -> list[str]:
    return [
        requirement
        for item in groups[name]
        for requirement in ([item] if isinstance(item, str) else _requirements(groups, item["include-group"]))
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
    if not succeeds([base_python, "-m", "venv", "--clear", _VENV]):
        raise SetupError(f"Could not make {_VENV}. Check that the disk has room, then try again.")


@contextmanager
def _one_at_a_time() -> Iterator[None]:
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
