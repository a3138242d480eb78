"""A match's place in a line of continuations: the one that it replaces, and the one that replaced it."""

from contextlib import suppress
from pathlib import Path

from net.context import ResumeInstead, ShowEnding
from net.evening.continuations import continued_replay, note_continuation
from net.match.parts import MatchContext, MatchPart
from net.storage.blocks import Unreadable
from net.storage.journal import Contents, other_journals
from net.storage.replay import Refuted, Summary, read_replay, read_summary, replay_name
from net.types.reasons import Reason, Remedy, Trouble
from net.wire.identity import follows

_LOOK_EVERY = 1.0


class Continuations(MatchPart):
    def __init__(self, match: MatchContext) -> None:
        super().__init__(match)
        self.due: ShowEnding | ResumeInstead | None = None
        self._ending: Summary | None = None  # Of the continuation that finished this match elsewhere.
        self._is_noted = False
        self._cleared_at: tuple[bool, bool] | None = None
        self._look_at = 0.0

    def replace_earlier_match(self) -> None:
        """Once this one is on disk. Until a continuation is dealt, the others may yet finish the match without it.

        Someone who only watches keeps their saved match until they have seen the end.
        """
        log = self._log
        if self._match.earlier and not self._is_noted:
            self._is_noted = True
            note_continuation(self._env.disk, self._match.earlier.genesis, log.genesis.id)
        stage = self._has_seat and bool(log.now.state or not log.genesis.start), self._store.replay is not None
        if any(stage) and stage != self._cleared_at:
            self._cleared_at = stage
            self._context.release_superseded(delete=True)
            for path, other in self._other_journals().items():
                if self._replaces(other):
                    with suppress(OSError):
                        self._env.disk.open_journal(path).close(delete=True)

    def _replaces(self, other: Contents) -> bool:
        """A match that came before this one, or a continuation that was never dealt and is now too late."""
        state, genesis = self._log.now.state, other.opening.genesis
        is_too_late = state is not None and state.over and genesis.continues(state) and not other.progress.round
        return is_too_late or not follows(genesis.lobby, self._log.genesis.lobby)

    def tick(self) -> None:
        log = self._log
        position = log.now.state or log.genesis.start
        if self._ending or position is None or log.now.over or self._env.now() < self._look_at:
            return
        self._look_at = self._env.now() + _LOOK_EVERY
        if all(map(self._contacts.reaches, log.now.active)):
            return
        if instead := self.finished_instead():
            self.due = instead
            return
        with suppress(Unreadable, Refuted):
            replay = continued_replay(self._env.disk, log.genesis.id)
            if replay and (summary := read_summary(replay)).genesis.continues(position):
                self._ending = summary
                # Otherwise some may still be playing this match, and one player alone could cost this one its seat.
                others = set(log.now.active) - log.resigned - {log.me}
                if all(log.genesis.roster[peer] in summary.genesis.roster for peer in others):
                    self.due = ShowEnding(read_replay(replay))

    def finished_instead(self) -> ResumeInstead | None:
        """For a continuation that is not yet dealt, once an ending of the match before it is known."""
        if self._log.now.state or not self._log.genesis.start:
            return None
        disk = self._env.disk
        for path, other in self._other_journals().items():
            match = other.opening.genesis
            has_ended = disk.listing(replay_name(match.id)) or continued_replay(disk, match.id)
            if has_ended and follows(self._log.genesis.lobby, match.lobby):
                return ResumeInstead(path)
        return None

    def _other_journals(self) -> dict[Path, Contents]:
        return other_journals(self._env.disk, self._log.genesis, self._context.credentials.identity.key)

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
