"""Seeded games and positions for testing bots."""

import random

from core.bots.levels import plan_turn
from core.cards import CARD_NAMES, GRAVITY
from core.engine import apply, apply_all
from core.hexes import HEADINGS
from core.notation.read_position import read_position
from core.options import PRESETS, VALUES, Options
from core.setup import deal_openly, new_game
from core.state import ALL_HOMES, HOMES


def mixed_rules(rng):
    numbers = [0, 1, 3, 6, 12, 12, 30, 99]
    return Options(
        **{
            key: rng.choice([number for number in numbers if number in v] or v)
            for key, v in VALUES.items()
            if key != "teams"
        }
    )


def opening(number, players=2, options=None):
    seed = str(number).encode()
    return deal_openly(new_game(seed, ALL_HOMES[:players], options or Options()), seed)


def turns(state, levels, most_rounds):
    """Every state at which somebody starts to act, and the last one."""
    while not state.over and state.round <= most_rounds:
        yield state
        state, _ = apply_all(state, plan_turn(levels[state.players.index(state.actor)], state, b"test"))
    yield state


def odd_position(number, size=None):
    """Any valid position: any size, crowded or bare, any fleets, and perhaps in mid-turn or at a question."""
    rng = random.Random(number)
    columns, rows = size or (rng.choice([1, 2, 3, 5, 8, 16]), rng.choice([2, 4, 6, 12]))
    cells = [[column, row] for column in range(columns) for row in range(rows)]
    unused = rng.sample(cells, len(cells))
    players = rng.sample(HOMES, rng.randint(2, 4))
    homes = rng.sample(HOMES, 4)
    planets = []
    for _ in range(min(len(unused), rng.choice([0, 1, 3, 6, 20]))):
        home = homes.pop() if homes and rng.random() < 0.7 else None
        owner = rng.choice(players if home in players else [None, None, *players])
        planets.append({"at": unused.pop(), "home": home, "owner": owner})
    cards = []
    for name in rng.choices(CARD_NAMES, k=min(len(unused), rng.choice([0, 3, 10, 25]))):
        cards.append({"at": unused.pop(), "card": name, "dir": rng.choice(HEADINGS) if name in GRAVITY else None})
    ships = []
    for owner in rng.choices(players, k=rng.randint(0, 7)):
        speed, at = rng.choice([0, 0, 0, 1, 1, 2, 3, 4, 5]), rng.choice([*cells[:1], *(p["at"] for p in planets)])
        ship = {"at": rng.choice([at, rng.choice(cells)]), "speed": speed, "fuel": rng.choice([0, 1, 2, 4, 7, 10])}
        ship["dir"] = rng.choice(HEADINGS) if speed else None
        ships.append({"owner": owner} | (ship if rng.random() < 0.9 else {"at": None}))
    state = read_position(
        {
            "size": [columns, rows],
            "options": {key: value for key, value in mixed_rules(rng)._asdict().items() if key != "teams"},
            "players": players,
            "teams": [players[:2], players[2:]] if len(players) == 4 and number % 2 else [],
            "planets": planets,
            "cards": cards,
            "ships": ships,
            "hands": {player: rng.choices([*CARD_NAMES, "?"], k=rng.randint(0, 5)) for player in players},
            "round": rng.randint(1, 30),
            "deadline": rng.randint(0, 40),
            "returned": rng.sample(players, rng.randint(0, len(players))),
        }
    )
    for action in plan_turn("random", state, str(number).encode())[: rng.randint(0, 3)]:
        following, _ = apply(state, action)
        state = state if following.over else following
    return state


def duel(ships, planets=(), **fields):
    """Zarv to play Cyra on an open board, with their homes far from the middle."""
    homes = [{"at": [0, 0], "home": "Zarv"}, {"at": [8, 0], "home": "Cyra"}]
    given = {planet.get("home") for planet in planets}
    planets = [*(home for home in homes if home["home"] not in given), *planets]
    return read_position({"planets": planets, "ships": ships} | fields)


def two_planets_ahead(seats, teams):
    start = opening(1, seats, PRESETS["party"]._replace(teams=teams))
    return start._replace(owners=(*start.owners[:-2], start.turn, start.turn))
