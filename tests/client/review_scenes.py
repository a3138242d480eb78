"""The gallery's scenes of the review."""

from dataclasses import replace
from itertools import count
from unittest.mock import patch

from client.review import review as reviewing
from client.review import screen
from core.navigation.voyages import best
from core.options import PRESETS
from core.review.match import review as work_out
from tests.client.desk import PuppetSession
from tests.client.staging import LONGEST_NAMES, PLAIN_NAMES, bot_match, seats_named
from tests.core.bots.positions import opening
from tests.core.navigation.clicking import Clicker, play

_reviews = {}


def _kept(turns, unplayed, people, *_):
    key = turns, tuple(unplayed.items())
    _reviews[key] = _reviews.get(key) or work_out(turns, unplayed, people)
    return _reviews[key]


def reviewing_once():
    """Each match is reviewed once for all scenes."""
    return patch.object(reviewing, "review", _kept)


def open_review(desk, record):
    with reviewing_once():
        screen.open_review(desk.app, record)
        desk.wait_until(lambda: desk.screen.activity.review, "the review")


def _record(names=None):
    return replace(bot_match(), seats=seats_named(names or PLAIN_NAMES))


def review(desk):
    open_review(desk, _record())


def review_crowded(desk):
    open_review(desk, _record(LONGEST_NAMES))
    viewer = desk.screen.activity
    faults = [point for point in viewer.points if point.moment.verdict]
    viewer.points = (*faults, *viewer.points * 6)[:6]  # As many as there can be.
    desk.press("1")


def review_own_route(desk):
    """Of a match in which the person only clicked on planets, at a turn for which the route is to blame."""
    for number in count():
        start = opening(number, 2, PRESETS["party"])
        session = PuppetSession.playing(start, people=(start.turn,))
        for _, actions, _ in play(start, [Clicker(best), "normal"]):
            session.play(actions)
        open_review(desk, session.now)
        if routed := [point.turn for point in desk.screen.activity.points if point.moment.routed]:
            desk.screen.activity.jump(routed[0])
            return
        desk.press("escape")


def review_under_way(desk):
    with patch.object(reviewing.Reviewing, "_conduct", lambda work, *_: work._report(0.4)):
        screen.open_review(desk.app, _record())
    desk.wait_for_text("40")


def review_retry(desk):
    review(desk)
    desk.use("Try it again")


SCENES = review, review_crowded, review_own_route, review_under_way, review_retry
