"""Unexpected errors go to a file, never to the player as a traceback."""

import tempfile
import time
import traceback
from collections.abc import Callable
from pathlib import Path

from client.text.catalogue import tr

_LARGEST_LOG = 1 << 20


def log_error(error: BaseException, data_dir: Path) -> Callable[[], str]:
    """Record the error. Call the result for a sentence that says where, in the language then in use."""
    report = f"--- {time.strftime('%Y-%m-%d %H:%M:%S')}\n{''.join(traceback.format_exception(error))}"
    try:
        path = _append(report, data_dir / "errors.log")
    except OSError:
        try:
            with tempfile.NamedTemporaryFile(prefix="cosmic-conquest-", suffix=".log", delete=False) as spare:
                spare.write(report.encode(errors="replace"))
            path = Path(spare.name)
        except OSError:
            kind = type(error).__name__
            return lambda: tr("Something went wrong ({kind}), and the details could not be saved.", kind=kind)
    return lambda: tr("Something went wrong. The details are in {path}", path=path)


def _append(report: str, path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() and path.stat().st_size > _LARGEST_LOG:
        path.replace(path.with_suffix(".old.log"))
    with path.open("a", encoding="utf-8", errors="replace") as log:
        log.write(report)
    return path
