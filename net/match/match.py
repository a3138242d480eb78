"""The state of a running match, for a player or a spectator."""

from dataclasses import replace
from functools import partial

from net.context import PeerContext
from net.evening.messages import SeatClaim
from net.links.link import Link
from net.links.manager import MOST_SPECTATORS, SILENCE
from net.links.state import Failure, PeerState
from net.log.log import Log
from net.log.records import Notice, Record, read_record, record_id
from net.log.snapshots import snapshot_of
from net.match.contacts import Contacts
from net.match.gossip import Gossip
from net.match.history import TurnHistory
from net.match.results import Results
from net.match.signer import Signer
from net.match.store import MatchStore
from net.match.troubles import Troubles, disk_trouble
from net.storage.journal import Journal
from net.types.addresses import Address, BadAddress, parse_address
from net.types.adverts import GameAdvert
from net.types.reasons import Reason, Remedy, Trouble
from net.types.requests import AddAddress, Play, PlayOut, Request, Resign, Say, TakeSeatsBack, VoteToDrop
from net.types.snapshots import Human, Phase, Snapshot
from net.types.text import clean_chat
from net.wire.identity import follows
from net.wire.messages import Begin, Have, Hello, Message, SignedRecord
from net.wire.versions import LINK_VERSION


class Match(PeerState):
    def __init__(self, context: PeerContext, log: Log, journal: Journal | None, *, resumed: bool) -> None:
        self.log = log
        self.store = MatchStore(context.env, log, journal)
        self.contacts = Contacts(context, log.genesis, log.me, self.store.remember)
        self.signer = None if log.me is None else Signer(context, log, self.contacts, self._publish)
        self._context = context
        self._links = context.links
        self._resumed = resumed
        self._gossip = Gossip(log)
        self._results = Results(context, log)
        self._has_met_player = not resumed
        self._history = TurnHistory(context, log, self.store)
        parts = (self.contacts, self._gossip, self.store, self._history)
        self.troubles = Troubles(log, self.signer, *parts, context.config.patience)
        self._history.catch_up(quietly=True)
        self._moved_at = context.env.now()
        self._chat_heard: set[bytes] = set()
        self._catching_up = resumed and log.me is None

    @property
    def waited(self) -> float:
        return self._context.env.now() - self._moved_at

    @property
    def humans(self) -> tuple[Human, ...]:
        return tuple(Human(seat.name, seat.home) for seat in self.log.genesis.humans_of(self.log.me))

    def enter(self) -> None:
        """Take over the links of the lobby."""
        self._links.dialler.start_afresh()
        self._results.claim_seats()
        for link in self._spectators()[MOST_SPECTATORS if self.log.genesis.spectators else 0 :]:
            self._links.close(link, "crowded" if self.log.genesis.spectators else "no spectators")
        for link in list(self._links.by_key.values()):
            self.on_linked(link)
            self.send_heartbeat(link)

    def on_request(self, request: Request) -> None:
        signer = self.signer
        match request:
            case Play(actions, finish) if signer:
                signer.play(actions, finish=finish)
            case VoteToDrop() if signer and signer.is_offered_ballot(self.waited):
                signer.sign("yes", self.log.now.head)
            case TakeSeatsBack() if signer:
                signer.take_seats_back()
            case Resign() if signer:
                signer.resign()
            case PlayOut() if signer and not self._context.networked:
                signer.play_out()
            case Say(text) if self._context.may_chat(text, seated=signer is not None) and signer:
                signer.sign("chat", [self._context.env.random(8), clean_chat(text)])
            case AddAddress(typed):
                try:
                    self.contacts.add_typed(parse_address(typed))
                except BadAddress as error:
                    self._context.chat.announce(error.reason)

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
        if not self.log.genesis.spectators or self._context.credentials.lock is None:
            return "no spectators"
        return "crowded" if len(self._spectators()) >= MOST_SPECTATORS else None

    def on_linked(self, link: Link) -> None:
        peer = self.log.genesis.peer_of(link.key)
        link.send(Begin(self.log.genesis.value))
        if peer is not None:
            link.set_rate(player=True)
            self._has_met_player = True
            self._results.on_linked(link)
            self.contacts.learn(peer, (link.wire.host, link.port), first_hand=True)
            self._send_heartbeats(but=link)

    def on_unlinked(self, link: Link, bye: str | None) -> None:
        if self.knows_key(link.key):
            self._send_heartbeats()

    def on_dial_failed(self, address: Address, failure: Failure) -> None:
        moved_on = failure.hello is not None and follows(failure.hello.lobby, self.log.genesis.lobby)
        self.contacts.note_new_lobby(address, moved_on)

    def send_heartbeat(self, link: Link) -> None:
        link.send(self._gossip.have(self.contacts.report()))

    def is_duplicate(self, message: Message) -> bool:
        identifier = record_id(message) if isinstance(message, SignedRecord) else None
        return identifier in self.log.known or identifier in self._chat_heard

    def on_message(self, link: Link, message: Message) -> None:
        match message:
            case SignedRecord(body, signature):
                self._on_record(link, read_record(self.log.genesis, message.kind, [body, signature]))
            case SeatClaim():
                self._results.on_claim(link, message)
            case Have(head, length, linked):
                self.contacts.on_report(link, linked)
                if head is not None:
                    self._gossip.on_have(link, head, length, self._context.env.now())

    def tick(self) -> None:
        if not self._context.networked:
            return
        self.contacts.tick(dial=not self.store.failure)
        self._results.look_for_ending(partial(self._on_record, None))
        if self.signer:
            self._context.env.advertise(self._advert())

    def do_due_work(self) -> bool:
        self._follow_log()
        while self.signer and not self._is_blocked_by_disk():
            head = self.log.now.head
            self.signer.sign_what_is_due(self.waited)
            if self.log.now.head == head:
                break
            self._follow_log()
        if self.store.commit():
            self._context.release_superseded(delete=True)
            self._results.file(self.waited)
            self._gossip.pump(self._context.env.now())
            return True
        self._links.close_all()
        return False

    def snapshot(self) -> Snapshot:
        if self._catching_up:
            return Snapshot(Phase.CONNECTING, game=self.log.genesis.game, spectating=True)
        log, signer, links = self.log, self.signer, self._links.by_key.values()
        return replace(
            snapshot_of(log, self._history.turns, self.contacts.reaches),
            trouble=self._trouble(),
            hosting=log.me == 0,
            resumed=self._resumed,
            hands=signer.hands() if signer else {},
            acting=signer.acting if signer and not self._is_blocked_by_disk() else None,
            playing_out=signer is not None and signer.playing_out,
            turn_began=self._moved_at,
            delivered=log.confirmed and all(self._gossip.head_of(link) == log.now.head for link in links),
            replay=self.store.replay if not log.void else None,
        )

    def leave(self) -> None:
        self._results.file(self.waited, leaving=True)
        journal = self.store.journal
        if journal and journal.file:
            journal.file.close(delete=self.store.finished and not self.store.failure)

    def _is_blocked_by_disk(self) -> bool:
        """Nothing may be sent that is not on disk. Alone, nothing is sent anyway."""
        return self.store.failure is not None and self._context.networked

    def _trouble(self) -> Trouble | None:
        folder = self._context.env.disk.folder
        if self.store.failure:
            consequence = Reason("waits_for_disk") if self._is_blocked_by_disk() else Reason("not_saved")
            return disk_trouble(self.store.failure, folder, consequence)
        trouble = self.troubles.find(self.waited)
        if trouble is None and self.store.replay_failure:
            return disk_trouble(self.store.replay_failure, folder, Reason("replay_not_saved"))
        if trouble and Remedy.FOLLOW not in trouble.remedies and self._has_found_nobody():
            return replace(trouble, reason=Reason("nobody_found"))
        return trouble

    def _has_found_nobody(self) -> bool:
        """Since resuming. The others may have finished and gone, and then only a replay can tell."""
        under_way = self.signer is not None and not (self.log.now.over or self.log.halted)
        return under_way and not self._has_met_player and self.waited >= SILENCE

    def _on_record(self, link: Link | None, record: Record) -> None:
        before = self.log.now
        if isinstance(record, Notice) and record.kind == "chat":
            if self._context.chat.allows(self.log.genesis.roster[record.author], self._context.env.now()):
                self._publish(record, link)
        elif self.log.receive(record):
            self._publish(record, link)
            if isinstance(record, Notice) and self.log.now is not before:
                self._send_heartbeats()  # A ballot has ended, and entries that did not fit before may fit now.

    def _publish(self, record: Record, source: Link | None = None) -> None:
        if self.signer:  # A spectator only answers `have`: its echoes would cost the players more than they gave.
            self._links.broadcast(record.message, but=source)
        if isinstance(record, Notice) and record.kind == "chat":
            self._chat_heard.add(record.id)
            seat = self.log.genesis.speaker(record.author, self.log.now.state)
            self._context.chat.add(seat.name, record.payload[1], seat.home)
            return
        self.store.remember(record.value)
        self._history.note(record)
        if isinstance(record, Notice) and record.kind == "next":
            self.contacts.note_invitation(record.author)
        if self.signer and isinstance(record, Notice) and record.kind == "report" and record.head:
            self.signer.answer_report(record.head)

    def _follow_log(self) -> None:
        if self._history.catch_up(quietly=self._catching_up):
            self._moved_at = self._context.env.now()
            if self.log.now.over:
                self._send_heartbeats()
        if self._catching_up:
            goal = self._gossip.longest_heard_of()
            self._catching_up = (goal is None or self.log.now.length < goal) and self.waited < SILENCE

    def _send_heartbeats(self, but: Link | None = None) -> None:
        self._links.broadcast(self._gossip.have(self.contacts.report()), but)

    def _spectators(self) -> list[Link]:
        return [link for key, link in self._links.by_key.items() if not self.knows_key(key)]

    def _advert(self) -> GameAdvert:
        genesis, state, credentials = self.log.genesis, self.log.now.state, self._context.credentials
        return GameAdvert(
            protocol=LINK_VERSION,
            lobby=genesis.lobby,
            key=credentials.identity.key,
            game=genesis.game,
            homes=tuple(seat.home for seat in genesis.seats),
            seats=len(genesis.seats),
            house_rules=genesis.options.changed(),
            phase="over" if self.log.now.over or self.log.void else "playing",
            round=state.round if state else 0,
            locked=credentials.lock != b"",
            port=self._links.port,
        )
