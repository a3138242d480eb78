"""Tells a computer that cannot show a window from a mistake of our own."""

from typing import Literal

# By name, since importing these classes can itself need the missing display or library.
_OPENGL_ERRORS = ("NoOpenGLException", "ContextException", "NoSuchConfigException", "MissingFunctionException")


def graphics_fault(error: Exception) -> Literal["no display", "no opengl", "missing library"] | None:
    """None if the error is not the computer's fault."""
    kind = type(error).__name__
    if kind == "NoSuchDisplayException":
        return "no display"
    if kind in _OPENGL_ERRORS or (kind == "ShaderException" and opengl_is_old()):
        return "no opengl"
    if (isinstance(error, ImportError) and "not found" in str(error)) or "XRender" in str(error):
        return "missing library"
    return None


def opengl_is_old() -> bool:
    """On Windows, pyglet accepts an older context than it asked for, and a shader or a later call then fails."""
    from pyglet.gl import gl_info

    return not gl_info.have_version(3, 3)
