"""The entry point: picks a command, and turns its failure into a message and an exit status."""

import multiprocessing
import os
import sys
from argparse import Namespace
from importlib import import_module

from client.cli.parser import parse
from client.crash_log import log_error
from client.errors import CommandError
from client.folders import data_folder
from client.terminal import print_line, print_problem

_INTERRUPTED = 130
_MODULES = {"list": "list_games", **{name: name for name in ("doctor", "share", "verify", "apply", "simulate")}}


def main() -> int:
    multiprocessing.freeze_support()
    arguments = Namespace()
    try:
        arguments = parse(sys.argv[1:])
        arguments.data_dir = data_folder(arguments.data_dir)
        return _run(arguments)
    except CommandError as error:
        print_problem(f"cosmic-conquest: {error}")
        return error.status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has gone; without this, Python complains again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        print_problem(f"cosmic-conquest: {log_error(error, data_folder(getattr(arguments, 'data_dir', None)))}")
        return 1


def _run(arguments: Namespace) -> int:
    if arguments.version:
        from importlib.metadata import version

        print_line(f"cosmic-conquest {version('cosmic-conquest')}")
        return 0
    windowless = arguments.bot is not None or (arguments.command == "watch" and arguments.json)
    # Imported late, so that only a command that opens a window pays for arcade.
    module = _MODULES.get(arguments.command, "peer" if windowless else "window")
    status: int = import_module(f"client.cli.{module}").run(arguments)
    return status
