"""One computer's part in the evening, as a state machine. Whoever drives it calls `do_due_work` after each event."""

import logging
from dataclasses import replace

from net.evening.attendance import Attendee, tables_for
from net.evening.endings import Endings
from net.evening.exchange import Exchange, RoomEnvironment
from net.evening.item_store import ItemStore
from net.evening.items import LIMITS, PREFIX_SIZE, EveningMarker, ItemKind, Outcome, clean_evening_name
from net.evening.messages import Here
from net.evening.player import NoPlayerKey, player_identity
from net.evening.proofs import prove, proved_key
from net.evening.ranking import RankedMatch, markers_of, matches_of, rank
from net.evening.recovery import ResultRecovery
from net.links.link import Link
from net.links.manager import LinkManager
from net.links.state import PeerState
from net.types.addresses import Address
from net.types.adverts import GameAdvert
from net.types.evening import Attend, Evening, NameEvening, NewEvening, UndoNewEvening
from net.types.requests import Close, Request
from net.types.text import clean_name
from net.wire.codec import digest
from net.wire.handshake import Credentials
from net.wire.identity import LOBBY_ID_SIZE, Identity
from net.wire.messages import Hello, Message
from net.wire.versions import LINK_VERSION

_LOBBY = digest("room", size=LOBBY_ID_SIZE)
_MOST_LINKS = 64
_LOOK_EVERY = 0.5
_logger = logging.getLogger(__name__)


class Room(PeerState):
    """It is linked to every other computer that runs the game, and none of them is special."""

    def __init__(self, env: RoomEnvironment, *, networked: bool) -> None:
        self.closed = False
        self._env = env
        self._identity = Identity(env.random(32))  # Not the player's: two copies may share a data folder.
        self.links = LinkManager(env, lambda: self)
        self.links.credentials = Credentials(self._identity, _LOBBY, b"")
        self._store = ItemStore(env)
        self._exchange = Exchange(env, self.links, self._store, Endings(env.disk, self._store, self._identity.key))
        self._networked = networked
        self._look_at = 0.0
        self._here, self._proof = Here(), b""
        self._others: dict[Link, tuple[bytes | None, Here]] = {}
        self._matches: list[RankedMatch] = []
        self._evening = Evening(loaded=True)
        self._ranked = -1  # The store's revision, when the evening was last worked out.
        self._seated: object = None
        self._store.refresh()
        self._recovery = ResultRecovery(env, self._store)
        self._recovery.tick()

    def handle(self, request: Request) -> None:
        markers = [EveningMarker(0)] if self._store.lapsed else markers_of(self._store.items.values())
        match request:
            case Attend():
                self._attend(request)
            case NameEvening(name):
                self._mark(markers, name, markers[-1].closed)
            case NewEvening(name):
                self._store.refresh()
                finished = [item for item in self._store.items.values() if isinstance(item, Outcome)]
                self._mark(markers, name, frozenset(outcome.match[:PREFIX_SIZE] for outcome in finished))
            case UndoNewEvening() if earlier := _before_restart(markers):
                self._mark(markers, earlier.name, earlier.closed)
            case Close():
                self.closed = True
                self.links.close_all()
                self._env.advertise(None)

    def tick(self) -> None:
        if self.closed:
            return
        if self._env.now() >= self._look_at:
            self._look_at = self._env.now() + _LOOK_EVERY
            self._store.refresh()
            self._recovery.tick()
        if self._networked:
            self.links.tick()
            self._exchange.tick()
            self._exchange.tell_stock()
            self._meet_others()

    def do_due_work(self) -> bool:
        self._exchange.do_due_work()
        self.links.flush()
        return True

    def evening(self) -> Evening:
        store, exchange = self._store, self._exchange
        if self._ranked != store.revision:
            self._ranked, self._matches, markers = (
                store.revision,
                matches_of(store.items.values()),
                markers_of(store.items.values()),
            )
            self._evening = replace(
                self._evening,
                name=markers[-1].name,
                standings=rank(self._matches),
                matches=frozenset(match.match.hex() for match in self._matches),
                lapsed=store.lapsed,
                can_undo=not store.lapsed and _before_restart(markers) is not None,
            )
        attendees = self._attendees()
        if self._seated != (attendees, store.revision):
            self._seated = attendees, store.revision
            history = ((), ()) if store.lapsed else (self._evening.standings, self._matches)
            self._evening = replace(self._evening, tables=tables_for(attendees, *history))
        busy = exchange.busy or self._recovery.checking > 0
        return replace(self._evening, computers=len(self.links.by_key), busy=busy, delivered=exchange.delivered)

    def accepts_connections(self) -> bool:
        return not self.closed

    def accepts_listener(self, hello: Hello, address: Address) -> bool:
        return hello.lobby == _LOBBY and hello.key != self._identity.key and hello.key not in self.links.by_key

    def refusal_for(self, key: bytes, host: str) -> str | None:
        return "crowded" if len(self.links.by_key) >= _MOST_LINKS else None

    def on_linked(self, link: Link) -> None:
        link.set_rate(player=True)
        self._exchange.on_linked(link)

    def on_message(self, link: Link, message: Message) -> None:
        if not isinstance(message, Here):
            self._exchange.on_message(link, message)
        elif link not in self._others or self._others[link][1] != message:
            self._others[link] = proved_key(message.proof, link.key), message

    def send_heartbeat(self, link: Link) -> None:
        link.send(self._here)

    def _meet_others(self) -> None:
        links = self.links
        if not links.port:
            try:
                links.port = self._env.listen()
            except OSError as error:
                _logger.warning("the room cannot listen: %r", error)
                self._networked = False
                return
        key = self._identity.key
        self._env.advertise(GameAdvert(LINK_VERSION, _LOBBY, key, "Room", (), 0, 0, "lobby", 0, False, (), links.port))
        adverts = [advert for advert in self._env.adverts() if advert.protocol == LINK_VERSION]
        missing = [advert for advert in adverts if advert.key not in links.by_key][
            : max(0, _MOST_LINKS - len(links.by_key))
        ]
        links.dialler.seek((host, advert.port) for advert in missing for host in advert.addresses)

    def _attend(self, attend: Attend) -> None:
        if not self._proof and not self._evening.problem:
            try:
                player = player_identity(self._env)
                self._proof, self._evening = prove(player, self._identity.key), replace(self._evening, me=player.key)
            except NoPlayerKey as error:
                self._evening = replace(self._evening, problem=error.reason)
        name = clean_name(attend.name)
        self._here = Here(self._proof, name, attend.doing, attend.table, attend.port) if name else Here()
        self.links.broadcast(self._here)

    def _attendees(self) -> dict[bytes, Attendee]:
        self._others = {link: heard for link, heard in self._others.items() if not link.closed}
        heard = sorted(self._others.items(), key=lambda other: other[0].key)
        found = {player: Attendee(here, link.wire.host) for link, (player, here) in heard if player and here.name}
        return found | ({self._evening.me: Attendee(self._here, None)} if self._here.proof else {})

    def _mark(self, markers: list[EveningMarker], name: str, closed: frozenset[bytes]) -> None:
        marker = EveningMarker(len(markers), clean_evening_name(name), frozenset() if self._store.lapsed else closed)
        if marker.serial <= LIMITS[ItemKind.MARKER].in_all:
            self._store.add(marker)


def _before_restart(markers: list[EveningMarker]) -> EveningMarker | None:
    return next((marker for marker in reversed(markers) if marker.closed < markers[-1].closed), None)
