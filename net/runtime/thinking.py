"""Worker processes: one for bots that think, one for checking replays.

A thread would hold the GIL, and starve the window and the heartbeats.
"""

import atexit
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from queue import SimpleQueue
from typing import Any, TypeVar

_Result = TypeVar("_Result")
_Job = tuple[Future[Any], Callable[..., Any], tuple[Any, ...]]
_starting = threading.Lock()
# A worker whose parent ends halfway through starting it prints a traceback, so the end waits, and no other starts.
_spawning = threading.Lock()
atexit.register(_spawning.acquire, timeout=5)


def think(function: Callable[..., _Result], *arguments: Any) -> Future[_Result]:
    """Never blocks. Jobs run one at a time; the function, its arguments and its result must pickle."""
    return _submit("thinking", function, arguments)


def check_apart(function: Callable[..., _Result], *arguments: Any) -> Future[_Result]:
    """The same in another process, so that no bot waits for it."""
    return _submit("checking", function, arguments)


def _submit(worker: str, function: Callable[..., _Result], arguments: tuple[Any, ...]) -> Future[_Result]:
    future: Future[_Result] = Future()
    with _starting:
        _jobs(worker).put((future, function, arguments))
    return future


@cache
def _jobs(worker: str) -> SimpleQueue[_Job]:
    jobs: SimpleQueue[_Job] = SimpleQueue()
    threading.Thread(target=_dispatch, args=(jobs,), name=worker, daemon=True).start()
    return jobs


def _dispatch(jobs: SimpleQueue[_Job]) -> None:
    pipe = None
    while True:
        future, function, arguments = jobs.get()
        if not future.set_running_or_notify_cancel():
            continue
        try:
            pipe = pipe or _start_worker()
            pipe.send((function, arguments))
            failure, result = pipe.recv()
        except Exception as error:  # The worker died, or the job does not pickle. The next job gets a new worker.
            pipe, failure, result = None, error, None
        if failure is None:
            future.set_result(result)
        else:
            future.set_exception(failure)


def _start_worker() -> Any:
    # A bare pipe, because ProcessPoolExecutor's semaphores leak, noisily, when the game is killed.
    _do_without_tracker()
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    with theirs, _spawning:
        context.Process(target=_work, args=(theirs,), daemon=True).start()
    return ours


@cache
def _do_without_tracker() -> None:
    """On POSIX, multiprocessing starts one more Python, of 12 MB, to clear up semaphores. We have none.

    It starts none if it already has a descriptor to write to. There is no public switch.
    """
    if sys.platform != "win32":
        from multiprocessing import resource_tracker

        tracker: Any = resource_tracker._resource_tracker
        tracker._fd = tracker._fd or os.open(os.devnull, os.O_WRONLY)


def _work(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    try:
        while True:
            function, arguments = pipe.recv()
            pipe.send(_attempt(function, arguments))
    except (EOFError, OSError):
        return


def _attempt(function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Exception | None, Any]:
    try:
        return None, function(*arguments)
    except Exception as error:
        return error, None


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
