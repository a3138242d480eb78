"""Every word of the window goes through gettext, and nothing that the window does depends on a word."""

import ast
import random
import re
import shutil

import pytest

from client.lessons.lessons import all_lessons
from client.result.screen import ResultScreen
from client.text import catalogue, keys
from client.text.catalogue import ENGLISH, english, language, languages, set_language, tr, tr_context, tr_plural
from client.text.keys import key_of
from client.ui.canvas import Canvas
from core.options import Options
from net.types.evening import Evening
from net.types.requests import SetRules
from scripts.languages import extract, update
from tests.client import pseudo
from tests.client.desk import PuppetSession
from tests.client.evening_scenes import PuppetRoom
from tests.client.flows import play, wait_for_turn
from tests.client.gallery import SCENES, stage
from tests.client.random_input import KEYS, place
from tests.client.staging import MIDGAME
from tests.support.processes import ROOT

REAL_TIME_KEYS = "h", "g", "e"  # Hints, sharing and reviews, which work outside the test's clock.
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


class _Watcher:
    """Looks at a desk before each input: for plain words, and to note all about it that is not wording."""

    def __init__(self, desk, sentences):
        self.desk, self.notes, self._sentences, self._run = desk, [], sentences, desk.run
        desk.run = self._look_and_run

    def look(self):
        # The details hold what a tooltip has no room for, which depends on the language.
        shown = [one for one in self.desk.app.drawn_canvas().controls if one.name != "Details"]
        controls = [(one.name, one.action, bool(one.blocked)) for one in shown]
        turn = self.desk.turn
        actions = turn and (turn.draft.actions, turn.preview().actions)
        # All sentences so far, since a full atlas has panels drawn again, and fills sooner in a longer language.
        self.notes.append((type(self.desk.screen), controls, actions, set(self._sentences), list(self.desk.sounds)))
        assert language() == ENGLISH or pseudo.untranslated(self.desk) == set()

    def _look_and_run(self, script):
        for event in script:
            self.look()
            self._run([event])


@pytest.fixture
def in_both_languages(make_desk, monkeypatch):
    """Runs a script in English and in the pseudo-language, which must also choose the same sentences."""
    sentences, fill = set(), catalogue._filled
    monkeypatch.setattr(catalogue, "_filled", lambda *texts: sentences.add(texts[1]) or fill(*texts))

    def notes(code, script):
        set_language(code)
        sentences.clear()
        keys._key_words.cache_clear()  # Or an earlier test would have asked for them in one language only.
        watcher = _Watcher(make_desk(code), sentences)
        watcher.desk.time = watcher.desk.app.now = 2.0**30  # So that animations end on the same tick in both.
        script(watcher.desk, watcher.look)
        return watcher.notes

    def compare(script):
        for in_english, in_pseudo in zip(notes(ENGLISH, script), notes(pseudo.CODE, script), strict=True):
            assert in_pseudo == in_english, in_pseudo[3] ^ in_english[3]

    return compare


@pytest.mark.parametrize("scene", SCENES)
def test_a_scene_is_translated_and_behaves_as_in_english(in_both_languages, scene):
    def wander(desk, look):
        dice, app = random.Random(scene), desk.app
        app.attendance.close()
        app.attendance.room = PuppetRoom(Evening(loaded=True))  # A real one does not keep this clock.
        stage(desk, scene)
        for _ in range(12):
            if app.session and not isinstance(app.session, PuppetSession):  # A real one does not keep this clock.
                break
            look()
            spot, key, kind = place(desk, dice), dice.choice(KEYS), dice.randrange(3)
            if kind == 0 and key not in REAL_TIME_KEYS:
                desk.press(key)
            elif kind == 1 and not any(
                one.action and key_of(one.action, ()) in REAL_TIME_KEYS and one.rect.holds(spot) for one in app.controls
            ):
                app.click(spot)
            else:
                app.move_pointer(spot)
            desk.wait(0.25)

    in_both_languages(wander)


@pytest.mark.parametrize("device", ["mouse", "keyboard"])
def test_every_lesson_is_translated_and_behaves_as_in_english(in_both_languages, device):
    def learn(desk, look):
        hands = getattr(desk, device)
        desk.run(hands.use("Lessons"))
        desk.press("enter")
        for lesson in all_lessons():
            desk.app.canvas = Canvas(desk.app.canvas.pixels)  # Or the atlas fills up, and sooner in one language.
            for step in lesson.solution:
                desk.wait(4)
                desk.run(hands.use("Hint"))
                desk.wait(0.1)
                look()
                if desk.turn.preview().card or desk.turn.preview().refuelling:
                    desk.press("escape")  # The hint has picked it up.
                desk.run(hands.play(step.actions))
            desk.wait_until(lambda: desk.app.control("Next"))
            desk.run(hands.use("Next"))
        assert len(desk.app.settings.lessons_done) == len(all_lessons())
        desk.app.close()

    in_both_languages(learn)


def test_a_match_is_played_in_the_pseudo_language(make_desk):
    set_language(pseudo.CODE)
    desk = _Watcher(make_desk(), set()).desk
    desk.use("Play solo")
    desk.use("More options")
    desk.wait_until(lambda: desk.app.control("Level: Cyra"))
    desk.app.session.send(SetRules(Options(clock=2), 0))
    desk.wait_until(lambda: desk.app.session.snapshot().options.clock == 2)
    desk.use("Ready")
    wait_for_turn(desk)
    desk.use("Hint")
    desk.wait_until(lambda: desk.screen.table.hints.shown)
    assert pseudo.untranslated(desk) == set()
    desk.app.right_click()  # Or the next click would lay a card where the hint holds it.
    play(desk)
    assert isinstance(desk.screen, ResultScreen)
    desk.use("Replay")
    desk.press("end")
    desk.use("Close")


def test_a_change_of_language_reaches_all_that_is_on_show(desk):
    desk.sit(MIDGAME)
    desk.point_at(6, 2)
    before = desk.text
    assert len(pseudo.untranslated(desk)) > 20
    desk.calls.clear()
    set_language(pseudo.CODE)
    desk.wait(0.05)
    assert pseudo.untranslated(desk) == set()
    set_language(ENGLISH)
    desk.wait(0.05)
    assert desk.text == before
