"""Presets, single rules, bot levels, and what the next lobby remembers."""

import shutil

import pytest

from client.lobby import starting
from client.text.house_rules import HOUSE_RULES, PRESET_WORDS
from core.options import PRESETS, Options
from net.lan.adverts import decode_advert, encode_advert
from net.types.adverts import GameAdvert
from net.wire.versions import LINK_VERSION
from tests.client.solo_lobby import bots, change, lobby_of
from tests.client.staging import MIDGAME
from tests.support.processes import ROOT


def test_every_rule_and_preset_has_words_and_every_presets_value_a_button():
    assert {*HOUSE_RULES, "teams"} == set(Options._fields) and set(PRESET_WORDS) == set(PRESETS)
    for preset in PRESETS.values():
        assert all(getattr(preset, key) in words.labels for key, words in HOUSE_RULES.items())


@pytest.mark.parametrize("button", ["Play solo", "Host a game"])
def test_the_buttons_open_party_also_with_the_first_releases_settings(make_desk, tmp_path, button):
    (tmp_path / "data").mkdir()
    shutil.copy(ROOT / "tests/samples/settings-v1.json", tmp_path / "data/settings.json")
    desk = make_desk()
    assert lobby_of(desk, button).snapshot().options == PRESETS["party"]
    assert (tmp_path / "data/settings.json").read_bytes() == (ROOT / "tests/samples/settings-v1.json").read_bytes()


def test_the_next_lobby_opens_as_the_last_was_left(make_desk):
    desk = make_desk()
    lobby_of(desk)
    for control in ("Preset: original", "timer: 60 s", "routes: Off", "Harder: Cyra", "Add bot: Vora", "Harder: Vora"):
        change(desk, control)
    desk.press("e")
    change(desk, "ties: Stars")
    assert "differs from Original" in desk.text
    desk.press("escape")
    assert "With 1 change: stars break ties" in desk.text

    for button, levels in (("Play solo", ["level2", "level2"]), ("Host a game", [])):
        session = lobby_of(make_desk(), button)
        shown = session.snapshot()
        assert shown.options == PRESETS["original"]._replace(ties="stars")
        assert (shown.timer, shown.switches.routes, bots(session)) == (60, False, levels)


def test_a_lobby_from_the_command_line_neither_uses_nor_replaces_the_last_choice(desk):
    desk.app.change_settings(rules=PRESETS["quick"], lan_bots=("hard",), timer=30)
    kept = desk.app.settings
    starting.host(desk.app, options=Options())
    desk.wait_for_text("HOUSE RULES")
    desk.wait(1)
    shown = desk.app.session.snapshot()
    assert (shown.options, shown.timer, len(shown.seats), desk.app.settings) == (Options(), 0, 1, kept)


@pytest.mark.parametrize(
    ("sent", "shown"), [("party", "Party rules"), (None, "4 house rules"), ("a later one", "4 house rules")]
)
def test_the_list_of_games_names_a_lobbys_preset(desk, sent, shown):
    advert = GameAdvert(
        LINK_VERSION, bytes(16), bytes(32), "A game", ("Zarv",), 4, 4, "lobby", 0, False, ("10.0.0.2",), 1, preset=sent
    )
    desk.screen._games = [decode_advert(encode_advert(advert, 1))[0]]
    desk.app.redraw()
    assert shown in desk.text


def test_each_arrow_of_a_bots_level_goes_its_own_way(desk):
    session = lobby_of(desk)
    assert "easiest" in desk.app.control("Easier: Cyra").blocked
    seen = []
    for arrow in "››‹‹":
        before = bots(session)
        desk.app.click(next(label.rect.centre for label in desk.app.drawn_canvas().labels if label.text == arrow))
        desk.wait_until(lambda before=before: bots(session) != before)
        desk.wait(0.1)
        seen += bots(session)
    assert seen == ["level2", "level3", "level2", "level1"]


@pytest.mark.parametrize(
    ("rules", "said", "unsaid"),
    [
        ("party", ["Lifting off is free", "only one ship", "scores 1 point", "2 more rounds (4 with two"], []),
        ("quick", ["leaves 2 more rounds", "nobody colonizes for 4 rounds"], ["12"]),
        (
            "classic",
            ["Lifting off, turning", "nobody colonizes for 12 rounds"],
            ["last call", "scores 1 point", "only one"],
        ),
        ("original", ["Lifting off is free", "There is no clock"], ["nobody colonizes"]),
    ],
)
def test_the_rule_pages_follow_the_rules_in_force(desk, rules, said, unsaid):
    desk.sit(MIDGAME | {"options": PRESETS[rules]._asdict()})
    desk.press("f1")
    pages = desk.text
    desk.press("right", "right")
    pages += desk.text
    assert f"The rules in force are {rules.capitalize()}." in pages
    assert [words for words in said if words not in pages] == [words for words in unsaid if words in pages] == []
