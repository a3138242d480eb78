import pickle

import pytest

from core.actions import End, Fly, Land, Place, Steer
from core.engine import apply, apply_all, legal_actions
from core.errors import Illegal, IllegalAction, InvalidNotation
from core.hexes import grid_of
from core.notation.actions import read_action
from core.notation.read_position import read_position

FLYING = {"at": [2, 2], "speed": 2, "dir": "E"}
ASKED = {"ships": [FLYING], "moved": [0]}
SWAPPED = [{"at": [1, 1], "home": "Zarv", "owner": "Cyra"}, {"at": [8, 8], "home": "Cyra", "owner": "Zarv"}]


def pending(ask, steps=1, ship=0):
    return {"pending": {"ask": ask, "ship": ship, "steps": steps}}


@pytest.mark.parametrize(
    ("position", "complaint"),
    [
        ([], "position must be an object"),
        ({"colour": 1}, 'unknown field "colour"'),
        ({"size": [16, 11]}, "must be even"),
        ({"size": [65, 12]}, "from 1 to 64"),
        ({"size": [16]}, "two numbers"),
        ({"round": True}, "whole number, not true"),
        ({"round": 1.0}, "whole number, not 1.0"),
        ({"round": 0}, "from 1 to"),
        ({"deadline": -1}, "from 0 to"),
        ({"options": {"clock": 100}}, "from 0 to 99"),
        ({"options": {"fleet": "two"}}, "one of all, one"),
        ({"options": None}, "must be an object"),
        ({"players": ["Zarv"]}, "two to six"),
        ({"players": ["Zarv", "Zarv"]}, "may not repeat"),
        ({"turn": "Vora"}, "turn must be one of Zarv, Cyra"),
        ({"hands": {"Vora": []}}, 'unknown field "Vora"'),
        ({"hands": {"Zarv": ["comet"]}}, r"hands.Zarv\[0\]"),
        ({"placed": ["?"]}, r"placed\[0\]"),
        ({"over": "boredom"}, "over must be one of"),
        ({"returned": ["Zarv", "Zarv"]}, "may not repeat"),
        ({"planets": [{}]}, 'needs the field "at"'),
        ({"planets": [{"at": [16, 0]}]}, "off the board"),
        ({"planets": [{"at": [-1, 0]}]}, "off the board"),
        ({"planets": [{"at": [0, 0], "home": "Zarv", "owner": None}]}, "must have an owner"),
        ({"planets": [{"at": [0, 0], "owner": "Vora"}]}, "owner must be one of"),
        ({"planets": [{"at": [0, 0], "home": "Vora"}, {"at": [5, 5], "home": "Vora"}]}, "may not repeat a home"),
        ({"planets": [{"at": [0, 0]}], "cards": [{"at": [0, 0], "card": "pulsar"}]}, "may not repeat a hex"),
        ({"cards": [{"at": [0, 0], "card": "gravity+1"}]}, 'needs a "dir"'),
        ({"cards": [{"at": [0, 0], "card": "pulsar", "dir": "E"}]}, "must be null"),
        ({"ships": [{"at": [0, 0], "speed": 1}]}, 'needs a "dir"'),
        ({"ships": [{"at": [0, 0], "dir": "E"}]}, "must be null"),
        ({"ships": [FLYING | {"speed": 6}]}, "from 0 to 5"),
        ({"ships": [FLYING | {"fuel": 11}]}, "from 0 to 10"),
        ({"ships": [{"at": None, "fuel": 1}]}, "is lost"),
        ({"ships": [FLYING | {"owner": "Cyra"}], "moved": [0]}, "player on turn"),
        ({"moved": [0]}, "player on turn"),
        ({"ships": [FLYING]} | pending("land"), "last ship moved"),
        (ASKED | pending("land"), "where the rules do not"),
        (ASKED | pending("steer"), "where the rules do not"),
        (ASKED | pending("land", 3) | {"planets": [{"at": [2, 2]}]}, "from 1 to 2"),
        (ASKED | pending("land") | {"planets": [{"at": [2, 2]}], "options": {"landing": "exact"}}, "rules do not"),
        (ASKED | pending("land") | {"planets": [{"at": [2, 2]}], "over": "clock"}, "game is over"),
        (ASKED | pending("exit") | {"cards": [{"at": [n, 2], "card": "wormhole"} for n in (2, 5)]}, "rules do not"),
        ({"planets": SWAPPED, "pending": {"ask": "swap", "to": "Cyra"}}, "last player offered"),
        ({"offered": ["Cyra"], "pending": {"ask": "swap", "to": "Cyra"}}, "each other's homes"),
    ],
)
def test_an_invalid_position_is_refused_with_its_cause(position, complaint):
    with pytest.raises(InvalidNotation, match=complaint):
        read_position(position)


@pytest.mark.parametrize(
    "action",
    [
        "end",
        {},
        {"do": "warp"},
        {"do": ["end"]},
        {"do": "end", "ship": 0},
        {"do": "fly", "ship": 0, "speed": 1},
        {"do": "fly", "ship": False, "speed": 1, "dir": "E"},
        {"do": "steer", "dir": "N"},
        {"do": "place", "card": "pulsar", "at": [1, 1], "dir": "E"},
        {"do": "place", "card": "gravity+1", "at": [1, 1]},
        {"do": "place", "card": "?", "at": [1, 1]},
        {"do": "exit", "at": [16, 1]},
    ],
)
def test_a_malformed_action_is_refused(action):
    with pytest.raises(InvalidNotation, match="action"):
        read_action(action, grid_of(16, 12))


def test_a_move_goes_on_from_a_position_in_mid_turn():
    position = {"ships": [FLYING | {"speed": 3}], "moved": [0], "cards": [{"at": [2, 2], "card": "pulsar"}]}
    state = read_position(position | pending("steer") | {"planets": [{"at": [0, 2]}]})
    assert legal_actions(state) == [Steer(heading) for heading in range(6)]
    state, events = apply_all(state, [Steer(3), Land()])
    assert [type(event).__name__ for event in events] == ["Steered", "Entered", "Entered", "Landed", "Claimed"]
    assert legal_actions(state) == [End()]


def test_a_hidden_card_stands_for_any_card_but_a_known_one_goes_first():
    state = read_position({"hands": {"Zarv": ["?", "pulsar", "?"]}})
    assert apply(state, Place("pulsar", 0))[0].hand("Zarv") == ("?", "?")
    assert apply(state, Place("blackhole", 0))[0].hand("Zarv") == ("pulsar", "?")


@pytest.mark.parametrize(
    ("position", "action", "reason", "text"),
    [
        (
            {"ships": [FLYING | {"fuel": 0}]},
            Fly(0, 3, 0),
            Illegal.COURSE_TOO_DEAR,
            "that course needs 1 fuel, and the ship has 0 (rule 14)",
        ),
        ({"ships": [FLYING]}, Fly(0, 6, 0), Illegal.NO_SUCH_SPEED, "a ship flies at speed 1 to 5 (rule 12)"),
        ({"ships": [FLYING]}, End(), Illegal.NOTHING_MOVED, "a ship must move, or one must refuel (rule 8)"),
        (
            {"ships": [FLYING, FLYING], "moved": [0], "options": {"fleet": "one"}},
            Fly(1, 2, 0),
            Illegal.SECOND_SHIP,
            "only one ship moves in a turn (house rule fleet)",
        ),
        (
            {"hands": {"Zarv": ["wormhole"]}, "planets": [{"at": [1, 0]}]},
            Place("wormhole", 0),
            Illegal.HOLE_BESIDE_PLANET,
            "a hole may not lie next to a planet (rule 29)",
        ),
        ({}, Place("pulsar", 0), Illegal.CARD_NOT_HELD, "Zarv holds no pulsar (rule 5)"),
        ({}, Land(), Illegal.NOT_ASKED_TO_LAND, "that answers a question which is not open (rule 21)"),
        ({"over": "clock"}, End(), Illegal.ENDED_BY_CLOCK, "the game is over (rule 43)"),
    ],
)
def test_a_refusal_has_a_reason_and_names_the_broken_rule(position, action, reason, text):
    with pytest.raises(IllegalAction) as refusal:
        apply(read_position(position), action)
    from_a_worker = pickle.loads(pickle.dumps(refusal.value))
    assert (from_a_worker.reason, str(from_a_worker)) == (reason, text)
