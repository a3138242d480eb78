"""What the page shares with the window."""

import re

from assets.files import asset
from client.graphics.palette import PLAYER
from client.phones.page_words import page_words

SCRIPTS = "\n".join(path.read_text("utf-8") for path in asset("page").rglob("*.js"))


def test_the_page_asks_for_exactly_the_words_that_it_is_sent():
    plain = re.findall(r'\bsay\("(\w+)"', SCRIPTS)
    either = re.findall(r'\bsay\([^?\n]*\? "(\w+)" : "(\w+)"', SCRIPTS)
    asked = {*plain, *(key for pair in either for key in pair)}
    lessons = {f"{name}_{part}" for name in ("claim", "coast", "tap", "list", "card") for part in ("title", "text")}
    assert asked | lessons | {f"face_{heading}" for heading in range(6)} == page_words().keys()


def test_players_have_the_colours_of_the_window_and_their_pictures():
    styles = asset("page", "styles", "base.css").read_text("utf-8")
    for home, colour in PLAYER.items():
        assert f".{home} {{\n  --own: #{bytes(round(255 * part) for part in colour[:3]).hex()};" in styles
        assert all(asset("page", "art", f"{kind}{home.lower()}.webp").exists() for kind in ("", "colony-"))
