"""The commands of scripts/run.py."""

import os
import signal
import subprocess

from scripts.checkout import environment, system_packages
from scripts.checkout.common import ROOT, SetupError, say

_PYTHON = str(environment.PYTHON)
_WINDOWLESS_COMMANDS = {"apply", "doctor", "list", "share", "simulate", "verify"}
_WINDOWLESS_FLAGS = {"--bot", "--help", "-h", "--version"}
# The folder is named outright, so that the game still starts after the checkout is moved with no internet at hand.
_START_GAME = f"import sys; sys.path.insert(0, {str(ROOT)!a}); from client.cli.main import main; sys.exit(main())"
_CHECKS = {
    "ruff check": ["-m", "ruff", "check"],
    "ruff format": ["-m", "ruff", "format", "--check"],
    "mypy": ["-m", "mypy"],
    "import-linter": ["-c", "from importlinter.cli import lint_imports_command as lint; lint()"],
}
_INTERRUPTED = 130


def main(arguments: list[str]) -> int:
    tasks = {"test": _test, "check": _check, "bench": _bench, "bundle": _bundle}
    try:
        if arguments and arguments[0] in tasks:
            os.chdir(ROOT)
            return tasks[arguments[0]](arguments[1:])
        return _play(arguments)
    except SetupError as error:
        say(str(error))
    except OSError as error:
        say(f"Could not set up the checkout: {error}")
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 2


def _play(arguments: list[str]) -> int:
    command = arguments[0] if arguments else ""
    flags = {argument.partition("=")[0] for argument in arguments}
    windowless = (
        command in _WINDOWLESS_COMMANDS or flags & _WINDOWLESS_FLAGS or (command == "watch" and "--json" in flags)
    )
    _prepare(() if windowless else system_packages.WINDOW, group=None)
    return _hand_over("-P", "-c", _START_GAME, *arguments)


def _test(arguments: list[str]) -> int:
    _prepare(system_packages.TEST, "dev")
    workers = [] if "--pdb" in arguments or "-s" in arguments else ["-n", "2", "--dist", "worksteal"]
    return _hand_over("-m", "pytest", *workers, *arguments)


def _check(arguments: list[str]) -> int:
    if arguments:
        raise SetupError("check takes no arguments.")
    _prepare((), "dev")
    failed = [name for name, tool in _CHECKS.items() if subprocess.run([_PYTHON, *tool]).returncode]
    say(f"Failed: {', '.join(failed)}" if failed else "Every check passed.")
    return 1 if failed else 0


def _bench(arguments: list[str]) -> int:
    _prepare(system_packages.BENCH, "dev")
    return _hand_over("-m", "tests.benchmarks", *arguments)


def _bundle(arguments: list[str]) -> int:
    _prepare(system_packages.BUNDLE, "bundle")
    return _hand_over("-m", "scripts.bundle", *arguments)


def _prepare(needs: tuple[system_packages.Need, ...], group: str | None) -> None:
    system_packages.provide(needs if environment.PYTHON.exists() else (*system_packages.VENV, *needs))
    environment.provide(group)


def _hand_over(*arguments: str) -> int:
    """Become the Python of .venv where the system can, so that signals reach the program itself."""
    if os.name == "posix":
        os.execv(_PYTHON, [_PYTHON, *arguments])
    signal.signal(signal.SIGINT, lambda *_: None)  # The child gets Ctrl+C too, and decides.
    return subprocess.run([_PYTHON, *arguments]).returncode
