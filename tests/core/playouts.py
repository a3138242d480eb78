"""Seeded random games under any house rules."""

import random

from hypothesis import strategies as st

from core.actions import Place
from core.cards import GRAVITY
from core.engine import apply, choices
from core.hexes import cells_in
from core.options import VALUES, Options
from core.setup import deal_openly, most_seats, new_game, seating_fault
from core.state import ALL_HOMES

house_rules = st.builds(
    Options, **{key: st.sampled_from(v) for key, v in (VALUES | {"clock": range(1, 9), "teams": [0]}).items()}
)


@st.composite
def games(draw):
    """Every state and action of one game, to its end."""
    seed, options = draw(st.binary(min_size=4, max_size=4)), draw(house_rules)
    homes = draw(st.permutations(ALL_HOMES))[: draw(st.integers(2, most_seats(options)))]
    with_teams = (options._replace(teams=count) for count in VALUES["teams"])
    options = draw(st.sampled_from([each for each in with_teams if not seating_fault(len(homes), each)]))
    return playout(deal_openly(new_game(seed, homes, options), seed), random.Random(seed))


def playout(state, dice):
    """[(state, action), ...] and the final state."""
    steps = []
    while not state.over:
        assert len(steps) < 20_000, "the game does not end"
        steps.append((state, random_action(state, dice)))
        state, _ = apply(*steps[-1])
    return steps, state


def random_action(state, dice):
    actions, placements = choices(state)
    if not placements or dice.random() < 0.7:
        return dice.choice(actions)
    card = dice.choice(list(placements))
    # Near a ship, where a card is likely to be met.
    near = [state.board.grid.distances_from(ship.at) for ship in state.ships if ship.at is not None]
    cells = list(cells_in(placements[card]))
    close = [cell for cell in cells if any(steps[cell] <= 2 for steps in near)]
    return Place(card, dice.choice(close or cells), dice.randrange(6) if card in GRAVITY else None)
