"""Finding why a match cannot simply go on: who is awaited, and what can be done."""

import math
from collections.abc import Iterable
from dataclasses import replace

from net.log.notices import DesyncReport
from net.log.state import Desync
from net.match.history import TurnHistory
from net.match.latecomers import Applicant, Latecomers
from net.match.next_lobby import NextLobby
from net.match.parts import MatchContext, MatchPart
from net.match.signer import Signer, idle_limit
from net.match.table_talk import TableTalk
from net.types.reasons import Reason, Remedy, Trouble
from net.types.text import clean_chat, clean_name

_SLOW_DEAL = 30.0
_MAY_CONTINUE = Reason("may_continue")


class TroubleFinder(MatchPart):
    def __init__(self, match: MatchContext, signer: Signer | None) -> None:
        super().__init__(match)
        self._signer = signer
        self._history = match.part(TurnHistory)
        self._talk = match.part(TableTalk)
        self._latecomers = match.part(Latecomers)
        self._next_lobby = match.part(NextLobby)

    def find(self, waited: float) -> Trouble | None:
        trouble = self._of_ending() if self._log.halted or self._log.now.over else self._of_table(waited)
        if self._next_lobby.awaits_host:
            return Trouble(Reason("awaiting_lobby", name=self._name(0)))
        if (inviter := self._contacts.inviter()) is not None:
            offer = self._invitation(inviter)
        elif (asker := self._next_lobby.asker()) is not None:
            offer = Reason("lobby_wanted", name=self._name(asker))
        else:
            return trouble
        if not (trouble or self._log.now.over or self._is_left_alone()):
            return trouble
        remedies = (Remedy.DROP,) if trouble and Remedy.DROP in trouble.remedies else ()
        causes = filter(None, (trouble.reason, trouble.advice) if trouble else ())
        return Trouble(offer, (Remedy.FOLLOW, *remedies), causes=tuple(causes))

    def _invitation(self, inviter: int) -> Reason:
        log, name = self._log, self._name(inviter)
        if log.now.over and not log.void:
            return Reason("rematch_opened", name=name)
        later = [advert for advert in self._contacts.adverts_of(inviter) if advert.lobby != log.genesis.lobby]
        if log.now.state and any(advert.phase != "lobby" or not advert.continued for advert in later):
            return Reason("played_on", name=name)
        return Reason("continuation_opened", name=name)

    def _is_left_alone(self) -> bool:
        return not any(peer != self._log.me and self._contacts.reaches(peer) for peer in self._log.now.active)

    def _of_ending(self) -> Trouble | None:
        log, causes = self._log, []
        if log.fatal:
            causes = [Reason("proved_by", cause=log.fatal.cause) if log.fatal.cause else Reason("proved")]
            causes += [Reason("evidence_saved", path=self._store.replay)] if self._store.replay else []
        if log.void:
            return Trouble(Reason("void", offence=log.accusation), self._continue(), causes=tuple(causes))
        return Trouble(Reason("result_flagged", offence=log.accusation), causes=tuple(causes)) if log.fatal else None

    def ballot(self, waited: float) -> dict[int, bool]:
        """For each peer with a say in the open ballot, if there is one, whether it has voted."""
        log = self._log
        if log.now.head in log.open_ballots or (self._signer and self._signer.is_offered_ballot(waited)):
            ballot = log.ballot(log.now.head)
            return {voter: voter in ballot.yes for voter in ballot.voters}
        if applicant := self._applicant():
            return {voter: voter not in self._latecomers.awaited(applicant) for voter in self._latecomers.voters}
        return {}

    def _applicant(self) -> Applicant | None:
        return self._latecomers.own or self._latecomers.unanswered() or next(iter(self._latecomers.pending()), None)

    def _of_table(self, waited: float) -> Trouble | None:
        """A latecomer's question comes first while it is this computer's to answer, and otherwise last."""
        applicant, seated = self._applicant(), self._signer is not None and not self._signer.resigned
        awaited = self._latecomers.awaited(applicant) if applicant else frozenset()
        guest = clean_name(applicant.request.name) if applicant else ""
        if applicant and self._log.me in awaited:
            question = Reason("seat_asked", guest=guest, planet=applicant.request.home)
            return Trouble(question, (Remedy.ADMIT, Remedy.REFUSE), Reason("dealt_again"))
        waiting = Trouble(Reason("awaiting_admission", names=self._names(awaited), guest=guest)) if awaited else None
        if waiting and self._latecomers.own:
            return waiting
        if (pausers := self._talk.pausers) or self._talk.paused_by:
            causes = (Reason("anyone_resumes"),) if len(self._log.genesis.roster) > 1 else ()
            remedies = (Remedy.UNPAUSE,) if seated else ()
            if self._talk.paused_by:
                return Trouble(Reason("paused_all", name=self._talk.paused_by), remedies, causes=causes)
            return Trouble(Reason("paused", names=self._names(pausers)), remedies, causes=causes)
        return self._of_play(waited) or (None if self._is_acting() else waiting)

    def _is_acting(self) -> bool:
        return bool(self._signer and self._signer.acting)

    def _of_play(self, waited: float) -> Trouble | None:
        log, now = self._log, self._log.now
        assert now.writer is not None
        name = self._name(now.writer)
        if now.state is None:
            causes = (Reason("may_give_up_deal"),) if self._signer else ()
            if not self._contacts.reaches(now.writer):
                return Trouble(Reason("deal_out_of_reach", name=name), self._continue(), causes=causes)
            slow = Trouble(Reason("deal_unanswered", name=name), self._continue(), causes=causes)
            return slow if waited >= _SLOW_DEAL else None
        if (gone := self._next_lobby.blocking_voters()) and not self._is_acting():
            blocked = Reason("vote_blocked", names=self._names(gone))
            if self._signer is None:
                return Trouble(blocked, causes=(Reason("players_decide"),))
            return Trouble(blocked, (Remedy.CONTINUE,), Reason("wait_or_continue"), (_MAY_CONTINUE,))
        stall = self._stall(now.writer, waited)
        if stall and now.head in log.open_ballots and log.me in (ballot := log.ballot(now.head)).yes:
            waiting = Reason("awaiting_votes", names=self._names(ballot.undecided), name=self._on_turn(now.writer))
            return Trouble(waiting, self._continue(), causes=(_MAY_CONTINUE,))
        if log.me is not None and now.drops[log.me] and not (self._signer and self._signer.resigned):
            if log.me not in {notice.author for notice in log.waiting_returns()}:
                return Trouble(Reason("seat_taken"), (Remedy.RETURN,))
            if not stall:
                return Trouble(Reason("awaiting_return", name=name))
        return self._with_advice(now.writer, stall, waited) if stall else None

    def _stall(self, writer: int, waited: float) -> Trouble | None:
        log, name = self._log, self._name(writer)
        rejection = log.rejections.get(log.now.head)
        if isinstance(rejection, Desync):
            return Trouble(Reason("desync", name=name), causes=self._desync_causes(log.now.head))
        if rejection:
            return Trouble(Reason("illegal_move", name=name, cause=str(rejection)))
        if writer == log.me:
            return None
        if self._contacts.has_left(writer):
            return Trouble(Reason("has_left", name=name))
        if not self._contacts.reaches(writer):
            return Trouble(Reason("out_of_reach", name=name))
        head = self._match.sync.head_of(self._contacts.link_to(writer))
        if head and head != log.now.head and writer in log.signers(DesyncReport, head):
            return Trouble(Reason("desync_elsewhere", name=name), causes=self._desync_causes(head))
        return Trouble(Reason("idle", name=self._on_turn(writer))) if waited >= idle_limit(log.genesis.timer) else None

    def _with_advice(self, writer: int, stall: Trouble, waited: float) -> Trouble:
        if self._signer is None:
            return replace(stall, causes=(*stall.causes, Reason("players_decide")))
        if self._signer.is_offered_ballot(waited):
            return replace(stall, advice=Reason("can_vote"), remedies=(Remedy.DROP,))
        if self._signer.can_vote():
            left = idle_limit(self._log.genesis.timer) - waited
            left = (
                left
                if self._contacts.reaches(writer)
                else self._context.config.patience - self._contacts.absence(writer)
            )
            return replace(stall, advice=Reason("can_vote_in", seconds=math.ceil(left)))
        away = [voter for voter in self._log.ballot(self._log.now.head).voters if not self._contacts.reaches(voter)]
        advice = Reason("away_too", names=self._names(away)) if away else Reason("wait_or_continue")
        return replace(stall, advice=advice, remedies=(Remedy.CONTINUE,), causes=(*stall.causes, _MAY_CONTINUE))

    def _desync_causes(self, head: bytes) -> tuple[Reason, ...]:
        field, path = self._history.desyncs.get(head, (None, None))
        causes = (
            Reason("rejected_here", cause=str(self._log.rejections[head])) if head in self._log.rejections else None,
            Reason("first_difference", field=clean_chat(field[:60])) if field else None,
            Reason("report_saved", path=path) if path else None,
        )
        return tuple(filter(None, causes))

    def _continue(self) -> tuple[Remedy, ...]:
        return (Remedy.CONTINUE,) if self._signer else ()

    def _name(self, peer: int) -> str:
        return self._log.genesis.name_of(peer)

    def _on_turn(self, writer: int) -> str:
        """Several people may share that computer."""
        return self._log.genesis.speaker(writer, self._log.now.state).name

    def _names(self, peers: Iterable[int]) -> tuple[str, ...]:
        return tuple(map(self._name, sorted(peers)))
