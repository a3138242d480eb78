"""Every screen and overlay at its most crowded, for the layout test and for screenshots."""

from client.result.screen import ResultScreen
from tests.client import (
    basic_scenes,
    evening_scenes,
    ladder_scenes,
    moment_scenes,
    pace_scenes,
    phone_scenes,
    planning_scenes,
    privacy_scenes,
    puzzle_scenes,
    reserved_scenes,
    review_scenes,
    table_scenes,
    team_scenes,
    view_scenes,
    welcome_scenes,
)

_NAMED_SCENES = (
    *basic_scenes.SCENES,
    *puzzle_scenes.SCENES,
    *evening_scenes.SCENES,
    *pace_scenes.SCENES,
    *ladder_scenes.SCENES,
    *table_scenes.SCENES,
    *planning_scenes.SCENES,
    *review_scenes.SCENES,
    *view_scenes.SCENES,
    *welcome_scenes.SCENES,
    *privacy_scenes.SCENES,
    *team_scenes.SCENES,
    *reserved_scenes.SCENES,
    *moment_scenes.SCENES,
    *phone_scenes.SCENES,
)
SCENES = {scene.__name__: scene for scene in _NAMED_SCENES} | basic_scenes.RULES_PAGES


def stage(desk, name):
    desk.app.phones = phone_scenes.PuppetPhones()  # Random input must start no server and no browser.
    with review_scenes.reviewing_once():
        SCENES[name](desk)
        if isinstance(desk.screen, ResultScreen):
            desk.wait_until(lambda: not desk.screen.moments.pending, "the moments")
    desk.wait(0.5)
