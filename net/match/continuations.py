"""A match's place in a line of continuations: the one that it replaces, and the one that replaced it."""

from contextlib import suppress

from net.context import ShowEnding
from net.evening.continuations import continued_replay, note_continuation
from net.match.parts import MatchContext, MatchPart
from net.storage.blocks import Unreadable
from net.storage.replay import Refuted, Summary, read_replay, read_summary
from net.types.reasons import Reason, Remedy, Trouble

_LOOK_EVERY = 1.0


class Continuations(MatchPart):
    def __init__(self, match: MatchContext) -> None:
        super().__init__(match)
        self.due: ShowEnding | None = None
        self._ending: Summary | None = None  # Of the continuation that finished this match elsewhere.
        self._is_noted = False
        self._look_at = 0.0

    def replace_earlier_match(self) -> None:
        """Once this one is on disk. Someone who only watches keeps their saved match until they have seen the end."""
        if self._match.earlier and not self._is_noted:
            self._is_noted = True
            note_continuation(self._env.disk, self._match.earlier.genesis, self._log.genesis.id)
        if self._has_seat or self._store.replay:
            self._context.release_superseded(delete=True)

    def tick(self) -> None:
        log = self._log
        position = log.now.state or log.genesis.start
        if self._ending or position is None or log.now.over or self._env.now() < self._look_at:
            return
        self._look_at = self._env.now() + _LOOK_EVERY
        if all(map(self._contacts.reaches, log.now.active)):
            return
        with suppress(Unreadable, Refuted):
            replay = continued_replay(self._env.disk, log.genesis.id)
            if replay and (summary := read_summary(replay)).genesis.continues(position):
                self._ending = summary
                # Otherwise some may still be playing this match, and one player alone could cost this one its seat.
                others = set(log.now.active) - log.resigned - {log.me}
                if all(log.genesis.roster[peer] in summary.genesis.roster for peer in others):
                    self.due = ShowEnding(read_replay(replay))

    def trouble_instead(self, trouble: Trouble | None) -> Trouble | None:
        """How it ended elsewhere, unless those who are left can still play on."""
        remedies = trouble.remedies if trouble else ()
        is_stalled = Remedy.CONTINUE in remedies or Remedy.FOLLOW in remedies or not self._links.by_key
        if self._ending is None or self._log.now.over or not is_stalled:
            return None
        genesis, _, scores, winners = self._ending
        won = Reason("won", names=tuple(seat.name for seat in genesis.seats if seat.home in winners))
        points = Reason("final_points", points=tuple(f"{seat.name} {scores[seat.home]}" for seat in genesis.seats))
        return Trouble(Reason("went_on"), remedies, won, (points,))
