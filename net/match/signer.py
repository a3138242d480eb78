"""What a playing peer signs for the log, at its player's request or unasked."""

import logging
from collections.abc import Sequence
from functools import partial

from core.actions import Action, Decline, End
from core.errors import IllegalAction
from net.deal.dealer import Dealer
from net.log.genesis import STAND_IN
from net.log.hands import hands_of_people
from net.log.notices import (
    NONCE_SIZE,
    Confirmation,
    DesyncReport,
    NoVote,
    Resignation,
    Returning,
    TimeRanOut,
    YesVote,
)
from net.log.records import Notice, Record, is_notice, sign_notice
from net.log.state import Desync, LogState, Rejected
from net.match.parts import MatchContext, MatchPart
from net.match.reports import own_report
from net.match.turns import TurnBuilder
from net.types.reasons import Reason
from net.types.requests import (
    PlayOut,
    Request,
    Resign,
    TakeSeatsBack,
)

_IDLE_WITHOUT_TIMER = 120.0
_IDLE_AFTER_TIMER = 30.0
_TIMER_GRACE = 5.0  # The window finishes the turn at expiry, with its draft; this is for when it does not.
_PRESENT_AFTER = 25.0
_MOST_ROUNDS_PLAYED_OUT = 100  # With no clock, a match may never end.
_logger = logging.getLogger(__name__)


def idle_limit(timer: int) -> float:
    return timer + _IDLE_AFTER_TIMER if timer else _IDLE_WITHOUT_TIMER


class Signer(MatchPart):
    def __init__(self, match: MatchContext) -> None:
        super().__init__(match)
        log, context = self._log, self._context
        assert log.me is not None
        self.me = log.me
        self._config = context.config
        self._identity = context.credentials.identity
        self._dealer = Dealer(self._identity.secret, log.genesis.id, self.me)
        self._turns = TurnBuilder(self._env, self._dealer, self._identity)
        self._judged_drop: bytes | None = None
        self._unanswered: set[bytes] = set()
        self._play_out_until = 0  # A round.

    @property
    def resigned(self) -> bool:
        return self.me in self._log.resigned

    @property
    def playing_out(self) -> bool:
        state = self._log.now.state
        return state is not None and state.round < self._play_out_until

    @property
    def acting(self) -> str | None:
        """The home that a person here must play now."""
        now = self._log.now
        if not self._is_writer() or now.state is None or self.resigned or self._turns.is_thinking(now):
            return None
        homes = [seat.home for seat in now.genesis.humans_of(self.me)]
        return now.state.actor if now.state.actor in homes and not self.playing_out else None

    def hands(self) -> dict[str, tuple[str, ...]]:
        return hands_of_people(self._dealer, self._log.now)

    def play(self, actions: Sequence[Action], *, finish: bool) -> None:
        if not self.acting:
            return
        try:
            if finish:
                self._turns.finish(self._log.now, actions)
            else:
                self._write("action", self._turns.payload(self._log.now, actions))
        except (IllegalAction, Rejected) as error:
            _logger.warning("the player's turn is not allowed")  # The cause could name a card.
            self._context.chat.announce(Reason("turn_refused", cause=str(error)))

    def on_request(self, request: Request) -> None:
        match request:
            case TakeSeatsBack():
                self._take_seats_back()
            case Resign():
                self._resign()
                self._play_out()  # In the same step, or the stand-in's moves would count as the player's.
            case PlayOut():
                self._play_out()

    def on_record(self, record: Record) -> None:
        if is_notice(record, DesyncReport):
            self._unanswered.add(record.says.head)

    def can_vote(self) -> bool:
        """Whether a `yes` from here could lead to a drop."""
        ballot = self._log.ballot(self._log.now.head)
        undecided = self.me in ballot.undecided and not self._log.halted
        undecided = undecided and ballot.voters.isdisjoint(self._log.bound)
        return undecided and ballot.can_pass and all(map(self._contacts.reaches, ballot.voters))

    def is_offered_ballot(self, waited: float) -> bool:
        now = self._log.now
        if now.writer is None or not self.can_vote():
            return False
        absent = not self._contacts.reaches(now.writer)
        absent = absent and self._contacts.absence(now.writer) >= self._config.patience
        absent = absent or self._contacts.has_left(now.writer)
        return absent or now.head in self._log.rejections or waited >= idle_limit(now.genesis.timer)

    def sign_what_is_due(self, waited: float, *, held: bool) -> None:
        """Sign whatever has become due, but one entry at most, and none if `held`. The turn has lasted `waited`."""
        log = self._log
        self._report_desyncs()
        if log.halted:
            return
        self._release_voters()
        self._return_if_absent()
        now = log.now
        if now.over:
            if self.me not in log.signers(Confirmation, now.head) | log.bound:
                self._match.sign(Confirmation(now.head))
        elif held:
            return
        elif self._is_writer():
            self._write_due_entry(now, waited)
        elif now.writer in log.resigned and self.can_vote():
            self._match.sign(YesVote(now.head))

    def _resign(self) -> None:
        log = self._log
        if log.now.over or log.halted:
            return
        if log.now.state and self._is_writer() and len(log.now.active) > 1:
            # The entry goes first, which spares the others a ballot.
            self._write("leave", sign_notice(log.genesis, self._identity, Resignation()).value[1:])
        self._match.sign(Resignation())

    def _play_out(self) -> None:
        if self._context.networked or not (state := self._log.now.state):
            return
        self._play_out_until = state.round + _MOST_ROUNDS_PLAYED_OUT
        if self._log.genesis.switches.daily and self._is_writer() and not self._log.now.played_out_from:
            self._write("play out", None)  # The line that players compare says so.

    def _take_seats_back(self) -> None:
        if (drop := self._log.now.drops[self.me]) and not self.resigned:
            self._match.sign(Returning(drop))

    def _is_writer(self) -> bool:
        log, now = self._log, self._log.now
        return now.writer == self.me and now.head not in log.written and not log.halted and self.me not in log.bound

    def _write_due_entry(self, now: LogState, waited: float) -> None:
        if now.state is None:
            self._write(now.deal.due, self._dealer.payload(now.deal, now.head))
            return
        if self._copy_notice(now):
            return
        timer, seat = now.genesis.timer, now.genesis.seats[now.genesis.seat_of(now.state.actor)]
        if self.acting:
            if timer and waited > timer + _TIMER_GRACE:
                self._turns.finish(now, ())
            return
        if not self._turns.is_thinking(now):
            self._turns.ask_bot(now, seat.bot or STAND_IN, cards=seat.peer == self.me)
        a_persons_own = seat.peer == self.me and not seat.bot and not self.resigned
        if a_persons_own or self.playing_out or waited >= self._config.pace:
            added = self._turns.write_plan(now, partial(self._write, "action"))
            if added is not None and a_persons_own and self._turns.is_finishing(now):
                helped = added not in ((), (End(),), (Decline(),))
                self._match.sign(TimeRanOut(self._env.random(NONCE_SIZE), now.genesis.seat_of(seat.home), int(helped)))

    def _copy_notice(self, now: LogState) -> bool:
        gone = self._log.resigned
        returning = [
            notice for notice in self._log.waiting_returns() if notice.author not in gone and self._may_return(notice)
        ]
        leaving = [
            notice for notice in self._log.notices(Resignation) if notice.author in now.active and now.active[1:]
        ]
        for notice in (*returning, *leaving):
            self._write(notice.says.kind, notice.value[1:])
            return True
        return False

    def _may_return(self, notice: Notice[Returning]) -> bool:
        """Whoever sent a rejected entry sits out one turn. Or a loop of drops and returns could stall us."""
        log = self._log
        place = log.places[notice.says.head]
        return log.states[place - 1].head not in log.rejections or any(later.actions for later in log.states[place:])

    def _write(self, kind: str, payload: object) -> None:
        self._match.publish(self._log.write(self._identity, kind, payload))

    def _release_voters(self) -> None:
        log = self._log
        for head in list(log.open_ballots):
            if head in log.open_ballots and head != log.now.head:
                ballot = log.ballot(head)
                if self.me in ballot.undecided:
                    self._match.sign(NoVote(head))

    def _return_if_absent(self) -> None:
        """Return unasked, unless this peer was dropped while in touch: it would only stall the others again."""
        log = self._log
        drop = log.now.drops[self.me]
        if drop is None or drop == self._judged_drop:
            return
        self._judged_drop = drop
        head = log.states[log.places[drop] - 1].head
        idle = head not in log.written and self._contacts.time_in_company() >= _PRESENT_AFTER
        if not idle and not log.rejections and not log.notices(DesyncReport, head):
            self._take_seats_back()

    def _report_desyncs(self) -> None:
        log = self._log
        if isinstance(log.rejections.get(log.now.head), Desync):
            self._unanswered.add(log.now.head)
        for head in sorted(head for head in self._unanswered if head in log.written):
            self._unanswered.remove(head)
            if head in log.places and self.me not in log.signers(DesyncReport, head):
                self._match.sign(own_report(log, head))
