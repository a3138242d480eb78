"""What partners show and tell each other. It is sealed for each of their computers, so anyone may relay it."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from core.actions import Action
from core.errors import InvalidNotation
from core.notation.actions import read_action, write_action
from core.state import State
from net.deal.dealer import Dealer
from net.links.link import Link
from net.log.genesis import SeatConfig
from net.log.notices import Sealed, Talk, TeamChat, TeamNews
from net.log.records import Notice, Record, is_notice
from net.log.state import MOST_ACTIONS
from net.match.parts import MatchContext, MatchPart
from net.types.requests import MarkHex, Request, SayToTeam, SharePlan
from net.types.snapshots import Shared
from net.types.text import LONGEST_CHAT, clean_chat
from net.wire.codec import Malformed, decode, encode, ordered
from net.wire.rate_limit import RateLimit
from net.wire.sealing import SEAL_NONCE_SIZE, seal, unseal
from net.wire.shapes import WIRE_SEATS, as_index, as_list, as_text, expect

_NEWS_A_SECOND = 4
_LAST_SERIAL = (1 << 32) - 1


class _Seat(NamedTuple):
    cards: tuple[int, ...]  # Those that it was dealt, in the order of their positions. The log says which are played.
    plan: tuple[Action, ...] = ()
    planned_at: int = 0  # The log's length then.
    mark: int | None = None


class TeamTalk(MatchPart):
    """Each peer's latest news stands, and every player sends it on each new link, so none of it needs journalling."""

    def __init__(self, match: MatchContext) -> None:
        super().__init__(match)
        self.heard: set[bytes] = set()  # Chat.
        self._genesis = self._log.genesis
        self._seats: dict[int, _Seat] = {}  # This computer's and its partners'.
        self._news: dict[int, Notice[TeamNews]] = {}  # By author.
        self._unread: set[int] = set()  # Authors whose news came before the deal was done here.
        self._is_dealt = self._has_news = self._is_signing = self._has_marked = False
        self._own_pace = RateLimit(_NEWS_A_SECOND)
        self._paces: dict[int, RateLimit] = defaultdict(partial(RateLimit, 4 * _NEWS_A_SECOND, burst=64))

    def shared(self) -> dict[str, Shared]:
        if not self._is_dealt:
            return {}
        sides = self._sides_at(self._log.me)
        seats = enumerate(self._genesis.seats)
        return {seat.home: self._shown(number) for number, seat in seats if seat.side in sides}

    def enter(self) -> None:
        self._catch_up()

    def on_record(self, record: Record) -> None:
        self._catch_up()

    def tick(self) -> None:
        self._catch_up()

    def on_request(self, request: Request) -> None:
        match request:
            case SayToTeam(home, text) if (number := self._own_seat(home)) is not None:
                if self._context.may_chat(text):
                    self._say(number, clean_chat(text))
            case SharePlan(home, actions) if self._is_dealt and (number := self._own_seat(home)) is not None:
                self._change(number, plan=actions[:MOST_ACTIONS], planned_at=self._log.now.length)
            case MarkHex(home, cell) if self._is_dealt and (number := self._own_seat(home)) is not None:
                if cell is None or cell in self._position.board.grid.cells:
                    self._has_marked = True
                    self._change(number, mark=cell)

    def on_linked(self, link: Link) -> None:
        for notice in self._news.values() if self._has_seat and link.key in self._genesis.roster else ():
            link.send(notice.message)

    def take_talk(self, notice: Notice[Talk]) -> bool:
        if is_notice(notice, TeamNews):
            return self._take_news(notice)
        if not is_notice(notice, TeamChat) or notice.id in self.heard:
            return False
        is_own = notice.author == self._log.me
        if not (is_own or self._context.chat.allows(self._genesis.roster[notice.author], self._env.now())):
            return False
        self.heard.add(notice.id)
        with suppress(Malformed):  # Those who relayed it could not know, so no link is to blame.
            number, text = as_list(self._opened(notice), 2)
            self._show_chat(self._partners_seat(number, notice.author), as_text(text, LONGEST_CHAT))
        return True

    @property
    def _position(self) -> State:
        assert self._log.now.state
        return self._log.now.state

    def _sides_at(self, peer: int | None) -> set[int]:
        """Those of its people. A computer that only holds a bot is told nothing: its player may be a rival."""
        return {seat.side for seat in self._genesis.humans_of(peer) if seat.side is not None}

    def _own_seat(self, home: str) -> int | None:
        own = [seat for seat in self._genesis.humans_of(self._log.me) if seat.home == home and seat.side is not None]
        return self._genesis.seat_of(home) if own else None

    def _partners_seat(self, number: Any, author: int) -> SeatConfig:
        seat = self._genesis.seats[as_index(number, len(self._genesis.seats))]
        expect(seat.peer == author and seat.side in self._sides_at(self._log.me), "that is not a partner's seat")
        return seat

    def _positions_of(self, number: int) -> list[int]:
        return [position for position, seat in enumerate(self._genesis.dealt_to) if seat == number]

    def _shown(self, number: int) -> Shared:
        if (seat := self._seats.get(number)) is None:
            return Shared()
        held = zip(self._positions_of(number), seat.cards, strict=True)
        hand = tuple(self._genesis.deck[card] for position, card in held if position not in self._log.now.played)
        is_stale = seat.plan and self._has_played(self._genesis.seats[number].home, seat.planned_at)
        return Shared(hand, () if is_stale else seat.plan, seat.mark)

    def _has_played(self, home: str, since: int) -> bool:
        states = self._log.states
        steps = ((states[place].state, states[place + 1]) for place in range(since, len(states) - 1))
        return any(after.actions and before and before.actor == before.turn == home for before, after in steps)

    def _catch_up(self) -> None:
        me, now = self._log.me, self._log.now
        if me is None or not self._genesis.options.teams or now.state is None:
            return
        if not self._is_dealt:
            self._is_dealt = self._has_news = True
            cards = Dealer(self._context.credentials.identity.secret, self._genesis.id, me).cards(now.deal)
            for number, seat in enumerate(self._genesis.seats):
                if seat.peer == me:
                    self._seats[number] = _Seat(tuple(cards[position] for position in self._positions_of(number)))
        self._read_news()
        if self._has_news and self._own_pace.has(self._env.now()):
            self._own_pace.spend()
            self._tell(me)

    def _read_news(self) -> None:
        while self._is_dealt and self._unread:
            with suppress(Malformed, InvalidNotation):
                self._read(self._news[self._unread.pop()])

    def _change(self, number: int, **changes: Any) -> None:
        self._seats[number], self._has_news = self._seats[number]._replace(**changes), True
        self._catch_up()

    def _tell(self, me: int) -> None:
        def news_for(sides: set[int]) -> list[object]:
            own = [number for number, seat in enumerate(self._genesis.seats) if seat.peer == me and seat.side in sides]
            return [self._written(number) for number in own]

        self._has_news, serial = False, self._news[me].says.serial + 1 if me in self._news else 0
        if (boxes := self._boxes(news_for)) and serial <= _LAST_SERIAL:
            self._is_signing = True
            self._match.sign(TeamNews(boxes, serial))
            self._is_signing = False

    def _say(self, number: int, text: str) -> None:
        seat = self._genesis.seats[number]
        self._show_chat(seat, text)
        if boxes := self._boxes(lambda sides: [number, text] if seat.side in sides else []):
            self._match.sign(TeamChat(boxes))

    def _show_chat(self, seat: SeatConfig, text: str) -> None:
        self._context.chat.add(seat.name, text, seat.home, side=seat.side)

    def _boxes(self, content_for: Callable[[set[int]], list[object]]) -> tuple[tuple[int, bytes], ...]:
        identity, boxes = self._context.credentials.identity, []
        for peer, key in enumerate(self._genesis.roster):
            if peer != self._log.me and (content := content_for(self._sides_at(peer))):
                with suppress(Malformed):  # A dishonest opener can put a key into the roster that no box fits.
                    boxes.append((peer, seal(identity, key, encode(content), self._env.random(SEAL_NONCE_SIZE))))
        return tuple(boxes)

    def _opened(self, notice: Notice[Sealed]) -> Any:
        """Raises Malformed if none of it is for this computer."""
        box = dict(notice.says.boxes).get(self._log.me, b"") if self._log.me is not None else b""
        return decode(unseal(self._context.credentials.identity, self._genesis.roster[notice.author], box))

    def _take_news(self, notice: Notice[TeamNews]) -> bool:
        last = self._news.get(notice.author)
        if last and (notice.says.serial, notice.id) <= (last.says.serial, last.id):
            return False
        if not self._is_signing:
            if not self._paces[notice.author].has(self._env.now()):
                return False
            self._paces[notice.author].spend()
            self._unread.add(notice.author)
        self._news[notice.author] = notice
        self._read_news()
        return True

    def _read(self, notice: Notice[TeamNews]) -> None:
        if notice.author != self._log.me:
            for number, seat in self._seats_in(self._opened(notice)):
                self._partners_seat(number, notice.author)
                self._seats[number] = seat
            return
        # From before a crash. The marks are taken back from it, and newer news must outrank it.
        self._has_news = True
        for peer, box in () if self._has_marked else notice.says.boxes:
            written = decode(unseal(self._context.credentials.identity, self._genesis.roster[peer], box))
            for number, seat in self._seats_in(written):
                self._partners_seat(number, notice.author)
                self._seats[number] = self._seats[number]._replace(mark=seat.mark)

    def _written(self, number: int) -> list[object]:
        seat, grid = self._seats[number], self._position.board.grid
        plan = [ordered(write_action(action, grid)) for action in seat.plan]
        return [number, list(seat.cards), plan, seat.planned_at, seat.mark]

    def _seats_in(self, written: Any) -> Iterable[tuple[int, _Seat]]:
        grid = self._position.board.grid
        for item in as_list(written, most=WIRE_SEATS):
            number, cards, plan, planned_at, mark = as_list(item, 5)
            count = len(self._positions_of(as_index(number, len(self._genesis.seats))))
            dealt = tuple(as_index(card, len(self._genesis.deck)) for card in as_list(cards, count))
            actions = tuple(read_action(action, grid) for action in as_list(plan, most=MOST_ACTIONS))
            expect(mark is None or as_index(mark, 1 << 32) in grid.cells, "the mark is off the board")
            yield number, _Seat(dealt, actions, as_index(planned_at, 1 << 32), mark)
