"""Going on from a match to a new lobby: a rematch, a continuation, or back from a deal that never began.

However many players want one at once, one opens it. Each first sends a bid and waits for the answers. A link keeps
its order, so an earlier bid from the other side arrives before its answer does. The lowest bidder opens the lobby,
and the others follow. Players who cannot reach each other open two, which net/lobby/rivals.py joins later.

A player whom some other cannot call, as when a friend plays from home, asks the host to open it. Everyone has called
the host before.
"""

import math
from typing import Literal

from net.context import CarriedOver, FollowToNextLobby, OpenNextLobby
from net.links.link import Link
from net.links.manager import SILENCE
from net.log.notices import Invitation
from net.log.records import Record, is_notice
from net.match.latecomers import Latecomers
from net.match.parts import MatchContext, MatchPart
from net.types.reasons import Reason
from net.types.requests import Follow, PlayAgain, Request
from net.types.text import clean_name
from net.wire.messages import Bid, BidSeen, LobbyWanted, Message, SeatRequest

_ANSWER_TIME = 5.0
_LOST_AT_THE_START = 5.0
_ASK_EVERY = 1.0
_REST_AFTER_FAILURE = 8.0  # Long enough for an opener to find that this peer is missing from its deal.


class NextLobby(MatchPart):
    def __init__(self, match: MatchContext) -> None:
        super().__init__(match)
        self._wish: Literal["rematch", "continuation"] | None = None  # What the player has asked for.
        self._latecomers = match.part(Latecomers)
        self._bid_at: float | None = None
        self._asked: dict[int, Link] = {}  # The link on which each peer was last sent the bid.
        self._answered: set[Link] = set()
        self._yielded_to: set[int] = set()  # Once each, or one peer could put off the lobby for ever.
        self._rivals: dict[int, float] = {}  # When each other peer last bid.
        self._invited_at = self._asked_host_at = -math.inf
        self._askers: dict[int, tuple[float, bytes]] = {}  # For the host: when each last asked, and at which head.

    @property
    def wanted(self) -> bool:
        """Whoever asked to continue wants no rematch, should the last move arrive meanwhile."""
        return self._wish == ("rematch" if self._log.now.over else "continuation")

    @property
    def holds_play(self) -> bool:
        """The position must stay as it is, since the new match starts from it."""
        return self.wanted or self._latecomers.agreed() is not None

    @property
    def awaits_host(self) -> bool:
        return self.wanted and self._is_for_the_host()

    def asker(self) -> int | None:
        """A player who waits for this one to open the lobby."""
        askers = (peer for peer, (asked_at, _) in self._askers.items() if self._env.now() - asked_at < _ANSWER_TIME)
        return next((peer for peer in askers if self._contacts.link_to(peer)), None)

    def on_request(self, request: Request) -> None:
        obliges = isinstance(request, Follow) and self.asker() is not None
        if (isinstance(request, PlayAgain) or obliges) and self._has_seat:
            self._wish = "rematch" if self._log.now.over else "continuation"

    def on_record(self, record: Record) -> None:
        if is_notice(record, Invitation) and record.author != self._log.me:
            self._invited_at = self._env.now()

    def come_back(self, why: Reason) -> None:
        """A wish for a rematch outlasts a lobby that was lost: it may only have given way to another."""
        if self._wish != "rematch" or why.code == "lobby_closed":
            self._wish = None
        self._bid_at = None
        self._contacts.forget_new_lobbies(0.0 if self._log.now.over else _REST_AFTER_FAILURE)

    def blocking_voters(self) -> frozenset[int]:
        """Those who left a ballot open on a writer who is back. Whoever voted cannot play on until they are."""
        log = self._log
        if not log.open_ballots or log.now.writer is None:
            return frozenset()
        is_back = log.bound or self._contacts.reaches(log.now.writer)
        return self._contacts.missing_voters(log) if is_back else frozenset()

    def on_message(self, link: Link, message: Message) -> None:
        if isinstance(message, Bid):
            self._on_bid(link)
        elif isinstance(message, BidSeen) and link in self._asked.values():
            self._answered.add(link)
        elif isinstance(message, LobbyWanted) and self._log.me == 0 and (peer := self._log.genesis.peer_of(link.key)):
            self._askers[peer] = self._env.now(), message.head

    def _on_bid(self, link: Link) -> None:
        if (peer := self._log.genesis.peer_of(link.key)) is not None:
            self._send_bids()
            link.send(BidSeen())
            if peer not in self._yielded_to:
                self._rivals[peer] = self._env.now()
            if self.wanted:
                self._yielded_to.add(peer)

    def next_step(self) -> Request | None:
        """The request that leaves the match, once that is due."""
        log = self._log
        is_undealt = log.now.state is None and log.now.length <= len(log.genesis.roster) and not log.halted
        agreed = self._latecomers.is_expected()
        if log.open_ballots and not log.now.over and self._contacts.missing_voters(log):
            agreed = agreed or self._contacts.inviter() in log.signers(Invitation)
        if (self.wanted or is_undealt or agreed) and self._contacts.inviter() is not None:
            return FollowToNextLobby(agreed=agreed, undealt=is_undealt)
        applicant = self._latecomers.agreed() if self._has_latest_position() else None
        lost = self._lost_at_the_start() if is_undealt else None
        if not (self.wanted or applicant or lost is not None):
            self._bid_at = None
        elif self._is_for_the_host():
            self._bid_at = None
            self._ask_host()
        elif self._env.now() - self._invited_at >= SILENCE and self._has_won_bid():
            return OpenNextLobby(self._carried_over(applicant.request if applicant else None), lost)
        return None

    def _has_latest_position(self) -> bool:
        """Only the writer can be sure, and the host once the writer has told it."""
        now = self._log.now
        told = now.writer is not None and now.writer in self._askers and self._askers[now.writer][1] == now.head
        return now.writer == self._log.me or told

    def _is_for_the_host(self) -> bool:
        is_there = self._contacts.link_to(0) is not None and 0 not in self._log.resigned
        return is_there and not self._contacts.can_be_called_by_all()

    def _ask_host(self) -> None:
        if (link := self._contacts.link_to(0)) and self._env.now() - self._asked_host_at >= _ASK_EVERY:
            self._asked_host_at = self._env.now()
            link.send(LobbyWanted(self._log.now.head))

    def _carried_over(self, latecomer: SeatRequest | None) -> CarriedOver:
        """A continued match waits for those who can follow. A rematch does not, since some will have had enough."""
        log, genesis, contacts = self._log, self._log.genesis, self._contacts
        present = set(filter(contacts.reaches, range(len(genesis.roster)))) - log.resigned
        if latecomer:
            present |= self._latecomers.voters
        followers = {} if log.now.over else {genesis.roster[peer]: genesis.name_of(peer) for peer in sorted(present)}
        followers |= {latecomer.key: clean_name(latecomer.name)} if latecomer else {}
        return CarriedOver(
            bots={seat.home: seat.bot for seat in genesis.seats if seat.bot},
            homes=tuple(seat.home for seat in genesis.seats if not seat.bot),
            sides={seat.home: seat.side for seat in genesis.seats if seat.side is not None},
            regulars=(*genesis.roster, *followers),
            followers=followers,
            seniors={genesis.roster[peer]: tuple(contacts.addresses_of(peer)) for peer in range(log.me or 0)},
            ready=latecomer is not None or bool(self.blocking_voters()),
        )

    def _lost_at_the_start(self) -> int | None:
        """A guest who may never have heard that the match began. Nothing of the deal is known yet, so none is lost."""
        now = self._log.now
        if self._log.me == 0 and now.deal.due == "commit":
            uncommitted = range(now.deal.writer, len(now.genesis.roster))
            return next((peer for peer in uncommitted if self._contacts.absence(peer) >= _LOST_AT_THE_START), None)
        return None

    def _has_won_bid(self) -> bool:
        now, me = self._env.now(), self._log.me
        assert me is not None
        rivals = [peer for peer, bid_at in self._rivals.items() if now - bid_at < SILENCE]
        if self._bid_at is None:
            if rivals:
                return False
            self._bid_at = now
            self._asked, self._answered = {}, set()
        self._send_bids()
        answered = self._answered.issuperset(self._asked.values()) or now - self._bid_at >= _ANSWER_TIME
        return answered and all(me < peer for peer in rivals)

    def _send_bids(self) -> None:
        """Again on a link that has replaced another, since what was under way on the old one may be lost."""
        for peer in range(len(self._log.genesis.roster)) if self._bid_at is not None else ():
            if (link := self._contacts.link_to(peer)) and self._asked.get(peer) is not link:
                self._asked[peer] = link
                link.send(Bid())
