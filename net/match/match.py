"""The stage of a running match, for a player or a spectator."""

from dataclasses import replace
from typing import Any

from net.lan.adverts import PROTOCOL, GameAdvert
from net.links.link import Link
from net.links.stage import Failure, Stage
from net.links.station import Station
from net.links.switchboard import SILENCE
from net.log.genesis import Genesis
from net.log.log import Log
from net.log.records import FORMS, Notice, Record, read_record, record_id
from net.match.chronicle import Chronicle
from net.match.contacts import Contacts
from net.match.gossip import Gossip
from net.match.keeper import Keeper
from net.match.member import Member
from net.match.pictures import picture_of
from net.match.troubles import Troubles, disk_trouble
from net.storage.journal import Journal, Opening
from net.views import Phase, Snapshot, Trouble
from net.wire.frames import frame
from net.wire.handshake import Hello
from net.wire.identity import follows
from net.wire.shapes import Address, as_list, expect

MOST_SPECTATORS = 8
_LATE_FRAMES = ("genesis", "join", "ready", "say")  # Sent before the other side knew that the match was on.


class Match(Stage):
    def __init__(self, station: Station, log: Log, journal: Journal | None, *, resumed: bool) -> None:
        self.log = log
        self.keeper = Keeper(station.world, log, journal)
        self.contacts = Contacts(station, log.genesis, log.me, self.keeper.remember)
        self.member = None if log.me is None else Member(station, log, self.contacts, self._publish)
        self._station = station
        self._board = station.board
        self._resumed = resumed
        self._gossip = Gossip(log)
        self._chronicle = Chronicle(station, log, self.keeper)
        parts = (self.contacts, self._gossip, self.keeper, self._chronicle)
        self.troubles = Troubles(log, self.member, *parts, station.computer.patience)
        self._chronicle.catch_up(quietly=True)
        self._moved_at = station.world.now()
        self._chat_heard: set[bytes] = set()
        self._catching_up = resumed and log.me is None

    @property
    def waited(self) -> float:
        return self._station.world.now() - self._moved_at

    def enter(self) -> None:
        """Take over the switchboard and the links that it has."""
        self._board.stage = self
        self._board.dialler.start_afresh()
        for link in self._spectators()[MOST_SPECTATORS if self.log.genesis.spectators else 0 :]:
            self._board.close(link, "crowded" if self.log.genesis.spectators else "no spectators")
        for link in list(self._board.links.values()):
            self.linked(link)
            self.beat(link)

    def vote_to_drop(self) -> None:
        if self.member and self.member.is_offered_ballot(self.waited):
            self.member.sign("yes", self.log.now.head)

    def answers_calls(self) -> bool:
        return self.member is not None and not self.keeper.failure

    def wants(self, hello: Hello, address: Address) -> bool:
        is_other = hello.key != self._station.credentials.identity.key and self.vouches_for(hello.key)
        return is_other and hello.lobby == self.log.genesis.lobby and hello.key not in self._board.links

    def vouches_for(self, key: bytes) -> bool:
        return key in self.log.genesis.roster

    def refusal(self, key: bytes, host: str) -> str | None:
        if self.vouches_for(key):
            return None
        if not self.log.genesis.spectators or self._station.credentials.lock is None:
            return "no spectators"
        return "crowded" if len(self._spectators()) >= MOST_SPECTATORS else None

    def linked(self, link: Link) -> None:
        peer = self.log.genesis.peer_of(link.key)
        link.send(frame("genesis", self.log.genesis.value))
        if peer is not None:
            link.set_rate(player=True)
            self.contacts.learn(peer, (link.wire.host, link.port), first_hand=True)
            self._beat_all(but=link)

    def parted(self, link: Link, bye: str | None) -> None:
        if self.vouches_for(link.key):
            self._beat_all()

    def failed(self, address: Address, failure: Failure) -> None:
        moved_on = failure.hello is not None and follows(failure.hello.lobby, self.log.genesis.lobby)
        self.contacts.note_new_lobby(address, moved_on)

    def beat(self, link: Link) -> None:
        link.send(self._gossip.have(self.contacts.report()))

    def has_heard(self, kind: str, fields: list[Any]) -> bool:
        identifier = record_id(kind, fields) if kind in FORMS else None
        return identifier in self.log.known or identifier in self._chat_heard

    def heard(self, link: Link, kind: str, fields: list[Any]) -> None:
        if kind in FORMS:
            self._hear_record(link, kind, fields)
        elif kind == "have":
            head, length, linked = as_list(fields, 3)
            self.contacts.hear_report(link, linked)
            if head is not None:
                self._gossip.hear_have(link, head, length, self._station.world.now())
        else:
            expect(kind in _LATE_FRAMES, "the frame is of an unknown type")

    def say(self, text: str) -> None:
        if self.member is None:
            self._station.chat.announce("Spectators cannot chat.")
        elif self._station.may_chat():
            self.member.sign("chat", [self._station.world.random(8), text])

    def tick(self) -> None:
        if not self._station.networked:
            return
        self.contacts.tick(dial=not self.keeper.failure)
        if self.member:
            self._station.world.advertise(self._advert())

    def settle(self) -> bool:
        self._follow_log()
        while self.member and not self._is_gagged():
            head = self.log.now.head
            self.member.do_duty(self.waited)
            if self.log.now.head == head:
                break
            self._follow_log()
        if self.keeper.commit():
            self._station.release_superseded(delete=True)
            self._gossip.pump(self._station.world.now())
            return True
        self._board.close_all()
        return False

    def picture(self) -> Snapshot:
        if self._catching_up:
            return Snapshot(Phase.CONNECTING, game=self.log.genesis.game, spectating=True)
        log, member, links = self.log, self.member, self._board.links.values()
        return replace(
            picture_of(log, self._chronicle.turns, self.contacts.reaches),
            trouble=self._trouble(),
            hosting=log.me == 0,
            resumed=self._resumed,
            hands=member.hands() if member else {},
            acting=member.acting if member and not self._is_gagged() else None,
            turn_began=self._moved_at,
            delivered=log.confirmed and all(self._gossip.head_of(link) == log.now.head for link in links),
            replay=self.keeper.replay if not log.void else None,
        )

    def leave(self) -> None:
        journal = self.keeper.journal
        if journal and journal.file:
            journal.file.close(delete=self.keeper.finished and not self.keeper.failure)

    def _is_gagged(self) -> bool:
        """Nothing may be sent that is not on disk. Alone, nothing is sent anyway."""
        return self.keeper.failure is not None and self._station.networked

    def _trouble(self) -> Trouble | None:
        folder = self._station.world.disk.folder
        if self.keeper.failure:
            consequence = "The match waits until it can." if self._is_gagged() else "This match is not being saved."
            return disk_trouble(self.keeper.failure, folder, consequence)
        trouble = self.troubles.find(self.waited)
        if trouble is None and self.keeper.replay_failure:
            return disk_trouble(self.keeper.replay_failure, folder, "The replay is not saved.")
        return trouble

    def _hear_record(self, link: Link, form: str, fields: list[Any]) -> None:
        record, before = read_record(self.log.genesis, form, fields), self.log.now
        if isinstance(record, Notice) and record.kind == "chat":
            if self._station.chat.allows(self.log.genesis.roster[record.author], self._station.world.now()):
                self._publish(record, link)
        elif self.log.receive(record):
            self._publish(record, link)
            if isinstance(record, Notice) and self.log.now is not before:
                self._beat_all()  # A ballot has ended, and entries that did not fit before may fit now.

    def _publish(self, record: Record, source: Link | None = None) -> None:
        if self.member:  # A spectator only answers `have`: its echoes would cost the players more than they gave.
            self._board.broadcast(record.frame, but=source)
        if isinstance(record, Notice) and record.kind == "chat":
            self._chat_heard.add(record.id)
            chair = self.log.genesis.speaker(record.author, self.log.now.state)
            self._station.chat.add(chair.name, record.payload[1], chair.home)
            return
        self.keeper.remember(record.value)
        self._chronicle.note(record)
        if isinstance(record, Notice) and record.kind == "next":
            self.contacts.note_invitation(record.author)
        if self.member and isinstance(record, Notice) and record.kind == "report" and record.head:
            self.member.answer_report(record.head)

    def _follow_log(self) -> None:
        if self._chronicle.catch_up(quietly=self._catching_up):
            self._moved_at = self._station.world.now()
            if self.log.now.over:
                self._beat_all()
        if self._catching_up:
            goal = self._gossip.longest_heard_of()
            self._catching_up = (goal is None or self.log.now.length < goal) and self.waited < SILENCE

    def _beat_all(self, but: Link | None = None) -> None:
        self._board.broadcast(self._gossip.have(self.contacts.report()), but)

    def _spectators(self) -> list[Link]:
        return [link for key, link in self._board.links.items() if not self.vouches_for(key)]

    def _advert(self) -> GameAdvert:
        genesis, state, credentials = self.log.genesis, self.log.now.state, self._station.credentials
        return GameAdvert(
            protocol=PROTOCOL,
            lobby=genesis.lobby,
            key=credentials.identity.key,
            game=genesis.game,
            homes=tuple(chair.home for chair in genesis.chairs),
            seats=len(genesis.chairs),
            house_rules=genesis.options.changed(),
            phase="over" if self.log.now.over or self.log.void else "playing",
            round=state.round if state else 0,
            locked=credentials.lock != b"",
            port=self._board.port,
        )


def begin_match(station: Station, genesis: Genesis, *, late: bool = False) -> None:
    credentials = station.credentials
    me = genesis.peer_of(credentials.identity.key)
    journal = None
    if me is not None:
        journal = Journal(
            station.world.disk, Opening(genesis, credentials.identity, credentials.lock, station.networked)
        )
        journal.add(["port", station.board.port])
    Match(station, Log(genesis, me), journal, resumed=late).enter()
