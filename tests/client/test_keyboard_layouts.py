"""The letters and digits of every layout that X11 ships. tests/e2e presses the real keys of some."""

import string
import sys

import pytest

from client.window.systems.x11_caps import caps_of
from tests.support.layouts import Symbol, every_layout

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads X11's layouts")
LETTERS = set(string.ascii_lowercase)


def faults_of(symbols):
    def typed(code, level):
        return symbols.get((code, level), Symbol()).text

    named = caps_of([lambda code, level: symbols.get((code, level), Symbol()).keysym])
    names = {code: chr(cap) for code, cap in named.items()}
    yield from (f"no key is {cap}" for cap in sorted({*LETTERS, *string.digits} - set(names.values())))
    codes = {code for code, _ in symbols}
    if len({typed(code, 0) for code in codes} & LETTERS) < 13:  # Not Latin.
        return
    for code in codes:
        small, capital = typed(code, 0), typed(code, 1)
        printed = next((text.lower() for text in (small, capital) if text.lower() in LETTERS), None)
        if printed and names.get(code) != printed:
            yield f"the key {small} {capital} is {names.get(code)}"


def test_every_letter_and_digit_has_a_key_and_a_key_is_the_letter_on_it():
    faults = {name: list(faults_of(symbols)) for name, symbols in every_layout()}
    assert len(faults) > 500 and {"tr", "az", "fr(bepo)", "lv(ergonomic)"} <= faults.keys()
    assert {name: found for name, found in faults.items() if found} == {}
