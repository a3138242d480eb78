"""In every language and at every text size, no text is cut, too small or on top of other text, on any screen."""

import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from client.graphics.fonts import runs
from client.graphics.painter import Painter
from client.graphics.text import shortened, width_of, wrapped
from client.text import catalogue
from client.text.catalogue import ENGLISH, languages, set_language
from scripts.languages import extract
from tests.client import pseudo
from tests.client.gallery import SCENES, stage
from tests.client.layout_faults import Inspector, catalogue_faults

TEXT_SIZES, SIZES_BETWEEN = (100, 150), (110, 125)  # The second only in the made-up language, the longest.


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("languages")
    pseudo.write_language(folder)
    for file in catalogue.FOLDER.glob("*.po"):
        shutil.copy(file, folder)
    return folder


@pytest.fixture
def codes(folder, monkeypatch, request):
    """Every language, with the made-up one, or that of --language."""
    monkeypatch.setattr(catalogue, "FOLDER", folder)
    chosen = request.config.getoption("language")
    return [chosen] if chosen else languages()


def report(faults):
    if faults:
        pytest.fail("\n".join(dict.fromkeys(faults)), pytrace=False)


def test_every_sentence_is_translated_in_letters_that_the_game_has(codes):
    template = extract()
    report([f"{code}: {fault}" for code in codes if code != ENGLISH for fault in catalogue_faults(code, template)])


@pytest.mark.parametrize("scene", SCENES)
def test_scene(make_desk, monkeypatch, codes, scene):
    def staged(name):
        desk = make_desk(name)
        inspector = Inspector(desk, monkeypatch)
        stage(desk, scene)
        return desk, inspector

    desk, inspector = staged("first")
    desk.app.keyboard_used = True
    desk.app.redraw()
    canvas = desk.app.drawn_canvas()
    assert len([label for label in canvas.labels if label.text]) >= 5
    names = [control.name for control in canvas.controls if control.interactive]
    keys = [control.action for control in canvas.controls if control.action]
    assert len(set(names)) == len(names) and len(set(keys)) == len(keys)
    set_language(pseudo.CODE)
    desk.app.tick()
    desk.app.redraw()
    keeps_its_words = pseudo.untranslated(desk)  # Such as a dialog, under which the language cannot be changed.
    faults = []
    for code in codes:
        set_language(code)
        if keeps_its_words:
            desk, inspector = staged(code)
        sizes = TEXT_SIZES + SIZES_BETWEEN * (code == pseudo.CODE)
        faults += [f"{code} at {size}%: {fault}" for size in sizes for fault in inspector.faults(size)]
        faults += inspector.stunted() if code == ENGLISH else []
    report(faults)


@settings(max_examples=60)
@given(st.text(max_size=60), st.integers(60, 300))
def test_any_text_fits_its_room_and_can_be_drawn(text, room):
    assert width_of(shortened(text, room, 14), 14) <= room + 1
    lines = wrapped(text, room, 14)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(width_of(line, 14) <= room or len(line) == 1 for line in lines)
    Painter((1366, 768)).paragraph(0, 0, text, room)


@pytest.mark.window
@pytest.mark.parametrize(("word", "font"), [("Ярослава", "Inter"), ("한국", "NotoSansCJK"), ("🚀", "NotoColorEmoji")])
def test_a_system_font_stands_in_for_letters_that_inter_lacks(word, font):
    ((face, text),) = runs(word, "Medium")
    assert font in face.path and text == word


def test_a_full_atlas_is_started_afresh(desk):
    first = desk.app.drawn_canvas()
    first.atlas._spaces.clear()
    desk.press("f1")
    assert "Claim planets" in desk.text and desk.app.canvas is not first
