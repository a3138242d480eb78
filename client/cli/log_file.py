"""The game's log of states, links, refusals and bot crashes. It holds no password, secret, card or chat."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from client.terminal import print_problem

_LARGEST_LOG = 1 << 20


class _Terminal(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        for line in self.format(record).split("\n"):
            print_problem(line)


def start_logging(data_dir: Path, *, verbose: bool) -> None:
    """To game.log in the data folder and, if `verbose`, to standard error."""
    logging.raiseExceptions = False  # A full disk must not print a traceback.
    handlers: list[logging.Handler] = [_Terminal() if verbose else logging.NullHandler()]
    with suppress(OSError):  # Whatever needs the folder says that it cannot be written.
        data_dir.mkdir(parents=True, exist_ok=True)
        handlers.append(RotatingFileHandler(data_dir / "game.log", "a", _LARGEST_LOG, 1, "utf-8", errors="replace"))
    logging.basicConfig(format="%(asctime)s %(process)d %(levelname)s %(name)s: %(message)s", handlers=handlers)
    for package in ("client", "net"):
        logging.getLogger(package).setLevel(logging.INFO)
