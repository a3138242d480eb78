"""A child process that answers one line with one line, and cannot block or flood its caller."""

import contextlib
import os
import queue
import shlex
import shutil
import signal
import subprocess
import sys
import threading
from typing import IO

from client.errors import BadInput
from client.terminal import printable

_LONGEST_LINE = 65536
_LONGEST_LAST_WORDS = 200
_GRACE_SECONDS = 1.0

_running: set["BotProcess"] = set()


class BotFailure(Exception):
    """The message completes a sentence that starts with the bot's name."""


def split_command(command: str, windows: bool = sys.platform == "win32") -> list[str]:
    """The words of a command, the first one resolved to a program that exists."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if windows:  # Backslashes and apostrophes are parts of paths there.
        lexer.escape, lexer.quotes = "", '"'
    try:
        words = list(lexer)
    except ValueError as error:
        raise BadInput(f"cannot split the bot's command into words: {str(error).lower()}") from None
    if not words:
        raise BadInput('exec: needs a command, as in "exec:python3 my_bot.py"')
    program = shutil.which(words[0])
    if program is None:
        raise BadInput(f"cannot run the bot {words[0]!r}: there is no such program, or it is not executable")
    return [program, *words[1:]]


def end_all_bots() -> None:
    """For a process that is about to end without unwinding."""
    for bot in list(_running):
        bot.kill()


def _end_bots_on_signals() -> None:
    """A bot has a session of its own, so a signal to this process or its group does not reach it."""
    if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
            if signal.getsignal(number) == signal.SIG_DFL:  # Not under nohup, for one.
                signal.signal(number, _end_with_bots)


def _end_with_bots(number: int, frame: object) -> None:
    end_all_bots()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


class BotProcess:
    """Threads do the reading and writing, because Windows cannot wait on a pipe with a time limit."""

    def __init__(self, command: list[str]) -> None:
        _end_bots_on_signals()
        pipe = subprocess.PIPE
        try:
            # In a session of its own, so that whatever it starts can be ended with it.
            self._child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True)
        except OSError as error:
            raise BotFailure(f"could not be started: {error.strerror or error}") from None
        _running.add(self)
        self._questions: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._last_words = b""
        self._listener = threading.Thread(target=self._keep_last_words, args=[self._child.stderr], daemon=True)
        self._listener.start()
        threading.Thread(target=self._converse, args=[self._child.stdin, self._child.stdout], daemon=True).start()

    def ask(self, question: str, patience: float) -> str:
        self._questions.put(question.encode() + b"\n")
        try:
            answer = self._answers.get(timeout=patience)
        except queue.Empty:
            raise BotFailure(f"was silent for {patience:g} s (does it end each line and flush its output?)") from None
        if not answer:
            raise BotFailure(self._how_it_ended())
        if len(answer) > _LONGEST_LINE:
            raise BotFailure(f"wrote a line of more than {_LONGEST_LINE} bytes")
        return answer.decode("utf-8-sig", "replace").strip()

    def close(self) -> None:
        """Closes its input, and ends it if it does not take the hint."""
        self._questions.put(None)
        try:
            self._wait_briefly()
        finally:
            self.kill()
            _running.discard(self)
            self._child.wait()

    def kill(self) -> None:
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.kill()

    def _wait_briefly(self) -> int | None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(_GRACE_SECONDS)
        return self._child.returncode

    def _how_it_ended(self) -> str:
        status = self._wait_briefly()
        self._listener.join(_GRACE_SECONDS)
        if status is None:
            ending = "closed its output"
        else:
            ending = f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"
        last_words = printable(self._last_words.decode("utf-8", "replace"))[:_LONGEST_LAST_WORDS]
        return f"{ending} without answering" + (f"; its last message was: {last_words}" if last_words else "")

    def _converse(self, to_child: IO[bytes], from_child: IO[bytes]) -> None:
        with contextlib.suppress(OSError), from_child, to_child:
            while question := self._questions.get():
                with contextlib.suppress(OSError):  # If it has gone, the end of its output says so.
                    to_child.write(question)
                    to_child.flush()
                self._answers.put(from_child.readline(_LONGEST_LINE + 1))

    def _keep_last_words(self, errors: IO[bytes]) -> None:
        with errors:
            while line := errors.readline(_LONGEST_LINE):
                self._last_words = line.strip() or self._last_words
