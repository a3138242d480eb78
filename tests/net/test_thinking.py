"""The worker processes."""

import sys

import pytest

from tests.support.processes import run

_EXIT_WHILE_STARTING = """
import multiprocessing.util as util, threading, time
from net.runtime.thinking import check_apart

spawn, spawned = util.spawnv_passfds, threading.Event()

def spawn_slowly(path, arguments, descriptors):
    pid = spawn(path, arguments, descriptors)
    if "--multiprocessing-fork" in arguments:
        spawned.set()
        time.sleep(0.5)
    return pid

util.spawnv_passfds = spawn_slowly
check_apart(abs, 1)
spawned.wait()
"""
_LIST_CHILDREN = """
import os, pathlib
from net.runtime.thinking import think

print(think(os.getpid).result(), *(path.read_text() for path in pathlib.Path("/proc/self/task").glob("*/children")))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="slows down the way in which POSIX starts a process")
def test_a_game_that_ends_while_a_worker_starts_prints_no_traceback():
    game = run(sys.executable, "-c", _EXIT_WHILE_STARTING)
    assert (game.status, game.stderr) == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_worker_is_the_only_process_that_a_job_starts():
    game = run(sys.executable, "-c", _LIST_CHILDREN)
    worker, *children = game.stdout.split()
    assert (children, game.stderr) == ([worker], "")
