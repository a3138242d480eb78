"""Every key can be changed, and all that names a key names the one in force."""

import json
import re
from itertools import pairwise
from string import ascii_lowercase, digits

import pytest

from client.storage.settings import SettingsFile
from client.text.key_actions import ACTIONS
from client.text.keys import ARROWS, FUNCTION_KEYS, conflicts, key_name, key_of, rebound, use_bindings
from client.text.rule_pages import key_rows
from client.ui.canvas import Canvas
from client.ui.screen import Key
from net.types.requests import Say
from scripts.languages import extract
from tests.client.gallery import SCENES, stage
from tests.client.staging import MIDGAME

_RING = [*ascii_lowercase, "home", *digits, *FUNCTION_KEYS, *ARROWS, "escape", "enter", "space", "tab", "end"]
_RING += ["pageup", "pagedown", "insert"]
_NEXT = dict(pairwise(_RING)) | {"shift": "a"}
ALL_CHANGED = tuple(sorted((name, _NEXT[action.standard]) for name, action in ACTIONS.items()))


@pytest.fixture(autouse=True)
def standard_keys_afterwards():
    yield
    use_bindings(())


def strike(desk, *names):
    for name in names:
        desk.app.press(Key(name))


def ask(desk, section, action):
    desk.use(section)
    desk.use(f"Key: {action}")


def test_the_standard_keys_have_no_conflict():
    assert [name for name, action in ACTIONS.items() if conflicts(name, action.standard, ())] == []


@pytest.mark.parametrize("scene", SCENES)
def test_every_key_on_offer_can_be_changed_and_its_cap_follows(desk, monkeypatch, scene):
    stage(desk, scene)
    app, caps, key_for = desk.app, set(), Canvas.key_for
    before = {control.name: _written_on(app.drawn_canvas(), control) for control in app.drawn_canvas().controls}
    monkeypatch.setattr(Canvas, "key_for", lambda on, action: caps.add(action) or key_for(on, action))
    app.change_settings(keys=ALL_CHANGED)
    canvas = app.drawn_canvas()
    caps.discard("end_turn")  # It means "go on" in every place.
    assert all(ACTIONS[action].places & {screen.place for screen in app.screens} for action in caps)
    for control in canvas.controls if not app.typing else ():
        if control.action:
            standard = key_of(control.action, ())
            assert app.action_of(Key(_NEXT[standard])) == control.action
            if key_name(standard) in before[control.name]:
                assert key_name(_NEXT[standard]) in _written_on(canvas, control), control.name


def _written_on(canvas, control):
    return [label.text for label in canvas.labels if control.rect.holds(label.rect.centre)]


def test_no_sentence_has_a_keys_name_written_into_it():
    names = r"\b(Enter(?! the)|Esc|Tab|Space|Shift|Ctrl|PgUp|PgDn|F\d+|[Aa]rrow keys|Arrows|[C-HJ-Z])\b|[←→↑]"
    names += r"|[Pp]ress [ABI]\b"
    in_a_terminal = "Ctrl+C stops sharing."
    sentences = [str(one.id) for one in extract() if one.context != "key" and one.id != in_a_terminal]
    assert len(sentences) > 500 and [text for text in sentences if re.search(names, text)] == []


def test_a_changed_key_acts_is_shown_and_is_kept(make_desk):
    desk = make_desk()
    desk.sit(MIDGAME)
    desk.press("tab", "up")
    assert "Enter moves" in desk.text
    desk.press("f1", "right", "right", "right", "k")
    ask(desk, "Everywhere", "confirm")
    strike(desk, "f5", "escape")
    assert "F5 Move, landing" in desk.text
    strike(desk, "escape")
    desk.wait(0.05)
    assert "F5 moves" in desk.text
    strike(desk, "enter")
    assert not desk.turn.draft.steps
    strike(desk, "f5")
    assert desk.turn.draft.steps
    assert make_desk().app.settings.keys == (("confirm", "f5"),)


def test_a_conflict_is_shown_and_a_second_press_swaps(desk):
    desk.press("o", "k")
    ask(desk, "Your turn", "undo")
    strike(desk, "r")
    assert "R is taken by “Refuel turn”" in desk.text and desk.app.settings.keys == ()
    strike(desk, "r")
    assert desk.app.settings.keys == (("refuel", "z"), ("undo", "r"))
    desk.use("Reset all keys")
    assert desk.app.settings.keys
    desk.use("Reset all keys")
    assert desk.app.settings.keys == ()


@pytest.mark.parametrize(
    ("section", "action", "key", "why"),
    [
        ("Your turn", "undo", "semicolon", "differs between keyboards"),
        ("Your turn", "end_turn", "escape", "cannot swap"),  # Space would then close the lobby and say Ready.
        ("The board", "hold", "z", "cannot swap"),
    ],
)
def test_no_action_is_left_without_a_key(desk, section, action, key, why):
    desk.press("o", "k")
    ask(desk, section, action)
    for _ in range(2):
        desk.use("Use Esc") if key == "escape" else strike(desk, key)
    assert why in desk.text and desk.app.settings.keys == ()


def test_typing_is_never_affected(desk):
    session = desk.sit(MIDGAME, networked=True)
    desk.app.change_settings(keys=tuple((dict(ALL_CHANGED) | {"full_screen": "insert"}).items()))
    strike(desk, _NEXT["t"])
    for letter in "man":
        strike(desk, letter)
        desk.app.write(letter)
    strike(desk, "left", "backspace", "insert", "enter")
    assert session.requests == [Say("mn")] and not desk.app.settings.muted and not desk.full_screen


def test_a_held_key_repeats_only_as_a_direction(desk):
    desk.app.change_settings(keys=(("mute", "backspace"),))
    desk.app.press(Key("backspace"))
    desk.app.press(Key("backspace"), repeated=True)
    assert desk.app.settings.muted


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        (["z"], "keys must be an object"),
        ({"warp": "z"}, "unknown action"),
        ({"undo": "ü"}, 'needs the name of a key for "undo"'),
        ({"undo": 5}, 'keys["undo"] must be text'),
        ({"undo": "shift"}, 'needs the name of a key for "undo"'),
        ({"undo": "R"}, 'gives the key "r" to both "undo" and "refuel"'),
    ],
)
def test_a_bad_binding_in_the_file_is_named(tmp_path, keys, cause):
    (tmp_path / "settings.json").write_text(json.dumps({"version": 1, "keys": keys}))
    file = SettingsFile(tmp_path)
    assert cause in file.problem and file.settings.keys == ()


def test_a_file_with_every_key_changed_opens(tmp_path):
    SettingsFile(tmp_path).change(keys=ALL_CHANGED)
    assert SettingsFile(tmp_path).settings.keys == ALL_CHANGED


def test_escape_always_backs_out(desk):
    desk.press("o", "k")
    ask(desk, "Everywhere", "mute")
    strike(desk, "escape")
    assert "Choose an action" in desk.text
    strike(desk, "escape")
    assert not desk.app.control("Key: mute") and desk.app.settings.keys == ()


def test_escape_is_given_by_a_button_and_still_backs_out_of_the_dialog(desk):
    desk.press("o", "k")
    ask(desk, "Everywhere", "mute")
    desk.use("Use Esc")
    assert "Esc is taken by" in desk.text and desk.app.settings.keys == ()
    desk.use("Use Esc")
    assert desk.app.settings.keys == (("back", "m"), ("mute", "escape"))
    strike(desk, "escape")
    assert not desk.app.control("Key: mute") and not desk.app.settings.muted
    strike(desk, "escape")
    assert desk.app.settings.muted


def test_a_key_chosen_before_it_had_a_standard_use_is_kept(tmp_path):
    chosen = {"undo": "q", "refuel": "f2"}
    (tmp_path / "settings.json").write_text(json.dumps({"version": 1, "keys": chosen}))
    file = SettingsFile(tmp_path)
    keys = dict(file.settings.keys)
    assert not file.problem and keys.pop("browser") != "f2" and keys == chosen | {"mark": "r"}


def test_keys_given_to_retired_actions_still_go_on_and_are_saved_again(make_desk, tmp_path):
    keys = {"ready": "f5", "single_rules": "space", "rematch": "f6", "next_puzzle": "k"}
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "settings.json").write_text(json.dumps({"version": 1, "keys": keys}))
    desk = make_desk()
    for scene, key in (("lobby", "f5"), ("result", "f6")):
        stage(desk, scene)
        desk.wait(3)
        desk.press(key)
        assert type(desk.app.session.requests[-1]).__name__ == {"lobby": "SetReady", "result": "PlayAgain"}[scene]
    desk.sit(MIDGAME)
    assert [desk.app.action_of(Key(key)) for key in ("space", "f5")] == ["end_turn", ""]
    desk.app.change_settings(keys=rebound("undo", "f5", desk.app.settings.keys))
    assert dict(SettingsFile(tmp_path / "data").settings.keys) == keys | {"undo": "f5"}


def test_the_rules_name_every_key_of_a_turn():
    named = set(re.findall(r"[^ ,]+", " ".join(keys for keys, _ in key_rows())))
    asked_by_a_button = {"take_seat", "vote_drop", "continue", "seat_back", "follow"}
    actions = [one for one in ACTIONS.values() if "match" in one.places and not one.number]
    assert {one.name for one in actions if key_name(one.standard) not in named} == asked_by_a_button
