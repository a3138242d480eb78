"""A command that is told to end takes its exec: bots with it."""

import os
import shlex
import signal
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from tests.support.processes import GAME, Process, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks for the processes in /proc")

# It starts a helper, notes both ids, and neither reads its input nor heeds SIGTERM.
_HUNG = 'trap "" TERM HUP; sleep 600 & touch "$0/$$" "$0/$!"; wait'
_HEEDING = ("env", "--default-signal")  # A run under nohup would pass on its deafness to SIGHUP.


def is_running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


@pytest.fixture
def bots(tmp_path):
    """The BOT argument, and a function that lists the bots' living processes."""
    (notes := tmp_path / "pids").mkdir()

    def living():
        return [int(note.name) for note in notes.iterdir() if is_running(note.name)]

    yield "exec:" + shlex.join(["sh", "-c", _HUNG, str(notes)]), living
    for pid in living():
        os.kill(pid, signal.SIGKILL)


def check_ended(process, living, count, name):
    process.wait_for(lambda: len(living()) >= count, "the bots")
    process.signal(getattr(signal, name))
    assert process.wait() == -getattr(signal, name)
    wait_until(lambda: not living(), "the bots to end", timeout=8)


@pytest.mark.parametrize(("jobs", "name"), [(1, "SIGTERM"), (1, "SIGHUP"), (2, "SIGTERM")])
def test_simulate(bots, jobs, name):
    spec, living = bots
    with Process(*_HEEDING, *GAME, "simulate", "--bot", spec, "--bot", "random", "--jobs", jobs) as process:
        check_ended(process, living, 2 * jobs, name)


def test_host(bots, tmp_path):
    spec, living = bots
    options = ("--json", "--no-discovery", "--interface=127.0.0.1", "--port=0", "--pace=0", "--data-dir", tmp_path)
    with ExitStack() as cleanup:
        opener = cleanup.enter_context(Process(*GAME, "host", "--bot", spec, *options))
        address = f"127.0.0.1:{opener.wait_event('lobby')['port']}"
        cleanup.enter_context(Process(*GAME, "join", address, "--bot", "random", *options))
        check_ended(opener, living, 2, "SIGTERM")
