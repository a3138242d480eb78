"""The evening and the projector, for the gallery."""

import random
from dataclasses import replace
from pathlib import Path

from client.evening.podium import CEREMONY_SECONDS
from client.evening.projector import start_projector
from client.overlays.prompt import SamePersonOverlay
from client.phones.status import GuestStatus
from core.options import PRESETS
from net.types.adverts import GameAdvert
from net.types.evening import (
    POINTS,
    Act,
    Evening,
    EveningMatch,
    Offer,
    Person,
    Placing,
    Plan,
    RankedPlayer,
    Rename,
    Round,
    Table,
)
from net.types.reasons import Reason, Trouble
from net.types.sharing import ShareStatus
from net.types.switches import Switches
from net.wire.versions import LINK_VERSION
from tests.client.desk import PuppetSession
from tests.client.phone_scenes import WATCHERS_URL, PuppetPhones
from tests.client.staging import LONGEST_NAMES, bot_match, seats_named

ELEVEN = (*(f"Player {number}" for number in range(2, 6)), "Player 1", "Sam", "Player 6", "Sam")
ELEVEN += tuple(f"Player {number}" for number in range(7, 10))
CROWD, LONGEST_TITLE = (LONGEST_NAMES * 8)[:30], LONGEST_NAMES[0] + "W" * 16
PLAN = Plan("Friday night cup", PRESETS["party"])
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


def switches_of(heat, table):
    return Switches(table=f"{heat:08}{table:08}")


def evening_of(names=ELEVEN, heats=2, stage="rounds", **more):
    """So many heats have been played, and in a finished evening the final. The fifth person, or the last, is local."""
    people = [
        Person(bytes([n]), name, f"{4099 * (n + 1):x}"[:4] * (names.count(name) > 1), "free", computer=bytes([n]))
        for n, name in enumerate(names)
    ]
    people = [one._replace(local=one is people[:5][-1]) for one in people]
    dice, matches, rounds, rows, order = random.Random(5), [], [], (), people
    for number in range(1, heats + 1 + (stage in ("rounds", "final", "finished"))):
        final, count = number > heats and stage != "rounds", -(-len(people) // 4)
        groups = [order[:4]] if final else [order[n::count] for n in range(count)]
        tables = [Table(n, tuple(group), switches_of(number, n)) for n, group in enumerate(groups, 1)]
        if number <= heats or stage == "finished":
            matches += [_result(dice, number, table, final) for table in tables]
            rows = _ranked(people, matches, rows)
            order = [people[row.player[0]] for row in rows]
        else:
            tables = [table._replace(arrived=frozenset(one.player for one in table.people[1:])) for table in tables]
        rounds.append(Round(number, tuple(tables), final))
    evening = Evening("e1", "2026-03-14", "", stage, rows, tuple(matches), people=tuple(people), loaded=True)
    evening = replace(evening, computers=max(0, len(names) - 1))
    if stage == "casual":
        return replace(evening, matches=tuple(match._replace(round=0, table=0) for match in matches), **more)
    acts = (Act("start", names[0], at=1.8e9), Act("round", names[0], number=1, at=1.8e9 + 400))
    organised = {"name": PLAN.name, "plan": PLAN, "organiser": names[0], "rounds": tuple(rounds), "acts": acts}
    return replace(evening, **organised | more)


def _result(dice, heat, table, final):
    order = dice.sample(table.people, len(table.people))
    points = [*(*POINTS, 0, 0)[: len(order) - 1], 0]
    placings = tuple(Placing(*one[:3], "Zarv", n + 1, points[n]) for n, one in enumerate(order))
    return EveningMatch(f"m{heat}-{table.number}", placings, Path("gone.replay"), 1.8e9, heat, table.number, final)


def _ranked(people, matches, before):
    rows, ranks = [], {row.player: row.rank for row in before}
    for one in people:
        own = [(placing, match) for match in matches for placing in match.placings if placing.player == one.player]
        points, wins = sum(placing.points for placing, _ in own), sum(placing.place == 1 for placing, _ in own)
        final_place = sum(placing.place for placing, match in own if match.final)
        rows.append(RankedPlayer(0, one.name, len(own), wins, points, one.player, one.tag, 21, 0, final_place))
    rows.sort(key=lambda row: (row.final_place or 9, -row.points))
    return tuple(row._replace(rank=n, moved=ranks.get(row.player, n) - n) for n, row in enumerate(rows, 1))


def attend(desk, evening=None):
    desk.app.attendance.close()
    room = desk.app.attendance.room = PuppetRoom(evening or evening_of())
    desk.app.drawn_canvas()
    desk.wait(0.1)
    desk.app.notify("")  # Its announcement is no news.
    return room


def offered(**more):
    return Evening(offers=(Offer("e1", PLAN, "Player 2", 4, 5),), computers=4, loaded=True, **more)


def crowded(stage="rounds", heats=2, **more):
    line = Act("announce", CROWD[0], ("Pizza is here, and the next heat starts at nine. " * 3)[:120], at=1.8e9)
    evening = evening_of(CROWD, heats, stage, name=LONGEST_TITLE, announcement=line, **more)
    struck = evening.matches[-1]._replace(struck_by=CROWD[0] * (stage == "rounds"))
    acts = (*evening.acts, Act("strike", CROWD[0], struck.id), Act("move", CROWD[0], CROWD[1], 2), line)
    return replace(evening, matches=(*evening.matches[:-1], struck), acts=acts)


def _open(desk, evening, *controls):
    attend(desk, evening)
    for control in ("The evening", *controls):
        desk.use(control)
    desk.app.move_pointer(None)


def browser_evening(desk):
    attend(desk, offered())


def evening_planning(desk):
    desk.use("Organise an evening")


def evening(desk):
    _open(desk, evening_of(heats=2, may_organise=True))


def evening_crowded(desk):
    _open(desk, crowded(missing=75, busy=True), "show: Matches")


def evening_finished(desk):
    _open(desk, evening_of(heats=3, stage="finished"))


def evening_organising(desk):
    _open(desk, crowded(may_organise=True), "Organise")


def evening_person(desk):
    _open(desk, evening_of(may_organise=True, is_organiser=True), "Organise", "Person 1")


def evening_people_here(desk):
    desk.app.phones = PuppetPhones(*(GuestStatus(name, name, claimed=True) for name in (*LONGEST_NAMES[:2], *"ABCD")))
    _open(desk, evening_of(), "At this computer")


def evening_same_person(desk):
    desk.app.open(SamePersonOverlay(desk.app, Rename(*LONGEST_NAMES[:2])))


def project(desk, *sessions, sharing=_SERVING, serves=False):
    if not serves:
        desk.app.phones = PuppetPhones(watch_url=WATCHERS_URL)
    desk.app.sharing.status = lambda: sharing
    start_projector(desk.app)
    desk.screen._discovery = Adverts(*(playing(number) for number in range(len(sessions))))
    desk.screen._tables._watch = lambda game: sessions[game.lobby[0]]


def projector_gathering(desk):
    attend(desk, evening_of(heats=0, stage="gathering"))
    project(desk, sharing=ShareStatus())


def projector_ranking(desk):
    attend(desk)
    project(desk)


def projector_crowded(desk):
    attend(desk, crowded(missing=75))
    project(desk)


def projector_final(desk):
    attend(desk, evening_of(heats=3, stage="final"))
    project(desk)


def projector_podium(desk):
    attend(desk, evening_of(heats=3, stage="finished"))
    project(desk)
    desk.wait(CEREMONY_SECONDS + 3)


def watched(names, table=1, turns=38, **more):
    match = replace(bot_match(turns), seats=seats_named(names, ()), spectating=True, match_id=f"live {table}")
    return PuppetSession(replace(match, switches=switches_of(3, table), **more))


def projector_match(desk):
    attend(desk)
    project(desk, watched(ELEVEN[3:7], 2), watched(ELEVEN[7:], 1, 12))


def projector_trouble(desk):
    project(desk, watched(CROWD[:4], game=LONGEST_TITLE, trouble=Trouble(Reason("out_of_reach", name=CROWD[0]))))


SCENES = (browser_evening, evening_planning, evening, evening_crowded, evening_finished)
SCENES += (evening_organising, evening_person, evening_people_here, evening_same_person)
SCENES += (projector_gathering, projector_ranking, projector_crowded, projector_final, projector_podium)
SCENES += (projector_match, projector_trouble)
