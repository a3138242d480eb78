"""Follows a match for one window: what is on show, whose hand it is, and when a person here may act."""

from collections.abc import Callable, Sequence
from itertools import filterfalse
from typing import Protocol

from client.storage.settings import Settings
from client.table.forethought import Forethought
from client.table.last_call import announcement
from client.table.log import NAME, LogLine, is_talk, line_about, log_lines
from client.table.plan_input import PlanInput
from client.table.playback import Playback
from client.table.turn_input import TurnInput
from client.text.catalogue import tr
from client.text.keys import wording
from client.text.people import introduce
from core.actions import Action
from core.routes import Route
from core.state import State, SwapQuestion
from net.types.reasons import Remedy
from net.types.snapshots import Phase, Presence, Snapshot, Turn

_MOST_QUEUED_TURNS = 8
# A turn that the session has not taken by then (a full disk, say) goes back to the player.
_HAND_OVER_PATIENCE = 4.0
_ANNOUNCEMENT_SECONDS = 5.0


class AppServices(Protocol):
    now: float

    @property
    def settings(self) -> Settings: ...
    def sound(self, name: str) -> None: ...
    def call_player(self, reason: str) -> None: ...


class Play(Protocol):
    def __call__(self, actions: Sequence[Action], *, finish: bool = False) -> None: ...


class MatchPresenter:
    def __init__(
        self,
        snapshot: Snapshot,
        play: Play | None,
        app: AppServices,
        *,
        from_start: bool = False,
        think_ahead: bool = False,
    ) -> None:
        """`think_ahead` lets the people here give standing orders, and plan while others play."""
        assert snapshot.start
        self.start: State = snapshot.start
        self.snapshot = snapshot
        self.introduce_players()
        self.sound: Callable[[str], None] = app.sound
        self._play = play
        self._app = app
        self.shown_turns: tuple[Turn, ...] = () if from_start else snapshot.turns  # Given to the playback.
        self.told_turns = self.shown_turns  # Those whose animation is over, and which the log may tell.
        self._announced: tuple[Turn, float] | None = None  # With the time.
        self.playback = Playback(self._shown_state, lambda: app.settings, app.sound)
        self.log: tuple[LogLine, ...] = ()
        self.turn_came_at = -1.0
        self._wording = wording()
        self.replaying = False
        self._input: TurnInput | None = None
        self._handed_over_at: float | None = None
        self._watching = False  # The playback shows something other than the draft.
        self._revealed: str | None = None
        self._called_for: tuple[int, str] | None = None
        homes = self.locals if think_ahead else ()
        self._forethoughts = {home: Forethought(home, app.sound, plans=len(homes) == 1) for home in homes}
        self._think_afresh()
        self._rewrite_log()
        self.tick(snapshot)

    @property
    def locals(self) -> tuple[str, ...]:
        return tuple(seat.home for seat in self.snapshot.seats if seat.local)

    @property
    def viewer(self) -> str | None:
        """Whose hand may be seen. Among people who share this computer, only that of the one who took it."""
        here = [seat.home for seat in self.snapshot.seats if seat.local]
        return here[0] if len(here) == 1 else self._revealed

    @property
    def turn(self) -> TurnInput | None:
        """The turn being drafted, while it can take input."""
        return self._input if self._handed_over_at is None and not (self._watching or self.paused) else None

    @property
    def paused(self) -> bool:
        return self.snapshot.paused_at is not None

    @property
    def ahead(self) -> Forethought | None:
        return self._forethoughts.get(self.viewer or "")

    @property
    def plan(self) -> PlanInput | None:
        """The next turn, while others play and it can take input."""
        seated = any(seat.local and seat.presence is Presence.HERE for seat in self.snapshot.seats)
        waiting = not self._input and self._handed_over_at is None and not self.replaying
        playing = self.snapshot.phase is Phase.PLAYING
        return self.ahead.plan if self.ahead and playing and seated and waiting else None

    @property
    def drafting(self) -> TurnInput | None:
        """What clicks and keys build: this turn, or the plan for the next."""
        return self.turn or self.plan

    @property
    def waiting_to_pass(self) -> str | None:
        """The hot-seat player who must take the computer."""
        waiting = self.caught_up and self._handed_over_at is None
        return self.snapshot.acting if waiting and self.snapshot.acting != self.viewer else None

    @property
    def caught_up(self) -> bool:
        return len(self.shown_turns) == len(self.snapshot.turns) and not self.playback.beat

    @property
    def hand(self) -> tuple[str, ...]:
        if self.viewer is None:
            return ()
        turn = self._input or self.plan
        return turn.state.hand(self.viewer) if turn else self.snapshot.hands.get(self.viewer, ())

    @property
    def announcement(self) -> str:
        """News of the end drawing near, for a few seconds after the turn that brought it."""
        if self._announced and self._app.now < self._announced[1] + _ANNOUNCEMENT_SECONDS:
            return announcement(self._announced[0].before, self._announced[0].after)
        return ""

    @property
    def seconds_left(self) -> float | None:
        if not self.snapshot.timer or self._shown_state.over:
            return None
        now = self._app.now if self.snapshot.paused_at is None else self.snapshot.paused_at
        return max(0.0, self.snapshot.turn_began + self.snapshot.timer - now)

    def introduce_players(self) -> None:
        """A lesson or a puzzle is no match, and its own words speak of planets."""
        introduce(self.snapshot.seats if self.snapshot.match_id else ())

    def tick(self, snapshot: Snapshot) -> bool:
        """True if the picture has changed."""
        self.introduce_players()
        before = self.turn, self.waiting_to_pass
        changed = snapshot is not self.snapshot
        if changed:
            self._receive(snapshot)
        if self._wording != wording():
            self._wording, changed = wording(), True
            self._rewrite_log()
            if turn := self._input or self.plan:
                turn.forget_wording()
        changed |= self.playback.tick(self._app.now)
        if not self.playback.beat:
            self._watching = self.replaying = False
            changed |= self._tell_shown_turns()
            changed |= self._show_next_turn()
        if self._announced and not self.announcement:
            self._announced, changed = None, True
        self._offer_turn()
        self._check_timers()
        return changed or before != (self.turn, self.waiting_to_pass)

    def skip_animation(self) -> bool:
        """Jumps to the present. True if that skipped more than the player's own step, so the input is used up."""
        was_watching = self._watching or len(self.shown_turns) < len(self.snapshot.turns)
        self.playback.finish()
        while self._show_next_turn():
            self.playback.finish()
        self._tell_shown_turns()
        self._watching = self.replaying = False
        self._offer_turn()
        return was_watching

    def dismiss_announcement(self) -> None:
        self._announced = None

    def take_computer(self) -> None:
        self._revealed = self.snapshot.acting
        self._offer_turn()

    def replay_last_round(self) -> None:
        self.skip_animation()
        present, turns = self.playback.state, self.shown_turns[-len(self.snapshot.seats) :]
        for turn in turns:
            self.playback.add(turn.before, turn.events, present)
        self._watching = self.replaying = bool(turns)

    def stepped(self, before: State, step: Route) -> None:
        self.playback.jump_to(before)
        self.playback.add(before, step.events, step.state)

    def undone(self, state: State) -> None:
        self.playback.jump_to(state)
        self.sound("undo")

    def hand_over(self, actions: tuple[Action, ...], *, finish: bool = False) -> None:
        self._handed_over_at = self._app.now
        if self._play:
            self._play(actions, finish=finish)

    @property
    def _shown_state(self) -> State:
        return self.shown_turns[-1].after if self.shown_turns else self.start

    def _receive(self, snapshot: Snapshot) -> None:
        old, self.snapshot = self.snapshot, snapshot
        if snapshot.chat != old.chat:
            self._rewrite_log()
            if snapshot.chat and snapshot.chat[-1].name:
                self.sound("pop")
        if self.paused != (old.paused_at is not None):
            self.sound("pop")
            if not self.paused and self.locals:
                self._app.call_player(tr("The pause is over"))
        if _asks_for_answer(snapshot) and not _asks_for_answer(old):
            self.sound("pop")
            self._app.call_player(tr("Someone asks for a seat"))
        shown = len(self.shown_turns)
        rewound = snapshot.turns[shown - 1 : shown] != self.shown_turns[-1:] if shown else False
        if rewound or len(snapshot.turns) - shown > _MOST_QUEUED_TURNS or snapshot.playing_out:
            self.shown_turns = self.told_turns = snapshot.turns
            self._announced = None
            self._drop_draft()
            self._think_afresh()
            self._rewrite_log()
        elif self._input and len(snapshot.turns) == shown and snapshot.acting != self._input.draft.start.actor:
            self._drop_draft()

    def _drop_draft(self) -> None:
        self._input = self._handed_over_at = None
        self.playback.jump_to(self._shown_state)

    def _think_afresh(self) -> None:
        for home, ahead in self._forethoughts.items():
            ahead.start_over(self._shown_state, self.snapshot.hands.get(home, ()))

    def _show_next_turn(self) -> bool:
        shown, turns = len(self.shown_turns), self.snapshot.turns
        if shown == len(turns):
            return False
        turn = turns[shown]
        before, events = turn.before, turn.events
        if self._input:
            draft = self._input.draft
            if turn.actions[: len(draft.actions)] == draft.actions:  # That much has been shown already.
                before, events = draft.state, events[sum(len(step.events) for step in draft.steps) :]
        if turn.after.actor != turn.home and not turn.after.pending and turn.home == self._revealed:
            self._revealed = None
        self._input = self._handed_over_at = None
        self.shown_turns, self._watching = turns[: shown + 1], True
        for home, ahead in self._forethoughts.items():
            ahead.follow(turn, self.snapshot.hands.get(home, ()))
        self.playback.listeners = self.locals
        self.playback.add(before, events, turn.after, pace=2 if len(turns) - shown > 2 else 1)
        return True

    def _tell_shown_turns(self) -> bool:
        fresh, self.told_turns = self.shown_turns[len(self.told_turns) :], self.shown_turns
        if news := [turn for turn in fresh if announcement(turn.before, turn.after)]:
            self._announced = news[-1], self._app.now
            self.sound("bell")
        if fresh:
            self._rewrite_log()
        return bool(fresh)

    def _offer_turn(self) -> None:
        home, state = self.snapshot.acting, self._shown_state
        if home is None or self._input or self._handed_over_at is not None or not self.caught_up or self.paused:
            return
        start, ahead = state.with_hand(home, self.snapshot.hands.get(home, ())), self._forethoughts.get(home)
        if self._called_for != (len(self.shown_turns), home):
            self._called_for = len(self.shown_turns), home
            if ahead and (decided := ahead.turn_to_play(start)):
                self.hand_over(decided)
                return
            self.turn_came_at = self._app.now
            self.sound("chime")
            self._app.call_player(tr("Swap offered") if isinstance(state.pending, SwapQuestion) else tr("Your turn"))
        if home == self.viewer:
            self._watching = False
            self._input = TurnInput(start, self)
            if ahead:
                ahead.draft_into(self._input)
        else:
            self._revealed = None

    def _check_timers(self) -> None:
        if self._handed_over_at is not None:
            if self._app.now > self._handed_over_at + _HAND_OVER_PATIENCE and self.caught_up:
                self._handed_over_at = None
        elif self.paused:
            return
        elif self.snapshot.acting and self.seconds_left == 0 and len(self.shown_turns) == len(self.snapshot.turns):
            self.hand_over(self._input.draft.actions if self._input else (), finish=True)

    def _rewrite_log(self) -> None:
        first = () if self.told_turns else (line_about(self.start.turn, tr("{name} goes first", name=NAME)),)
        self.log = (*first, *log_lines(self.told_turns, [*filterfalse(is_talk, self.snapshot.chat)]))


def _asks_for_answer(snapshot: Snapshot) -> bool:
    return snapshot.trouble is not None and Remedy.ADMIT in snapshot.trouble.remedies
