"""What is said about the turns whose animation is over: the log, and news of the end drawing near."""

from collections.abc import Callable
from itertools import filterfalse

from client.table.last_call import announcement
from client.table.log import NAME, LogLine, is_talk, line_about, log_lines
from client.text.catalogue import tr
from client.text.people import People
from net.types.snapshots import Snapshot, Turn

_ANNOUNCEMENT_SECONDS = 5.0


class Narrator:
    def __init__(self, told: tuple[Turn, ...], sound: Callable[[str], None]) -> None:
        self.told = told
        self.log: tuple[LogLine, ...] = ()
        self.news: Turn | None = None  # The turn that is being announced.
        self._news_until = 0.0
        self._sound = sound

    @property
    def announcement(self) -> str:
        return announcement(self.news.before, self.news.after) if self.news else ""

    def tell(self, turns: tuple[Turn, ...], now: float) -> bool:
        """True if any of them is new."""
        fresh, self.told = turns[len(self.told) :], turns
        if news := [turn for turn in fresh if announcement(turn.before, turn.after)]:
            self.news, self._news_until = news[-1], now + _ANNOUNCEMENT_SECONDS
            self._sound("bell")
        return bool(fresh)

    def tick(self, now: float) -> bool:
        """True if the announcement has just ended."""
        if ended := self.news is not None and now >= self._news_until:
            self.news = None
        return ended

    def rewrite_log(self, snapshot: Snapshot, people: People) -> None:
        self.log = log_lines((*snapshot.earlier_turns, *self.told), [*filterfalse(is_talk, snapshot.chat)], people)
        if snapshot.start and not (self.told or snapshot.earlier_turns):
            self.log = line_about(snapshot.start.turn, tr("{name} goes first", name=NAME), people), *self.log
