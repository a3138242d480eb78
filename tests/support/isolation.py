"""Keeps tests and benchmarks, and every process they start, off the real network."""

import ctypes
import os
import runpy
import socket
import struct
import subprocess
import sys
from pathlib import Path

GUARD_FOLDER = Path(__file__).with_name("guard")
_NEW_NETWORK, _NEW_USER = 0x40000000, 0x10000000
_isolated = False


def leave_real_network():
    """Move to a network namespace with only loopback or, where there are none, forbid multicast DNS."""
    global _isolated
    if sys.platform == "linux" and _namespaces_work():
        _enter_namespace()
        _isolated = True
    else:
        runpy.run_path(str(GUARD_FOLDER / "sitecustomize.py"))
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(GUARD_FOLDER), os.environ.get("PYTHONPATH")]))


def is_isolated():
    return _isolated


def _namespaces_work():
    # Tried in a child first: some systems let a process enter one and then refuse it every right there.
    return subprocess.run([sys.executable, "-IS", __file__], capture_output=True).returncode == 0


def _enter_namespace():
    import fcntl

    user, group = os.geteuid(), os.getegid()
    if ctypes.CDLL(None, use_errno=True).unshare(_NEW_NETWORK | (_NEW_USER if user else 0)):
        raise OSError(ctypes.get_errno(), "cannot make a network namespace")
    if user:
        # Mesa would take this for root, and complain that it cannot write to root's home.
        os.environ.setdefault("XDG_CACHE_HOME", str(Path.home() / ".cache"))
        Path("/proc/self/setgroups").write_text("deny")
        Path("/proc/self/uid_map").write_text(f"0 {user} 1")
        Path("/proc/self/gid_map").write_text(f"0 {group} 1")
    os.environ["PATH"] += ":/usr/sbin:/sbin"
    set_flags, up = 0x8914, 1
    with socket.socket() as handle:
        fcntl.ioctl(handle, set_flags, struct.pack("16sH22x", b"lo", up))


if __name__ == "__main__":
    _enter_namespace()
