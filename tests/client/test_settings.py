import json
import shutil

import pytest

from client.storage.settings import Settings, SettingsFile
from core.notation.options import write_options
from core.options import PRESETS, PRESETS_OF_VERSION_1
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
    rules = PRESETS["quick"]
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
        ('{"volume": "loud"}', "volume must be a whole number"),
        ('{"animation_speed": 0}', "from 25 to 400"),
        ('{"lessons_done": [1]}', "lessons_done[0] must be text"),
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
    path, newer = tmp_path / "settings.json", '{"version": 3, "name": "Player 1"}'
    path.write_text(newer)
    file = SettingsFile(tmp_path)
    file.change(muted=True)
    assert "newer version" in file.problem and file.settings.muted
    assert path.read_text() == newer


def test_a_folder_that_cannot_be_written_is_explained(tmp_path):
    (tmp_path / "file").touch()
    assert "cannot be saved" in SettingsFile(tmp_path / "file" / "data").change(muted=True)


@pytest.mark.parametrize("name", ["ÅÄÖ", "ÄÚêa", "ĮaĄŠaaŔ", "xX_Ðårk_Xx", "李雷", "😀"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-32-be"])
def test_an_odd_name_is_not_taken_for_another_encoding(tmp_path, name, encoding):
    (tmp_path / "settings.json").write_bytes(f'{{"name": "{name}"}}'.encode(encoding))
    assert SettingsFile(tmp_path).settings.name == name


def test_a_save_changes_only_what_was_changed(make_desk):
    one, other = make_desk(name=""), make_desk(name="")
    one.app.change_settings(name="Zoë", language="de", keys=(("undo", "f5"),), lessons_done=("brakes",))
    other.press("m")
    other.app.change_settings(keys=(("hint", "f6"),), lessons_done=("lift-off",))
    saved = SettingsFile(one.app.config.data_dir).settings
    assert (saved.name, saved.language, saved.muted) == ("Zoë", "de", True)
    assert (saved.keys, saved.lessons_done) == ((("hint", "f6"), ("undo", "f5")), ("brakes", "lift-off"))
    assert other.app.settings.name == ""  # Two players may be sitting at the two windows.


def test_keys_that_cannot_both_hold_leave_the_file_sound(tmp_path):
    one, other = SettingsFile(tmp_path), SettingsFile(tmp_path)
    one.change(keys=(("undo", "f5"),))
    other.change(keys=(("hint", "f5"),))
    assert (SettingsFile(tmp_path).problem, SettingsFile(tmp_path).settings.keys) == ("", (("hint", "f5"),))


def test_a_change_that_could_not_be_saved_goes_with_the_next(tmp_path):
    (tmp_path / "data").touch()
    file = SettingsFile(tmp_path / "data")
    assert file.change(name="Zoë")
    (tmp_path / "data").unlink()
    SettingsFile(tmp_path / "data").change(volume=20)
    file.change(muted=True)
    assert SettingsFile(tmp_path / "data").settings == Settings("Zoë", 20, True)


@pytest.mark.parametrize("name", PRESETS_OF_VERSION_1)
def test_a_remembered_preset_takes_its_new_form_once(tmp_path, name):
    old = PRESETS_OF_VERSION_1[name]
    for rules, expected in (old, PRESETS[name]), (old._replace(clock=7), old._replace(clock=7)):
        (tmp_path / "settings.json").write_text(json.dumps({"version": 1, "rules": write_options(rules)}))
        assert SettingsFile(tmp_path).settings.rules == expected
    SettingsFile(tmp_path).change(rules=old)
    assert SettingsFile(tmp_path).settings.rules == old


def test_the_second_version_opens(tmp_path):
    shutil.copy(ROOT / "tests" / "samples" / "settings-v2.json", tmp_path / "settings.json")
    settings = SettingsFile(tmp_path).settings
    assert (settings.name, settings.keys, settings.rules) == ("Zoë", (("undo", "f5"),), PRESETS_OF_VERSION_1["party"])
