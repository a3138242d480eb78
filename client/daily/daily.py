"""The daily board, played on this computer alone."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import count

from client.storage.progress import DailyResult, Progress, Turns
from client.table.open_session import OpenSession
from client.text.catalogue import tr
from core.actions import Action
from core.daily import BOT, BOT_LEVEL, PLAYER, daily_bot_turn, daily_start
from core.errors import IllegalAction
from core.scoring import standing
from net.connect import think
from net.types.requests import PlayAgain, PlayOut, Request, Resign
from net.types.snapshots import Phase, Presence, Seat, Snapshot


class DailySession(OpenSession):
    """The first try at a day's board is kept turn by turn and counts; later tries are practice."""

    _home = PLAYER

    def __init__(
        self, day: date, name: str, progress: Progress, keep: Callable[[Callable[[Progress], Progress]], object]
    ) -> None:
        self.day = day
        self.practice = day in progress.daily
        self._keep = keep
        self._seats = Seat(PLAYER, name, local=True, host=True), Seat(BOT, "", BOT_LEVEL)
        self._tries = count()
        self._begin(() if self.practice else progress.unfinished.get(day, ()))

    def send(self, request: Request) -> None:
        if isinstance(request, Resign) and not self._state.over:
            self._resigned, (ours, bot) = True, self._seats
            self._snapshot = replace(self._snapshot, seats=(replace(ours, presence=Presence.LEFT), bot))
            self._publish()
        elif isinstance(request, PlayOut) and not self._state.over:
            self._snapshot = replace(self._snapshot, playing_out=True)
            self._publish()
        elif isinstance(request, PlayAgain) and self._state.over:
            self.practice = True
            self._begin(())
        else:
            super().send(request)

    def _begin(self, saved: Turns) -> None:
        self._state, self._resigned = daily_start(self.day.isoformat()), False
        public, match_id = self._state.seen_by(None), f"daily {self.day} {next(self._tries)}"
        self._snapshot = Snapshot(
            Phase.PLAYING,
            tr("Daily board"),
            self._seats,
            public.options,
            match_id=match_id,
            resumed=bool(saved),
            start=public,
        )
        with suppress(IllegalAction):  # An edited file: play on from its last legal turn.
            for actions in saved:
                self._add(actions)
        self._publish()

    def _ask_bot(self) -> Future[tuple[Action, ...]]:
        return think(daily_bot_turn, self.day.isoformat(), self._state)

    def _person_acts(self) -> bool:
        return super()._person_acts() and not (self._resigned or self._snapshot.playing_out)

    def _publish(self) -> None:
        super()._publish()
        if not self.practice and (self._state.over or not self._snapshot.playing_out):
            self._keep(self._recorded)

    def _recorded(self, progress: Progress) -> Progress:
        if self._state.over or self._resigned:
            return progress.with_daily(self.day, self._result())
        return progress._replace(unfinished={self.day: tuple(turn.actions for turn in self._snapshot.turns)})

    def _result(self) -> DailyResult:
        state = self._state
        ours, theirs = standing(state, PLAYER), standing(state, BOT)
        outcome = "resigned" if self._resigned else "won" if ours > theirs else "lost" if ours < theirs else "tied"
        return DailyResult(outcome, ours.points, theirs.points, state.round, self._snapshot.playing_out)
