"""The gallery's scenes of the ladder: choosing a level, and the record after a duel."""

from client.storage.progress import Duel, Progress
from core.actions import End, Fly, Land
from core.hexes import HEADINGS
from core.options import PRESETS
from net.types.snapshots import Phase, Seat, Snapshot
from tests.client.desk import PuppetSession

CAPTURE = Fly(0, 1, HEADINGS.index("E")), Land(), End()
_SO_FAR = {"level1": ["won"], "level2": ["lost", "won", "won"], "level3": ["lost"] * 12 + ["tied"], "level8": ["lost"]}


def duel_with(level):
    return Seat("Zarv", "Player 1", local=True), Seat("Cyra", "Bot", level)


def ending(winner="Zarv"):
    """A finished duel. With no winner it is tied."""
    homes = [{"at": [2, 2], "home": "Zarv"}, {"at": [9, 2], "home": "Cyra"}]
    planets = [*homes, *[{"at": [5, 8], "owner": winner}] * bool(winner)]
    ships = [{"owner": home["home"], "at": home["at"]} for home in homes]
    return {"planets": planets, "ships": ships, "returned": ["Zarv", "Cyra"], "over": "conquest"}


def _climb(desk):
    duels = [Duel(level, outcome) for level, outcomes in _SO_FAR.items() for outcome in outcomes]
    desk.app.change_progress(lambda _: Progress(duels={str(number): duel for number, duel in enumerate(duels)}))


def lobby_ladder(desk):
    _climb(desk)
    seats = (*duel_with("level3"), Seat("Vora", "Bot", "level7"))
    desk.sit(PuppetSession(Snapshot(Phase.LOBBY, "Solo game", seats, PRESETS["party"], hosting=True)))


def levels(desk):
    lobby_ladder(desk)
    desk.use("Level: Cyra")


def result_ladder(desk):
    _climb(desk)
    desk.sit(ending(), seats=duel_with("level3"))
    desk.wait(2)


def raid():
    """Zarv's first ship can capture Cyra with CAPTURE."""
    homes = [{"at": [2, 2], "home": "Zarv"}, {"at": [9, 2], "home": "Cyra"}, {"at": [5, 8], "home": "Nexar"}]
    ships = [{"owner": "Zarv", "at": [8, 2], "speed": 1, "dir": "E"}]
    ships += [{"owner": owner, "at": [5, 8]} for owner in ("Cyra", "Nexar")]
    return {"players": ["Zarv", "Cyra", "Nexar"], "planets": [*homes, {"at": [12, 8]}], "ships": ships}


def sit_among_bots(desk, **more):
    seats = Seat("Zarv", "Bot", "level5"), Seat("Cyra", "Bot", "level1"), Seat("Nexar", "Player 1", local=True)
    return desk.sit(raid(), seats=seats, **more)


def game_bots_react(desk):
    sit_among_bots(desk).play(CAPTURE)
    desk.wait(3)


def deal_with_bots(desk):
    sit_among_bots(desk, resumed=False)
    desk.wait(0.3)


SCENES = lobby_ladder, levels, result_ladder, game_bots_react, deal_with_bots
