"""Other people's names, as a terminal gets them."""

import pytest

from client.terminal import print_line
from net.types.text import clean_name

WALES = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


@pytest.mark.parametrize("name", ["علی\u200cرضا", "👩\u200d🚀", "🏳\ufe0f\u200d🌈", "ශ්\u200dරී", WALES, "ᠬᠠᠷ\u180eᠠ"])
def test_the_invisible_parts_of_a_name_are_printed(name, capsys):
    print_line(clean_name(name))
    assert capsys.readouterr().out == f"{name}\n"


def test_nothing_steers_the_terminal_reorders_the_line_or_hides_text(capsys):
    print_line("a\x1b[2J\r\n\x9b\u202e\u2066\u2028\U000e0067b")
    assert capsys.readouterr().out == "a?[2J???????b\n"
