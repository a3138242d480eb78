"""A match's part in the evening: who its players are, its result, and an ending that this peer missed."""

import logging
from contextlib import suppress

from net.evening.inbox import post, posted_claims
from net.evening.items import LIMITS, Claim, ItemKind, check_item, sign_claim
from net.evening.messages import SeatClaim
from net.evening.outcomes import is_contest, outcome_of, people_of
from net.evening.player import NoPlayerKey, player_identity
from net.links.link import Link
from net.match.parts import MatchContext, MatchPart
from net.storage.blocks import Unreadable
from net.storage.replay import Refuted, records_of, replay_name, write_replay
from net.wire.codec import Malformed
from net.wire.messages import Message

_CONFIRMING_TIME = 3.0  # An unconfirmed result is filed after this long.
_RETRY_WAIT = 1.0
_logger = logging.getLogger(__name__)


class ResultFiler(MatchPart):
    """It meets the room only in the data folder, so it never waits for it."""

    def __init__(self, match: MatchContext) -> None:
        super().__init__(match)
        self._claims: dict[str, Claim] = {}  # By home.
        self._unfiled: list[Claim] = []
        self._filed_ending: object = None
        self._retry_at = self._look_at = 0.0
        self._read_replay = b""

    @property
    def is_ranked(self) -> bool:
        """Whether this peer puts the match before the room. Of a private one it signs nothing that could count."""
        genesis = self._log.genesis
        is_open = self._context.credentials.lock == b"" or genesis.switches.share_result
        return is_open and self._log.me is not None and is_contest(genesis)

    def enter(self) -> None:
        """Claim the seats at the start, before anyone knows who will lose. A resumed match keeps its claims."""
        if not self.is_ranked:
            return
        genesis, seat_identity = self._log.genesis, self._context.credentials.identity
        for claim in filter(self._fits, posted_claims(self._env.disk, genesis.id)):
            self._take(claim)
        try:
            player = player_identity(self._env)
        except NoPlayerKey as error:
            _logger.warning("the seats are claimed by name alone: %s", error.reason.code)
            player = seat_identity
        for seat in genesis.humans_of(self._log.me):
            self._take(sign_claim(genesis.id, seat.home, seat_identity, player, self._env.date()))

    def on_linked(self, link: Link) -> None:
        for claim in self._claims.values() if link.key in self._log.genesis.roster else ():
            link.send(SeatClaim(claim.data))

    def on_message(self, link: Link, message: Message) -> None:
        if isinstance(message, SeatClaim) and self.is_ranked and link.key in self._log.genesis.roster:
            claim = check_item(message.claim)
            if not (isinstance(claim, Claim) and self._fits(claim)):
                raise Malformed("the claim is to no person's seat in this match")
            if self._take(claim):
                self._links.broadcast(message, but=link)

    def file(self, waited: float, *, leaving: bool = False) -> None:
        """Put what is new into the data folder. `waited` is the time since the last entry."""
        log = self._log
        settled = log.now.over and not log.void and (log.confirmed or leaving or waited >= _CONFIRMING_TIME)
        ending = (log.now.head, log.confirmed) if settled and self.is_ranked else self._filed_ending
        if self._env.now() < self._retry_at and not leaving:
            return
        try:
            while self._unfiled:
                post(self._env.disk, self._unfiled[-1])
                self._unfiled.pop()
            if ending != self._filed_ending:
                if len(replay := write_replay(log, self._env.date())) <= LIMITS[ItemKind.RESULT].size:
                    post(self._env.disk, outcome_of(log), replay)
                self._filed_ending = ending
        except OSError:
            self._retry_at = self._env.now() + _RETRY_WAIT

    def tick(self) -> None:
        """While alone, look for the ending. The room leaves a replay here, and its records are checked again."""
        log, disk = self._log, self._env.disk
        if log.now.over or self._links.by_key or self._env.now() < self._look_at:
            return
        self._look_at = self._env.now() + _RETRY_WAIT
        with suppress(OSError, Unreadable, Refuted, Malformed):
            for replay in map(disk.read, disk.listing(replay_name(log.genesis.id))):
                if replay != self._read_replay:
                    self._read_replay = replay
                    for record in records_of(replay, log.genesis):
                        self._match.receive(record)

    def _fits(self, claim: Claim) -> bool:
        genesis = self._log.genesis
        seats = [(seat.home, genesis.roster[seat.peer]) for seat in people_of(genesis)]
        return claim.match == genesis.id and (claim.home, claim.seat_key) in seats

    def _take(self, claim: Claim) -> bool:
        """Only the first for each seat."""
        if fresh := claim.home not in self._claims:
            self._claims[claim.home] = claim
            self._unfiled.append(claim)
        return fresh
