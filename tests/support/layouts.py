"""Every keyboard layout that X11 ships, read by libxkbcommon, which needs no display."""

import ctypes
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

_RULES = Path("/usr/share/X11/xkb/rules")
_NO_ENVIRONMENT_NAMES = 2


class Symbol(NamedTuple):
    keysym: int = 0
    text: str = ""


def every_layout():
    """Each layout's name, and its symbols by key code and level: plain, with Shift, with AltGr, and with both."""
    xkb = ctypes.CDLL("libxkbcommon.so.0")
    xkb.xkb_context_new.restype = xkb.xkb_keymap_new_from_names.restype = ctypes.c_void_p
    context = ctypes.c_void_p(xkb.xkb_context_new(_NO_ENVIRONMENT_NAMES))
    for layout, variant in _names():
        names = (ctypes.c_char_p * 5)(b"evdev", b"pc105", layout.encode(), variant.encode(), b"")
        keymap = ctypes.c_void_p(xkb.xkb_keymap_new_from_names(context, names, 0))
        assert keymap, (layout, variant)
        symbols, found = {}, ctypes.POINTER(ctypes.c_uint32)()
        for code in range(9, 136):
            for level in range(4):
                if xkb.xkb_keymap_key_get_syms_by_level(keymap, code, 0, level, ctypes.byref(found)):
                    symbols[code, level] = Symbol(found[0], chr(xkb.xkb_keysym_to_utf32(found[0])).strip("\0"))
        xkb.xkb_keymap_unref(keymap)
        yield f"{layout}({variant})".removesuffix("()"), symbols


def _names():
    for file in ("evdev.xml", "evdev.extras.xml"):
        for layout in ElementTree.parse(_RULES / file).iter("layout"):
            if (name := layout.findtext("configItem/name")) != "custom":  # That one is the user's to write.
                yield name, ""
                yield from ((name, variant.findtext("configItem/name")) for variant in layout.iter("variant"))
