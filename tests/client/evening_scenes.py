"""The evening and the projector, for the gallery."""

from dataclasses import replace

from client.evening.projector import start_projector
from net.types.adverts import GameAdvert
from net.types.evening import Evening, EveningTable, Member, RankedPlayer
from net.types.reasons import Reason, Trouble
from net.types.sharing import ShareStatus
from net.wire.versions import LINK_VERSION
from tests.client.desk import PuppetSession
from tests.client.staging import LONGEST_NAMES, bot_match, seats_named

_TWELVE = (*(f"Player {number}" for number in range(3, 7)), "Player 1", "Sam", "Player 2", "Sam")
_TWELVE += tuple(f"Player {number}" for number in range(7, 11))
_SERVING = ShareStatus("serving", ("http://192.168.100.200:24880",))


class PuppetRoom:
    def __init__(self, evening):
        self.now, self.requests = evening, []
        self.send, self.close = self.requests.append, lambda: None

    def evening(self):
        return self.now


class Adverts:
    def __init__(self, *games):
        self.games, self.problem, self.close = lambda: games, lambda: None, lambda: None


def playing(number, **more):
    advert = GameAdvert(LINK_VERSION, bytes([number]), b"", f"Table {number}", (), 4, 0, "playing", 3, False)
    return replace(advert, **more)


def attend(desk, names=_TWELVE, title="Friday night cup", **more):
    """A room of those people, of whom the fifth is at this desk."""
    rows = tuple(
        RankedPlayer(place + 1, name, 3, max(0, 3 - place) // 2 + (place < 7), 1260 - 47 * place, bytes([place]), "")
        for place, name in enumerate(names)
    )
    rows = tuple(row._replace(tag=f"{4099 * row.rank:x}"[:4] * (names.count(row.name) > 1)) for row in rows)
    members = [Member(row.player, row.name, row.tag, seated=row.rank in (1, 2, 7)) for row in rows]
    tables = tuple(EveningTable(tuple(members[first : first + 4])) for first in range(0, len(members), 4))
    evening = Evening(title, rows, frozenset(map(str, range(9))), tables, bytes([4]), len(names) - 1, loaded=True)
    desk.app.attendance.close()
    room = desk.app.attendance.room = PuppetRoom(replace(evening, **more))
    desk.app.drawn_canvas()
    desk.wait(0.1)
    return room


def _crowd():
    return LONGEST_NAMES * 7, LONGEST_NAMES[0] + "W" * 16


def browser_evening(desk):
    attend(desk)


def evening(desk):
    attend(desk)
    desk.use("The evening")


def evening_crowded(desk):
    attend(desk, *_crowd(), can_undo=True)
    desk.use("The evening")


def evening_empty(desk):
    attend(desk, (), "", matches=frozenset(), computers=0)
    desk.use("The evening")


def project(desk, *sessions, sharing=_SERVING):
    desk.app.sharing.status = lambda: sharing
    start_projector(desk.app)
    desk.screen._discovery = Adverts(*(playing(number) for number in range(len(sessions))))
    desk.screen._tables._watch = lambda game: sessions[game.lobby[0]]


def projector_ranking(desk):
    attend(desk)
    project(desk)


def projector_crowded(desk):
    attend(desk, *_crowd())
    project(desk)


def projector_empty(desk):
    project(desk, sharing=ShareStatus())


def _watched(names, **more):
    return PuppetSession(replace(bot_match(38), seats=seats_named(names, ()), spectating=True, **more))


def projector_match(desk):
    project(desk, _watched(_TWELVE[3:7], game="Table 2"))


def projector_trouble(desk):
    names, title = _crowd()
    project(desk, _watched(names[:4], game=title, trouble=Trouble(Reason("out_of_reach", name=names[0]))))


SCENES = (browser_evening, evening, evening_crowded, evening_empty)
SCENES += (projector_ranking, projector_crowded, projector_empty, projector_match, projector_trouble)
