"""Finding why a match cannot simply go on: who is awaited, and what can be done."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from net.log.log import Log
from net.log.state import Desync
from net.match.contacts import Contacts
from net.match.history import TurnHistory
from net.match.latecomers import Applicant, Latecomers
from net.match.log_sync import LogSync
from net.match.signer import Signer, idle_limit
from net.match.store import MatchStore
from net.match.table_talk import TableTalk
from net.types.reasons import Reason, Remedy, Trouble
from net.types.text import clean_chat, clean_name

_SLOW_DEAL = 30.0


@dataclass
class TroubleFinder:
    log: Log
    signer: Signer | None
    contacts: Contacts
    sync: LogSync
    store: MatchStore
    history: TurnHistory
    talk: TableTalk
    latecomers: Latecomers
    patience: float

    def find(self, waited: float) -> Trouble | None:
        trouble = self._of_ending() if self.log.halted or self.log.now.over else self._of_table(waited)
        inviter = self.contacts.inviter()
        if inviter is None or not (trouble or self.log.now.over or self._is_left_alone()):
            return trouble
        name, rematch = self._name(inviter), self.log.now.over and not self.log.void
        reason = Reason("rematch_opened", name=name) if rematch else Reason("continuation_opened", name=name)
        remedies = (Remedy.DROP,) if trouble and Remedy.DROP in trouble.remedies else ()
        causes = filter(None, (trouble.reason, trouble.advice) if trouble else ())
        return Trouble(reason, (Remedy.FOLLOW, *remedies), causes=tuple(causes))

    def _is_left_alone(self) -> bool:
        return not any(peer != self.log.me and self.contacts.reaches(peer) for peer in self.log.now.active)

    def _of_ending(self) -> Trouble | None:
        log, causes = self.log, []
        if log.fatal:
            causes = [Reason("proved_by", cause=log.fatal.cause) if log.fatal.cause else Reason("proved")]
            causes += [Reason("evidence_saved", path=self.store.replay)] if self.store.replay else []
        if log.void:
            return Trouble(Reason("void", offence=log.accusation), self._continue(), causes=tuple(causes))
        return Trouble(Reason("result_flagged", offence=log.accusation), causes=tuple(causes)) if log.fatal else None

    def ballot(self, waited: float) -> dict[int, bool]:
        """For each peer with a say in the open ballot, if there is one, whether it has voted."""
        log = self.log
        if log.now.head in log.open_ballots or (self.signer and self.signer.is_offered_ballot(waited)):
            ballot = log.ballot(log.now.head)
            return {voter: voter in ballot.yes for voter in ballot.voters}
        if applicant := self._applicant():
            return {voter: voter not in self.latecomers.awaited(applicant) for voter in self.latecomers.voters}
        return {}

    def _applicant(self) -> Applicant | None:
        return self.latecomers.own or self.latecomers.unanswered() or next(iter(self.latecomers.pending()), None)

    def _of_table(self, waited: float) -> Trouble | None:
        """A latecomer's question comes first while it is this computer's to answer, and otherwise last."""
        applicant, seated = self._applicant(), self.signer is not None and not self.signer.resigned
        awaited = self.latecomers.awaited(applicant) if applicant else frozenset()
        guest = clean_name(applicant.request.name) if applicant else ""
        if applicant and self.log.me in awaited:
            return Trouble(
                Reason("seat_asked", guest=guest, planet=applicant.request.home), (Remedy.ADMIT, Remedy.REFUSE)
            )
        waiting = Trouble(Reason("awaiting_admission", names=self._names(awaited), guest=guest)) if awaited else None
        if waiting and self.latecomers.own:
            return waiting
        if pausers := self.talk.pausers:
            return Trouble(Reason("paused", names=self._names(pausers)), (Remedy.UNPAUSE,) if seated else ())
        return self._of_play(waited) or (None if self.signer and self.signer.acting else waiting)

    def _of_play(self, waited: float) -> Trouble | None:
        log, now = self.log, self.log.now
        assert now.writer is not None
        name = self._name(now.writer)
        if now.state is None:
            if not self.contacts.reaches(now.writer):
                return Trouble(Reason("deal_out_of_reach", name=name), self._continue())
            return Trouble(Reason("deal_unanswered", name=name), self._continue()) if waited >= _SLOW_DEAL else None
        ballot = log.ballot(now.head)
        if ballot.binds(log.me):
            missing = self._names(ballot.voters - ballot.yes)
            return Trouble(Reason("awaiting_votes", names=missing, name=name), self._continue())
        stall = self._stall(now.writer, waited)
        if log.me is not None and now.drops[log.me] and not (self.signer and self.signer.resigned):
            if log.me not in {notice.author for notice in log.waiting_returns()}:
                return Trouble(Reason("seat_taken"), (Remedy.RETURN,))
            if not stall:
                return Trouble(Reason("awaiting_return", name=name))
        return self._with_advice(now.writer, stall, waited) if stall else None

    def _stall(self, writer: int, waited: float) -> Trouble | None:
        log, name = self.log, self._name(writer)
        rejection = log.rejections.get(log.now.head)
        if isinstance(rejection, Desync):
            return Trouble(Reason("desync", name=name), causes=self._desync_causes(log.now.head))
        if rejection:
            return Trouble(Reason("illegal_move", name=name, cause=str(rejection)))
        if writer == log.me:
            return None
        if self.contacts.has_left(writer):
            return Trouble(Reason("has_left", name=name))
        if not self.contacts.reaches(writer):
            return Trouble(Reason("out_of_reach", name=name))
        head = self.sync.head_of(self.contacts.link_to(writer))
        if head and head != log.now.head and writer in log.signers("report", head):
            return Trouble(Reason("desync_elsewhere", name=name), causes=self._desync_causes(head))
        return Trouble(Reason("idle", name=name)) if waited >= idle_limit(log.genesis.timer) else None

    def _with_advice(self, writer: int, stall: Trouble, waited: float) -> Trouble:
        if self.signer is None:
            return replace(stall, causes=(*stall.causes, Reason("players_decide")))
        if self.signer.is_offered_ballot(waited):
            return replace(stall, advice=Reason("can_vote"), remedies=(Remedy.DROP,))
        if self.signer.can_vote():
            left = idle_limit(self.log.genesis.timer) - waited
            left = left if self.contacts.reaches(writer) else self.patience - self.contacts.absence(writer)
            return replace(stall, advice=Reason("can_vote_in", seconds=math.ceil(left)))
        away = [voter for voter in self.log.ballot(self.log.now.head).voters if not self.contacts.reaches(voter)]
        advice = Reason("away_too", names=self._names(away)) if away else Reason("wait_or_continue")
        return replace(stall, advice=advice, remedies=(Remedy.CONTINUE,))

    def _desync_causes(self, head: bytes) -> tuple[Reason, ...]:
        field, path = self.history.desyncs.get(head, (None, None))
        causes = (
            Reason("rejected_here", cause=str(self.log.rejections[head])) if head in self.log.rejections else None,
            Reason("first_difference", field=clean_chat(field[:60])) if field else None,
            Reason("report_saved", path=path) if path else None,
        )
        return tuple(filter(None, causes))

    def _continue(self) -> tuple[Remedy, ...]:
        return (Remedy.CONTINUE,) if self.signer else ()

    def _name(self, peer: int) -> str:
        return self.log.genesis.name_of(peer)

    def _names(self, peers: Iterable[int]) -> tuple[str, ...]:
        return tuple(map(self._name, sorted(peers)))
