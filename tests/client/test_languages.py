"""Every word of the window goes through gettext, and nothing that the window does depends on a word."""

import ast
import random
import re
import shutil

import pytest

from client.play.lessons import all_lessons
from client.screens.result import ResultScreen
from client.text import catalogue
from client.text.catalogue import ENGLISH, english, languages, set_language, tr, tr_context, tr_plural
from core.options import Options
from net.types.requests import SetRules
from scripts.languages import extract, update
from tests.client import pseudo
from tests.client.desk import PuppetSession
from tests.client.gallery import MIDGAME, SCENES, stage
from tests.client.screens.test_any_input import KEYS, place
from tests.client.screens.test_flows import play, wait_for_turn
from tests.support.processes import ROOT

REAL_TIME_KEYS = "h", "g"  # Hints and sharing, which work outside the test's clock.
RUSSIAN = r"""
msgid ""
msgstr ""
"Language: ru\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

msgid "{count} point"
msgid_plural "{count} points"
msgstr[0] "{count} очко"
msgstr[1] "{count} очка"
msgstr[2] "{count} очков"

msgctxt "card"
msgid "Brake"
msgstr "Тормоз"

msgid "Round {round}"
msgstr "Раунд {раунд}"

#, fuzzy
msgid "Undo"
msgstr "Отмена"
"""


@pytest.fixture(scope="module")
def pseudo_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("languages")
    pseudo.write_language(folder)
    return folder / f"{pseudo.CODE}.po"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, pseudo_file):
    monkeypatch.setattr(catalogue, "FOLDER", tmp_path)
    shutil.copy(pseudo_file, tmp_path)
    yield tmp_path
    set_language(ENGLISH)


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_one_file_adds_a_language_and_survives_an_update(folder, encoding, newline):
    (folder / "ru.po").write_text(RUSSIAN, encoding, newline=newline)
    assert languages() == [ENGLISH, pseudo.CODE, "ru"]
    for _ in range(2):
        set_language("ru")
        assert [tr_plural("{count} point", "{count} points", n) for n in (21, 2, 5)] == ["21 очко", "2 очка", "5 очков"]
        assert (tr_context("card", "Brake"), tr("Brake")) == ("Тормоз", "Brake")
        assert tr("Round {round}", round=3) == "Round 3", "a wrong placeholder falls back to English"
        assert (tr("Undo"), tr("End turn")) == ("Undo", "End turn"), "so do unsure and missing translations"
        with english():
            assert tr_context("card", "Brake") == "Brake"
        assert "Lift off towards the planet." in update(folder / "ru.po", extract())


def test_every_sentence_is_a_literal_and_is_given_its_values():
    faults = []
    for path in (ROOT / "client").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_bytes())) if path.name != "catalogue.py" else ():
            if getattr(getattr(call, "func", None), "id", "") in ("tr", "tr_context", "tr_plural"):
                text, given = call.args[call.func.id != "tr"], {keyword.arg for keyword in call.keywords}
                given |= {"count"} if call.func.id == "tr_plural" else set()
                literal = isinstance(text, ast.Constant)
                if not literal or (None not in given and set(re.findall(r"\{(\w*)", text.value)) - given):
                    faults.append(f"{path.name}:{call.lineno}")
    assert faults == []


def _wander(desk, scene, look):
    """Aimless but seeded input. Returns what it led to, without any wording."""
    dice, app, trace = random.Random(scene), desk.app, []
    desk.time = app.now = 2.0**30  # The same in both runs, so that animations end on the same tick.
    stage(desk, scene)
    session = app.session
    for _ in range(16):
        if app.session and not isinstance(app.session, PuppetSession):  # A real one does not keep this clock.
            break
        look(desk)
        controls = [(control.name, control.key, bool(control.blocked)) for control in app.drawn_canvas().controls]
        turn = getattr(getattr(desk.screen, "match", None), "turn", None)
        trace.append((type(desk.screen), controls, turn and (turn.draft.actions, turn.preview().actions)))
        spot, key, kind = place(desk, dice), dice.choice(KEYS), dice.randrange(3)
        if kind == 0 and key not in REAL_TIME_KEYS:
            desk.press(key)
        elif kind == 1 and not any(one.key in REAL_TIME_KEYS and one.rect.holds(spot) for one in app.controls):
            app.click(spot)
        else:
            app.move_pointer(spot)
        desk.wait(0.25)
    return [*trace, desk.sounds, session and session.requests]


def _all_translated(desk):
    assert pseudo.untranslated(desk) == set()


@pytest.mark.parametrize("scene", SCENES)
def test_a_scene_is_translated_and_behaves_as_in_english(make_desk, scene):
    in_english = _wander(make_desk("english"), scene, lambda desk: None)
    set_language(pseudo.CODE)
    for step, expected in zip(_wander(make_desk("pseudo"), scene, _all_translated), in_english, strict=True):
        assert step == expected


@pytest.fixture
def watched_desk(make_desk):
    """Speaks the pseudo-language, and is searched for plain words after every input."""
    set_language(pseudo.CODE)
    desk = make_desk()
    run = desk.run

    def run_and_look(script):
        for event in script:
            _all_translated(desk)
            run([event])

    desk.run = run_and_look
    return desk


def test_every_lesson_is_played_in_the_pseudo_language(watched_desk):
    desk = watched_desk
    desk.press("l", "enter")
    for lesson in all_lessons():
        for step in lesson.solution:
            desk.wait(4)
            desk.use("Hint")
            desk.wait(0.1)
            if desk.turn.preview().card or desk.turn.preview().refuelling:
                desk.press("escape")  # The hint has picked it up.
            desk.run(desk.mouse.play(step.actions))
        desk.wait_until(lambda: desk.app.control("Next"))
        desk.use("Next")
    assert len(desk.app.settings.lessons_done) == len(all_lessons())


def test_a_match_is_played_in_the_pseudo_language(watched_desk):
    desk = watched_desk
    desk.use("Play solo")
    desk.wait_until(lambda: desk.app.control("Level: Cyra"))
    desk.app.session.send(SetRules(Options(clock=2), 0))
    desk.wait_until(lambda: desk.app.session.snapshot().options.clock == 2)
    desk.use("Ready")
    wait_for_turn(desk)
    desk.use("Hint")
    desk.wait_until(lambda: desk.screen._hints.shown)
    play(desk)
    assert isinstance(desk.screen, ResultScreen)
    desk.use("Replay")
    desk.press("end")
    desk.use("Close")


def test_a_change_of_language_reaches_all_that_is_on_show(desk):
    desk.sit(MIDGAME)
    desk.point_at(6, 2)
    before = desk.text
    assert len(pseudo.untranslated(desk)) > 40
    desk.calls.clear()
    set_language(pseudo.CODE)
    desk.wait(0.05)
    _all_translated(desk)
    set_language(ENGLISH)
    desk.wait(0.05)
    assert desk.text == before
