"""What players tell the table besides their moves: chat, pauses, hints, time-outs and leaving. None is in the log."""

from collections import defaultdict
from functools import partial

from net.context import PeerContext
from net.log.log import Log
from net.log.records import COUNTED, MOST_COUNTED, Notice
from net.match.contacts import Contacts
from net.types.reasons import Reason
from net.wire.allowance import Allowance


class TableTalk:
    """Of a counted kind, only the highest count about each peer or seat stands, so the order of arrival is no matter.

    A peer's pause lasts while its count is above that of the `unpause` about it.
    """

    def __init__(self, context: PeerContext, log: Log, contacts: Contacts) -> None:
        self.heard: set[bytes] = set()
        self._context = context
        self._log = log
        self._contacts = contacts
        self._counted: dict[tuple[str, int], Notice] = {}
        self._pausers: tuple[int, ...] = ()
        self._allowances: dict[int, Allowance] = defaultdict(partial(Allowance, per_second=1, burst=5))

    @property
    def standing(self) -> list[Notice]:
        """What a new link must be told. A pause comes after its end, or it would show for a moment."""
        return sorted(self._counted.values(), key=lambda notice: notice.kind == "pause")

    @property
    def pausers(self) -> tuple[int, ...]:
        """Those whose pause holds the match now."""
        log = self._log
        if not self._pausers or log.now.state is None or log.now.over or log.halted:
            return ()
        return tuple(peer for peer in self._pausers if peer not in log.signers("leave"))

    def count(self, kind: str, subject: int) -> int:
        notice = self._counted.get((kind, subject))
        return int(notice.payload[1]) if notice else 0

    def next_count(self, kind: str, subject: int) -> list[int] | None:
        """The payload of one more `pause` or `hint`, unless they are used up."""
        count = max(self.count(kind, subject), self.count("unpause", subject) if kind == "pause" else 0) + 1
        return [subject, count] if count <= MOST_COUNTED else None

    def take(self, notice: Notice, *, quietly: bool = False) -> bool:
        """Whether it is news, to be relayed."""
        if notice.kind in COUNTED:
            news = self._take_counted(notice, quietly)
        elif news := notice.id not in self.heard and (notice.author == self._log.me or self._allows(notice)):
            self._show(notice)
        if news:
            self.heard.add(notice.id)
        return news

    def _take_counted(self, notice: Notice, quietly: bool) -> bool:
        subject, count = notice.payload
        if count <= self.count(notice.kind, subject):
            return False
        before, self._counted[notice.kind, subject] = self.pausers, notice
        peers = range(len(self._log.genesis.roster))
        self._pausers = tuple(peer for peer in peers if self.count("pause", peer) > self.count("unpause", peer))
        if not quietly and (notice.kind == "hint" or bool(before) != bool(self.pausers)):
            self._show(notice)
        return True

    def _allows(self, notice: Notice) -> bool:
        now = self._context.env.now()
        if notice.kind == "chat":
            return self._context.chat.allows(self._log.genesis.roster[notice.author], now)
        if allowed := self._allowances[notice.author].has(now):
            self._allowances[notice.author].spend()
        return allowed

    def _show(self, notice: Notice) -> None:
        genesis, chat = self._log.genesis, self._context.chat
        seat = genesis.speaker(notice.author, self._log.now.state)
        match notice.kind:
            case "chat":
                chat.add(seat.name, notice.payload[1], seat.home)
            case "pause":
                chat.announce(Reason("has_paused", name=seat.name), seat.home)
            case "unpause":
                chat.announce(Reason("has_unpaused", name=seat.name), seat.home)
            case "hint":
                seat = genesis.seats[notice.payload[0]]
                chat.announce(Reason("took_hint", name=seat.name), seat.home)
            case "late":
                seat, name = genesis.seats[notice.payload[1]], genesis.seats[notice.payload[1]].name
                helped = notice.payload[2]
                reason = Reason("time_ran_out_unfinished", name=name) if helped else Reason("time_ran_out", name=name)
                chat.announce(reason, seat.home)
            case "away":
                self._contacts.note_leaving(notice.author)
                chat.announce(Reason("stepped_out", name=seat.name), seat.home)
