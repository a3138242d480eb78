"""The commands of scripts/run.py."""

import argparse
import os
import signal
import subprocess
import sys
from pathlib import Path

from scripts.checkout import environment, node, system_packages, wine
from scripts.checkout.common import ROOT, SetupError, say

_PYTHON = str(environment.PYTHON)
_WINDOWLESS_COMMANDS = {"apply", "doctor", "list", "share", "simulate", "verify"}
_WINDOWLESS_FLAGS = {"--bot", "--help", "-h", "--version"}
# The folder is named outright, so that the game still starts after the checkout is moved with no internet at hand.
_START_GAME = f"import sys; sys.path.insert(0, {str(ROOT)!a}); from client.cli.main import main; sys.exit(main())"
_CHECKS = {
    "ruff check": [_PYTHON, "-m", "ruff", "check"],
    "ruff format": [_PYTHON, "-m", "ruff", "format", "--check"],
    "mypy": [_PYTHON, "-m", "mypy"],
    "import-linter": [_PYTHON, "-c", "from importlinter.cli import lint_imports_command as lint; lint()"],
    **node.CHECKS,
}
_INTERRUPTED = 130
_SHORT_WINDOWS_RUN = (
    *("tests/core", "tests/net/test_storage.py", "tests/net/share", "tests/test_data_folder.py"),
    *("--ignore=tests/core/navigation", "--ignore=tests/core/bots/test_teamwork.py"),  # Slow, and pure arithmetic.
    "--deselect=tests/net/share/test_sharing.py::test_a_mac_app",
)
_WINE_TESTS = ROOT / "tests" / "wine"  # These run on Linux, and start Windows programs.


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
    if "--windows" in arguments:
        return _test_windows([argument for argument in arguments if argument != "--windows"])
    if sys.platform == "linux":  # Only there do tests drive a browser.
        node.provide()
    # More workers than CI has cores, since many tests wait for a network or a window.
    workers = [] if "--pdb" in arguments or "-s" in arguments else ["-n", "4", "--dist", "worksteal"]
    return _hand_over("-m", "pytest", *workers, *arguments)


def _test_windows(arguments: list[str]) -> int:
    """The tests that are named, or else a short selection."""
    wine.provide()
    paths = [Path(argument.partition("::")[0]).resolve() for argument in arguments]
    named = [path for path in paths if path.is_relative_to(ROOT / "tests")]
    if named and all(path.is_relative_to(_WINE_TESTS) for path in named):
        return _hand_over("-m", "pytest", *arguments)
    if named:
        return wine.run_python("-m", "pytest", *arguments)
    with subprocess.Popen(
        [_PYTHON, "-m", "pytest", _WINE_TESTS, *arguments], stdout=subprocess.PIPE, text=True
    ) as beside:
        status = wine.run_python("-m", "pytest", *_SHORT_WINDOWS_RUN, *arguments)
        print(beside.communicate()[0], end="")
    return status or beside.returncode


def _check(arguments: list[str]) -> int:
    if arguments:
        raise SetupError("check takes no arguments.")
    _prepare(system_packages.NODE, "dev")
    node.provide()
    failed = [name for name, tool in _CHECKS.items() if subprocess.run(tool).returncode]
    say(f"Failed: {', '.join(failed)}" if failed else "Every check passed.")
    return 1 if failed else 0


def _bench(arguments: list[str]) -> int:
    _prepare(system_packages.BENCH, "dev")
    return _hand_over("-m", "tests.benchmarks", *arguments)


def _bundle(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="scripts/run.py bundle", description="Builds the standalone game.")
    parser.add_argument("--into", type=Path, default=ROOT / "dist", metavar="FOLDER", help="default: dist")
    parser.add_argument("--for", dest="system", choices=["windows"], help="on Linux, build for Windows under Wine")
    options = parser.parse_args(arguments)
    if options.system and sys.platform != "win32":
        _prepare((), None)
        wine.provide()
        return wine.run_python("-m", "scripts.bundle", "--into", wine.windows_path(options.into), "--archive-only")
    _prepare(system_packages.BUNDLE, "bundle")
    return _hand_over("-m", "scripts.bundle", "--into", str(options.into))


def _prepare(needs: tuple[system_packages.Need, ...], group: str | None) -> None:
    system_packages.provide(needs if environment.PYTHON.exists() else (*system_packages.VENV, *needs))
    environment.provide(group)


def _hand_over(*arguments: str) -> int:
    """Become the Python of .venv where the system can, so that signals reach the program itself."""
    if os.name == "posix":
        os.execv(_PYTHON, [_PYTHON, *arguments])
    signal.signal(signal.SIGINT, lambda *_: None)  # The child gets Ctrl+C too, and decides.
    return subprocess.run([_PYTHON, *arguments]).returncode
