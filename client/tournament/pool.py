"""A tournament's games, spread over the cores."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing.synchronize import Event

from client.tournament.games import Game, Tournament, play_game
from client.tournament.process import end_all_bots

_MOST_WORKERS = 61  # Windows can wait on no more.
_QUEUED_EACH = 8

_stop: Event | None = None  # Set in workers only.


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def play_all(tournament: Tournament, jobs: int) -> Generator[Game, None, None]:
    """The games in order of number. Closing the generator stops the workers after their current turn."""
    workers = min(jobs, tournament.games, _MOST_WORKERS)
    if workers == 1:
        yield from (play_game(tournament, number) for number in range(tournament.games))
        return
    context = multiprocessing.get_context("spawn")
    stop = context.Event()
    pool = ProcessPoolExecutor(workers, context, _start_worker, (stop,))
    queued: deque[Future[Game]] = deque()
    try:
        for number in range(tournament.games):
            queued.append(pool.submit(_play_in_worker, tournament, number))
            if len(queued) >= workers * _QUEUED_EACH:
                yield queued.popleft().result()
        while queued:
            yield queued.popleft().result()
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def _start_worker(stop: Event) -> None:
    global _stop
    _stop = stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent deals with Ctrl+C.
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        end_all_bots()
        os._exit(1)


def _play_in_worker(tournament: Tournament, number: int) -> Game:
    assert _stop
    return play_game(tournament, number, _stop.is_set)
