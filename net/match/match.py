"""The state of a running match, for a player or a spectator."""

from dataclasses import replace

from net.context import EarlierMatch, PeerContext, disk_trouble
from net.links.link import Link
from net.links.manager import SILENCE
from net.links.refusals import REFUSALS
from net.links.state import Failure, PeerState
from net.log.log import Log
from net.log.notices import NONCE_SIZE, HintTaken, Invitation, SteppingOut, YesVote
from net.log.records import read_record, record_id
from net.log.snapshots import snapshot_of
from net.match.clock import TurnClock
from net.match.continuations import Continuations
from net.match.history import TurnHistory
from net.match.latecomers import Latecomers
from net.match.next_lobby import NextLobby
from net.match.parts import MatchContext
from net.match.results import ResultFiler
from net.match.served_seats import ServedSeats
from net.match.signer import Signer
from net.match.spectator_list import SpectatorList
from net.match.spectators import Spectators
from net.match.table_talk import TableTalk
from net.match.team_talk import TeamTalk
from net.match.troubles import TroubleFinder
from net.storage.journal import Journal
from net.storage.resuming import Restored
from net.types.addresses import Address, BadAddress, parse_address
from net.types.adverts import GameAdvert
from net.types.reasons import Reason, Remedy, Trouble
from net.types.requests import AddAddress, Close, Play, RemoveSpectator, Request, TakeHint, VoteToDrop
from net.types.snapshots import Human, Phase, Seat, Snapshot
from net.wire.identity import follows
from net.wire.messages import Begin, Have, Hello, Lock, Message, SignedRecord, Watching
from net.wire.versions import LINK_VERSION

_STALLED_DEAL = 30.0


class Match(PeerState):
    """It passes each event on to its parts, and does only what takes several of them."""

    def __init__(
        self,
        context: PeerContext,
        log: Log,
        journal: Journal | None,
        *,
        resumed: bool,
        earlier: EarlierMatch | None = None,
    ) -> None:
        self.shared = shared = MatchContext(context, log, journal, earlier)
        self.log, self.store, self.contacts = log, shared.store, shared.contacts
        self.wishes: tuple[Human, ...] = ()  # Who came here for a seat, not to watch.
        self._context, self._links = context, context.links
        self._resumed = resumed
        self._has_met_player = not resumed
        self._opened_at = context.env.now()
        shared.catching_up = resumed and log.me is None and not log.now.over
        self._spectator_list = shared.part(SpectatorList)
        self._spectators = shared.part(Spectators)
        self._history = shared.part(TurnHistory)
        self._clock = shared.part(TurnClock)
        self._talk = shared.part(TableTalk)
        self._served = shared.part(ServedSeats)
        self._team = shared.part(TeamTalk)
        self._results = shared.part(ResultFiler)
        self.latecomers = shared.part(Latecomers)
        self._next_lobby = shared.part(NextLobby)
        self.continuations = shared.part(Continuations)
        self.signer = None if log.me is None else Signer(shared)
        self.troubles = TroubleFinder(shared, self.signer)

    @property
    def waited(self) -> float:
        return self._clock.waited

    @property
    def paused(self) -> bool:
        return self._clock.paused_at is not None

    @property
    def humans(self) -> tuple[Human, ...]:
        """Who at this computer would sit down in the next lobby."""
        if applicant := self.latecomers.own:
            return (Human(applicant.request.name, applicant.request.home),)
        genesis = self.log.genesis
        return self.wishes or tuple(Human(genesis.own_name(seat), seat.home) for seat in genesis.humans_of(self.log.me))

    def restore(self, restored: Restored) -> None:
        self.contacts.restore(restored.addresses)
        for part in self.shared.parts:
            part.restore(restored)
        self._follow_log()
        if restored.clock:
            self._clock.set_to(restored.clock, ran_on=len(self.log.now.active) > 1 and not self.paused)

    def as_earlier(self) -> EarlierMatch | None:
        """What a continuation of this match would take over."""
        log, earlier, pausers = self.log, self.shared.earlier, self._talk.pausers
        if log.now.over:
            return None
        if log.now.state is None:
            return earlier and replace(earlier, genesis=log.genesis)
        turns = (*self._history.earlier_turns, *self._history.turns)
        return EarlierMatch(log.genesis, log.now.state, turns, bool(pausers), log.me in pausers)

    def come_back(self, why: Reason) -> None:
        self._resumed = True
        self._context.chat.announce(Reason("back_in_match"))
        for part in self.shared.parts:
            part.come_back(why)

    def say_goodbye(self) -> None:
        """The player leaves on purpose, so the others need not wait."""
        log = self.log
        if self.signer and not (self.signer.resigned or log.now.over or log.halted):
            self._clock.save(on_turn=False, leaving=True)
            self.shared.sign(SteppingOut(self._context.env.random(NONCE_SIZE)))
            self.send_what_is_queued()

    def send_what_is_queued(self) -> None:
        if self.store.commit():
            self._links.flush()

    def enter(self) -> None:
        """Take over the links of the lobby."""
        self._links.dialler.start_afresh()
        for part in self.shared.parts:
            part.enter()
        for link in list(self._links.by_key.values()):
            self.on_linked(link)
            self.send_heartbeat(link)

    def on_request(self, request: Request) -> None:
        signer = self.signer
        match request:
            case Play(actions, finish) if signer and not self._is_held():
                signer.play(actions, finish=finish)
            case VoteToDrop() if signer and not self.paused and signer.is_offered_ballot(self.waited):
                self.shared.sign(YesVote(self.log.now.head))
            case TakeHint() if signer and signer.acting and self._context.networked:
                self._talk.note_hint(self.log.genesis.seat_of(signer.acting))
            case RemoveSpectator(address) if self._may_remove():
                self._spectator_list.remove([address])
            case AddAddress(typed):
                try:
                    self.contacts.add_typed(parse_address(typed))
                except BadAddress as error:
                    self._context.chat.announce(error.reason)
            case _:
                for part in self.shared.parts:
                    part.on_request(request)

    def accepts_connections(self) -> bool:
        return self.signer is not None and not self.store.failure

    def accepts_listener(self, hello: Hello, address: Address) -> bool:
        is_other = hello.key != self._context.credentials.identity.key and self.knows_key(hello.key)
        return is_other and hello.lobby == self.log.genesis.lobby and hello.key not in self._links.by_key

    def knows_key(self, key: bytes) -> bool:
        return key in self.log.genesis.roster

    def refusal_for(self, key: bytes, host: str) -> str | None:
        if self.knows_key(key):
            return None
        if host in self._context.removed:
            return "removed"
        return None if self.log.genesis.spectators else "no spectators"

    def on_linked(self, link: Link) -> None:
        peer = self.log.genesis.peer_of(link.key)
        if peer is not None and self.log.me == 0 and (lock := self._context.credentials.lock) is not None:
            link.send(Lock(lock))
        link.send(Begin(self.log.genesis.value))
        if not self.signer:
            link.send(Watching(self._context.name))
        if peer is not None:
            self.contacts.note_return(peer)
            link.set_rate(player=True)
            self._has_met_player = True
            self.contacts.learn(peer, link.address, first_hand=True)
            self.shared.send_heartbeats(but=link)
        for part in self.shared.parts:
            part.on_linked(link)

    def on_unlinked(self, link: Link, bye: str | None) -> None:
        if bye == "crowded" and not self.signer:
            self._spectators.on_sent_on()
        if bye == "removed" and not self.signer:
            self._context.close(REFUSALS[bye])
        elif self.knows_key(link.key):
            self.shared.send_heartbeats()
            if self.log.genesis.peer_of(link.key) in self.log.signers(Invitation):
                self._links.dialler.start_afresh()  # Its lobby must be seen before anyone follows.

    def on_dial_failed(self, address: Address, failure: Failure) -> None:
        moved_on = failure.hello is not None and follows(failure.hello.lobby, self.log.genesis.lobby)
        self.contacts.note_new_lobby(address, moved_on)
        if failure.reason == "removed" and not (self.signer or self._links.by_key):
            self._context.close(REFUSALS["removed"])

    def send_heartbeat(self, link: Link) -> None:
        link.send(self.shared.heartbeat())
        if self.latecomers.own:
            link.send(self.latecomers.own.request)

    def is_duplicate(self, message: Message) -> bool:
        identifier = record_id(message) if isinstance(message, SignedRecord) else None
        if identifier in self.log.overruled:  # Its sender is owed the answer.
            return False
        return identifier in self.log.known or identifier in self._talk.heard or identifier in self._team.heard

    def on_message(self, link: Link, message: Message) -> None:
        match message:
            case SignedRecord(body, signature):
                self.shared.receive(read_record(self.log.genesis, message.kind, [body, signature]), link)
            case Have(head, length, linked):
                self.contacts.on_report(link, linked)
                if head is not None:
                    self.shared.sync.on_have(link, head, length, self._context.env.now())
            case _:
                for part in self.shared.parts:
                    part.on_message(link, message)

    def tick(self) -> None:
        if not self._context.networked:
            return
        self.contacts.tick(dial=not self.store.failure)
        if self.signer:
            self._context.env.advertise(self._advert())
        for part in self.shared.parts:
            part.tick()

    def do_due_work(self) -> bool:
        self._follow_log()
        while self.signer and not self._is_blocked_by_disk():
            head = self.log.now.head
            self.signer.sign_what_is_due(self.waited, held=self._is_held())
            if self.log.now.head == head:
                break
            self._follow_log()
        self._clock.save(on_turn=bool(self.signer and self.signer.acting))
        if may_send := self.store.commit():
            self.continuations.replace_earlier_match()
            self._results.file(self.waited)
            self.shared.sync.pump(self._context.env.now())
        else:
            self._links.close_all()
        if not self.shared.catching_up and (step := self._next_step()):
            self._context.request(step)
        return may_send

    def snapshot(self) -> Snapshot:
        if self.shared.catching_up or (self.wishes and not self.latecomers.own and not self._has_missed_the_end()):
            return Snapshot(Phase.CONNECTING, game=self.log.genesis.game, spectating=True)
        log, signer, links = self.log, self.signer, self._links.by_key.values()
        snapshot = snapshot_of(log, self._history.turns, self.contacts.reaches)
        return replace(
            snapshot,
            seats=self._with_table_talk(snapshot.seats),
            earlier_turns=self._history.earlier_turns,
            trouble=self._trouble(),
            hosting=log.me == 0,
            spectators=self._spectator_list.everyone(),
            may_remove=self._may_remove(),
            resumed=self._resumed,
            hands=signer.hands() if signer else {},
            shared=self._team.shared(),
            acting=signer.acting if signer and not self._is_blocked_by_disk() else None,
            playing_out=signer is not None and signer.playing_out,
            turn_began=self._clock.began,
            paused_at=self._clock.paused_at,
            free_homes=() if signer or self.latecomers.own else self.latecomers.free_homes(),
            delivered=log.confirmed and all(self.shared.sync.head_of(link) == log.now.head for link in links),
            replay=self.store.replay if not log.void else None,
        )

    def leave(self) -> None:
        self._results.file(self.waited, leaving=True)
        journal, self.store.journal = self.store.journal, None
        if journal and journal.file:
            journal.file.close(delete=self.store.finished and not self.store.failure)

    def _may_remove(self) -> bool:
        present = filter(self.contacts.reaches, sorted(self.latecomers.voters))
        return self.signer is not None and self.log.me in (0, next(present, None))

    def _next_step(self) -> Request | None:
        """The request that leaves this match, once one is due."""
        return self.continuations.due or self._next_lobby.next_step() or self._seek_seat()

    def _is_held(self) -> bool:
        return self.paused or self._next_lobby.holds_play

    def _has_missed_the_end(self) -> bool:
        """A player of the earlier match came for their seat, and is shown the result instead."""
        return bool(self.wishes) and self.shared.earlier is not None and self.log.now.over

    def _seek_seat(self) -> Close | None:
        """For a latecomer: ask when the position is known, and give up when there is no hope."""
        latecomers, log = self.latecomers, self.log
        if self._has_missed_the_end():
            latecomers.withdraw()
            return None
        if self.wishes and not latecomers.own:
            latecomers.ask(self.wishes[0])
        applicant = latecomers.own
        if applicant and (refuser := latecomers.refuser(applicant)) is not None:
            trouble = Trouble(latecomers.refusal(applicant, refuser))
        elif (applicant.request.home in latecomers.free_homes() if applicant else not self.wishes) or (
            log.now.state is None and not log.halted and self.waited < _STALLED_DEAL
        ):
            return None
        else:
            trouble = REFUSALS["begun"]
        latecomers.withdraw()
        return Close(trouble) if self.wishes else None

    def _with_table_talk(self, seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
        votes, count = self.troubles.ballot(self.waited), self._talk.count
        holders = self._served.holders
        return tuple(
            seat
            if seat.bot
            else replace(
                seat, voted=votes.get(config.peer), hints=count(HintTaken, number), holder=holders.get(seat.home, "")
            )
            for number, (seat, config) in enumerate(zip(seats, self.log.genesis.seats, strict=True))
        )

    def _is_blocked_by_disk(self) -> bool:
        """Nothing may be sent that is not on disk. Alone, nothing is sent anyway."""
        return self.store.failure is not None and self._context.networked

    def _trouble(self) -> Trouble | None:
        folder = self._context.env.disk.folder
        if self.store.failure:
            consequence = Reason("waits_for_disk") if self._is_blocked_by_disk() else Reason("not_saved")
            return disk_trouble(self.store.failure, folder, consequence)
        trouble = self.troubles.find(self.waited)
        if went_on := self.continuations.trouble_instead(trouble):
            return went_on
        if trouble is None and self._has_missed_the_end():
            return Trouble(Reason("went_on"))
        if trouble is None and self.store.replay_failure:
            return disk_trouble(self.store.replay_failure, folder, Reason("replay_not_saved"))
        if trouble and Remedy.FOLLOW not in trouble.remedies and self._has_found_nobody():
            return replace(trouble, reason=Reason("nobody_found"))
        return trouble

    def _has_found_nobody(self) -> bool:
        """Since resuming. The others may have finished and gone, and then only a replay can tell."""
        log = self.log
        under_way = self.signer is not None and not (log.now.over or log.halted)
        is_awaiting = under_way and bool(set(log.now.active) - log.resigned - {log.me})
        return is_awaiting and not self._has_met_player and self._context.env.now() - self._opened_at >= SILENCE

    def _follow_log(self) -> None:
        if pause := self._clock.set_paused(bool(self._talk.pausers or self._talk.paused_by)):
            self.contacts.excuse_absences(pause)
        if self._history.catch_up(quietly=self.shared.catching_up):
            self._clock.restart()
            if self.log.now.over:
                self.shared.send_heartbeats()
        if self.shared.catching_up:
            goal = self.shared.sync.longest_heard_of()
            self.shared.catching_up = (goal is None or self.log.now.length < goal) and self.waited < SILENCE

    def _advert(self) -> GameAdvert:
        genesis, state, credentials = self.log.genesis, self.log.now.state, self._context.credentials
        return GameAdvert(
            protocol=LINK_VERSION,
            lobby=genesis.lobby,
            key=credentials.identity.key,
            game=genesis.advertised_name(locked=credentials.is_locked),
            homes=tuple(seat.home for seat in genesis.seats),
            seats=len(genesis.seats),
            house_rules=genesis.options.changed(),
            phase="over" if self.log.now.over or self.log.void else "playing",
            round=state.round if state else 0,
            locked=credentials.is_locked,
            port=self._links.port,
            continued=genesis.start is not None,
            bot_seats=len(self.latecomers.free_homes()) if genesis.spectators else 0,
        )
