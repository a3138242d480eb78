"""Where the game keeps a player's files."""

from pathlib import Path

from platformdirs import user_data_path


def data_folder(chosen: Path | None) -> Path:
    return chosen or user_data_path("cosmic-conquest", appauthor=False)
