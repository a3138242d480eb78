"""The desktop's own message box, for a failure that has neither a window nor a terminal to be shown in."""

import ctypes
import shutil
import subprocess
import sys
import textwrap

_TITLE = "Cosmic Conquest"
_ERROR_ICON_IN_FRONT = 0x10010
# The text is an argument, so that nothing in it is read as AppleScript.
_ALERT = "on run argv\ndisplay alert (item 1 of argv) message (item 2 of argv) as critical\nend run"


def show_message_box(text: str) -> None:
    """Returns when the player dismisses it, or at once if the desktop has no such box."""
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text, _TITLE, _ERROR_ICON_IN_FRONT)
        return
    commands = (
        [["osascript", "-e", _ALERT, _TITLE, text]]
        if sys.platform == "darwin"
        else [
            ["zenity", "--error", "--no-markup", "--title", _TITLE, "--text", text],
            ["kdialog", "--title", _TITLE, "--error", text],
            ["xmessage", "-center", "-title", _TITLE, textwrap.fill(text, 60)],
        ]
    )
    if command := next((command for command in commands if shutil.which(command[0])), None):
        subprocess.run(command, capture_output=True, check=False)
