"""What players tell the table besides their moves: chat, pauses, hints, time-outs and leaving. None is in the log."""

from collections import defaultdict
from functools import partial

from net.links.link import Link
from net.log.notices import (
    MOST_COUNTED,
    NONCE_SIZE,
    ChatText,
    Counted,
    HintTaken,
    Passing,
    Pause,
    SteppingOut,
    Talk,
    TimeRanOut,
    Unpause,
)
from net.log.records import Notice, Record, is_notice
from net.match.parts import MatchContext, MatchPart
from net.storage.resuming import Restored
from net.types.reasons import Reason
from net.types.requests import (
    Request,
    Say,
    SetPaused,
)
from net.types.text import clean_chat
from net.wire.rate_limit import RateLimit


class TableTalk(MatchPart):
    """Of a counted kind, only the highest count about each peer or seat stands, so the order of arrival is no matter.

    A peer's pause lasts while its count is above that of the `unpause` about it.
    """

    def __init__(self, match: MatchContext) -> None:
        super().__init__(match)
        self.heard: set[bytes] = set()
        self._counted: dict[tuple[type[Counted], int], Notice[Counted]] = {}
        self._pausers: tuple[int, ...] = ()
        self._owes_pause = match.earlier is not None and match.earlier.paused  # Until the deal is done.
        self._allowances: dict[int, RateLimit] = defaultdict(partial(RateLimit, per_second=1, burst=5))

    @property
    def pausers(self) -> tuple[int, ...]:
        """Those whose pause holds the match now."""
        log = self._log
        if not self._pausers or log.now.state is None or log.now.over or log.halted:
            return ()
        return tuple(peer for peer in self._pausers if peer not in log.resigned)

    @property
    def paused_by(self) -> str:
        """The organiser, while their pause of all tables holds the match. Each computer hears of that from the room."""
        log = self._log
        return "" if log.now.state is None or log.now.over or log.halted else self._context.paused_by

    def count(self, kind: type[Counted], subject: int) -> int:
        notice = self._counted.get((kind, subject))
        return notice.says.count if notice else 0

    def note_hint(self, seat: int) -> None:
        self._count_up(HintTaken(seat, self.count(HintTaken, seat) + 1))

    def restore(self, restored: Restored) -> None:
        for notice in restored.talk:
            self.heard.add(notice.id)
            self._take_counted(notice)

    def enter(self) -> None:
        """A continuation begins in the pause that its match was in."""
        if self._has_seat and self._match.earlier and self._match.earlier.paused_here and not self._counted:
            self._pause()

    def on_record(self, record: Record) -> None:
        """If whoever paused it has not come along, the first to move does so in their place."""
        if self._owes_pause and self._log.now.state:
            self._owes_pause = False
            if self._has_seat and self._log.now.writer == self._log.me and not self._counted:
                self._pause()

    def on_request(self, request: Request) -> None:
        me = self._log.me
        is_playing = self._has_seat and me not in self._log.resigned
        match request:
            case Say(text) if self._context.may_chat(text, seated=self._has_seat):
                self._match.sign(ChatText(self._env.random(NONCE_SIZE), clean_chat(text)))
            case SetPaused(True) if is_playing and self._log.now.state and not self.pausers:
                self._pause()
            case SetPaused(False) if is_playing and me is not None:
                if self.paused_by and not self.pausers:  # Or an organiser who has gone would stop the table for good.
                    self._count_up(Unpause(me, max(self.count(Pause, me), self.count(Unpause, me)) + 1))
                for peer in self.pausers:
                    self._match.sign(Unpause(peer, self.count(Pause, peer)))

    def on_linked(self, link: Link) -> None:
        """A pause is sent after its end, or it would show for a moment."""
        standing = self._counted.values() if self._has_seat else ()
        for notice in sorted(standing, key=lambda notice: is_notice(notice, Pause)):
            link.send(notice.message)

    def take_talk(self, notice: Notice[Talk]) -> bool:
        was_paused = bool(self.pausers or self.paused_by)
        if is_notice(notice, Counted) and self._take_counted(notice):
            self._store.remember(notice.value)
            if isinstance(notice.says, Unpause) and not self._match.catching_up:
                self._context.paused_by = ""
            is_telling = isinstance(notice.says, HintTaken) or was_paused != bool(self.pausers or self.paused_by)
            if is_telling and not self._match.catching_up:
                self._show(notice)
        elif is_notice(notice, Passing) and notice.id not in self.heard and self._allows(notice):
            self._show(notice)
        else:
            return False
        self.heard.add(notice.id)
        return True

    def _pause(self) -> None:
        me = self._log.me
        assert me is not None
        self._count_up(Pause(me, max(self.count(Pause, me), self.count(Unpause, me)) + 1))

    def _count_up(self, says: Counted) -> None:
        if says.count <= MOST_COUNTED:
            self._match.sign(says)

    def _take_counted(self, notice: Notice[Counted]) -> bool:
        kind, subject = type(notice.says), notice.says.subject
        if notice.says.count <= self.count(kind, subject):
            return False
        self._counted[kind, subject] = notice
        peers = range(len(self._log.genesis.roster))
        self._pausers = tuple(peer for peer in peers if self.count(Pause, peer) > self.count(Unpause, peer))
        return True

    def _allows(self, notice: Notice[Talk]) -> bool:
        now = self._env.now()
        if notice.author == self._log.me:
            return True
        if isinstance(notice.says, ChatText):
            return self._context.chat.allows(self._log.genesis.roster[notice.author], now)
        if allowed := self._allowances[notice.author].has(now):
            self._allowances[notice.author].spend()
        return allowed

    def _show(self, notice: Notice[Talk]) -> None:
        genesis, chat = self._log.genesis, self._context.chat
        seat = genesis.speaker(notice.author, self._log.now.state)
        match notice.says:
            case ChatText(text=text):
                chat.add(seat.name, text, seat.home)
            case Pause():
                chat.announce(Reason("has_paused", name=seat.name), seat.home)
            case Unpause():
                chat.announce(Reason("has_unpaused", name=seat.name), seat.home)
            case HintTaken(subject=number):
                seat = genesis.seats[number]
                chat.announce(Reason("took_hint", name=seat.name), seat.home)
            case TimeRanOut(seat=number, helped=helped):
                seat, name = genesis.seats[number], genesis.seats[number].name
                reason = Reason("time_ran_out_unfinished", name=name) if helped else Reason("time_ran_out", name=name)
                chat.announce(reason, seat.home)
            case SteppingOut():
                self._contacts.note_leaving(notice.author)
                chat.announce(Reason("stepped_out", name=seat.name), seat.home)
