"""The language comes from the command line, the settings, the system or a guest's browser."""

import ctypes
import json
import plistlib
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from client.table.log import log_lines
from client.text import catalogue
from client.text.catalogue import language, set_language
from client.text.share_page import share_page
from client.text.system_language import system_language
from core.actions import End, Stop
from net.share.visitors import visit_from
from net.types.sharing import Build
from tests.client.desk import PuppetSession
from tests.support.processes import GAME, run

GERMAN = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8"

msgid "Settings"
msgstr "Einstellungen"

msgid "{name} stopped ship {letter}"
msgstr "Schiff {letter} von {name} hält"

msgid "Then pick the game from the list, and join."
msgstr "Dann tritt dem Spiel bei."
"""


@pytest.fixture(autouse=True)
def _languages(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogue, "FOLDER", tmp_path)
    for code in ("de", "pt_BR", "zh_CN"):
        (tmp_path / f"{code}.po").write_text(GERMAN if code == "de" else "", "utf-8")
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(variable, raising=False)


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({}, "en"),
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de_DE.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "de_DE@euro", "LC_MESSAGES": "pt_PT"}, "pt_BR"),
        ({"LANG": "de_DE", "LANGUAGE": "nl:zh_CN:en"}, "zh_CN"),
        ({"LANG": "nl_NL.UTF-8"}, "en"),
    ],
)
def test_the_language_of_linux(monkeypatch, variables, code):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "linux")
        for variable in variables.items():
            patch.setenv(*variable)
        assert system_language() == code


@pytest.mark.parametrize(("number", "code"), [(0x0807, "de"), (0x0416, "pt_BR"), (0x0804, "zh_CN"), (0x1000, "en")])
def test_the_language_of_windows(monkeypatch, number, code):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(
            ctypes, "windll", Mock(**{"kernel32.GetUserDefaultUILanguage.return_value": number}), raising=False
        )
        assert system_language() == code


def test_the_language_of_macos(monkeypatch, tmp_path):
    (folder := tmp_path / "Library" / "Preferences").mkdir(parents=True)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setattr(Path, "home", lambda: tmp_path)
        assert system_language() == "en"
        wishes = plistlib.dumps({"AppleLanguages": ["nl-NL", "zh-Hans-CN", "en-GB"]}, fmt=plistlib.FMT_BINARY)
        (folder / ".GlobalPreferences.plist").write_bytes(wishes)
        assert system_language() == "zh_CN"


@pytest.mark.parametrize("keys", ["i", "oi"])
def test_the_first_screen_and_settings_change_it_at_once_and_for_good(make_desk, monkeypatch, keys):
    desk = make_desk()
    desk.press(*keys)
    assert all(name in desk.text for name in ("English", "Deutsch", "Português", "中文"))
    desk.use("Language: de")
    assert "Einstellungen" in desk.text
    assert json.loads((desk.app.config.data_dir / "settings.json").read_bytes())["language"] == "de"
    set_language("en")
    desk = make_desk()
    assert "Einstellungen" in desk.text
    monkeypatch.setenv("LANGUAGE", "pt")
    desk.press("i")
    desk.use("Language: system")
    assert (language(), desk.app.settings.language) == ("pt_BR", "")


def test_an_unknown_language_is_named_and_costs_no_other_setting(make_desk, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "settings.json").write_text('{"language": "../tlh", "volume": 20}')
    desk = make_desk()
    assert '"../tlh", which the game lacks' in desk.text and desk.app.settings.volume == 20
    refused = run(*GAME, "--language", "tlh", "--no-discovery", "--data-dir", tmp_path)
    assert refused.status == 2 and "--language: expected one of en" in refused.stderr


def test_a_translation_may_move_the_name_in_the_log():
    session = PuppetSession.playing({"ships": [{"at": [2, 2], "speed": 1, "dir": "E"}]})
    session.play((Stop(0), End()))
    set_language("de")
    (line,) = log_lines(session.snapshot().turns, ())
    assert (line.text, line.text[slice(*line.name)]) == ("Schiff A von Zarv hält", "Zarv")


@pytest.mark.parametrize(
    ("header", "own", "shown"), [("nl,de-CH;q=0.8,en;q=0.5", "en", "de"), ("en-US", "de", "en"), ("", "de", "de")]
)
def test_the_download_page_speaks_the_browsers_language_or_else_the_windows(header, own, shown):
    set_language(own)
    page = share_page(visit_from("", [Build("linux", "x86_64", "game.tar.gz", 1, "0d")], "10.0.0.1:1", header))
    assert f'lang="{shown}"' in page and ("Dann tritt" in page) == (shown == "de") and language() == own
