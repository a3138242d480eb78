"""What the window does on macOS and Windows, and how a start that fails without a console is reported."""

import ctypes
import subprocess
import sys
from unittest.mock import MagicMock

import pytest

from client.cli import main
from tests.e2e.launching import player
from tests.support.processes import GAME, run


@pytest.mark.parametrize(("system", "scenarios"), [("darwin", 11), ("win32", 6)])
def test_the_events_of_another_system(screen, tmp_path, system, scenarios):
    game = run(
        sys.executable, "-m", "tests.e2e.other_systems", system, *player(tmp_path), "--no-discovery", env=screen.env
    )
    replayed = game.events("replayed")
    assert not [f"{one['name']}\n{one['failure']}" for one in replayed if one["failure"]], game.stdout
    assert (len(replayed), game.status) == (scenarios, 0), game.stderr


def test_a_failed_start_from_an_icon_shows_a_box_and_is_logged(screen, tmp_path):
    game = screen.spawn(*GAME, env={"MESA_GL_VERSION_OVERRIDE": "3.1", "XDG_DATA_HOME": tmp_path})
    game.wait_for(lambda: screen.picture().getbbox() and list(tmp_path.rglob("errors.log")), "a box on the screen")
    assert "OpenGL 3.3" in next(tmp_path.rglob("errors.log")).read_text() and game.status is None


@pytest.fixture
def boxes(monkeypatch, tmp_path):
    """The texts of the boxes that Windows and macOS are asked for, when the window cannot start."""
    texts, windll = [], MagicMock()
    windll.user32.MessageBoxW = lambda owner, text, title, style: texts.append(text)
    monkeypatch.setattr(ctypes, "windll", windll, raising=False)
    monkeypatch.setattr("shutil.which", lambda program: program == "osascript")
    monkeypatch.setattr(subprocess, "run", lambda command, **_: texts.append(command[-1]))
    monkeypatch.setattr(main, "data_folder", lambda _: tmp_path)
    monkeypatch.setattr(main, "_run", lambda _: 1 / 0)
    return texts


@pytest.mark.parametrize(
    ("system", "console", "arguments", "shown"),
    [
        ("win32", False, [], True),
        ("win32", False, ["--name", "Zoë"], True),
        ("darwin", True, [], True),
        ("win32", False, ["host", "--bot", "easy"], False),
        ("darwin", True, ["host"], False),
    ],
)
def test_only_a_person_is_shown_a_box(boxes, monkeypatch, tmp_path, system, console, arguments, shown):
    with monkeypatch.context() as pretend:
        pretend.setattr(sys, "platform", system)
        pretend.setattr(sys, "argv", ["cosmic-conquest", *arguments])
        pretend.setattr(sys, "stderr", MagicMock(encoding="utf-8", isatty=lambda: False) if console else None)
        assert main.main() == 1
    assert ["errors.log" in text for text in boxes] == [True] * shown
    assert "ZeroDivisionError" in (tmp_path / "errors.log").read_text()
