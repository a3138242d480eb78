"""The top line when a match cannot simply go on: who is awaited, and what can be done."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from net.log.ledger import Desync
from net.log.log import Log
from net.match.chronicle import Chronicle
from net.match.contacts import Contacts
from net.match.gossip import Gossip
from net.match.keeper import Keeper
from net.match.member import Member, idle_limit
from net.text import clean_chat
from net.views import Remedy, Trouble

_SLOW_DEAL = 30.0
_WAIT_OR_CONTINUE = (
    "The match is saved, and goes on as soon as they are back. "
    "Or continue without them: a new match from this position, with the cards dealt afresh."
)
_ABOUT_DROPPING = "If all the other players agree, a bot plays their seat, without cards, until they return."


def disk_trouble(error: OSError, folder: Path, consequence: str) -> Trouble:
    cause = error.strerror or "The disk refuses"
    return Trouble(
        f"Cannot write to the data folder. {consequence}",
        detail=f"{cause}: {folder}. Free some space, fix the folder's permissions or choose another with --data-dir.",
    )


@dataclass
class Troubles:
    log: Log
    member: Member | None
    contacts: Contacts
    gossip: Gossip
    keeper: Keeper
    chronicle: Chronicle
    patience: float

    def find(self, waited: float) -> Trouble | None:
        trouble = self._of_ending() if self.log.halted or self.log.now.over else self._of_play(waited)
        inviter = self.contacts.inviter()
        if inviter is None or not (trouble or self.log.now.over or self._is_left_alone()):
            return trouble
        purpose = "a rematch" if self.log.now.over and not self.log.void else "a lobby to continue from here"
        remedies = (Remedy.DROP,) if trouble and Remedy.DROP in trouble.remedies else ()
        text = f"{self._name(inviter)} has opened {purpose}."
        return Trouble(text, (Remedy.FOLLOW, *remedies), trouble.text if trouble else "")

    def _is_left_alone(self) -> bool:
        return not any(peer != self.log.me and self.contacts.reaches(peer) for peer in self.log.now.active)

    def _of_ending(self) -> Trouble | None:
        log, detail = self.log, ""
        if log.fatal:
            saved = f" The evidence is in {self.keeper.replay}" if self.keeper.replay else ""
            detail = f"Their own signature proves it{log.fatal.particulars and ': '}{log.fatal.particulars}.{saved}"
        if log.void:
            return Trouble(f"The match is void: {log.accusation}.", self._continue(), detail)
        return Trouble(f"The result stands, but {log.accusation}.", detail=detail) if log.fatal else None

    def _of_play(self, waited: float) -> Trouble | None:
        log, now = self.log, self.log.now
        assert now.writer is not None
        if now.state is None:
            if self.contacts.reaches(now.writer) and waited < _SLOW_DEAL:
                return None
            why = "does not answer" if self.contacts.reaches(now.writer) else "is out of reach"
            detail = "The same deal goes on when they are back. Or give it up, and open a new lobby."
            return Trouble(f"The deal is waiting for {self._name(now.writer)}, who {why}.", self._continue(), detail)
        ballot = log.ballot(now.head)
        if ballot.binds(log.me):
            missing = ballot.voters - ballot.yes
            text = f"Waiting for {self._names(missing)} to vote on dropping {self._name(now.writer)}."
            return Trouble(text, self._continue(), f"{_ABOUT_DROPPING} {_WAIT_OR_CONTINUE}")
        stall = self._stall(now.writer, waited)
        if log.me is not None and now.drops[log.me] and not (self.member and self.member.resigned):
            if log.me not in {notice.author for notice in log.waiting_returns()}:
                return Trouble("The others let a bot play for you. Take your seat back when ready.", (Remedy.RETURN,))
            if not stall:
                return Trouble(f"A bot played for you. Waiting for {self._name(now.writer)} to let you back in.")
        return self._with_remedy(now.writer, stall, waited) if stall else None

    def _stall(self, writer: int, waited: float) -> Trouble | None:
        log, name = self.log, self._name(writer)
        rejection = log.rejections.get(log.now.head)
        if isinstance(rejection, Desync):
            return Trouble(f"Desync: {name}'s move does not fit this game.", detail=self._desync_detail(log.now.head))
        if rejection:
            return Trouble(f"{name} sent a move that is not allowed.", detail=f"It was rejected: {rejection}.")
        if writer == log.me:
            return None
        if not self.contacts.reaches(writer):
            return Trouble(f"Waiting for {name}, who is out of reach.")
        head = self.gossip.head_of(self.contacts.link_to(writer))
        if head and head != log.now.head and writer in log.signers("report", head):
            return Trouble(f"Desync: waiting for {name}, whose game differs.", detail=self._desync_detail(head))
        if waited >= idle_limit(log.genesis.timer):
            return Trouble(f"Waiting for {name}, who has not moved for a long time.")
        return None

    def _with_remedy(self, writer: int, stall: Trouble, waited: float) -> Trouble:
        member, ballot = self.member, self.log.ballot(self.log.now.head)
        remedies: tuple[Remedy, ...] = ()
        if member is None:
            advice, detail = "", "The players can wait, or carry on with a bot."
        elif member.is_offered_ballot(waited):
            advice, detail, remedies = "You can vote for a bot to play on.", _ABOUT_DROPPING, (Remedy.DROP,)
        elif member.can_vote():
            reached = self.contacts.reaches(writer)
            left = (
                idle_limit(self.log.genesis.timer) - waited
                if reached
                else self.patience - self.contacts.absence(writer)
            )
            advice, detail = f"You can vote for a bot in {math.ceil(left)} s.", _ABOUT_DROPPING
        else:
            away = [voter for voter in ballot.voters if not self.contacts.reaches(voter)]
            advice = f"{self._names(away)} {'are' if away[1:] else 'is'} away too." if away else "Wait, or continue."
            detail, remedies = _WAIT_OR_CONTINUE, (Remedy.CONTINUE,)
        return Trouble(f"{stall.text} {advice}".strip(), remedies, f"{stall.detail} {detail}".strip())

    def _desync_detail(self, head: bytes) -> str:
        field, path = self.chronicle.desyncs.get(head, (None, None))
        parts = (
            f"Here, {self.log.rejections[head]}." if head in self.log.rejections else "",
            f"The first difference is in {clean_chat(field[:60])}." if field else "",
            f"A report is in {path}." if path else "",
        )
        return " ".join(filter(None, parts))

    def _continue(self) -> tuple[Remedy, ...]:
        return (Remedy.CONTINUE,) if self.member else ()

    def _name(self, peer: int) -> str:
        return self.log.genesis.name_of(peer)

    def _names(self, peers: Iterable[int]) -> str:
        return " and ".join(map(self._name, sorted(peers)))
