"""Finding a bundled file, in a checkout, an installed wheel or a standalone build."""

from importlib.resources import files
from pathlib import Path


def asset(*parts: str) -> Path:
    return Path(str(files("assets"))).joinpath(*parts)
