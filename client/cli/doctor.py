"""`doctor`: checks the network and the graphics, and says what to change."""

import multiprocessing
import os
import sys
import textwrap
from argparse import Namespace
from collections.abc import Iterator
from ctypes.util import find_library
from importlib import import_module
from typing import TYPE_CHECKING, Any

from client.errors import JudgedWrong
from client.terminal import print_json, print_line
from net.lan.checkup import Finding, check_network

if TYPE_CHECKING:
    from multiprocessing.connection import _ConnectionBase

_PROBE_SECONDS = 40
_DRIVER_ADVICE = "Update the graphics driver. In a virtual machine or a remote desktop, turn on 3D acceleration."
_LINUX_PACKAGES = {"GL": "libgl1", "fontconfig": "libfontconfig1", "Xrender": "libxrender1"}
_SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "software", "basic render")


def run(arguments: Namespace) -> int:
    failed = []
    for finding in _examine(arguments):
        if arguments.json:
            print_json(finding._asdict())
        else:
            print_line(f"{finding.verdict:<8} {finding.check:<11} {finding.text}")
            for line in textwrap.wrap(finding.advice, 78):
                print_line(f"{'':<21}{line}")
        if finding.verdict == "problem":
            failed.append(finding.check)
    if failed:
        raise JudgedWrong(f"there is a problem with: {', '.join(dict.fromkeys(failed))}")
    return 0


def _examine(arguments: Namespace) -> Iterator[Finding]:
    yield from check_network(arguments.interface, arguments.port)
    yield _check_graphics()


def _check_graphics() -> Finding:
    """In a child process, because a broken driver can crash or hang whoever loads it."""
    if sys.platform == "linux":
        if not os.environ.get("DISPLAY"):
            advice = "Start the game from a desktop (on Wayland it needs XWayland). With --bot it needs no screen."
            return Finding("opengl", "problem", "There is no display.", advice)
        if missing := {name: package for name, package in _LINUX_PACKAGES.items() if not find_library(name)}:
            advice = f"On Debian or Ubuntu: sudo apt-get install {' '.join(missing.values())}"
            return Finding("opengl", "problem", f"A graphics library is missing: {', '.join(missing)}.", advice)
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_report_graphics, args=[sender], daemon=True)
    child.start()
    sender.close()
    try:
        if receiver.poll(_PROBE_SECONDS):
            return Finding(*receiver.recv())
        return Finding("opengl", "problem", "The graphics driver does not answer.", _DRIVER_ADVICE)
    except (EOFError, OSError):
        return Finding("opengl", "problem", "The graphics driver crashed.", _DRIVER_ADVICE)
    finally:
        child.kill()
        child.join()


def _report_graphics(sender: "_ConnectionBase[Finding, None]") -> None:
    try:
        finding = _open_hidden_window()
    except Exception as error:
        if type(error).__name__ == "NoSuchDisplayException":
            finding = Finding("opengl", "problem", "The display cannot be opened.", "Start the game from a desktop.")
        else:
            finding = Finding("opengl", "problem", f"OpenGL 3.3 is not available ({error}).", _DRIVER_ADVICE)
    sender.send(finding)


def _open_hidden_window() -> Finding:
    import arcade
    from pyglet.gl import gl_info

    if sys.platform == "linux":
        screen_class: Any = import_module("pyglet.display.xlib").XlibScreen
        screen_class.get_dpi = lambda _: 96  # pyglet fails on a fractional Xft.dpi, which is not the driver's fault.
    arcade.Window(64, 64, visible=False, antialiasing=False)
    major, minor = gl_info.get_version()
    renderer = gl_info.get_renderer()
    text = f"OpenGL {major}.{minor} on {renderer}."
    if any(name in renderer.lower() for name in _SOFTWARE_RENDERERS):
        return Finding(
            "opengl", "warning", text, f"That draws without a graphics card, so it is slow. {_DRIVER_ADVICE}"
        )
    return Finding("opengl", "ok", text)
