"""Someone who arrives in mid-match asks for a bot's seat, and the players answer."""

import math
from dataclasses import dataclass

from net.links.link import Link
from net.links.manager import SILENCE
from net.log.notices import (
    SeatAnswer,
    SeatGranted,
    SeatRefused,
    Talk,
)
from net.log.records import Notice, is_notice
from net.match.parts import MatchContext, MatchPart
from net.types.reasons import Reason
from net.types.requests import (
    AnswerLatecomer,
    AskForSeat,
    Request,
)
from net.types.snapshots import Human
from net.types.text import clean_name
from net.wire.codec import digest
from net.wire.messages import Message, SeatRequest

_MOST_WAITING = 4
_MOST_ANSWERS = 100
_RESENT_ANSWERS = 16
_RELAY_GAP = 1.0
_QUIET_AFTER_REFUSAL = 60.0


@dataclass
class Applicant:
    """A request that its asker keeps repeating. It lapses when they stop."""

    request: SeatRequest
    id: bytes
    heard_at: float
    host: str = ""  # Known only where the asker is linked.
    relayed_at: float = -math.inf


class Latecomers(MatchPart):
    def __init__(self, match: MatchContext) -> None:
        super().__init__(match)
        self.own: Applicant | None = None  # This computer's, if it is the one that asks.
        self._applicants: dict[bytes, Applicant] = {}  # By the asker's key.
        self._answers: dict[tuple[bytes, int], Notice[SeatAnswer]] = {}  # The first by request and author.
        self._refused_at: dict[str, float] = {}

    @property
    def voters(self) -> frozenset[int]:
        return frozenset(self._log.now.active) - self._log.resigned

    def free_homes(self) -> tuple[str, ...]:
        """Those that a bot plays: its own first, then those of people who have resigned or are dropped and away."""
        log = self._log
        if log.now.state is None or log.now.over or log.halted or not self.voters:
            return ()
        voters, resigned = self.voters, log.resigned
        seats = sorted(log.genesis.seats, key=lambda seat: (not seat.bot, seat.peer not in resigned))
        return tuple(
            seat.home
            for seat in seats
            if seat.bot or seat.peer in resigned or not (seat.peer in voters or self._contacts.reaches(seat.peer))
        )

    def pending(self) -> list[Applicant]:
        """In the same order on every computer."""
        if not self._applicants:
            return []
        free = self.free_homes()
        applicants = (
            applicant
            for applicant in self._applicants.values()
            if applicant.request.home in free and self.refuser(applicant) is None
        )
        return sorted(applicants, key=lambda applicant: applicant.id)

    def awaited(self, applicant: Applicant) -> frozenset[int]:
        return frozenset(voter for voter in self.voters if (applicant.id, voter) not in self._answers)

    def refuser(self, applicant: Applicant) -> int | None:
        answers = (self._answers.get((applicant.id, voter)) for voter in sorted(self.voters))
        return next((answer.author for answer in answers if answer and is_notice(answer, SeatRefused)), None)

    def unanswered(self) -> Applicant | None:
        return next((applicant for applicant in self.pending() if self._log.me in self.awaited(applicant)), None)

    def agreed(self) -> Applicant | None:
        return next((applicant for applicant in self.pending() if not self.awaited(applicant)), None)

    def is_expected(self) -> bool:
        """Whether a new lobby now would be the one for a latecomer, to which this computer goes unasked."""
        if self.own:
            return not self.awaited(self.own)
        return any(
            (applicant.id, self._log.me) in self._answers or not self.awaited(applicant) for applicant in self.pending()
        )

    def ask(self, human: Human) -> None:
        """For the wanted home if a bot plays it, or else for another."""
        if free := self.free_homes():
            key, name = self._context.credentials.identity.key, clean_name(human.name) or "Player"
            home = human.home if human.home and human.home in free else free[0]
            request = SeatRequest(key, self._env.random(8), name, home)
            self.own = self._applicants[key] = self._applicant(request)
            self._links.broadcast(request)

    def withdraw(self) -> None:
        if self.own:
            self._applicants.pop(self.own.request.key, None)
            self.own = None

    def on_request(self, request: Request) -> None:
        match request:
            case AskForSeat(human) if not self._has_seat and not self.own:
                self.ask(human)
            case AnswerLatecomer(admit) if applicant := self.unanswered():
                self._match.sign(SeatGranted(applicant.id) if admit else SeatRefused(applicant.id))

    def on_linked(self, link: Link) -> None:
        for answer in list(self._answers.values())[-_RESENT_ANSWERS:] if self._has_seat else ():
            link.send(answer.message)

    def on_message(self, link: Link, message: Message) -> None:
        if isinstance(message, SeatRequest):
            self._on_asked(link, message)

    def _on_asked(self, link: Link, request: SeatRequest) -> None:
        """From the asker, or passed on by a player."""
        now, roster, direct = self._env.now(), self._log.genesis.roster, link.key == request.key
        if request.key in (*roster, self._context.credentials.identity.key) or not (direct or link.key in roster):
            return
        applicant = self._applicants.get(request.key)
        if applicant is None:
            quiet = direct and now - self._refused_at.get(link.wire.host, -math.inf) < _QUIET_AFTER_REFUSAL
            if quiet or len(self._applicants) >= _MOST_WAITING or not clean_name(request.name):
                return
            applicant = self._applicants[request.key] = self._applicant(request)
        elif applicant.request != request:
            return
        applicant.heard_at, applicant.host = now, link.wire.host if direct else applicant.host
        is_due = now - applicant.relayed_at >= _RELAY_GAP if direct else applicant.relayed_at == -math.inf
        if is_due and self._log.me is not None:
            applicant.relayed_at = now
            self._links.broadcast(request, but=link)

    def take_talk(self, notice: Notice[Talk]) -> bool:
        return is_notice(notice, SeatAnswer) and self._take_answer(notice)

    def _take_answer(self, answer: Notice[SeatAnswer]) -> bool:
        given = sum(author == answer.author for _, author in self._answers)
        if given >= _MOST_ANSWERS or (answer.says.request, answer.author) in self._answers:
            return False
        applicant = next((applicant for applicant in self.pending() if applicant.id == answer.says.request), None)
        self._answers[answer.says.request, answer.author] = answer
        if applicant and self.refuser(applicant) is not None:
            self._refused_at[applicant.host] = self._env.now()
            seat = self._log.genesis.speaker(answer.author)
            self._context.chat.announce(self.refusal(applicant, answer.author), seat.home)
        return True

    def refusal(self, applicant: Applicant, refuser: int) -> Reason:
        return Reason("seat_refused", name=self._log.genesis.name_of(refuser), guest=clean_name(applicant.request.name))

    def tick(self) -> None:
        now = self._env.now()
        self._applicants = {
            key: applicant
            for key, applicant in self._applicants.items()
            if applicant is self.own or now - applicant.heard_at < SILENCE
        }

    def _applicant(self, request: SeatRequest) -> Applicant:
        return Applicant(request, digest("seat", request.value), self._env.now())
