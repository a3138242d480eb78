"""Loads only what the game uses of arcade: its window, its OpenGL wrapper and its sound.

A plain `import arcade` also loads a physics engine, a map editor's parser, text layout and game controllers, and its
window compiles sixteen shaders for sprites and shapes. That is a third of a start.
"""

import sys
from importlib.util import find_spec, module_from_spec
from types import ModuleType

import pyglet

# pyglet skips a decoder that cannot be imported. These load large system libraries, for formats that we do not use.
_DECODERS = "pyglet.image.codecs.gdkpixbuf2", "pyglet.media.codecs.ffmpeg_lib", "pyglet.media.codecs.gstreamer"


class _NoSpriteShaders:
    """Stands in for ArcadeContext, which arcade mixes into its plain OpenGL context."""

    def __init__(self, *arguments: object, **named: object) -> None:
        pass


def leave_out_unused() -> None:
    """From now on `arcade` itself is empty: import from its modules, such as `arcade.application`."""
    if "arcade" in sys.modules or not (spec := find_spec("arcade")):
        return
    pyglet.options.shadow_window = False  # As arcade's own start does.
    _provide(module_from_spec(spec), headless=False)
    _provide(ModuleType("arcade.context"), ArcadeContext=_NoSpriteShaders)
    _provide(ModuleType("pytiled_parser"), Properties=dict)  # `arcade.types` wants this one name.
    sys.modules.update(dict.fromkeys(_DECODERS))  # type: ignore[arg-type]


def _provide(module: ModuleType, **names: object) -> None:
    vars(module).update(names)
    sys.modules[module.__name__] = module
