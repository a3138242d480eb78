"""The Linux packages that each task needs, found by what they provide and not by name."""

import ctypes
import os
import shutil
import sys
import sysconfig
from collections.abc import Callable, Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from scripts.checkout.common import SetupError, say, succeeds

_PYTHON = f"python{sys.version_info.major}.{sys.version_info.minor}"
_INSTALL_COMMANDS = {
    "apt": ("apt-get update -qq", "apt-get install -y -qq --no-install-recommends"),
    "dnf": ("dnf install -y",),
    "pacman": ("pacman -S --needed --noconfirm",),
}


class Need(NamedTuple):
    is_met: Callable[[], object]
    apt: str
    dnf: str
    pacman: str


def _program(name: str) -> Callable[[], object]:
    return lambda: shutil.which(name) or shutil.which(name, path="/usr/sbin:/sbin")


def _library(name: str) -> Callable[[], object]:
    def loads() -> object:
        try:
            return ctypes.CDLL(name)
        except OSError:
            return None

    return loads


def _font(pattern: str) -> Callable[[], object]:
    return lambda: any(Path("/usr/share/fonts").rglob(pattern))


def find_browser() -> str | None:
    """The Chromium that tests drive. Ubuntu's is a snap, which cannot start in a namespace, so Chrome goes first."""
    return next(filter(None, map(shutil.which, ("google-chrome", "chromium", "chromium-browser"))), None)


def _has_libpython() -> bool:
    """Debian's python3 is linked statically, and keeps the library that PyInstaller needs in another package."""
    return sys.base_prefix != "/usr" or bool(_library(sysconfig.get_config_var("INSTSONAME"))())


VENV = (Need(lambda: find_spec("ensurepip"), f"{_PYTHON}-venv", "python3-pip", "python-pip"),)
WINDOW = (
    Need(_library("libGL.so.1"), "libgl1", "mesa-libGL mesa-dri-drivers", "libglvnd mesa"),
    Need(_library("libfontconfig.so.1"), "libfontconfig1", "fontconfig", "fontconfig"),
    Need(_library("libXrender.so.1"), "libxrender1", "libXrender", "libxrender"),
)
BUNDLE = (
    *WINDOW,
    Need(_program("objdump"), "binutils", "binutils", "binutils"),
    Need(_has_libpython, f"lib{_PYTHON}", "python3-libs", "python"),
)
NAMESPACES = (
    Need(_program("ip"), "iproute2", "iproute", "iproute2"),
    Need(_program("setpriv"), "util-linux", "util-linux", "util-linux"),
)
WINE = (
    *NAMESPACES,
    Need(_program("wine"), "wine wine64", "wine", "wine"),
    Need(_program("ld"), "binutils", "binutils", "binutils"),
)
NODE = (Need(_program("node"), "nodejs", "nodejs", "nodejs"), Need(_program("npm"), "npm", "npm", "npm"))
BENCH = (
    *WINDOW,
    Need(find_browser, "chromium", "chromium", "chromium"),
    Need(_program("Xvfb"), "xvfb", "xorg-x11-server-Xvfb", "xorg-server-xvfb"),
    Need(_program("xdotool"), "xdotool", "xdotool", "xdotool"),
    *NAMESPACES,
)
TEST = (
    *BUNDLE,
    *BENCH,
    *NODE,
    Need(_library("libxkbcommon.so.0"), "libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    Need(_program("dbus-daemon"), "dbus-daemon", "dbus-daemon", "dbus"),
    Need(_program("git"), "git", "git", "git"),
    Need(_program("nft"), "nftables", "nftables", "nftables"),
    Need(_program("openbox"), "openbox", "openbox", "openbox"),
    Need(_program("setxkbmap"), "x11-xkb-utils", "setxkbmap", "xorg-setxkbmap"),
    Need(_program("xmessage"), "x11-utils", "xmessage", "xorg-xmessage"),
    Need(_program("xclip"), "xclip", "xclip", "xclip"),
    Need(_program("xprop"), "x11-utils", "xprop", "xorg-xprop"),
    Need(_program("xrdb"), "x11-xserver-utils", "xrdb", "xorg-xrdb"),
    Need(_program("zbarimg"), "zbar-tools", "zbar", "zbar"),
    Need(_program("xset"), "x11-xserver-utils", "xset", "xorg-xset"),
    Need(_font("NotoSans*CJK*"), "fonts-noto-cjk", "google-noto-sans-cjk-fonts", "noto-fonts-cjk"),
    Need(_font("Noto*Emoji*"), "fonts-noto-color-emoji", "google-noto-color-emoji-fonts", "noto-fonts-emoji"),
)


def provide(needs: Iterable[Need]) -> None:
    """As root, install what is missing; otherwise stop with the one command that does."""
    if sys.platform != "linux":
        return
    if not (missing := [need for need in dict.fromkeys(needs) if not need.is_met()]):
        return
    manager = next((name for name, steps in _INSTALL_COMMANDS.items() if shutil.which(steps[0].split()[0])), None)
    packages = " ".join(getattr(need, manager or "apt") for need in missing)
    if manager is None:
        say(f"If this fails, install your system's equivalent of these Debian packages: {packages}")
        return
    *preparations, install = _INSTALL_COMMANDS[manager]
    steps = [*preparations, f"{install} {packages}"]
    advice = " && ".join(f"sudo {step}" for step in steps)
    if os.geteuid() != 0:
        raise SetupError(f"Some system packages are missing. Install them, then try again:\n    {advice}")
    say(f"Installing system packages: {packages}")
    # Only the last step counts: one dead repository fails an update that still served its purpose.
    outcomes = [succeeds(step.split(), DEBIAN_FRONTEND="noninteractive") for step in steps]
    if not outcomes[-1]:
        raise SetupError(f"Could not install {packages}. This step needs the internet, once.")
