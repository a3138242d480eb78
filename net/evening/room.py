"""One computer's part in the evening, as a state machine. Whoever drives it calls `do_due_work` after each event."""

import logging
import math
from contextlib import suppress
from dataclasses import replace

from net.evening.company import Company, Neighbour
from net.evening.draws import RoundClock
from net.evening.endings import Endings
from net.evening.exchange import Exchange, RoomEnvironment
from net.evening.items import Charter
from net.evening.messages import Here, Standing
from net.evening.orders import Pen, Refused, clean_names, require, sign_charter, sign_rename
from net.evening.player import NoPlayerKey, player_identity
from net.evening.today import Today
from net.evening.tournament import Tournament
from net.evening.views import attended
from net.evening.voice import Voice
from net.links.link import Link
from net.links.manager import LinkManager
from net.links.state import PeerState
from net.types.addresses import Address
from net.types.adverts import GameAdvert
from net.types.evening import (
    Attend,
    Evening,
    JoinEvening,
    LeaveEvening,
    LookAtEvening,
    Order,
    Refusal,
    Rename,
    StartEvening,
)
from net.types.requests import Close, Request
from net.wire.codec import digest
from net.wire.handshake import Credentials
from net.wire.identity import LOBBY_ID_SIZE, Identity
from net.wire.messages import Hello, Message
from net.wire.versions import LINK_VERSION

_LOBBY = digest("room", size=LOBBY_ID_SIZE)
_MOST_LINKS = 64
_LOOK_EVERY = 0.5
_LEAVING_TIME = 3.0
_TURN_TO_DRAW = 2.0  # Each computer in line gives those before it this long.
_logger = logging.getLogger(__name__)


class Room(PeerState):
    """It is linked to every other computer that runs the game, and none of them is special."""

    def __init__(self, env: RoomEnvironment, *, networked: bool, patience: float = 60.0) -> None:
        self.closed = False
        self._env = env
        self._identity = Identity(env.random(32))  # Not the player's: two copies may share a data folder.
        self.links = LinkManager(env, lambda: self)
        self.links.credentials = Credentials(self._identity, _LOBBY, b"")
        self._today = Today(env)
        self._exchange = Exchange(env, self.links, Endings(env.disk, self._identity.key))
        self._company = Company(env)
        self._voice = Voice(env, self._today, self._company, self._identity.key)
        self._clock = RoundClock(patience)
        self._networked = networked
        self._here = Here()
        self._refusal: Refusal | None = None
        self._handled = 0
        self._look_at = 0.0
        self._leave_at = math.inf
        self._shown: tuple[object, Evening] = (None, Evening())

    def handle(self, request: Request) -> None:
        self._handled += 1
        match request:
            case Attend():
                self._voice.hear(request)
            case Rename():
                with suppress(NoPlayerKey):
                    if act := sign_rename(self._env, player_identity(self._env), self._today.ledger, request):
                        self._today.ledger.add(act)
            case Close():
                self._today.refresh()
                self._leave_if(True)
                self.closed = True
                self.links.close_all()
                self._env.advertise(None)
            case _:
                try:
                    self._refusal = None
                    self._voice.take_part()
                    self._today.refresh()
                    self._obey(request)
                except Refused as refused:
                    self._refusal = refused.refusal
        self._speak()

    def tick(self) -> None:
        if self.closed:
            return
        now = self._env.now()
        # The match here may just have left the very result that is offered.
        if now >= self._look_at or self._exchange.is_offered_more:
            self._look_at = now + _LOOK_EVERY
            self._today.refresh()
            self._draw_if_due()
        self._leave_if(now >= self._leave_at or self._exchange.delivered)
        self._voice.tick()
        self._speak()
        self._follow_the_room()
        self.links.tick()
        self._exchange.tick()
        self._exchange.do_due_work()
        self._exchange.tell_stock()
        self._meet_others()

    def do_due_work(self) -> bool:
        self._exchange.do_due_work()
        self.links.flush()
        return True

    def evening(self) -> Evening:
        today, exchange, company = self._today, self._exchange, self._company
        fellows = list(company.of(today.ledger.id).values())
        own = Neighbour(self._here, key := self._voice.key)
        sources = today.evening, [own, *fellows]
        if self._shown[0] != sources:
            self._shown = sources, attended(*sources)
        evening, tournament = self._shown[1], today.tournament
        charters = {**today.left, **company.charters()}
        if self._voice.is_on:
            charters.pop(today.ledger.id, None)
        return replace(
            evening,
            may_organise=bool(tournament and tournament.author(key)),
            is_organiser=bool(tournament and tournament.charter.key == key),
            offers=tuple(company.offer(charters[one]) for one in sorted(charters)),
            computers=len(self.links.by_key),
            loaded=True,
            busy=exchange.busy or today.inbox.is_busy or self._leave_at < math.inf,
            delivered=exchange.delivered and company.heard.keys() >= set(self.links.by_key.values()),
            problem=self._voice.problem or company.twin_of(own),
            handled=self._handled,
            refusal=self._refusal,
        )

    def accepts_connections(self) -> bool:
        return not self.closed

    def accepts_listener(self, hello: Hello, address: Address) -> bool:
        return hello.lobby == _LOBBY and hello.key != self._identity.key and hello.key not in self.links.by_key

    def refusal_for(self, key: bytes, host: str) -> str | None:
        return "crowded" if len(self.links.by_key) >= _MOST_LINKS else None

    def on_linked(self, link: Link) -> None:
        link.set_rate(player=True)
        self._exchange.on_linked(link)
        self._company.heard = {old: one for old, one in self._company.heard.items() if not old.closed}  # Replaced.

    def on_unlinked(self, link: Link, bye: str | None) -> None:
        self._company.heard.pop(link, None)

    def on_message(self, link: Link, message: Message) -> None:
        if not isinstance(message, Here):
            self._exchange.on_message(link, message)
        elif link not in self._company.heard or self._company.heard[link].here != message:
            self._company.hear(link, message)
            self._share()

    def send_heartbeat(self, link: Link) -> None:
        link.send(self._here)

    def _obey(self, request: Request) -> None:
        today = self._today
        match request:
            case StartEvening(plan, organiser, names):
                self._join(sign_charter(self._env, self._signer(), plan, organiser), names)
            case JoinEvening(evening, names):
                self._join(self._charter_of(evening), names)
            case LookAtEvening(evening):
                today.look_at(self._charter_of(evening))
            case LeaveEvening():
                require(today.tournament, "no_evening")
                if today.ledger.charter and today.evening.stage != "finished":
                    self._join(today.ledger.charter, ())
                self._leave_at = self._env.now() + _LEAVING_TIME
            case Order():
                self._speak()
                today.ledger.add(self._pen().order(request, self.evening()))

    def _charter_of(self, evening: str) -> Charter:
        for charter in (self._today.ledger.charter, *self._today.left.values(), *self._company.charters().values()):
            if charter and charter.id.hex() == evening:
                return charter
        raise Refused("no_evening")

    def _join(self, charter: Charter, names: tuple[str, ...]) -> None:
        today, names = self._today, clean_names(names)
        if charter.id != today.ledger.id:
            if names:  # Be refused before anything has changed.
                Pen(self._env, self._signer(), Tournament(charter, ())).entry(b"", names)
            today.join(charter)
        self._leave_at = math.inf
        if (names or self._voice.player) and (entry := self._pen().entry(today.ledger.about.party, names)):
            today.ledger.add(entry)

    def _leave_if(self, is_due: bool) -> None:
        """The others are first given time to fetch the word that this computer's people have left."""
        if is_due and self._leave_at < math.inf:
            self._leave_at = math.inf
            self._today.go_casual()
            self._today.keep()

    def _signer(self) -> Identity:
        if self._voice.player is None:
            raise Refused("no_key")
        return self._voice.player

    def _pen(self) -> Pen:
        if self._today.tournament is None:
            raise Refused("no_evening")
        return Pen(self._env, self._signer(), self._today.tournament)

    def _draw_if_due(self) -> None:
        tournament = self._today.tournament
        if not (tournament and self._voice.is_on and (self._here.names or tournament.author(self._voice.key))):
            return
        # Those who see the most people go first.
        own, fellows = (len(self._here.sees), self._identity.key), self._company.of(tournament.charter.id)
        line = sum((len(one.here.sees), link.key) > own for link, one in fellows.items() if one.here.names)
        if self._clock.overdue(evening := self.evening(), self._env.now()) >= line * _TURN_TO_DRAW:
            with suppress(Refused):
                draw, ledger = self._pen().draw(evening), self._today.ledger
                if len(Tournament(tournament.charter, [*ledger.items.values(), draw]).rounds) >= draw.number:
                    ledger.add(draw)

    def _follow_the_room(self) -> None:
        """A silent computer follows too while it has no result, so that a match on its hot-seat counts here."""
        today, before = self._today, self._today.ledger
        if before.is_damaged and (charter := self._company.charters().get(before.id)):
            before.add(charter)  # It is the one item that is never fetched.
        if today.tournament or (before.items and not self._voice.is_on):
            return
        own = self._here if self._voice.is_on else Here(before.id)
        evening = self._company.casual_evening(own, {match.id for match in today.evening.matches}, today.past)
        if evening != before.id:
            today.enter(evening)
            if own.standing == Standing.YOUNG:
                before.move_to(today.ledger)
            if before.items:
                today.keep()
            self._voice.tick()
            self._speak()

    def _speak(self) -> None:
        if self._here != (here := self._voice.heartbeat()) and not self.closed:
            self._here = here
            self.links.broadcast(here)
        self._share()

    def _share(self) -> None:
        ledger = self._today.ledger if self._voice.is_on else None
        self._exchange.share(ledger, self._company.of(ledger.id) if ledger else ())

    def _meet_others(self) -> None:
        links = self.links
        if self._networked and not links.port:
            try:
                links.port = self._env.listen()
            except OSError as error:
                _logger.warning("the room cannot listen: %r", error)
                self._networked = False
        if self._networked:
            key, port = self._identity.key, links.port
            self._env.advertise(GameAdvert(LINK_VERSION, _LOBBY, key, "Room", (), 0, 0, "lobby", 0, False, (), port))
            adverts = [
                one for one in self._env.adverts() if one.protocol == LINK_VERSION and one.key not in links.by_key
            ]
            free = max(0, _MOST_LINKS - len(links.by_key))
            links.dialler.seek((host, advert.port) for advert in adverts[:free] for host in advert.addresses)
