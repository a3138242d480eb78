"""`doctor`: checks the network and the graphics, and says what to change."""

import multiprocessing
import os
import signal
import sys
import textwrap
from argparse import Namespace
from collections.abc import Callable, Iterator
from ctypes.util import find_library
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from client.errors import JudgedWrong
from client.storage.crash_log import log_error
from client.terminal import print_json, print_line
from client.text.catalogue import english
from client.text.doctor import describe
from client.window.faults import graphics_fault
from net.connect import check_network
from net.types.checkup import Finding

if TYPE_CHECKING:
    from multiprocessing.connection import _ConnectionBase

_Checks = Callable[[], Iterator[Finding]]

_SILENCE_SECONDS = 40
_WINDOWED_PROGRAM = "Cosmic Conquest.exe"
_LINUX_PACKAGES = {"GL": "libgl1", "fontconfig": "libfontconfig1", "Xrender": "libxrender1"}
_SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "software", "basic render")


def run(arguments: Namespace) -> int:
    failed = []
    for finding in _examine(arguments):
        if arguments.json:
            with english():
                text, advice = describe(finding)
            print_json({"check": finding.check, "verdict": finding.verdict, "text": text, "advice": advice})
        else:
            text, advice = describe(finding)
            print_line(f"{finding.verdict:<8} {finding.check:<11} {text}")
            for line in textwrap.wrap(advice, 78):
                print_line(f"{'':<21}{line}")
        if finding.verdict == "problem":
            failed.append(finding.check)
    if failed:
        raise JudgedWrong(f"there is a problem with: {', '.join(dict.fromkeys(failed))}")
    return 0


def _examine(arguments: Namespace) -> Iterator[Finding]:
    # The standalone game on Windows is two programs. The firewall's rules are for the one that players open.
    if getattr(sys, "frozen", False) and (windowed := Path(sys.executable).with_name(_WINDOWED_PROGRAM)).exists():
        multiprocessing.set_executable(str(windowed))
    yield from _in_child("network", partial(_check_network, arguments.interface, arguments.port), arguments.data_dir)
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        yield Finding("opengl", "problem", "no display")
    elif sys.platform == "linux" and (missing := [name for name in _LINUX_PACKAGES if not find_library(name)]):
        yield _missing_libraries(", ".join(missing), missing)
    else:
        yield from _in_child("opengl", _check_graphics, arguments.data_dir)


def _in_child(name: str, checks: _Checks, data_dir: Path) -> Iterator[Finding]:
    """A child process can be the game's own program, and a broken driver that crashes or hangs it spares us."""
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_report, args=[name, checks, data_dir, sender], daemon=True)
    child.start()
    sender.close()
    try:
        while receiver.poll(_SILENCE_SECONDS):
            if (finding := receiver.recv()) is None:
                return
            yield finding
        yield Finding(name, "problem", f"{name} silent")
    except (EOFError, OSError):
        yield Finding(name, "problem", f"{name} crashed")
    finally:
        child.kill()
        child.join()


def _report(name: str, checks: _Checks, data_dir: Path, sender: "_ConnectionBase[Finding | None, None]") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent gets Ctrl+C too, and ends this.
    try:
        for finding in checks():
            sender.send(finding)
    except Exception as error:
        log_error(error, data_dir)
        sender.send(Finding(name, "problem", "own error", error=type(error).__name__, folder=data_dir))
    sender.send(None)


def _check_network(interface: str | None, port: int | None) -> Iterator[Finding]:
    if (program := Path(sys.executable).name) == _WINDOWED_PROGRAM:
        yield Finding("program", "ok", "other program", program=program)
    yield from check_network(interface, port)


def _check_graphics() -> Iterator[Finding]:
    try:
        version, renderer = _open_hidden_window()
    except Exception as error:
        match graphics_fault(error):
            case "no display":
                yield Finding("opengl", "problem", "display closed")
            case "no opengl":
                yield Finding("opengl", "problem", "no opengl", error=str(error))
            case "missing library":
                yield _missing_libraries(str(error).rstrip("."), list(_LINUX_PACKAGES))
            case None:
                raise
        return
    if any(name in renderer.lower() for name in _SOFTWARE_RENDERERS):
        yield Finding("opengl", "warning", "software", version=version, renderer=renderer)
    else:
        yield Finding("opengl", "ok", "opengl", version=version, renderer=renderer)


def _missing_libraries(which: str, suspects: list[str]) -> Finding:
    packages = " ".join(_LINUX_PACKAGES[name] for name in suspects)
    return Finding("opengl", "problem", "missing library", libraries=which, packages=packages)


def _open_hidden_window() -> tuple[str, str]:
    """The version of OpenGL, and what draws it."""
    from client.window.opening import prepare_pyglet

    prepare_pyglet()
    import arcade
    from pyglet.gl import gl_info

    arcade.Window(64, 64, visible=False, antialiasing=False)
    return ".".join(map(str, gl_info.get_version())), gl_info.get_renderer()
