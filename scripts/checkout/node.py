"""The Node.js tools that check the web page: made from their lock file, and left alone until that changes."""

import shutil

from scripts.checkout.common import ROOT, SetupError, say, succeeds
from scripts.checkout.environment import one_at_a_time

_FOLDER = ROOT / "scripts" / "page"
MODULES = _FOLDER / "node_modules"
_LOCK_FILE = _FOLDER / "package-lock.json"
_RECORD = MODULES / "installed-from.json"
CHECKS = {
    "eslint": ["node", str(MODULES / "eslint/bin/eslint.js"), "-c", str(_FOLDER / "eslint.config.js"), "assets/page"],
    "prettier": ["node", str(MODULES / "prettier/bin/prettier.cjs"), "--print-width=120", "--check", "assets/page"],
    "tsc": ["node", str(MODULES / "typescript/bin/tsc"), "--project", str(_FOLDER)],
}


def provide() -> None:
    with one_at_a_time():
        if _RECORD.exists() and _RECORD.read_bytes() == _LOCK_FILE.read_bytes():
            return
        if not (npm := shutil.which("npm")):
            raise SetupError(
                "Checking the web page needs Node.js 18.18 or later, with npm. Install it, then try again."
            )
        say("Installing the web page's checks into scripts/page/node_modules. This needs the internet, once.")
        if not succeeds(
            [npm, "ci", "--prefix", _FOLDER, "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        ):
            raise SetupError("Could not install the web page's checks; npm says why above.")
        shutil.copyfile(_LOCK_FILE, _RECORD)
