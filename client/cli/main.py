"""The entry point: picks a command, and turns its failure into a message and an exit status."""

import gc
import logging
import multiprocessing
import os
import sys
from argparse import Namespace
from importlib import import_module
from pathlib import Path

from client.cli.parser import parse
from client.errors import CommandError
from client.storage.crash_log import log_error
from client.storage.folders import data_folder
from client.terminal import print_line, print_problem
from client.text.catalogue import english
from client.window.message_box import show_message_box

_INTERRUPTED = 130
_MODULES = {
    "list": "list_games",
    **{name: name for name in ("standings", "evening", "doctor", "share", "verify", "review", "apply", "simulate")},
}


def main() -> int:
    multiprocessing.freeze_support()
    arguments = Namespace()
    try:
        arguments = parse(sys.argv[1:])
        arguments.data_dir = data_folder(arguments.data_dir)
        return _run(arguments)
    except CommandError as error:
        print_problem(f"cosmic-conquest: {error}")
        if _has_no_console(arguments):
            show_message_box(f"{error}\n\n{log_error(error, _data_dir(arguments))()}")
        return error.status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has gone; without this, Python complains again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        notice = log_error(error, _data_dir(arguments))
        with english():
            print_problem(f"cosmic-conquest: {notice()}")
        if _has_no_console(arguments):
            show_message_box(notice())
        return 1


def _data_dir(arguments: Namespace) -> Path:
    return data_folder(getattr(arguments, "data_dir", None))


def _has_no_console(arguments: Namespace) -> bool:
    """Whether a person started this from an icon. A script must never be kept waiting by a message box."""
    if sys.stderr is None:
        return not getattr(arguments, "json", False) and getattr(arguments, "bot", None) is None
    return len(sys.argv) == 1 and not sys.stderr.isatty()


def _run(arguments: Namespace) -> int:
    if arguments.version:
        from importlib.metadata import version

        print_line(f"cosmic-conquest {version('cosmic-conquest')}")
        return 0
    windowless = arguments.bot is not None or (
        arguments.command == "watch" and arguments.json and not arguments.projector
    )
    # Imported late, so that only a command that opens a window pays for arcade.
    module = _MODULES.get(arguments.command, "peer" if windowless else "window")
    if arguments.command == "join" and arguments.evening is not None:
        module = "evening_player"
    if module in ("peer", "window", "standings", "evening", "evening_player"):
        from client.cli.log_file import start_logging

        start_logging(arguments.data_dir, verbose=arguments.verbose)
    else:
        logging.basicConfig(handlers=[logging.NullHandler()])  # Without one, logged tracebacks go to the terminal.
    if module == "window":
        gc.disable()  # Until the window is open. Imports leave next to no garbage, and looking for it takes long.
    status: int = import_module(f"client.cli.{module}").run(arguments)
    return status
