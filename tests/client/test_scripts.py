"""Chinese, Arabic and Hebrew are drawn with the bundled fonts, broken and ordered as their readers expect."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from client.graphics.direction import direction_mark
from client.graphics.fonts import STAND_IN
from client.graphics.painter import Painter
from client.graphics.text import laid_out, wrapped
from client.text.people import MARKS
from net.types.snapshots import ChatLine
from tests.client.staging import MIDGAME


def drawn(text):
    """The words from left to right."""
    placed = [run for run, _ in laid_out(text, "Medium")[0]]
    assert all(isinstance(run, str) or run.face.bundled for run in placed)
    return [run if isinstance(run, str) else run.text for run in placed]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("שרה", ["הרש"]),
        ("שרה כהן is thinking", ["ןהכ", "הרש", "is", "thinking"]),
        (f"Waiting for {MARKS['Cyra']}שרה", ["Waiting", "for", "Cyra", "הרש"]),
        ("(שרה) 12", ["12", "(", "הרש", ")"]),
        ("محمد", ["\ufeaa\ufee4\ufea4\ufee3"]),  # Final dal, medial meem, medial hah, initial meem.
        ("الله", ["\ufeea\ufee0\ufedf\ufe8d"]),
        ("سلام", ["\ufee1\ufefc\ufeb3"]),  # Lam and alef are one sign.
        ("ہے", ["\ufbaf\ufba8"]),  # Final yeh barree, initial heh goal.
        ("خانۂ", ["\ufba5\ufee7\ufe8e\ufea7"]),
    ],
)
def test_order_and_joining(text, words):
    assert drawn(text) == words


ALPHABETS = {
    "Arabic": "ءآأؤإئابةتثجحخدذرزسشصضطظعغفقكلمنهوىي،؟٠١٢٣٤٥٦٧٨٩",
    "Persian": "پچژکگیۀ۰۱۲۳۴۵۶۷۸۹",
    "Urdu": "ٹڈڑںھہۂۃےۓ۔",
    "Pashto, Sindhi, Kurdish and Uyghur": "ټځڅډړږښګڼۍېٻڀٺٽٿڄڃڇڊڌڍڏڙڦڪڱڳڻڕڵۆێەۇۈۋڭ",
    "Hebrew and Yiddish": "אבגדהוזחטיךכלםמןנסעףפץצקרשתװױײ׳״",
}


@pytest.mark.parametrize("language", ALPHABETS)
@pytest.mark.parametrize("weight", ["Medium", "Bold"])
def test_every_letter_is_in_the_bundled_fonts_in_every_place_of_a_word(language, weight):
    for letter in ALPHABETS[language]:
        for run, _ in laid_out(f"{letter} {letter}ب ب{letter}ب ب{letter}", weight)[0]:
            assert run.face.bundled and STAND_IN not in run.text, letter


def test_chat_runs_as_its_first_letter_does(desk):
    said = "שלום bot!"
    desk.sit(MIDGAME, networked=True, chat=(ChatLine("Player 2", said, "Cyra"),))
    desk.use("Chat")
    (line,) = (label.text for label in desk.app.drawn_canvas().labels if "bot!" in label.text)
    assert drawn(line) == ["!bot", "םולש"]
    assert direction_mark("bot שלום") == ""


@settings(max_examples=40)
@given(st.text("אבمحل\u064e\u200d\u2067\u2069\u202e\u05ff\n(1a. ", max_size=20) | st.text(max_size=8).map("א{}".format))
def test_any_mixture_can_be_drawn(text):
    Painter((1280, 720)).text(0, 0, text, room=80, height=40)


@pytest.mark.parametrize("room", range(70, 200, 13))
def test_chinese_breaks_between_characters_but_strands_no_punctuation(room):
    text = "点击飞船 A 的目的地（每个数字，都是燃料）。Nexar正在思考，请稍候！"
    lines = wrapped(text, room, 14)
    assert "".join(drawn(text)) == "".join(lines).replace(" ", "")
    assert not any(line[0] in "，。）！" or line[-1] == "（" for line in lines)
    assert any("Nexar" in line for line in lines) and len(lines[0]) > 3
