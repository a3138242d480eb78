"""A session that finds the one lobby of an evening's table: it opens it, joins it, or moves over to it."""

import math
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from net import connect
from net.types.addresses import Address
from net.types.reasons import Reason, Trouble
from net.types.requests import LobbyPlan, PauseForAll, Request, Reservation
from net.types.session import PeerConfig, Session
from net.types.snapshots import Human, Phase, Snapshot

_UNREACHED = ("refused", "timed_out", "unreachable", "not_a_game")
_MISHAPS = (*_UNREACHED, "lobby_closed", "host_lost", "other_game", "reserved", "begun", "full", "crowded")
_REST = 1.0  # Between tries, for the room to learn what has changed.
_SHUNNED_FOR = 30.0
_LONELY_AFTER = 10.0
_LOOKING = Snapshot(Phase.CONNECTING, networked=True)
_NOT_DUE = Snapshot(Phase.CLOSED, networked=True, trouble=Trouble(Reason("not_due")))


class Call(NamedTuple):
    """What the room knows of the table at which this computer is due."""

    title: str
    reservation: Reservation
    computer: bytes  # This one's player key.
    lobbies: Mapping[bytes, Address]  # Those open on other computers, by their player keys.
    has_begun: bool  # Another computer says so.
    hubs: frozenset[bytes] = frozenset()  # The computers that all the others can reach, by their player keys.

    def rank_of(self, computer: bytes) -> tuple[bool, bytes]:
        return computer not in self.hubs, computer

    @property
    def table(self) -> str:
        return self.reservation.switches.table


class TableVisit:
    """Whoever comes first opens the lobby, and of two the lower rank stays. From the deal on, it is a plain session."""

    def __init__(self, config: PeerConfig, call: Call, journal: Path | None, now: float) -> None:
        """With a `journal`, the table's match is resumed."""
        self.table = call.table  # Empty once the visit has no more to do with a table.
        self._config = config
        self._host: tuple[bytes, Address] | None = None  # Unless the lobby is open here.
        self._shunned: dict[tuple[bytes, Address], float] = {}  # Lobbies that could not be reached, and until when.
        self._in_company_at = now
        self._retry_at = math.inf
        self._is_ready = False
        self._pause = PauseForAll("")
        self._is_called_off = False
        self._is_under_way = journal is not None  # Then the session finds its own way, also to a continuation.
        self._session = connect.resume(config, journal) if journal else self._seek(call, now)

    def snapshot(self) -> Snapshot:
        snapshot = self._session.snapshot()
        if self._is_called_off:
            return _NOT_DUE
        return _LOOKING if self.table and _is_mishap(snapshot) else snapshot

    def next_snapshot(self, seen: Snapshot | None, timeout: float) -> Snapshot:
        if (inner := self._session.snapshot()) is seen or self.snapshot() is seen:
            self._session.next_snapshot(inner, timeout)
        return self.snapshot()

    def send(self, request: Request) -> None:
        if isinstance(request, PauseForAll):
            self._pause = request
        self._session.send(request)

    def close(self) -> None:
        self.table = ""
        self._session.close()

    def follow(self, call: Call | None, now: float) -> None:
        """`call` is None if nobody here is due at any table."""
        snapshot = self._session.snapshot()
        if snapshot.phase is Phase.OVER:
            self.table = ""
        if snapshot.phase is not Phase.CONNECTING:
            self._is_under_way = bool(snapshot.match_id or snapshot.continued) and snapshot.phase is not Phase.CLOSED
        if not self.table or self._is_under_way or (snapshot.phase is Phase.CLOSED and not _is_mishap(snapshot)):
            return
        has_company = any(not (seat.local or seat.bot) for seat in snapshot.seats) and snapshot.phase is Phase.LOBBY
        if snapshot.seats:  # A closed lobby still shows them, as they were last.
            self._is_ready = any(seat.local and seat.ready for seat in snapshot.seats)
        if has_company:
            self._in_company_at = now
        may_be_seated = has_company or snapshot.phase is Phase.CONNECTING  # The room can outrun the lobby's answer.
        if call is None or (call.has_begun and not may_be_seated):
            self.close()
            self._is_called_off = True
        elif call.table != self.table:  # The organiser has moved us.
            self.table, self._is_ready = call.table, False
            self._move(call, now)
        elif snapshot.trouble and snapshot.phase is Phase.CLOSED:
            self._try_again(call, snapshot.trouble, now)
        elif self._host is None and self._should_give_way(call, now):
            self._move(call, now)

    def _should_give_way(self, call: Call, now: float) -> bool:
        """An opener who stays alone although another lobby is open cannot be reached, as behind a firewall."""
        other = self._best_lobby(call, now)
        return other is not None and (call.rank_of(other[0]) < call.rank_of(call.computer) or self._is_lonely(now))

    def _is_lonely(self, now: float) -> bool:
        return now - self._in_company_at > _LONELY_AFTER

    def _try_again(self, call: Call, trouble: Trouble, now: float) -> None:
        if self._retry_at == math.inf:
            self._retry_at = now + _REST
            if self._host and trouble.reason.code in _UNREACHED:
                self._shunned[self._host] = now + _SHUNNED_FOR
        elif now >= self._retry_at:
            self._move(call, now)

    def _move(self, call: Call, now: float) -> None:
        self._session.close()
        self._session = self._seek(call, now)
        self._session.send(self._pause)

    def _best_lobby(self, call: Call, now: float) -> tuple[bytes, Address] | None:
        open_now = set(call.lobbies.items())
        self._shunned = {lobby: until for lobby, until in self._shunned.items() if lobby in open_now and now < until}
        return min(open_now - self._shunned.keys(), key=lambda lobby: call.rank_of(lobby[0]), default=None)

    def _seek(self, call: Call, now: float) -> Session:
        terms = call.reservation
        humans = tuple(Human(place.name) for place in terms.places if place.computer == call.computer)
        host = self._best_lobby(call, now)
        if host and host[0] not in call.hubs and call.computer in call.hubs and not self._is_lonely(now):
            host = None  # Someone, such as a friend at home, can reach only this computer.
        self._host, self._in_company_at, self._retry_at = host, now, math.inf
        if self._host:
            address = "{}:{}".format(*self._host[1])
            return connect.join(self._config, address, humans, reservation=terms, ready=self._is_ready)
        plan = LobbyPlan(call.title, humans, options=terms.options, timer=terms.timer, switches=terms.switches)
        return connect.open_lobby(self._config, replace(plan, reservation=terms, ready=self._is_ready))


def _is_mishap(snapshot: Snapshot) -> bool:
    """Whether a lobby was lost, or never reached, in a way that another try may mend."""
    trouble = snapshot.trouble
    return (
        snapshot.phase is Phase.CLOSED and not snapshot.match_id and bool(trouble and trouble.reason.code in _MISHAPS)
    )
