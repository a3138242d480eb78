"""Child processes whose output a test can wait for."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GAME = (sys.executable, "-m", "client")
DIE_WITH_PARENT = ("setpriv", "--pdeathsig", "TERM")  # A prefix, so that a killed test run leaves nothing behind.
PATIENCE = 60


def wait_until(condition, what="the condition", timeout=PATIENCE, every=0.02):
    """Return the condition's first true value. `what` may be a function, to describe the state at the end."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"Waited {timeout} s for {what() if callable(what) else what}")
        time.sleep(every)
    return value


class Process:
    """A running command. `env` adds to the environment; a value of None removes a variable."""

    def __init__(self, *command, env=None, cwd=ROOT):
        self.command = [str(word) for word in command]
        self.lines, self.error_lines = [], []
        self._popen = subprocess.Popen(
            self.command,
            env={name: str(value) for name, value in {**os.environ, **(env or {})}.items() if value is not None},
            cwd=cwd,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
        self.pid = self._popen.pid
        self._readers = [
            threading.Thread(target=_collect, args=pair, daemon=True)
            for pair in ((self._popen.stdout, self.lines), (self._popen.stderr, self.error_lines))
        ]
        for reader in self._readers:
            reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def __str__(self):
        tail = "\n".join(line[:300] for line in [*self.lines[-10:], *self.error_lines[-30:]])
        return f"{' '.join(self.command)[-300:]} (status {self.status})\n{tail}"

    @property
    def status(self):
        """None while it runs."""
        return self._popen.poll()

    @property
    def stdout(self):
        return "\n".join(self.lines)

    @property
    def stderr(self):
        return "\n".join(self.error_lines)

    def events(self, event=None):
        """The JSON objects printed so far, or those of one kind."""
        printed = [json.loads(line) for line in list(self.lines) if line.startswith("{")]
        return [item for item in printed if event in (None, item.get("event"))]

    def wait_for(self, condition, what="the condition", timeout=PATIENCE):
        """Like wait_until, but fails at once if the process ends first, and shows its output."""

        def met():
            ended = self.status is not None
            if ended:
                self._drain()
            value = condition()
            assert value or not ended, f"Ended before {what}: {self}"
            return value

        return wait_until(met, lambda: f"{what} from {self}", timeout, every=0.05)

    def wait_event(self, event, timeout=PATIENCE):
        return self.wait_for(lambda: self.events(event), f"the event {event!r}", timeout)[0]

    def wait(self, timeout=PATIENCE):
        """The exit status."""
        wait_until(lambda: self.status is not None, lambda: f"the end of {self}", timeout)
        self._drain()
        return self.status

    def send_line(self, line):
        self._popen.stdin.write(f"{line}\n")
        self._popen.stdin.flush()

    def signal(self, number):
        self._popen.send_signal(number)

    def kill(self):
        """kill -9, with its children."""
        if sys.platform != "win32" and (self.status is None or any(reader.is_alive() for reader in self._readers)):
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)
        self._popen.kill()
        self._popen.wait()
        with suppress(OSError):
            self._popen.stdin.close()
        self._drain()

    def _drain(self):
        for reader in self._readers:
            reader.join(5)


def run(*command, timeout=PATIENCE, **options):
    """Run to the end, and return the Process."""
    with Process(*command, **options) as process:
        process.wait(timeout)
    return process


def _collect(stream, lines):
    with stream:
        for line in stream:
            lines.append(line.rstrip("\n"))
