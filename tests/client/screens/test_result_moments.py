"""The result tells the match: its final board, why it was won, and three moments."""

import re
from dataclasses import replace

import pytest

from client.result.moments import decisive
from client.result.screen import ResultScreen
from client.review import review
from client.review.screen import ReviewViewer, open_review
from client.table.outcome import why_it_ended
from client.text.people import NOBODY, People
from core.review.match import Moment, Review
from core.review.story import Fact, Story
from core.scoring import side_standing
from tests.client.desk import PuppetSession
from tests.client.staging import PLAIN_NAMES, bot_match, seats_named
from tests.client.team_scenes import team_match


def shown(moments, best, winners=(), routed=()):
    """Zarv wins, and the moments at the turns in `winners` are Zarv's."""

    def found(turns):
        return {n: Moment("Zarv" if n in winners else "Cyra", Story(Fact.GAINED), routed=n in routed) for n in turns}

    chances = [{"Zarv": chance, "Cyra": 1 - chance} for chance in (0.5, 0.8, 0.7, 0.5, 0.1, 0.9)]
    return list(decisive(Review(chances, found(moments), found(best))))


@pytest.mark.parametrize(
    ("moments", "best", "expected"),
    [({0, 1, 2, 3}, {4}, [0, 2, 3]), ({1}, {0, 2, 4}, [0, 1, 4]), (set(), set(), [])],
)
def test_the_largest_swings_are_shown_in_the_order_of_play(moments, best, expected):
    assert shown(moments, best) == expected


def test_the_winners_best_move_is_shown_beside_larger_blunders():
    assert shown({0, 3, 4}, {1}, winners={1}) == [1, 3, 4]
    assert shown({0, 3, 4}, {1, 2}, winners={1, 2}) == [2, 3, 4]  # One is enough for a team.


def test_a_move_that_the_game_chose_gives_way_to_one_that_a_player_chose():
    assert shown({0, 3, 4}, {1, 2}, routed={0, 3, 4}) == [1, 2, 4]


def test_a_moment_opens_the_review_at_its_turn(desk, monkeypatch):
    desk.sit(PuppetSession(replace(bot_match(), seats=seats_named(PLAIN_NAMES))))
    assert isinstance(desk.screen, ResultScreen)
    desk.wait_until(lambda: desk.app.control("Moment 3"), "the moments")
    turn = list(desk.screen.moments.shown)[1]
    monkeypatch.setattr(review, "think", None)  # The result's own review must serve.
    desk.use("Moment 2")
    assert isinstance(desk.screen.activity, ReviewViewer)
    desk.app.tick()
    assert desk.screen.activity.review and desk.screen.activity.played == turn
    for turn in desk.screen.activity.review.best_moves:  # Any of these may be among the three.
        open_review(desk.app, desk.app.session.snapshot(), turn)
        desk.app.tick()
        assert turn in [point.turn for point in desk.screen.activity.points]


def test_a_team_wins_together_on_its_summed_points(desk):
    match = team_match(players=4, rounds=99)
    desk.sit(match)
    high, low = sorted((side_standing(match.state, side[0]).points for side in match.state.sides), reverse=True)
    assert high > low and f"Won on points, {high}–{low}." in why_it_ended(match.state, NOBODY)
    assert "win together" in desk.text


def test_a_tie_break_between_teams_names_the_team():
    match = team_match(players=4, rounds=99)
    level = match.state._replace(owners=(None,) * len(match.state.owners), returned=())
    assert re.search("so Team (Sun|Moon) wins the tie-break", why_it_ended(level, People(match.now.seats)))
