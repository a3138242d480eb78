"""The matches that a projector watches, and which of them it shows."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from core.rules.clock import rounds_left
from core.scoring import side_standing
from net.connect import LINK_VERSION
from net.types.adverts import GameAdvert
from net.types.requests import Close
from net.types.session import Session
from net.types.snapshots import Phase, Presence, Seat, Snapshot

RESULT_SECONDS = 8.0
RANKING_SECONDS = 15.0  # After each result, even if other tables are still playing.
LEAST_STAY = 20.0
_MOST_WATCHED = 8
_TRY_AGAIN_AFTER = 20.0
_STALLED_AFTER = 60.0  # Seconds without a turn.
_CLEAR_LEAD = 2.0  # In interest, for another table to take over.


def interest(snapshot: Snapshot) -> float:
    """High for people in a close race near its end."""
    state = snapshot.state
    assert state
    best, second = sorted((side_standing(state, side[0]).points for side in state.sides), reverse=True)[:2]
    claimed = sum(owner is not None for owner in state.owners) / max(1, len(state.owners))
    left = rounds_left(state)
    ending = 0 if left is None else max(0, 5 - left)
    return sum(not seat.bot for seat in snapshot.seats) + 4 * claimed + ending - min(best - second, 4)


@dataclass
class _Watched:
    session: Session
    moved_at: float
    turns: int = 0
    match_id: str = ""


class LiveTables:
    def __init__(self, watch: Callable[[GameAdvert], Session], *, has_password: bool = False) -> None:
        self.shown: Session | None = None  # None between matches.
        self._watch = watch
        self._has_password = has_password
        self._watched: dict[bytes, _Watched] = {}
        self._avoided: dict[bytes, float] = {}  # Until when.
        self._stay_until = 0.0
        self._ended_at: float | None = None

    def tick(
        self, games: Iterable[GameAdvert], now: float, *, finished: bool, heat: Collection[str], holding: bool
    ) -> None:
        """`finished`: the last turn of the match on show has been played out on the screen.

        While a `heat` has tables, only those are shown. While `holding`, none is.
        """
        self._watch_all(games, now)
        if self.shown and finished:
            self._ended_at = now if self._ended_at is None else self._ended_at
            if now >= self._ended_at + RESULT_SECONDS:
                self.shown, self._ended_at, self._stay_until = None, None, now + RANKING_SECONDS
            return
        self._ended_at = None
        if self.shown and self.shown.snapshot().phase is Phase.OVER:
            return
        live = [one.session for one in self._watched.values() if self._is_live(one, now)]
        live = [one for one in live if not holding and (not heat or one.snapshot().switches.table in heat)]
        best = max(live, key=lambda session: interest(session.snapshot()), default=None)
        if self.shown and self.shown not in live:
            self.shown, self._stay_until = best, now + LEAST_STAY * (best is not None)
        elif best and now >= self._stay_until and self._is_clearly_better(best):
            self.shown, self._stay_until = best, now + LEAST_STAY

    def matches(self) -> list[Snapshot]:
        """Those under way."""
        snapshots = (watched.session.snapshot() for watched in self._watched.values())
        return [snapshot for snapshot in snapshots if snapshot.phase is Phase.PLAYING]

    def sessions(self) -> list[Session]:
        return [watched.session for watched in self._watched.values()]

    def phones_on_turn(self, now: float) -> list[tuple[Seat, float]]:
        """With the seconds for which each has been awaited."""
        tables = ((watched.session.snapshot(), now - watched.moved_at) for watched in self._watched.values())
        return [
            (seat, waited)
            for match, waited in tables
            if match.phase is Phase.PLAYING and match.state and match.paused_at is None
            for seat in match.seats
            if seat.home == match.state.actor and seat.holder and not seat.bot and seat.presence is Presence.HERE
        ]

    def close(self) -> None:
        for watched in self._watched.values():
            watched.session.send(Close())
        self._watched.clear()

    def _watch_all(self, games: Iterable[GameAdvert], now: float) -> None:
        playing = {game.lobby: game for game in games if game.protocol == LINK_VERSION and game.phase == "playing"}
        self._avoided = {lobby: until for lobby, until in self._avoided.items() if now < until}
        for lobby, watched in list(self._watched.items()):
            snapshot = watched.session.snapshot()
            if len(snapshot.turns) != watched.turns:
                watched.turns, watched.moved_at = len(snapshot.turns), now
            watched.match_id = watched.match_id or snapshot.match_id
            stopped = snapshot.phase in (Phase.CLOSED, Phase.VOID, Phase.OVER) or snapshot.match_id != watched.match_id
            gone = lobby not in playing and now - watched.moved_at > RESULT_SECONDS
            if (stopped or gone) and not (watched.session is self.shown and snapshot.phase is Phase.OVER):
                self._watched.pop(lobby).session.send(Close())  # Unlike `close`, this keeps no frame waiting.
                self._avoided[lobby] = now + _TRY_AGAIN_AFTER
        for lobby, game in playing.items():
            is_new = lobby not in self._watched and lobby not in self._avoided
            if is_new and len(self._watched) < _MOST_WATCHED and (self._has_password or not game.locked):
                self._watched[lobby] = _Watched(self._watch(game), now)

    def _is_clearly_better(self, other: Session) -> bool:
        return self.shown is None or interest(other.snapshot()) >= interest(self.shown.snapshot()) + _CLEAR_LEAD

    def _is_live(self, watched: _Watched, now: float) -> bool:
        return watched.session.snapshot().phase is Phase.PLAYING and now - watched.moved_at < _STALLED_AFTER
