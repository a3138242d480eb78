"""The languages that the user has told the system they read."""

import ctypes
import locale
import os
import sys
from pathlib import Path

from client.text.catalogue import ENGLISH, first_spoken


def system_language() -> str:
    """The first of them that the game speaks, or English. As in gettext, $LANGUAGE comes first on every system."""
    return first_spoken([*os.environ.get("LANGUAGE", "").split(":"), *_preferred()]) or ENGLISH


def _preferred() -> list[str]:
    if sys.platform == "win32":
        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":  # An app that Finder starts has no $LANG.
        import plistlib

        try:
            preferences = plistlib.loads((Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes())
        except (OSError, ValueError):
            return []
        return list(preferences.get("AppleLanguages", ()))
    return [os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG", "")]
