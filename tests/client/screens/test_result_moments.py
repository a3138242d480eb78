"""The result tells the match: its final board, why it was won, and three moments."""

from dataclasses import replace
from itertools import permutations

import pytest

from client.result.moments import decisive
from client.result.screen import ResultScreen
from client.review import review
from client.review.screen import ReviewViewer, open_review
from client.review.stories import moment_text
from client.review.words import reason_text
from client.table.outcome import ranking, why_it_ended
from client.text.people import NOBODY, People
from core.cards import GRAVITY
from core.queries import home_cell
from core.review.match import Moment, Review
from core.review.reasons import Advantage, Merit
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


def test_the_small_board_leaves_out_the_numbers_of_gravity_cards(desk):
    desk.sit(PuppetSession(replace(bot_match(), seats=seats_named(PLAIN_NAMES))))
    assert any(card.name in GRAVITY for card in bot_match().state.board.cards)
    written = [label.text for label in desk.app.drawn_canvas().board.labels]
    assert "Zarv" in written and not [text for text in written if text[0] in "+−"]


def test_a_team_wins_together_on_its_summed_points(desk):
    match = team_match(players=4, rounds=99)
    desk.sit(match)
    high, low = sorted((side_standing(match.state, side[0]).points for side in match.state.sides), reverse=True)
    assert high > low and f"Won on points, {high}–{low}." in why_it_ended(match.state, NOBODY)
    assert "win together" in desk.text


def test_partners_stand_together_with_the_higher_scorer_first():
    state = team_match(players=4, rounds=99).state
    (first, second), (third, fourth) = state.teams
    small = [index for index, planet in enumerate(state.board.planets) if not planet.home]
    held = dict(zip(small, (fourth, fourth, second), strict=False))
    state = state._replace(owners=tuple(map(held.get, range(len(state.owners)))), returned=())
    assert ranking(state) == [fourth, third, second, first]


def test_every_story_and_reason_calls_the_player_you_unless_the_window_is_shared():
    match = bot_match()
    for me, rival in permutations(match.state.players, 2):
        seats = tuple(replace(seat, local=seat.home == me) for seat in seats_named(PLAIN_NAMES))
        people, start = People(seats), match.start
        name, home = people.name_of(me), home_cell(start, me)
        for doer, other in ((me, rival), (rival, me)):
            state = start._replace(turn=doer)
            stories = {moment_text(state, Moment(doer, Story(fact, home, other, 0, 2)), people) for fact in Fact}
            reasons = {reason_text(state, Advantage(why, 0, home, other, 2), people=people) for why in Merit}
            assert (len(stories), len(reasons)) == (len(Fact), len(Merit))
            assert not [text for text in stories | reasons if name in text]
            assert all(text.startswith("You") or "your turn" in text for text in stories) == (doer == me)
    shared = People(tuple(replace(seat, local=True) for seat in seats))
    assert moment_text(state, Moment(doer, Story(Fact.CAME_HOME)), shared) == f"{shared.who(doer)} came home."


def test_your_own_moment_reads_the_same_on_the_result_and_in_the_review(desk):
    match = bot_match()
    found = review.review_of(match, {}).outcome.result()
    turn, moment = next(iter(decisive(found).items()))
    desk.sit(PuppetSession(replace(match, seats=tuple(replace(s, local=s.home == moment.player) for s in match.seats))))
    desk.wait_until(lambda: desk.app.control("Moment 1"), "the moments")
    story = moment_text(match.turns[turn].before, moment, People(desk.app.session.snapshot().seats))
    opening = " ".join(story.split()[:2])
    assert opening.startswith("You") and opening in desk.text
    desk.use("Moment 1")
    desk.app.tick()
    assert opening in desk.text
