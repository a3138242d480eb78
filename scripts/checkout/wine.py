"""Windows Python under Wine, kept in .venv/windows. With it, Linux tests and builds the game for Windows."""

import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from scripts.checkout import environment, system_packages
from scripts.checkout.common import ROOT, SetupError, say, succeeds

_HOME = environment.VENV / "windows"
_PYTHON_HOME = _HOME / "python"
_PREFIX = _HOME / "prefix"  # A prefix is Wine's word for one Windows installation.
_RECORD = _HOME / "installed"
_VERSION = "3.11"  # conda-forge's 3.12 aborts under Wine 8.
_LEFT_OUT = ("mypy", "numpy", "ruff")  # numpy aborts too, and takes PyInstaller with it. The others run on Linux.
_NO_NETWORK = (
    "unshare",
    "--map-root-user",
    "--net",
    "sh",
    "-ec",
    'PATH=$PATH:/usr/sbin ip link set lo up; exec "$@"',
    "sh",
)
# Wine's server and services end with the program, however that ends.
_OWN_PROCESSES = ("setpriv", "--pdeathsig", "KILL", "unshare", "--pid", "--kill-child", "--mount-proc")
PYTHON = _PYTHON_HOME / "python.exe"


def provide() -> None:
    """Make sure of Wine, Windows Python and the libraries. .venv must be ready."""
    if sys.platform != "linux" or platform.machine() != "x86_64":
        raise SetupError("Windows programs are run under Wine, which takes x86-64 Linux.")
    fingerprint = environment.fingerprint() + Path(__file__).read_text("utf-8")  # New steps count too.
    with environment.one_at_a_time():
        if _RECORD.exists() and _RECORD.read_text() == fingerprint:
            return
        if not shutil.which("micromamba"):
            raise SetupError("Windows Python comes from conda-forge. Put micromamba on the PATH, then try again.")
        system_packages.provide(system_packages.WINE)
        say("Installing Windows Python into .venv/windows. This needs the internet and 1 GB of disk.")
        shutil.rmtree(_HOME, ignore_errors=True)
        _install_python()
        _make_prefix()
        _add_random_source()
        _RECORD.write_text(fingerprint)


def launcher(prefix: Path) -> list[str]:
    """What to put before a Windows program and its arguments. It leaves the network to the caller.

    `prefix` is made if it is new. Its server owns every socket, so two programs on different hosts need one each.
    """
    if not prefix.exists():
        (prefix / "dosdevices").mkdir(parents=True)
        (prefix / "drive_c").symlink_to(_PREFIX / "drive_c")
        (prefix / "dosdevices" / "c:").symlink_to("../drive_c")
        (prefix / "dosdevices" / "z:").symlink_to("/")
        for file in [*_PREFIX.glob("*.reg"), _PREFIX / ".update-timestamp"]:
            shutil.copy(file, prefix)
    return [*_OWN_PROCESSES, *_variables(prefix), "wine"]


def python(prefix: Path) -> list[str]:
    """The same, for Windows Python, which finds its libraries through the Windows PATH."""
    folders = ";".join(windows_path(folder) for folder in (_PYTHON_HOME, _PYTHON_HOME / "Library" / "bin"))
    return ["env", f"WINEPATH={folders}", *launcher(prefix), str(PYTHON)]


def run_python(*arguments: str) -> int:
    """Run Windows Python in the checkout, with loopback for its only network, and return its exit status."""
    with (
        tempfile.TemporaryDirectory() as scratch,
        # Under Wine, Python cannot open its standard streams on some files and terminals.
        subprocess.Popen(
            [*_NO_NETWORK, *python(Path(scratch, "prefix")), "-X", "utf8", *arguments],
            cwd=ROOT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as process,
    ):
        assert process.stdout
        while output := os.read(process.stdout.fileno(), 1 << 16):
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    return process.returncode


def windows_path(path: Path) -> str:
    return "Z:" + str(path.resolve()).replace("/", "\\")


def _variables(prefix: Path) -> list[str]:
    return [
        *("env", "-u", "PYTHONPATH", f"WINEPREFIX={prefix}", f"TMPDIR={prefix}", "WINEDEBUG=-all"),
        # Else Wine offers to download .NET and a browser, and adds entries to the desktop's menus.
        "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=",
    ]


def _install_python() -> None:
    source = ("--platform", "win-64", "--override-channels", "--channel", "conda-forge")
    if not succeeds(
        ["micromamba", "create", "--quiet", "--yes", "--prefix", _PYTHON_HOME, *source, f"python={_VERSION}"]
    ):
        raise SetupError("Could not install Windows Python; micromamba says why above.")
    shutil.rmtree(_PYTHON_HOME / "lib", ignore_errors=True)  # Laid out for Linux, and to Windows the same name as Lib.

    packages = _PYTHON_HOME / "Lib" / "site-packages"
    libraries = [library for library in environment.requirements("dev") if not library.startswith(_LEFT_OUT)]
    # pip judges markers by the system that it runs on, so it must be told what only Windows needs.
    libraries += re.findall(r"^(\S+) ; sys_platform == 'win32'", environment.LOCK_FILE.read_text("utf-8"), re.M)
    target = ("--target", str(packages), "--platform", "win_amd64", "--python-version", _VERSION)
    if not environment.install(libraries, *target, "--only-binary", ":all:", "--no-compile", "--upgrade"):
        raise SetupError("Could not install the libraries for Windows; pip says why above.")
    for record in environment.VENV.glob("lib/*/site-packages/cosmic_conquest-*.dist-info"):
        shutil.copytree(record, packages / record.name)  # For the version. The code is the checkout's.


def _make_prefix() -> None:
    _PREFIX.mkdir()
    no_crash_dialog = r"wine reg add 'HKCU\Software\Wine\WineDbg' /v ShowCrashDialog /t REG_DWORD /d 0 /f"
    steps = f"unset DISPLAY; wineboot -i; winecfg -v win10; {no_crash_dialog} >/dev/null; wineserver -w"
    if not succeeds([*_NO_NETWORK, *_OWN_PROCESSES, *_variables(_PREFIX), "sh", "-ec", steps]):
        raise SetupError("Could not set up Wine. It runs in namespaces, which some systems allow only to root.")


def _add_random_source() -> None:
    """Libraries written in Rust load bcryptprimitives.dll, which Wine 8 lacks. This one forwards to the older call."""
    library = _PREFIX / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
    exports = _HOME / "bcryptprimitives.def"
    exports.write_text("LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    if not library.exists() and not succeeds(["ld", "-m", "i386pep", "--shared", "--entry=0", "-o", library, exports]):
        raise SetupError("Could not link a library that Wine lacks; ld says why above.")
