"""Runs the game with its picture on the outer window. Wine shows nothing that OpenGL draws on pyglet's inner one."""

import ctypes
import sys

from pyglet.libs.win32 import _user32

from client.cli.main import main

if __name__ == "__main__":
    get_parent, get_surface = ctypes.windll.user32.GetParent, _user32.GetDC
    _user32.GetDC = lambda window: get_surface(window and (get_parent(window) or window))
    sys.exit(main())
