"""The real window starts in the language of the command line, the settings or the system, in that order."""

import json

import pytest

from client.text.catalogue import language
from tests.e2e.launching import ROBOT
from tests.e2e.robot import report, see


def look(app):
    yield from see(app)
    report("done", language=language())


@pytest.mark.parametrize(("stored", "flags", "shown"), [("", (), "de"), ("fr", ("--language", "zh-cn"), "zh_CN")])
def test_the_language_at_the_start(screen, tmp_path, stored, flags, shown):
    (tmp_path / "settings.json").write_text(json.dumps({"language": stored}))
    command = *ROBOT, f"{__name__}:look", "--data-dir", tmp_path, "--no-discovery", *flags
    window = screen.spawn("env", "-u", "LANGUAGE", "-u", "LC_ALL", "LC_MESSAGES=de_DE.UTF-8", *command)
    assert window.wait_event("done", 120)["language"] == shown
    assert json.loads((tmp_path / "settings.json").read_bytes())["language"] == stored
