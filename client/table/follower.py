"""Follows a match for a table: what is on show, whose hand it is, and when a person there may act."""

from collections.abc import Callable
from typing import Protocol

from client.storage.settings import Settings
from client.table.kept_plans import PlanFiles
from client.table.last_call import begins_last_call
from client.table.mode import TRANSITIONS, Cue, Mode
from client.table.moments import Kind, last_call
from client.table.narrator import Narrator
from client.table.plan_input import PlanInput
from client.table.plans import Plans
from client.table.playback import Playback
from client.table.turn_input import Listener, TurnInput
from client.text.catalogue import tr
from client.text.people import NOBODY, People
from core.actions import Action
from core.routes import Route
from core.state import State, SwapQuestion
from net.types.reasons import Remedy
from net.types.requests import Play, Request
from net.types.snapshots import Phase, Presence, Snapshot

_MOST_QUEUED_TURNS = 8
# A turn that the session has not taken by then (a full disk, say) goes back to the player.
_HAND_OVER_PATIENCE = 4.0


class Device(Protocol):
    """What the player sits at."""

    @property
    def settings(self) -> Settings: ...
    def sound(self, name: str) -> None: ...
    def call_player(self, reason: str) -> None: ...


class Follower:
    def __init__(
        self,
        snapshot: Snapshot,
        now: float,
        device: Device,
        send: Callable[[Request], object],
        *,
        from_start: bool,
        thinks_ahead: bool,
        files: PlanFiles | None,
    ) -> None:
        assert snapshot.start
        self.start: State = snapshot.start
        self.snapshot = snapshot
        self.now = now
        self.mode = Mode.WATCHING
        # A lesson or a puzzle is no match, and its own words speak of planets.
        self.people = People(snapshot.seats) if snapshot.match_id else NOBODY
        self.locals = tuple(seat.home for seat in snapshot.seats if seat.local)
        # Whose hand may be seen. Among people who share a computer, only that of the one who took it.
        self.viewer = self.locals[0] if len(self.locals) == 1 else None
        self._files = files
        self._kept = {home: files.load(home) for home in self.locals} if files else {}
        self.shown_turns = (
            () if from_start and not any(self._kept.values()) else snapshot.turns
        )  # Given to the playback.
        self.playback = Playback(
            self._shown_state, lambda: device.settings, device.sound, self.locals, is_match=bool(snapshot.match_id)
        )
        self.narrator = Narrator(self.shown_turns, device.sound)
        self.turn_came_at = -1.0
        self._device = device
        self._send = send
        self._input: TurnInput | None = None
        self._sent_at = 0.0
        self._called_for: tuple[int, str] | None = None
        homes = self.locals if thinks_ahead else ()
        self._plans = {home: Plans(home, self.people, device.sound, drafts=len(homes) == 1) for home in homes}
        self._start_over()
        for home, kept in self._kept.items():
            if kept:
                self._plans[home].restore(kept, self.start, snapshot.turns, snapshot.hands.get(home, ()))

    @property
    def turn(self) -> TurnInput | None:
        return self._input if self.mode is Mode.DRAFTING else None

    @property
    def plans(self) -> Plans | None:
        return self._plans.get(self.viewer or "")

    @property
    def plan(self) -> PlanInput | None:
        return self.plans.plan if self.plans and self.mode is Mode.PLANNING else None

    @property
    def drafting(self) -> TurnInput | None:
        """What commands build: this turn, or the plan for the next."""
        return self.turn or self.plan

    @property
    def paused(self) -> bool:
        return self.snapshot.paused_at is not None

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
    def seconds_left(self) -> float | None:
        if not self.snapshot.timer or self._shown_state.over:
            return None
        now = self.now if self.snapshot.paused_at is None else self.snapshot.paused_at
        return max(0.0, self.snapshot.turn_began + self.snapshot.timer - now)

    def update(self, snapshot: Snapshot, now: float) -> bool:
        """True if more has changed than how far the animation of one event has got."""
        self.now, mode, beat, news = now, self.mode, self.playback.beat, self.playback.news
        if changed := snapshot is not self.snapshot:
            self._receive(snapshot)
        self.playback.tick(now)
        changed |= self.narrator.tick(now)
        if not self.playback.beat:
            changed |= self._tell() | self._show_next_turn()
        elif (moment := self.playback.beat.moment) and moment.kind is Kind.LAST_CALL:
            changed |= self._tell()  # Its bell and its words come with its motion.
        if self.caught_up and now > self._sent_at + _HAND_OVER_PATIENCE:
            self._on(Cue.NOT_TAKEN)
        if changed or self.mode is not Mode.DRAFTING:
            self._find_mode()
        if snapshot.acting and self.seconds_left == 0 and not self.paused and self.mode is not Mode.SENT:
            self._run_out_of_time()
        return changed or mode is not self.mode or beat is not self.playback.beat or news is not self.playback.news

    def keep_plans(self) -> None:
        """Saves those that have changed. A turn that changes nothing in them needs no saving."""
        for home, old in self._kept.items():
            drafting = self._input if self._input and self._input.draft.start.actor == home else None
            new = self._plans[home].kept(self._shown_state, self.shown_turns, drafting)
            if self._files and (new and new[2:]) != (old and old[2:]):
                self._kept[home] = new
                self._files.save(home, new)

    def reword(self) -> None:
        self.narrator.rewrite_log(self.snapshot, self.people)
        if turn := self._input or self.plan:
            turn.forget_wording()

    def skip_animation(self) -> bool:
        """Jumps to the present. True if that skipped more than the player's own step."""
        own_step = self._input and self.mode is not Mode.REPLAYING
        skips = bool(self.playback.beat and not own_step) or len(self.shown_turns) < len(self.snapshot.turns)
        self.playback.finish()
        while self._show_next_turn():
            self.playback.finish()
        self._tell()
        self._find_mode()
        return skips

    def notice_input(self) -> None:
        """Any input ends the player's own moment. Another's ends with `skip_animation`."""
        self.playback.dismiss_news()
        if self.turn and self.playback.has_moment:
            self.playback.finish()

    def take_computer(self) -> None:
        self.viewer = self.snapshot.acting
        self._find_mode()

    def replay_last_round(self) -> None:
        self.skip_animation()
        self._on(Cue.REPLAY_ASKED)
        present = self.playback.state
        for turn in self.shown_turns[-len(self.snapshot.seats) :] if self.mode is Mode.REPLAYING else ():
            self.playback.add(turn.before, turn.events, present)
        self._find_mode()

    @property
    def _shown_state(self) -> State:
        return self.shown_turns[-1].after if self.shown_turns else self.start

    def _on(self, cue: Cue) -> None:
        self.mode = TRANSITIONS[self.mode].get(cue, self.mode)

    def _find_mode(self) -> None:
        """Gives every cue that holds now."""
        snapshot = self.snapshot
        acting = snapshot.acting if self.caught_up else None
        if not self.playback.beat:
            self._on(Cue.ANIMATION_OVER)
        if not self.paused:
            self._on(Cue.RUNNING)
            if acting and not self._input and self.mode is not Mode.SENT:
                self._offer_turn(acting)
        seated = any(seat.local and seat.presence is Presence.HERE for seat in snapshot.seats)
        if self._input:
            self._on(Cue.OWN_TURN)
        elif acting and acting != self.viewer:
            self._hide_hand()
            self._on(Cue.NEIGHBOURS_TURN)
        elif self.caught_up and self._shown_state.over:
            self._on(Cue.ENDED)
        elif self.plans and self.plans.plan and seated and snapshot.phase is Phase.PLAYING:
            self._on(Cue.MAY_PLAN)
        else:
            self._on(Cue.NOTHING_TO_DO)
        if self.paused:
            self._on(Cue.PAUSED)

    def _receive(self, snapshot: Snapshot) -> None:
        old, self.snapshot, device = self.snapshot, snapshot, self._device
        if snapshot.chat != old.chat:
            self.narrator.rewrite_log(snapshot, self.people)
            if snapshot.chat and snapshot.chat[-1].name:
                device.sound("pop")
        if self.paused != (old.paused_at is not None):
            device.sound("pop")
            if not self.paused and self.locals:
                device.call_player(tr("The pause is over"))
        if _asks_for_answer(snapshot) and not _asks_for_answer(old):
            device.sound("pop")
            device.call_player(tr("Someone asks for a seat"))
        shown = len(self.shown_turns)
        rewound = shown and snapshot.turns[shown - 1 : shown] != self.shown_turns[-1:]
        if rewound or len(snapshot.turns) - shown > _MOST_QUEUED_TURNS or snapshot.playing_out:
            self.shown_turns = snapshot.turns
            self.narrator = Narrator(snapshot.turns, device.sound)
            self._drop_draft()
            self._start_over()
        elif self._input and len(snapshot.turns) == shown and snapshot.acting != self._input.draft.start.actor:
            self._drop_draft()

    def _drop_draft(self) -> None:
        self._input = None
        self._on(Cue.MOVED_ON)
        self.playback.jump_to(self._shown_state)

    def _start_over(self) -> None:
        for home, plans in self._plans.items():
            plans.start_over(self._shown_state, self.snapshot.hands.get(home, ()))
        self.narrator.rewrite_log(self.snapshot, self.people)

    def _hide_hand(self) -> None:
        if len(self.locals) > 1:
            self.viewer = None

    def _show_next_turn(self) -> bool:
        shown, turns = len(self.shown_turns), self.snapshot.turns
        if shown == len(turns):
            return False
        turn = turns[shown]
        before, events = turn.before, turn.events
        draft = self._input.draft if self._input else None
        if draft and turn.actions[: len(draft.actions)] == draft.actions:  # That much has been shown already.
            before, events = draft.state.seen_by(None), events[sum(len(step.events) for step in draft.steps) :]
        if turn.home == self.viewer != turn.after.actor and not turn.after.pending:
            self._hide_hand()
        self._input, self.shown_turns = None, turns[: shown + 1]
        self._on(Cue.MOVED_ON)
        for home, plans in self._plans.items():
            plans.follow(turn, self.snapshot.hands.get(home, ()))
        self.playback.add(before, events, turn.after, pace=2 if len(turns) - shown > 2 else 1)
        if begins_last_call(turn.before, turn.after):
            self.playback.add_last_call(last_call(turn))
        return True

    def _tell(self) -> bool:
        if fresh := self.narrator.tell(self.shown_turns, self.now):
            self.narrator.rewrite_log(self.snapshot, self.people)
        return fresh

    def _offer_turn(self, home: str) -> None:
        start, plans = self._shown_state.with_hand(home, self.snapshot.hands.get(home, ())), self._plans.get(home)
        if self._called_for != (len(self.shown_turns), home):
            self._called_for = len(self.shown_turns), home
            if plans and (decided := plans.turn_to_play(start)):
                self._hand_over(decided)
                return
            self.turn_came_at = self.now
            self._device.sound("chime")
            self._device.call_player(tr("Swap offered") if isinstance(start.pending, SwapQuestion) else tr("Your turn"))
        if home == self.viewer:
            listener = Listener(self._show_step, self.playback.jump_to, self._hand_over, self._device.sound)
            self._input = TurnInput(start, self.people, listener)
            if plans:
                plans.draft_into(self._input)

    def _show_step(self, before: State, step: Route) -> None:
        if not self.playback.has_moment:  # One order's step must not cut short another's moment.
            self.playback.finish()
        self.playback.add(before, step.events, step.state)

    def _hand_over(self, actions: tuple[Action, ...], *, finish: bool = False) -> None:
        self._sent_at = self.now
        self._on(Cue.SENT)
        self._send(Play(actions, finish))

    def _run_out_of_time(self) -> None:
        self.skip_animation()  # That brings on the turn, with all that was planned for it.
        if self.mode is not Mode.SENT:
            self._hand_over(self._input.actions_so_far if self._input else (), finish=True)


def may_pause(snapshot: Snapshot) -> bool:
    """Alone and with no timer, there is nothing to stop."""
    seated = any(seat.local and seat.presence is not Presence.LEFT for seat in snapshot.seats)
    return seated and snapshot.phase is Phase.PLAYING and (snapshot.networked or snapshot.timer > 0)


def _asks_for_answer(snapshot: Snapshot) -> bool:
    return snapshot.trouble is not None and Remedy.ADMIT in snapshot.trouble.remedies
