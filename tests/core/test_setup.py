import sys
from collections import Counter
from itertools import combinations

import pytest

from core.cards import DECK
from core.dice import Dice
from core.engine import legal_actions
from core.notation.write_position import write_position
from core.options import Options
from core.setup import MOST_SEATS, Setup, deal_openly, new_game, setup_for
from core.state import ALL_HOMES, HOMES
from net.wire.shapes import WIRE_SEATS
from tests.support.processes import run

SEEDS = [bytes([number]) for number in range(40)]
FINGERPRINT = """
import hashlib, json
from core.dice import Dice
from core.engine import apply, legal_actions
from core.notation.write_position import write_position
from core.options import Options
from core.setup import deal_openly, new_game
state = deal_openly(new_game(b"pinned", ["Vora", "Zarv", "Cyra"], Options(clock=3)), b"pinned")
dice, digest = Dice(b"pinned", "test"), hashlib.sha256()
while not state.over:
    state, _ = apply(state, dice.pick(legal_actions(state)))
    digest.update(json.dumps(write_position(state)).encode())
print(digest.hexdigest()[:16])
"""


def test_the_deck_is_that_of_rule_6():
    gravity = {"gravity+1": 4, "gravity+2": 3, "gravity+3": 1, "gravity-1": 2, "gravity-2": 2}
    assert Counter(DECK) == gravity | {"wormhole": 5, "pulsar": 4, "blackhole": 3}


def test_layouts_keep_their_spacing_and_differ():
    boards = [new_game(seed, HOMES[:2], Options()).board for seed in SEEDS]
    for board in boards:
        assert Counter(planet.home for planet in board.planets) == {None: 8} | dict.fromkeys(HOMES, 1)
        for one, other in combinations(board.planets, 2):
            assert board.grid.distances_from(one.at)[other.at] >= (5 if one.home and other.home else 3)
    assert len({board.planets for board in boards}) == len(boards)


@pytest.mark.parametrize("homes", [("Vora", "Cyra"), HOMES[1:], HOMES])
def test_each_player_starts_at_home_with_an_equal_share(homes):
    state = deal_openly(new_game(b"seed", homes, Options()), b"deal")
    assert sorted(state.players) == sorted(homes)
    assert sorted(filter(None, state.owners)) == sorted(homes)
    assert Counter(card for hand in state.hands for card in hand) == Counter(DECK)
    for home in homes:
        at = state.board.planets[state.board.homes[home]].at
        assert [state.ships[number] for number in state.fleet(home)] == [(home, at, 0, None, 10)] * 2
        assert (state.holder_of_home(home), len(state.hand(home))) == (home, 24 // len(homes))


def test_turn_order_comes_from_the_seed_alone():
    assert {new_game(seed, HOMES, Options()).turn for seed in SEEDS} == set(HOMES)
    assert new_game(b"x", HOMES[::-1], Options()) == new_game(b"x", HOMES, Options())


def test_the_double_deck_deals_24_of_48():
    options = Options(deck="double")
    deals = [deal_openly(new_game(seed, HOMES[:2], options), seed).hands for seed in SEEDS[:5]]
    assert Counter(setup_for(HOMES, options).deck) == Counter(DECK * 2)
    for first, second in deals:
        assert len(first) == len(second) == 12
        assert Counter(first + second) <= Counter(DECK * 2)
        assert Counter(first + second) != Counter(DECK)


def test_a_seat_sees_only_its_own_hand():
    state = deal_openly(new_game(b"seed", HOMES[:3], Options()), b"deal")
    hands = write_position(state.seen_by("Cyra"))["hands"]
    assert hands == {"Zarv": ["?"] * 8, "Cyra": list(state.hand("Cyra")), "Nexar": ["?"] * 8}
    assert set(new_game(b"seed", HOMES, Options()).hands) == {("?",) * 6}


def test_the_first_turn_has_the_counted_choices():
    state = new_game(b"seed", HOMES[:2], Options())
    free, clear_of_planets = 192 - 12, 192 - 12 * 7
    assert len(legal_actions(state)) == 2 * 6 + 2 + free * (5 * 6 + 1) + 2 * clear_of_planets


def test_dice_are_fair():
    dice = Dice(b"seed", "test")
    counts = Counter(tuple(dice.shuffled("abc")) for _ in range(3000))
    assert len(counts) == 6 and all(420 < count < 580 for count in counts.values())


@pytest.mark.parametrize("hash_seed", ["0", "1", "4242"])
def test_a_seed_gives_the_same_game_everywhere(hash_seed):
    assert run(sys.executable, "-c", FINGERPRINT, env={"PYTHONHASHSEED": hash_seed}).stdout == "839b17a17cfaa24d"


def test_another_setup_gives_another_board_and_deal():
    setup = Setup(size=(20, 14), homes=HOMES[:3], small_planets=13, deck=DECK, cards_each=5)
    state = new_game(b"seed", HOMES[:2], Options(), setup)
    board = state.board
    assert (board.grid.columns, board.grid.rows, len(board.planets), tuple(board.homes)) == (20, 14, 16, HOMES[:3])
    assert [len(hand) for hand in state.hands] == [5, 5]


def test_a_full_table_has_a_home_for_everyone_and_fits_the_protocol():
    assert len(setup_for(ALL_HOMES[:MOST_SEATS], Options()).homes) == MOST_SEATS and MOST_SEATS <= WIRE_SEATS
