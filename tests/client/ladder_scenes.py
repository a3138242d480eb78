"""The gallery's scenes of the ladder: choosing a level, and the record after a duel."""

from client.storage.progress import Duel, Progress
from core.options import PRESETS
from net.types.snapshots import Phase, Seat, Snapshot
from tests.client.desk import PuppetSession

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


SCENES = lobby_ladder, levels, result_ladder
