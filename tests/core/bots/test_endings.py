"""A bot keeps the others waiting only while it can still win."""

from core.bots.strategy.ending import homecoming
from core.notation.options import write_options
from core.notation.read_position import read_position
from core.options import PRESETS
from core.scoring import result
from core.state import HOMES
from tests.core.bots.positions import duel, turns

PARTY = write_options(PRESETS["party"])
NEXT_TO_HOME = {"at": [1, 0], "speed": 1, "dir": "W", "fuel": 5}
CYRA_AWAY = {"owner": "Cyra", "at": [6, 6], "fuel": 0}


def played_out(state):
    *_, last = turns(state, ["hard", "easy"], 40)
    return last


def cyra_leads(ships, deadline):
    colony = [{"at": [6, 6], "owner": "Cyra"}]
    return duel([*ships, CYRA_AWAY], colony, options=PARTY, returned=["Cyra"], round=10, deadline=deadline)


def test_it_ends_a_lost_game_when_the_raid_that_would_win_is_out_of_reach():
    last = played_out(cyra_leads([NEXT_TO_HOME | {"fuel": 2}], deadline=14))
    assert (last.over, last.round, result(last).winners) == ("conquest", 10, ("Cyra",))


def test_it_makes_a_winning_raid_that_is_in_reach_before_it_goes_home():
    last = played_out(cyra_leads([NEXT_TO_HOME, {"at": [5, 0], "speed": 1, "dir": "E", "fuel": 1}], deadline=17))
    assert result(last).winners == ("Zarv",)


def test_in_a_crowd_a_player_who_is_behind_wants_the_point_for_going_home():
    def worth(options):
        homes = [{"at": [4 * number, 0], "home": home} for number, home in enumerate(HOMES)]
        ships = [{"owner": planet["home"], "at": planet["at"]} for planet in homes]
        position = {"players": list(HOMES), "planets": [*homes, {"at": [6, 6], "owner": "Cyra"}], "ships": ships}
        return homecoming(read_position(position | {"options": options}), "Zarv", may_stall=True)

    assert worth(PARTY) == worth({}) + 1
