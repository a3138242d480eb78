"""Supply and stars, as the window tells them."""

import pytest

from client.lessons.lessons import all_lessons
from client.match.panels.gauges import reading_in
from client.table.outcome import why_it_ended
from client.text.hints import hint_text
from client.text.people import NOBODY
from client.text.rule_pages import PAGES
from core.bots.hint import hint
from core.notation.read_position import read_position
from core.options import PRESETS
from tests.client.play.paced_duels import duel

LOW_ON_FUEL = {"at": [2, 2], "speed": 1, "dir": "E", "fuel": 4}
FREE = [{"at": [3, 2], "stars": 3}, {"at": [9, 5]}]
LEVEL = [{"at": [3, 2], "stars": 1, "owner": "Zarv"}, {"at": [9, 5], "stars": 2, "owner": "Cyra"}]


def test_a_colonys_fuel_and_stars_are_foretold_and_its_fuel_is_logged(desk):
    desk.sit(duel(LOW_ON_FUEL, planets=FREE, round=4))
    desk.point_at(3, 2)
    assert all(words in desk.text for words in ("gives 3 fuel", "3 stars"))
    assert reading_in(desk.screen.view())[-3:] == (4, 6, 3)
    desk.click_hex(3, 2)
    desk.press("space")
    desk.wait(4)
    desk.use("Log")
    assert "colonized a planet: +3 fuel" in desk.text


@pytest.mark.parametrize(("preset", "told"), [("party", True), ("classic", False)])
def test_a_distant_planet_names_its_rewards_only_under_those_rules(desk, preset, told):
    desk.sit(duel(planets=FREE, preset=preset))
    desk.point_at(3, 2)
    desk.wait_for_route()
    assert ("gives 3 fuel" in desk.text, "3 stars" in desk.text) == (told, told)


def test_the_rows_and_the_result_say_who_is_ahead_on_stars(desk):
    desk.sit(duel(planets=LEVEL))
    assert "crown" in desk.app.control("Row of Cyra").tip and "on stars, 2 to 1" in desk.app.control("Row of Cyra").tip
    assert "crown" not in desk.app.control("Row of Zarv").tip
    assert "best starred planet" in why_it_ended(read_position(duel(planets=LEVEL, over="clock")), NOBODY)


def test_a_hint_names_what_a_colony_brings():
    state = read_position(duel(LOW_ON_FUEL, planets=FREE, round=4, hands={}))
    assert hint_text(state, hint(state)).endswith("for 1 fuel. It gives 3 back. Its stars can break a tie.")


@pytest.mark.parametrize(("preset", "told"), [("party", True), ("original", False)])
def test_the_rule_pages_and_the_race_lesson_follow_the_rules(preset, told):
    options = PRESETS[preset]
    text = " ".join(tile.text for page in PAGES.values() for tile in page(options))
    assert ("3 fuel" in text, "stars" in text) == (told, told)
    race = next(lesson for lesson in all_lessons() if "ties" in lesson.rules).under(options).start.options
    assert (race.supply, race.ties) == (options.supply, options.ties)
