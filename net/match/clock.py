"""How long the present turn has lasted. The clock stands still in a pause, and goes on after resuming."""

from net.match.parts import MatchContext, MatchPart
from net.storage.resuming import ClockReading
from net.types.reasons import Reason

_SAVE_EVERY = 5.0
_LEFT_ON_RESUMING = 10.0  # Time away never uses up the last seconds of a turn.


class TurnClock(MatchPart):
    def __init__(self, match: MatchContext) -> None:
        super().__init__(match)
        self.began = self._env.now()
        self.paused_at: float | None = None
        self._saved: object = None

    @property
    def waited(self) -> float:
        return self._now() - self.began

    def come_back(self, why: Reason) -> None:
        self.restart()

    def restart(self) -> None:
        self.began = self._now()

    def set_paused(self, paused: bool) -> float:
        """Gives the length of the pause that this ends, if any."""
        now, paused_at = self._env.now(), self.paused_at
        if paused:
            self.paused_at = self._now()
        if paused or paused_at is None:
            return 0.0
        self.paused_at = None
        self.began += now - paused_at
        return now - paused_at

    def set_to(self, reading: ClockReading, *, ran_on: bool) -> None:
        """`ran_on`: the other players' timers kept running while this computer was away."""
        if reading.head == self._log.now.head:
            away = max(0.0, self._env.date() - reading.date) if ran_on else 0.0
            longest = self._log.genesis.timer - _LEFT_ON_RESUMING
            self.began = self._now() - max(reading.waited, min(reading.waited + away, longest))

    def save(self, *, on_turn: bool, leaving: bool = False) -> None:
        """Journal the clock when a turn or a pause begins or ends, and now and then while a person here is on turn."""
        now = self._log.now
        if not self._log.genesis.timer or now.state is None or now.over:
            return
        moment = (now.head, self.paused_at, self.waited // _SAVE_EVERY if on_turn else 0)
        if leaving or moment != self._saved:
            self._saved = moment
            self._store.remember(ClockReading(now.head, self.waited, self._env.date()).item)

    def _now(self) -> float:
        return self._env.now() if self.paused_at is None else self.paused_at
