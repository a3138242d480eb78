import pytest

from client.table.log import log_lines
from core.actions import End, Fly, Land, Place, Refuel, Stop
from tests.client.desk import PuppetSession

FLYING = {"at": [2, 2], "speed": 1, "dir": "E"}
LANDING = Fly(0, 1, 0), Land(), End()
COASTING = Fly(0, 1, 0), End()


@pytest.mark.parametrize(
    ("given", "actions", "lines"),
    [
        ({}, COASTING, ["flew ship A at velocity 1"]),
        ({}, (Stop(0), End()), ["stopped ship A"]),
        ({"planets": [{"at": [3, 2]}]}, LANDING, ["colonized a planet"]),
        ({"planets": [{"at": [3, 2], "home": "Vora"}]}, LANDING, ["colonized Vora"]),
        ({"planets": [{"at": [3, 2], "home": "Cyra"}]}, LANDING, ["captured Cyra"]),
        ({"planets": [{"at": [3, 2], "owner": "Cyra"}]}, LANDING, ["landed on a planet"]),
        ({"planets": [{"at": [3, 2], "home": "Zarv"}]}, LANDING, ["returned home"]),
        ({"cards": [{"at": [3, 2], "card": "blackhole"}]}, COASTING, ["lost ship A"]),
        ({"cards": [{"at": [3, 2], "card": "gravity-1", "dir": "E"}]}, COASTING, ["rode gravity −1"]),
        ({"planets": [{"at": [2, 2]}], "ships": [{"at": [2, 2], "fuel": 1}]}, (Refuel(0),), ["refuelled ship A"]),
        (
            {"planets": [{"at": [2, 2]}], "ships": [{"at": [2, 2]}], "hands": {"Zarv": ["pulsar"]}},
            (Place("pulsar", 100), *COASTING),
            ["placed a pulsar", "launched ship A"],
        ),
    ],
)
def test_each_step_is_logged_by_its_most_important_event(given, actions, lines):
    session = PuppetSession.playing({"ships": [FLYING]} | given)
    session.play(actions)
    assert [line.text for line in log_lines(session.snapshot().turns, ())] == [f"Zarv {line}" for line in lines]
