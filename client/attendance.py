"""This computer's part in the evening, for the window and the windowless player alike. It draws nothing."""

import math
import time
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from pathlib import Path

from client.table_visit import Call, TableVisit
from client.text.evening import table_title
from net.connect import enter_room, unfinished_matches
from net.types.evening import (
    Act,
    Attend,
    Doing,
    Evening,
    JoinEvening,
    LeaveEvening,
    Plan,
    RoomSession,
    StartEvening,
    Table,
)
from net.types.requests import PauseForAll, Place, Request, Reservation, ShowAnnouncement
from net.types.session import PeerConfig, Session
from net.types.snapshots import Phase, Snapshot
from net.types.text import clean_name

_DOINGS: dict[Phase, Doing] = {Phase.LOBBY: "waiting", Phase.DEAL: "playing", Phase.PLAYING: "playing"}
_TIME_TO_COUNT = 30.0  # If the room has no result by then, as when all but one had gone, the table is played again.
_LEFT_BEHIND = ("went_on", "played_on", "nobody_found")
_PATIENCES_FOR_DAWDLERS = 3  # Someone whose computer is here is awaited so many times longer than someone who has gone.


class Attendance:
    """The room hears nothing from here until the person hosts, joins or opens the evening."""

    def __init__(self, config: PeerConfig, clock: Callable[[], float] = time.monotonic) -> None:
        self.evening = Evening()
        self.room: RoomSession | None = None
        self.name = ""  # Of the person whose computer this is, once they have chosen one.
        self._config = config
        self._clock = clock
        self._takes_part = False
        self._gives_name = False
        self._told: Attend | None = None
        self._occasion = 0
        self._known: object = None  # At the last tick.
        self._took_part_in: Session | None = None
        self._sent = 0
        self._entering: tuple[int, tuple[str, ...]] = (0, ())  # The last names sent, and after how many requests.
        self._benched: tuple[str, ...] = ()
        self._session: Session | None = None
        self._passed_on: dict[str, object] = {}  # What that session has been told.
        self._played: dict[str, tuple[str, float]] = {}  # By table: the match that ended here, and when.
        self._journals: dict[str, Path | None] = {}  # By table.
        self._awaited_since: dict[tuple[str, bytes], float] = {}  # By table and player.

    @property
    def names(self) -> tuple[str, ...]:
        """Who plays the organised evening at this computer."""
        if self.evening.handled < self._entering[0]:
            return self._entering[1]
        people = self.evening.people if self.evening.plan else ()
        return tuple(person.name for person in people if person.local and not person.withdrawn)

    @property
    def guests(self) -> tuple[str, ...]:
        """Those on a hot-seat or a phone."""
        return tuple(name for name in self.names if name != self.name)

    @property
    def sits_out(self) -> bool:
        return not self.names

    @property
    def own_table(self) -> Table | None:
        """The table to which someone here should go now."""
        table = self._table_to_play()
        if table is None or table.id == self._table_of_session():
            return None
        return table if table.state == "waiting" or self._journal_of(table) else None

    @property
    def is_settled(self) -> bool:
        """Whether `evening` shows the outcome of every request."""
        return self.evening.loaded and self.evening.handled >= self._sent

    def open(self) -> None:
        self._take_part_anew()
        self._gives_name = True

    def watch(self, evening: str = "") -> None:
        """Take part without a name. With the id of an offer, follow that evening."""
        self._take_part_anew()
        if evening and evening != self.evening.id:
            self._enter(JoinEvening(evening), ())

    def start(self, plan: Plan, plays: bool) -> None:
        self.open()
        names = (self.name,) if plays else ()
        self._enter(StartEvening(plan, self.name, names), names)

    def join(self, evening: str) -> None:
        self._play_with((self.name, *self.guests), evening)

    def leave(self) -> None:
        self._enter(LeaveEvening(), ())

    def sit_out(self, out: bool, playing_on: Collection[str] = ()) -> None:
        """For all at this computer but those `playing_on`. The room remembers it."""
        names, back = self.names, self._benched or (self.name,)
        self._benched = tuple(name for name in names if name not in playing_on) if out else ()
        self._play_with((name for name in names if name in playing_on) if out else (*back, *names))

    def add_guest(self, name: str) -> None:
        self._play_with((*self.names, clean_name(name)))

    def remove_guest(self, name: str) -> None:
        self._play_with(other for other in self.names if other != name)

    def send(self, request: Request) -> None:
        self._sent += 1
        self._entered().send(request)

    def go_to_table(self) -> Session | None:
        """A session for `own_table`, to be given to each `tick`. None if there is no such table."""
        self._journals.clear()
        if not (table := self.own_table) or not (call := self._call_to(table)):
            return None
        self.open()
        journal = None if call.lobbies and not call.has_begun else self._journal_of(table)
        return TableVisit(self._config, call, journal, self._clock())

    def tick(self, name: str, session: Session | None) -> bool:
        """True if the picture may have changed."""
        before, self.evening, self.name = self.evening, self._entered().evening(), name
        known = (
            self.evening,
            name,
            session,
            session and session.snapshot(),
            self._gives_name,
            self._occasion,
            self._told,
        )
        if known == self._known and not (self.evening.plan or isinstance(session, TableVisit)):
            return False  # Only an organised evening has anything that time alone changes.
        self._known = known
        if session is not self._session:
            self._note_ending()
            self._session, self._passed_on, self._journals = session, {}, {}
        self._note_ending()
        table = self._table_to_play()
        call = self._call_to(table) if table else None
        if isinstance(session, TableVisit):
            session.follow(call, self._clock())
        snapshot = session.snapshot() if session else None
        if session and snapshot and snapshot.networked:
            self._pass_on(session, snapshot, call)
        self._attend(snapshot)
        return before is not self.evening

    def close(self) -> None:
        if self.room:
            self.room.close()

    def _entered(self) -> RoomSession:
        self.room = self.room or enter_room(self._config)
        return self.room

    def _enter(self, request: Request, names: tuple[str, ...]) -> None:
        self.send(request)
        self._entering = self._sent, names

    def _play_with(self, people: Iterable[str], evening: str = "") -> None:
        self.open()
        names = tuple(dict.fromkeys(filter(None, people)))
        self._enter(JoinEvening(evening or self.evening.id, names), names)

    def _take_part_anew(self) -> None:
        self._takes_part, self._occasion, self._told = True, self._occasion + 1, None

    def _attend(self, snapshot: Snapshot | None) -> None:
        evening, attend = self.evening, Attend()
        if evening.plan and any(offer.id == evening.id for offer in evening.offers):
            self._takes_part = True  # The game was restarted, at the evening that it had joined.
        if snapshot and snapshot.networked and snapshot.phase not in (Phase.CONNECTING, Phase.CLOSED):
            if self._took_part_in is not self._session:
                self._took_part_in = self._session
                self._take_part_anew()
            if snapshot.locked and not snapshot.switches.share_result:
                return self._tell(attend)  # A name from this address would tell the room whose the private table is.
            if not snapshot.spectating:
                self._gives_name = True
                attend = self._at_play(snapshot)
        elif table := self._table_of_session():
            attend = Attend(doing="waiting", table=table)
        names = (self.name,) if self._gives_name and self.name else ()
        return self._tell(Attend(names, attend.doing, attend.table, attend.port))

    def _at_play(self, snapshot: Snapshot) -> Attend:
        table, is_lobby = self._table_of_session(), snapshot.phase is Phase.LOBBY and not snapshot.continued
        doing = "playing" if snapshot.continued and table else _DOINGS.get(snapshot.phase, "free")
        if snapshot.trouble and snapshot.trouble.reason.code in _LEFT_BEHIND and doing == "playing":
            doing = "waiting"  # Or a match that nobody else is in would hold up the next heat.
        return Attend(doing=doing, table=table, port=snapshot.port if table and is_lobby and snapshot.hosting else 0)

    def _tell(self, attend: Attend) -> None:
        if self._takes_part and attend != self._told:
            self._told = attend
            self.send(replace(attend, occasion=self._occasion))

    def _note_ending(self) -> None:
        snapshot = self._session.snapshot() if self._session else None
        if snapshot and snapshot.state and snapshot.state.over and not snapshot.spectating:
            table = snapshot.switches.table
            if self._played.get(table, ("",))[0] != snapshot.match_id:
                self._played[table] = snapshot.match_id, self._clock()

    def _table_to_play(self) -> Table | None:
        table = self.evening.own_table
        if table is None or table.state == "done":
            return None
        played, ended_at = self._played.get(table.id, ("", -math.inf))
        is_struck = any(match.id == played and match.struck_by for match in self.evening.matches)
        return table if is_struck or self._clock() - ended_at > _TIME_TO_COUNT else None

    def _table_of_session(self) -> str:
        """The id of the table whose lobby or unfinished match this computer sits in."""
        snapshot = self._session.snapshot() if self._session else None
        if snapshot is None or not snapshot.is_engaged:
            return ""
        return snapshot.switches.table or (self._session.table if isinstance(self._session, TableVisit) else "")

    def _journal_of(self, table: Table) -> Path | None:
        if table.id not in self._journals:
            saved = unfinished_matches(self._config.data_dir)
            self._journals[table.id] = next((match.path for match in saved if match.table == table.id), None)
        return self._journals[table.id]

    def _call_to(self, table: Table) -> Call | None:
        if (plan := self.evening.plan) is None:
            return None
        excused = self._excused_at(table)
        places = tuple(Place(one.name, one.computer, one.player in excused) for one in table.people)
        others = [one for one in table.people if not one.local]
        return Call(
            table_title(self.evening, table.id),
            Reservation(plan.options, plan.timer, table.switches, places),
            computer=next(one.computer for one in table.people if one.local),
            lobbies={one.computer: one.lobby for one in others if one.lobby},
            has_begun=table.state == "playing" and any(one.doing == "playing" for one in others),
            hubs=table.hubs,
        )

    def _excused_at(self, table: Table) -> set[bytes]:
        """Those who have kept the table waiting for too long. A pause starts the wait afresh."""
        now, patience = self._clock(), self._config.patience
        lobby = self._session.snapshot() if self._session and self._table_of_session() == table.id else None
        seated = {seat.name for seat in lobby.seats} - set(lobby.awaited) if lobby else set()
        awaited = [
            one
            for one in table.people
            if not (one.local or self.evening.paused_by or (one.player in table.arrived and one.name in seated))
        ]
        since = self._awaited_since
        self._awaited_since = since = {
            (table.id, one.player): since.get((table.id, one.player), now) for one in awaited
        }
        return {
            one.player
            for one in awaited
            if now - since[table.id, one.player] >= patience * (_PATIENCES_FOR_DAWDLERS if one.doing else 1)
        }

    def _pass_on(self, session: Session, snapshot: Snapshot, call: Call | None) -> None:
        """Tells the session each thing once, so that a pause which its players have ended stays ended."""
        evening = self.evening

        def is_news(topic: str, value: object) -> bool:
            before, self._passed_on[topic] = self._passed_on.get(topic), value
            return before != value

        if call and call.table == self._table_of_session() and is_news("seats", call.reservation):
            session.send(call.reservation)
        pause = _last_pause(evening) if evening.paused_by and snapshot.switches.table else None
        if snapshot.phase is not Phase.CONNECTING and is_news("pause", pause):
            session.send(PauseForAll(evening.paused_by if pause else ""))
        line = evening.announcement
        if snapshot.phase is not Phase.CONNECTING and is_news("announcement", line) and line:
            session.send(ShowAnnouncement(line.author, line.subject))


def _last_pause(evening: Evening) -> Act | None:
    return next((act for act in reversed(evening.acts) if act.kind == "pause"), None)
