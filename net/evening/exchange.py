"""Offering this computer's items, and fetching and checking those that it lacks."""

import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from net.evening.endings import Endings
from net.evening.item_store import ItemStore
from net.evening.items import ID_SIZE, LIMITS, Item, ItemKind, Outcome, check_claim, read_marker, split
from net.evening.messages import Part, Stock, Want
from net.links.link import Link
from net.links.manager import LinkManager
from net.types.environment import Outside
from net.wire.codec import Malformed, decode
from net.wire.messages import Message
from net.wire.shapes import expect

_PART_SIZE = 32 << 10
_FETCH_TIME = 30.0
_ASK_FOR_ENDINGS_EVERY = 3.0
_MOST_UNDERWAY = 16
_MOST_OFFERED = 3 << 10  # Above all limits together, and within a frame.
_OFFERED_KINDS = (ItemKind.MARKER, ItemKind.CLAIM, ItemKind.RESULT)
_logger = logging.getLogger(__name__)


class RoomEnvironment(Outside, Protocol):
    """What the room needs."""

    def check(self, replay: bytes, done: Callable[[Outcome | None], None]) -> None:
        """Run `check_replay` where it holds nothing up."""


@dataclass
class _Fetch:
    want: Want
    began: float
    data: bytearray = field(default_factory=bytearray)


@dataclass
class _Source:
    """The computer at the other end of a link."""

    stock: frozenset[bytes] | None = None
    told: Stock | None = None
    tried: set[bytes] = field(default_factory=set)
    fetch: _Fetch | None = None
    serving: tuple[bytes, bytes] = (b"", b"")  # The id and the bytes that it is fetching from here.


class Exchange:
    def __init__(self, env: RoomEnvironment, links: LinkManager, store: ItemStore, endings: Endings) -> None:
        self._env = env
        self._links = links
        self._store = store
        self._endings = endings
        self._sources: dict[Link, _Source] = {}
        self._underway: set[bytes] = set()  # Being fetched or checked.
        self._fetched: Counter[tuple[str, ItemKind]] = Counter()
        self._held: frozenset[bytes] = frozenset()
        self._stock = Stock(b"")
        self._revision = -1
        self._ask_at = 0.0
        self._has_news = self._is_offered_more = False

    @property
    def busy(self) -> bool:
        return self._is_offered_more or any(identifier[0] != ItemKind.ENDING for identifier in self._underway)

    @property
    def delivered(self) -> bool:
        return all(source.stock is not None and self._held <= source.stock for source in self._sources.values())

    def on_linked(self, link: Link) -> None:
        self._sources[link] = _Source()

    def on_message(self, link: Link, message: Message) -> None:
        source = self._sources[link]
        match message:
            case Stock(ids):
                source.stock = frozenset(each for each in split(ids, ID_SIZE) if each[0] in _OFFERED_KINDS)
                source.tried &= source.stock
                self._is_offered_more |= not source.stock <= self._held
            case Want():
                self._serve(link, source, message)
            case Part() if source.fetch and source.fetch.want.item == message.item:
                self._take_part(link, source, source.fetch, message)

    def tick(self) -> None:
        now = self._env.now()
        for link, source in list(self._sources.items()):
            if source.fetch and now - source.fetch.began > _FETCH_TIME:
                self._links.close(link)
        if self._is_offered_more:
            self._store.refresh()  # The match here may just have filed the very same result.
            self._has_news, self._is_offered_more = True, False
        if now >= self._ask_at:
            self._ask_at = now + _ASK_FOR_ENDINGS_EVERY
            self._endings.refresh()
            for source in self._sources.values():
                source.tried.difference_update(self._endings.wanted)
            self._has_news = True

    def do_due_work(self) -> None:
        if self._revision != self._store.revision:
            # A lapsed evening is kept to look at, and stays out of the next one.
            self._revision, self._held = (
                self._store.revision,
                frozenset(() if self._store.lapsed else self._store.items),
            )
            self._stock = Stock(b"".join(sorted(self._held)[:_MOST_OFFERED]))
        for link in list(self._sources):
            if link.closed:
                self._end_fetch(self._sources.pop(link))
        for link, source in self._sources.items():
            if self._has_news and not source.fetch and len(self._underway) < _MOST_UNDERWAY:
                self._fetch_next(link, source)
        self._has_news = False

    def tell_stock(self) -> None:
        for link, source in self._sources.items():
            if source.told is not self._stock:
                source.told = self._stock
                link.send(self._stock)

    def _fetch_next(self, link: Link, source: _Source) -> None:
        lacking = ((source.stock or frozenset()) - self._held).union(self._endings.wanted) - source.tried
        for identifier in sorted(lacking - self._underway):
            if identifier[0] == ItemKind.ENDING and self._endings.has(identifier):
                continue
            kind = ItemKind(identifier[0])
            if self._fetched[link.wire.host, kind] < LIMITS[kind].per_sender and self._has_room(kind):
                source.fetch = _Fetch(Want(identifier, 0, self._endings.wanted.get(identifier, b"")), self._env.now())
                source.tried.add(identifier)
                self._underway.add(identifier)
                link.send(source.fetch.want)
                return

    def _has_room(self, kind: ItemKind) -> bool:
        return kind is ItemKind.ENDING or self._store.lapsed or self._store.counts[kind] < LIMITS[kind].in_all

    def _serve(self, link: Link, source: _Source, want: Want) -> None:
        if source.serving[0] != want.item or not source.serving[1]:
            if want.item[0] == ItemKind.ENDING:
                source.serving = want.item, self._endings.replay_for(want.item, want.proof, link.key)
            else:
                source.serving = want.item, self._store.payload(want.item) if want.item in self._held else b""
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
            self._end_fetch(source)
            return
        source.fetch, self._has_news = None, True
        self._fetched[link.wire.host, kind] += 1
        accept = partial(self._accept, link, part.item, data := bytes(fetch.data))
        if kind in (ItemKind.RESULT, ItemKind.ENDING):
            self._env.check(data, accept)
        else:
            accept(_check_small_item(kind, data))

    def _accept(self, link: Link, identifier: bytes, data: bytes, item: Item | None) -> None:
        self._underway.discard(identifier)
        self._has_news = True
        if isinstance(item, Outcome) and identifier[0] == ItemKind.ENDING and self._endings.take(identifier, data):
            return
        if item is None or item.id != identifier or (isinstance(item, Outcome) and len(item.people) < 2):
            _logger.warning("%s sent an item that fails its check", link)
        elif self._has_room(item.kind):
            self._store.add(item, data if isinstance(item, Outcome) else b"")
            if source := self._sources.get(link):
                source.tried.discard(identifier)

    def _end_fetch(self, source: _Source) -> None:
        if source.fetch:
            self._underway.discard(source.fetch.want.item)
        source.fetch, self._has_news = None, True


def _check_small_item(kind: ItemKind, data: bytes) -> Item | None:
    try:
        return check_claim(data) if kind is ItemKind.CLAIM else read_marker(decode(data))
    except Malformed:
        return None
