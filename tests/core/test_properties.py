import json
from collections import Counter
from itertools import product

from hypothesis import given, settings

from core.actions import Accept, Decline, End, Exit, Fly, Land, Offer, Onward, Place, Refuel, Steer, Stop
from core.board import board_of
from core.cards import CARD_NAMES
from core.engine import apply, legal_actions
from core.errors import IllegalAction
from core.notation.actions import read_action, write_action
from core.notation.read_position import read_position
from core.notation.write_position import write_position
from core.options import Options
from core.rules.fuel import course_cost, course_costs
from core.scoring import result
from core.state import HOMES, Ship
from tests.core.playouts import games


def all_cards(state):
    return Counter(card.name for card in state.board.cards) + Counter(card for hand in state.hands for card in hand)


def conceivable_actions(state):
    ships, cells = range(-1, len(state.ships) + 1), state.board.grid.cells
    yield from (End(), Land(), Onward(), Accept(), Decline(), *map(Offer, HOMES), *map(Steer, range(-1, 7)))
    yield from (*map(Stop, ships), *map(Refuel, ships), *map(Exit, cells))
    yield from (Fly(*values) for values in product(ships, range(7), range(-1, 7)))
    yield from (Place(*values) for values in product((*CARD_NAMES, "?"), range(-1, len(cells) + 1), (None, 0, 5)))


def is_accepted(state, action):
    try:
        apply(state, action)
    except IllegalAction:
        return False
    return True


@settings(max_examples=60)
@given(games())
def test_cards_are_conserved_and_ships_stay_in_range(game):
    steps, final = game
    for state in (*(state for state, _ in steps), final):
        assert all_cards(state) == all_cards(steps[0][0])
        for ship in state.ships:
            assert 0 <= ship.speed <= 5 and 0 <= ship.fuel <= 10
            assert (ship.heading is None) == (ship.speed == 0)


@settings(max_examples=60)
@given(games())
def test_a_game_with_a_clock_ends_with_a_winner(game):
    _, final = game
    assert final.round <= 11 * final.options.clock
    assert result(final).winners
    assert legal_actions(final) == []


@settings(max_examples=12)
@given(games())
def test_every_listed_action_applies_and_no_other_does(game):
    states = [state for state, _ in game[0]]
    for state in [*states[::17][:4], *[state for state in states if state.pending][:2]]:
        listed = legal_actions(state)
        assert len(set(listed)) == len(listed)
        assert all(is_accepted(state, action) for action in listed)
        assert {action for action in conceivable_actions(state) if is_accepted(state, action)} <= set(listed)


@settings(max_examples=20)
@given(games())
def test_positions_and_actions_survive_json(game):
    steps, final = game
    for state, action in (*steps, (final, End())):
        assert read_position(json.loads(json.dumps(write_position(state)))) == state
        assert read_action(json.loads(json.dumps(write_action(action, state.board.grid))), state.board.grid) == action


@settings(max_examples=20)
@given(games())
def test_the_public_state_follows_the_same_game(game):
    for state, action in game[0]:
        assert apply(state.seen_by(None), action)[0] == apply(state, action)[0].seen_by(None)


@settings(max_examples=10)
@given(games())
def test_playing_on_leaves_the_look_up_tables_of_earlier_boards_alone(game):
    """They are dictionaries that boards share, and undo keeps the earlier boards."""
    for board in {state.board for state, _ in game[0]}:
        assert board.card_at == {card.at: card for card in board.cards}
        assert board == board_of(board.grid, board.planets, board.cards)


def test_the_items_of_a_course_add_up_to_its_cost():
    ships = [Ship("", 0), *(Ship("", 0, speed, 1) for speed in range(1, 6))]
    for ship, landed, speed, heading, launch in product(ships, (False, True), range(1, 6), range(6), ("paid", "free")):
        course = ship, landed, speed, heading, Options(launch=launch)
        assert sum(course_costs(*course).values()) == course_cost(*course)
