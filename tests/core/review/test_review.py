from functools import cache
from itertools import pairwise

import pytest

from core.actions import HANDS_OVER, End, Fly, Land, Onward, Place, Refuel
from core.bots.levels import plan_turn
from core.cards import HIDDEN
from core.engine import apply_all
from core.navigation.voyages import best, quickest
from core.options import PRESETS
from core.review.chances import LEAST_SWING, chances_in
from core.review.judge import can_be_judged, judge
from core.review.match import MomentKind, review
from core.review.own_route import is_on_route
from core.review.played import position_at
from core.review.race import Race
from core.review.reasons import Advantage, Change, Merit, changes, reason_for, ship_of, steps_of
from core.review.story import Fact, Story, story_of
from core.routes import Route
from core.scoring import result
from tests.core.bots.positions import duel, odd_position, opening
from tests.core.navigation.clicking import Clicker, play
from tests.core.review.matches import Played, played

EAST, SOUTH_EAST = 0, 1
GAMES = [(2, "party"), (3, "classic"), (4, "party")]


@cache
def match(players, preset):
    start = opening(1, players, PRESETS[preset])
    turns, end = played(start, ["easy", "normal", "normal", "easy"])
    unplayed = {start.turn: end.hand(start.turn)}
    return start, turns, unplayed, review(turns, unplayed, unplayed)


def ship(owner, column, row, speed=0, fuel=6):
    return {"owner": owner, "at": [column, row], "speed": speed, "dir": "E" if speed else None, "fuel": fuel}


def compared(state, *turns):
    routes = []
    for actions in turns:
        after, events = apply_all(state, actions)
        routes.append(Route(actions, tuple(events), after))
    return changes(state, *routes), reason_for(state, *routes)


@pytest.mark.parametrize("game", GAMES)
def test_chances_add_up_and_end_with_the_result(game):
    _, turns, _, (chances, *_) = match(*game)
    assert len(chances) == len(turns) + 1 and all(sum(each.values()) == pytest.approx(1) for each in chances)
    assert all(0.1 < chance < 0.8 for chance in chances[0].values())
    assert tuple(player for player, chance in chances[-1].items() if chance) == result(turns[-1].after).winners


@pytest.mark.parametrize("game", GAMES)
def test_the_moments_are_the_largest_swings_whoever_caused_them(game):
    _, turns, unplayed, (chances, moments, _) = match(*game)
    swings = [max(abs(new[player] - old[player]) for player in new) for old, new in pairwise(chances)]
    largest = sorted(range(len(turns)), key=swings.__getitem__, reverse=True)[:4]
    largest = [index for index in largest if swings[index] >= LEAST_SWING]
    assert largest and set(largest) <= set(moments) and all(swings[index] >= LEAST_SWING for index in moments)
    others = set(moments) - set(largest)
    assert len(others) <= 1 and all(moments[i].verdict and turns[i].before.turn in unplayed for i in others)
    assert list(moments) == sorted(moments)


def test_a_match_without_a_swing_of_8_points_has_no_moment():
    ships = [ship("Zarv", 0, 0), ship("Cyra", 8, 0)]
    state, turns = duel(ships, [{"at": [4, 6]}, {"at": [12, 6]}]), []
    for number in (0, 1, 0, 1):
        turns.append(Played(state, (Refuel(number),), state := apply_all(state, (Refuel(number),))[0]))
    assert review(turns, {"Zarv": ()}, ["Zarv"]).moments == {}


@pytest.mark.parametrize("game", GAMES)
def test_each_players_best_move_is_the_turn_that_gained_them_most(game):
    _, turns, _, (chances, _, best_moves) = match(*game)
    players = [turns[index].before.actor for index in best_moves]
    assert len(players) == len(set(players)) and result(turns[-1].after).winners[0] in players
    for index in best_moves:
        player = turns[index].before.actor
        own = [at for at, turn in enumerate(turns[:-1]) if turn.before.actor == player]
        gains = {at: chances[at + 1][player] - chances[at][player] for at in (*own, index)}
        assert gains[index] == max(gains.values()) or max(gains.values()) < 0.01
        assert not best_moves[index].verdict


def test_each_better_move_is_a_whole_turn_that_the_real_hand_allowed():
    verdicts = 0
    for state, turns, _, (chances, moments, _) in (match(*game) for game in GAMES):
        for index, turn in enumerate(turns):
            if index in moments and (verdict := moments[index].verdict):
                after, _ = apply_all(state, verdict.better)
                assert verdict.better != turn.actions and isinstance(verdict.better[-1], HANDS_OVER)
                assert chances_in(after)[state.turn] == verdict.chance > chances[index + 1][state.turn]
                assert moments[index].kind in (MomentKind.MISTAKE, MomentKind.SHIP_LOST, MomentKind.SETBACK)
                verdicts += 1
            state, _ = apply_all(state, turn.actions)
    assert verdicts


def test_a_captured_home_is_a_moment_of_whoever_took_it():
    ships, planets = (
        [ship("Zarv", 5, 0, 1, fuel=4), ship("Cyra", 8, 2)],
        [{"at": [4, 6]}, {"at": [8, 2], "owner": "Cyra"}],
    )
    state = duel(ships, planets, hands={"Zarv": ["gravity+2"]})
    actions = (Place("gravity+2", 6, EAST), Fly(0, 1, EAST), Land(), End())
    turn = Played(state.seen_by(None), actions, apply_all(state, actions)[0].seen_by(None))
    (moment,) = review([turn], {}, []).moments.values()
    assert (moment.kind, moment.story) == (MomentKind.CAPTURE, Story(Fact.CAPTURED_BY_CARD, 8, "Cyra"))


def test_the_story_of_a_card_that_turns_a_race():
    ships = [ship("Zarv", 7, 9, 1, fuel=8), ship("Cyra", 3, 6, 2, fuel=4)]
    state = duel(ships, [{"at": [7, 6]}], hands={"Zarv": ["blackhole"]})
    goal, actions = state.board.grid.cell(7, 6), (Place("blackhole", 6 * 16 + 4), Fly(0, 1, 4), End())
    after, _ = apply_all(state, actions)
    delay = quickest(after, 1, goal).turns - quickest(state, 1, goal).turns
    gain = chances_in(after)["Zarv"] - chances_in(state)["Zarv"]
    assert story_of(state, actions, gain, fell=False) == Story(Fact.DELAYED_RIVAL, goal, "Cyra", turns=delay)


def test_the_story_of_a_home_left_open():
    state = duel([ship("Zarv", 0, 0), ship("Cyra", 14, 0, 2)], [{"at": [4, 6]}])
    assert story_of(state, (Fly(0, 1, EAST), End()), -0.2, fell=True) == Story(Fact.LEFT_OPEN, 0, "Cyra")


def test_stars_count_in_the_chances():
    def chance(options, stars=(0, 0)):
        planets = [{"at": [4, 6], "owner": "Zarv"}, {"at": [12, 6], "owner": "Cyra"}]
        planets = [planet | {"stars": count} for planet, count in zip(planets, stars, strict=True)]
        rules = PRESETS["party"]._asdict() | options
        ships = [ship("Zarv", 0, 0), ship("Cyra", 8, 0)]
        return chances_in(duel(ships, planets, options=rules, returned=["Zarv"], deadline=1))["Zarv"]

    assert chance({}, (3, 2)) > chance({}, (2, 3))
    assert chance({"ties": "planets"}, (3, 2)) == chance({"ties": "planets"}, (2, 3))


def test_supply_counts_in_the_race():
    def arrival(supply):
        ships, planets = [ship("Zarv", 3, 6, 1, fuel=1), ship("Cyra", 8, 1, fuel=2)], [{"at": [4, 6]}, {"at": [5, 8]}]
        return Race(duel(ships, planets, options={"launch": "free", "supply": supply})).arrival("Zarv", 8 * 16 + 5)

    assert arrival(3) < arrival(0)


def clicked(number):
    """A match in which the first player only clicks on planets: its turns, and that player's moves that were routes."""
    start, clicker = opening(number, 2, PRESETS["party"]), Clicker(best)
    turns, routed = [], []
    for before, actions, after in play(start, [clicker, "normal"]):
        if before.actor == start.turn:
            routed += [(len(turns), ship) for ship in map(ship_of, steps_of(actions)) if ship in clicker.goals]
        turns.append(Played(before.seen_by(None), actions, after.seen_by(None)))
    return turns, routed


def test_the_games_own_routes_are_recognized():
    turns, routed = clicked(2)
    assert routed and all(is_on_route(turns, index, number) for index, number in routed)


def test_a_turn_that_the_games_route_chose_is_not_faulted_without_saying_so():
    def faults(number):
        turns, _ = clicked(number)
        player = turns[0].before.turn
        moments = review(turns, {player: ()}, [player]).moments
        return [moment for index, moment in moments.items() if moment.verdict and turns[index].before.turn == player]

    assert all(moment.routed for moment in next(filter(None, map(faults, range(20)))))


def test_a_move_that_no_route_makes_is_the_players_own():
    state = duel(
        [ship("Zarv", 3, 6, 2), ship("Cyra", 8, 0)], [{"at": [4, 6]}], cards=[{"at": [5, 6], "card": "blackhole"}]
    )
    actions = (Fly(0, 2, EAST), Onward(), End())
    assert not is_on_route([Played(state, actions, apply_all(state, actions)[0])], 0, 0)


def test_the_hands_at_each_turn_are_the_real_ones_where_known():
    state, turns, unplayed, _ = match(3, "classic")
    for index, turn in enumerate(turns):
        known = position_at(turns, index, unplayed)
        assert list(known.hands[0]) == sorted(state.hands[0])
        for shown, real in zip(known.hands, state.hands, strict=True):
            assert len(shown) == len(real)
            assert all(shown.count(card) <= real.count(card) for card in shown if card != HIDDEN)
        state, _ = apply_all(state, turn.actions)


def test_the_cards_of_others_change_neither_chances_nor_verdict():
    _, turns, unplayed, (chances, *_) = match(2, "party")
    for index in (2, 5, 8):
        state = position_at(turns, index, unplayed)
        rival = next(player for player in state.players if player != state.turn)
        armed = state.with_hand(rival, ("blackhole",) * len(state.hand(rival)))
        assert judge(armed, turns[index].actions) == judge(state, turns[index].actions)
        assert chances_in(armed) == chances[index]


@pytest.mark.parametrize("number", range(25))
def test_any_position_can_be_rated_and_judged(number):
    state = odd_position(number)
    assert sum(chances_in(state).values()) == pytest.approx(1)
    actions = plan_turn("random", state, b"")
    assert story_of(state, actions, 0.1, fell=number % 2).fact in Fact
    if can_be_judged(state, actions) and (verdict := judge(state, actions)):
        assert apply_all(state, verdict.better)[0] != apply_all(state, actions)[0]


def test_flying_into_a_black_hole_is_found_out():
    state = duel(
        [ship("Zarv", 3, 6, 2), ship("Cyra", 8, 0)], [{"at": [9, 8]}], cards=[{"at": [5, 6], "card": "blackhole"}]
    )
    assert judge(state, (Fly(0, 2, EAST), End())).reason == Advantage(Merit.SAVES_SHIP, 0)


def test_flying_past_a_free_planet():
    state = duel([ship("Zarv", 3, 6, 2), ship("Cyra", 8, 0)], [{"at": [4, 6]}, {"at": [12, 9]}])
    found = compared(state, (Fly(0, 2, EAST), Onward(), End()), (Fly(0, 2, EAST), Land(), End()))
    assert found == ([(Change.LAND, 0)], Advantage(Merit.COLONIZES, planet=state.board.grid.cell(4, 6)))


def test_leaving_home_to_a_raider():
    state = duel([ship("Zarv", 0, 0), ship("Cyra", 14, 0, 2)], [{"at": [4, 6]}])
    found = compared(state, (Fly(0, 1, EAST), End()), (Refuel(0),))
    assert found == ([(Change.REFUEL, 0)], Advantage(Merit.GUARDS_HOME, planet=0, rival="Cyra"))
    full = state._replace(ships=(state.ships[0]._replace(fuel=10), *state.ships[1:]))
    assert compared(full, (Fly(0, 1, EAST), End()), (Refuel(0),))[0] == [(Change.WAIT, 0)]


def test_burning_the_fuel_for_the_landing():
    state = duel([ship("Zarv", 3, 6, 2, fuel=3), ship("Cyra", 8, 0)], [{"at": [12, 6]}])
    found = compared(state, (Fly(0, 4, EAST), End()), (Fly(0, 2, EAST), End()))
    assert found == ([(Change.COAST, 0)], Advantage(Merit.KEEPS_LANDING_FUEL, 0))


def test_braking_wins_a_race_by_as_many_turns_as_the_route_planner_finds():
    state = duel([ship("Zarv", 3, 6, 2, fuel=4), ship("Cyra", 13, 2, fuel=3)], [{"at": [4, 7]}, {"at": [12, 10]}])
    goal, better = state.board.grid.cell(4, 7), (Fly(0, 1, EAST), End())
    (change,), reason = compared(state, (Fly(0, 3, EAST), End()), better)
    after, _ = apply_all(state, better)
    margin = quickest(after, 1, goal).turns - quickest(after, 0, goal).turns
    assert (change, reason) == ((Change.BRAKE, 0), Advantage(Merit.WINS_RACE, planet=goal, rival="Cyra", amount=margin))


def test_a_card_in_a_rivals_way():
    ships = [ship("Zarv", 0, 0), ship("Cyra", 3, 6, 2, fuel=4)]
    state = duel(ships, [{"at": [7, 6]}], hands={"Zarv": ["blackhole"]})
    cell, launch = state.board.grid.cell, (Fly(0, 1, SOUTH_EAST), End())
    changed, reason = compared(state, launch, (Place("blackhole", cell(4, 6)), *launch))
    after, _ = apply_all(state, (Place("blackhole", cell(4, 6)), *launch))
    delay = quickest(after, 1, reason.planet).turns - quickest(state, 1, reason.planet).turns
    assert changed == [(Change.PLACE, None)]
    assert (reason.why, reason.rival, reason.amount) == (Merit.DELAYS_RIVAL, "Cyra", delay)


def test_ending_the_game_ahead_or_behind():
    home, past = (Fly(0, 1, EAST), Land(), End()), (Fly(0, 1, EAST), Onward(), End())
    for owner, turns, why in (("Zarv", (past, home), Merit.WINS), ("Cyra", (home, past), Merit.PLAYS_ON)):
        state = duel([ship("Zarv", 15, 0, 1), ship("Cyra", 8, 0)], [{"at": [4, 6], "owner": owner}], returned=["Cyra"])
        assert compared(state, *turns)[1] == Advantage(why)
