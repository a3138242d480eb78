"""Keeps the server's thread out of the window's frames, since the two share one interpreter."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_FRAME_SECONDS = 1 / 60
_PART_SECONDS = 0.002  # About the longest work between two calls of `give_way`.
_LONGEST_WAIT = 0.05

_between_frames = threading.Event()
_between_frames.set()
_began = [0.0, 0.0]  # A window keeps time and draws in two parts, each of which comes again a frame later.
_may_work_until = 0.0


@contextmanager
def frame() -> Iterator[None]:
    """For the window's thread."""
    _began[:] = _began[1], time.perf_counter()
    _between_frames.clear()
    try:
        yield
    finally:
        _between_frames.set()


def give_way() -> None:
    """For the server's thread. It waits for a frame that is under way or nearly due, but always gets some time."""
    global _may_work_until
    if (now := time.perf_counter()) < _may_work_until:
        return
    due_in = next((left for began in _began if 0 < (left := began + _FRAME_SECONDS - now) < _PART_SECONDS), 0)
    if due_in:
        time.sleep(due_in + _PART_SECONDS / 2)
    if not _between_frames.is_set():
        # The second part of a frame may have begun before this thread is awake again.
        while not _between_frames.is_set() and (left := now + _LONGEST_WAIT - time.perf_counter()) > 0:
            _between_frames.wait(left)
        _may_work_until = time.perf_counter() + _PART_SECONDS / 2
