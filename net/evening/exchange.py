"""Offering this computer's items, and fetching and checking those that it lacks."""

import logging
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from net.evening.endings import Endings
from net.evening.items import ID_SIZE, LIMITS, Item, ItemKind, Outcome, SignedAct, check_item, split
from net.evening.ledger import Ledger
from net.evening.messages import Part, Stock, Want
from net.links.link import Link
from net.links.manager import LinkManager
from net.types.environment import Outside
from net.wire.codec import Malformed
from net.wire.messages import Message
from net.wire.shapes import expect

_PART_SIZE = 32 << 10
_FETCH_TIME = 30.0
_ASK_FOR_ENDINGS_EVERY = 3.0
_MOST_UNDERWAY = 16
_MOST_OFFERED = 4000  # Above all limits together, and within a frame.
_OFFERED_KINDS = (ItemKind.ACT, ItemKind.CLAIM, ItemKind.RESULT)
_logger = logging.getLogger(__name__)


class RoomEnvironment(Outside, Protocol):
    """What the room needs."""

    def check(self, replay: bytes, done: Callable[[Outcome | None], None]) -> None:
        """Run `check_replay` where it holds nothing up."""


@dataclass
class _Fetch:
    want: Want
    began: float
    ledger: Ledger | None
    data: bytearray = field(default_factory=bytearray)


@dataclass
class _Source:
    """The computer at the other end of a link."""

    is_fellow: bool = False  # It is in this computer's evening.
    evening: bytes = b""  # That of its stock.
    stock: frozenset[bytes] = frozenset()
    lacking: frozenset[bytes] = frozenset()
    told: Stock | None = None
    tried: set[bytes] = field(default_factory=set)
    fetch: _Fetch | None = None
    serving: tuple[bytes, bytes] = (b"", b"")  # The id and the bytes that it is fetching from here.


class Exchange:
    def __init__(self, env: RoomEnvironment, links: LinkManager, endings: Endings) -> None:
        self._env = env
        self._links = links
        self._ledger: Ledger | None = None
        self._endings = endings
        self._sources: dict[Link, _Source] = {}
        self._underway: set[bytes] = set()  # Being fetched or checked.
        self._fetched: Counter[tuple[str, ItemKind]] = Counter()
        self._held: frozenset[bytes] = frozenset()
        self._stock = Stock(b"", b"")
        self._revision = -1
        self._ask_at = 0.0
        self.is_offered_more = self._has_news = False

    @property
    def busy(self) -> bool:
        is_awaited = any(one.is_fellow and not self._is_of_evening(one) for one in self._sources.values())
        is_fetching = any(identifier[0] != ItemKind.ENDING for identifier in self._underway)
        return is_awaited or is_fetching or self.is_offered_more

    @property
    def delivered(self) -> bool:
        return all(self._held <= self._offered(one) for one in self._sources.values() if one.is_fellow)

    def share(self, ledger: Ledger | None, fellows: Collection[Link]) -> None:
        """Exchange that evening's items, with those computers only. Without one, only endings are fetched."""
        if is_new := ledger is not self._ledger:
            self._ledger, self._revision, self._held = ledger, -1, frozenset()
        for link, source in self._sources.items():
            if source.is_fellow != (link in fellows) or is_new:
                source.is_fellow, source.told, self.is_offered_more = link in fellows, None, True
                source.tried.clear()

    def on_linked(self, link: Link) -> None:
        self._sources[link] = _Source()

    def on_message(self, link: Link, message: Message) -> None:
        source = self._sources[link]
        match message:
            case Stock(evening, ids, lacking):
                source.evening, source.stock, source.lacking = evening, _ids_in(ids), _ids_in(lacking)
                source.tried &= source.stock
                self.is_offered_more |= not self._known_to(source) <= self._held
            case Want():
                self._serve(link, source, message)
            case Part() if source.fetch and source.fetch.want.item == message.item:
                self._take_part(link, source, source.fetch, message)

    def tick(self) -> None:
        now = self._env.now()
        for link, source in list(self._sources.items()):
            if source.fetch and now - source.fetch.began > _FETCH_TIME:
                self._links.close(link)
        if self.is_offered_more:
            for source in self._sources.values():
                if self._ledger and len(self._ledger.lacking) < _MOST_OFFERED:
                    self._ledger.expect(self._known_to(source))
            self._has_news, self.is_offered_more = True, False
        if now >= self._ask_at:
            self._ask_at = now + _ASK_FOR_ENDINGS_EVERY
            self._endings.refresh()
            for source in self._sources.values():
                source.tried.difference_update(self._endings.wanted)
            self._has_news = True

    def do_due_work(self) -> None:
        if self._ledger and self._revision != self._ledger.revision:
            self._revision = self._ledger.revision
            self._held = frozenset(each for each in self._ledger.items if each[0] in _OFFERED_KINDS)
            held = sorted(self._held)[:_MOST_OFFERED]
            lacking = sorted(self._ledger.lacking)[: _MOST_OFFERED - len(held)]
            self._stock = Stock(self._ledger.id, b"".join(held), b"".join(lacking))
        for link in list(self._sources):
            if link.closed:
                self._end_fetch(self._sources.pop(link))
        for link, source in self._sources.items():
            if self._has_news and not source.fetch and len(self._underway) < _MOST_UNDERWAY:
                self._fetch_next(link, source)
        self._has_news = False

    def tell_stock(self) -> None:
        for link, source in self._sources.items():
            if source.is_fellow and source.told != self._stock:
                source.told = self._stock
                link.send(self._stock)

    def _offered(self, source: _Source) -> frozenset[bytes]:
        return source.stock if self._is_of_evening(source) else frozenset()

    def _known_to(self, source: _Source) -> frozenset[bytes]:
        return source.stock | source.lacking if self._is_of_evening(source) else frozenset()

    def _is_of_evening(self, source: _Source) -> bool:
        return source.is_fellow and self._ledger is not None and source.evening == self._ledger.id

    def _fetch_next(self, link: Link, source: _Source) -> None:
        lacking = (self._offered(source) - self._held).union(self._endings.wanted) - source.tried
        for identifier in sorted(lacking - self._underway):
            if identifier[0] == ItemKind.ENDING and self._endings.has(identifier):
                continue
            kind = ItemKind(identifier[0])
            if self._fetched[link.wire.host, kind] < LIMITS[kind].per_sender and self._has_room(kind):
                want = Want(identifier, 0, self._endings.wanted.get(identifier, b""))
                source.fetch = _Fetch(want, self._env.now(), self._ledger)
                source.tried.add(identifier)
                self._underway.add(identifier)
                link.send(source.fetch.want)
                return

    def _has_room(self, kind: ItemKind) -> bool:
        return kind is ItemKind.ENDING or bool(self._ledger and self._ledger.counts[kind] < LIMITS[kind].in_all)

    def _serve(self, link: Link, source: _Source, want: Want) -> None:
        if source.serving[0] != want.item or not source.serving[1]:
            if want.item[0] == ItemKind.ENDING:
                source.serving = want.item, self._endings.replay_for(want.item, want.proof, link.key)
            else:
                source.serving = (
                    want.item,
                    self._ledger.payload(want.item) if self._ledger and source.is_fellow else b"",
                )
        data = source.serving[1]
        if data and len(data) > LIMITS[ItemKind(want.item[0])].size:
            data = b""
        link.send(Part(want.item, len(data), data[want.offset : want.offset + _PART_SIZE]))

    def _take_part(self, link: Link, source: _Source, fetch: _Fetch, part: Part) -> None:
        kind = ItemKind(part.item[0])
        fetch.data += part.data
        expect(len(fetch.data) <= part.size <= LIMITS[kind].size, "an item is too large")
        if len(fetch.data) < part.size:
            expect(len(part.data) == _PART_SIZE, "a part is too small")
            link.send(Want(part.item, len(fetch.data), fetch.want.proof))
            return
        if not part.size:
            self._doubt(source, fetch)
            self._end_fetch(source)
            return
        source.fetch, self._has_news = None, True
        self._fetched[link.wire.host, kind] += 1
        accept = partial(self._accept, link, source, fetch, data := bytes(fetch.data))
        if kind in (ItemKind.RESULT, ItemKind.ENDING):
            self._env.check(data, accept)
        else:
            accept(_check_small_item(data))

    def _accept(self, link: Link, source: _Source, fetch: _Fetch, data: bytes, item: Item | None) -> None:
        identifier, ledger = fetch.want.item, self._ledger
        self._underway.discard(identifier)
        self._has_news = True
        if isinstance(item, Outcome) and identifier[0] == ItemKind.ENDING and self._endings.take(identifier, data):
            return
        if ledger is None or ledger is not fetch.ledger:
            return
        is_foreign = isinstance(item, SignedAct) and item.evening != ledger.id
        if item is None or item.id != identifier or is_foreign or (isinstance(item, Outcome) and len(item.people) < 2):
            _logger.warning("%s sent an item that fails its check", link)
            self._doubt(source, fetch)
        elif self._has_room(item.kind):
            ledger.add(item, data if isinstance(item, Outcome) else b"")
            source.tried.discard(identifier)

    def _doubt(self, source: _Source, fetch: _Fetch) -> None:
        """An item that its only source cannot deliver is not missed."""
        identifier = fetch.want.item
        is_offered = any(identifier in self._offered(other) - other.tried for other in self._sources.values())
        if fetch.ledger and identifier in self._offered(source) & fetch.ledger.lacking and not is_offered:
            fetch.ledger.give_up(identifier)

    def _end_fetch(self, source: _Source) -> None:
        if source.fetch:
            self._underway.discard(source.fetch.want.item)
        source.fetch, self._has_news = None, True


def _ids_in(joined: bytes) -> frozenset[bytes]:
    return frozenset(each for each in split(joined, ID_SIZE) if each[0] in _OFFERED_KINDS)


def _check_small_item(data: bytes) -> Item | None:
    try:
        return check_item(data)
    except Malformed:
        return None
