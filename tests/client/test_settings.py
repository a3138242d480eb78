import shutil

import pytest

from client.storage.settings import Settings, SettingsFile
from core.options import Options
from tests.support.processes import ROOT

TEXT = (ROOT / "tests" / "samples" / "settings-v1.json").read_text(encoding="utf-8")
SAMPLE = Settings("Zoë", 40, True, 200, True, True, ("lift-off", "brakes"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_the_sample_opens_however_it_was_saved(tmp_path, encoding):
    folder = tmp_path / "Données du jeu"
    folder.mkdir()
    (folder / "settings.json").write_bytes(TEXT.replace("\n", "\r\n").encode(encoding))
    file = SettingsFile(folder)
    assert (file.settings, file.problem) == (SAMPLE, "")


def test_the_sample_with_a_lobbys_choices_opens(tmp_path):
    shutil.copy(ROOT / "tests" / "samples" / "settings-v1-lobby.json", tmp_path / "settings.json")
    rules = Options(launch="free", clock=4, last_call=6, homecoming="point", opening="short")
    chosen = {"rules": rules, "timer": 60, "routes": False, "solo_bots": ("hard", "easy"), "lan_bots": ("normal",)}
    assert SettingsFile(tmp_path).settings == SAMPLE._replace(**chosen)


def test_settings_chosen_on_screen_persist(make_desk):
    desk = make_desk(name="")
    desk.press("o")
    for name in ("volume: 20%", "animation_speed: Fast", "reduced_motion: On", "full_screen: On", "Name"):
        desk.use(name)
    desk.type("Ярослава")
    desk.press("enter", "escape", "m")
    assert desk.full_screen
    assert make_desk(name="").app.settings == Settings("Ярослава", 20, True, 200, True, True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        (TEXT[:40], "cut short"),
        ('{"position": {}}', "not a settings file"),
        ('{"volume": "loud"}', 'whole number for "volume"'),
        ('{"animation_speed": 0}', "from 25 to 400"),
        ('{"lessons_done": [1]}', "list of names"),
        ('{"rules": {"clock": 100}}', "rules.clock"),
        ('{"rules": "party"}', "rules must be"),
        ('{"solo_bots": ["unbeatable"]}', "solo_bots"),
    ],
)
def test_a_damaged_file_is_set_aside_with_a_notice(tmp_path, make_desk, content, cause):
    path = tmp_path / "data" / "settings.json"
    path.parent.mkdir()
    path.write_text(content, encoding="utf-8")
    desk = make_desk()
    assert cause in desk.text and desk.app.settings == Settings()
    assert path.read_text(encoding="utf-8") == content
    desk.press("m")
    assert [copy.read_text(encoding="utf-8") for copy in path.parent.glob("settings.damaged-*")] == [content]
    assert SettingsFile(path.parent).settings.muted


def test_a_newer_file_is_never_overwritten(tmp_path):
    path, newer = tmp_path / "settings.json", '{"version": 2, "name": "Player 1"}'
    path.write_text(newer)
    file = SettingsFile(tmp_path)
    file.change(muted=True)
    assert "newer version" in file.problem and file.settings.muted
    assert path.read_text() == newer


def test_a_folder_that_cannot_be_written_is_explained(tmp_path):
    (tmp_path / "file").touch()
    assert "cannot be saved" in SettingsFile(tmp_path / "file" / "data").change(muted=True)
