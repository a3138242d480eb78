"""Tells a computer that cannot show a window from a mistake of our own."""

from typing import Literal

# By name, since importing these classes can itself need the missing display or library.
_OPENGL_ERRORS = ("NoOpenGLException", "ContextException", "NoSuchConfigException", "MissingFunctionException")


def graphics_fault(error: Exception) -> Literal["no display", "no opengl", "missing library"] | None:
    """None if the error is not the computer's fault."""
    kind = type(error).__name__
    if kind == "NoSuchDisplayException":
        return "no display"
    if kind in _OPENGL_ERRORS:
        return "no opengl"
    if (isinstance(error, ImportError) and "not found" in str(error)) or "XRender" in str(error):
        return "missing library"
    return None
