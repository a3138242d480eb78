"""Everything that is public at one point of the log, and the checked step to the next point."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from core.actions import HANDS_OVER, Action, Place
from core.daily import daily_seed, daily_start
from core.engine import apply_all
from core.errors import IllegalAction, InvalidNotation
from core.events import Event
from core.notation.actions import read_action
from core.notation.write_position import write_position
from core.setup import new_game
from core.state import State
from net.deal.open_deal import OpenDeal
from net.deal.transcript import Deal, new_deal
from net.log.genesis import Genesis
from net.log.records import Entry, Notice, read_record
from net.wire.codec import Malformed, digest, ordered
from net.wire.shapes import as_index, as_list, expect

MOST_ACTIONS = 32


class Rejected(Exception):
    """The writer signed an entry that is provably wrong."""


class Desync(Rejected):
    """The entry disagrees with this computer's game, which need not be anybody's dishonesty."""

    def __init__(self, reason: str, computed: "LogState | None" = None) -> None:
        super().__init__(reason)
        self.computed = computed


@dataclass(frozen=True)
class LogState:
    genesis: Genesis
    head: bytes
    length: int
    deal: Deal
    active: tuple[int, ...]
    drops: tuple[bytes | None, ...]  # For each peer that is dropped now, the id of that drop.
    state: State | None = None
    played: tuple[int, ...] = ()  # Deck positions.
    played_out_from: State | None = None  # Where the player of a daily board left the rest to a bot.
    # What led here:
    dropped: int | None = None
    actions: tuple[Action, ...] = ()
    events: tuple[Event, ...] = ()

    @property
    def over(self) -> bool:
        return bool(self.state and self.state.over)

    @cached_property
    def writer(self) -> int | None:
        if self.state is None:
            return self.deal.writer
        return None if self.over else self.controller(self.genesis.seat_of(self.state.actor))

    @property
    def public(self) -> list[Any]:
        assert self.state
        return [ordered(write_position(self.state)), list(self.active), list(self.played)]

    @cached_property
    def state_hash(self) -> bytes | None:
        return None if self.state is None else digest("state", self.public)

    def controller(self, seat: int) -> int:
        """The seat's own peer, or else the next active one."""
        own = self.genesis.seats[seat].peer
        return next((peer for peer in self.active if peer >= own), self.active[0])

    def after_entry(self, entry: Entry) -> "LogState":
        """For an entry that the writer signed at this head. Raises Rejected."""
        if entry.seq != self.length:
            raise Rejected("the entry has the wrong number")
        after = self.after(entry.kind, entry.payload)
        if entry.state != self.hash_to_sign(after):
            raise Desync("the states differ", after) if self.state else Rejected("a deal entry has no state")
        return after.at(entry.id)

    def after(self, kind: str, payload: Any, *, own: bool = False) -> "LogState":
        """The next state, still under this one's head. Raises Rejected."""
        base = self._next()
        try:
            if self.state is None:
                expect(kind == self.deal.due, "the deal's steps are out of order")
                return base._with_deal(self.deal.after(payload, self.head, own=own))
            if kind == "action":
                return base._with_actions(self.state, *as_list(payload, 3))
            if kind == "play out" and self.genesis.switches.daily:
                expect(payload is None and not self.played_out_from, "the match is being played out already")
                return replace(base, played_out_from=self.state)
            expect(kind in ("leave", "return"), "the entry is of an unknown kind")
            return base._with_notice(kind, payload)
        except (Malformed, InvalidNotation) as error:
            raise Rejected(str(error)) from None
        except IllegalAction as error:
            raise Desync(str(error)) from None

    def after_drop(self) -> "LogState":
        head, writer = digest("drop", self.genesis.id, self.head), self.writer
        drops = tuple(head if peer == writer else drop for peer, drop in enumerate(self.drops))
        return replace(self._next(), head=head, active=self._without(writer), drops=drops, dropped=writer)

    def hash_to_sign(self, after: "LogState") -> bytes | None:
        return after.state_hash if self.state else None

    def at(self, head: bytes) -> "LogState":
        moved = replace(self, head=head)
        vars(moved)["state_hash"] = self.state_hash  # The costliest part of a turn, and the head is not in it.
        return moved

    def _next(self) -> "LogState":
        return replace(self, length=self.length + 1, dropped=None, actions=(), events=())

    def _without(self, gone: int | None) -> tuple[int, ...]:
        return tuple(peer for peer in self.active if peer != gone)

    def _with_deal(self, deal: Deal) -> "LogState":
        if not deal.done:
            return replace(self, deal=deal)
        genesis = self.genesis
        state = genesis.start or new_game(deal.seed, genesis.homes_by_side, genesis.options, genesis.setup)
        return replace(self, deal=deal, state=state)

    def _with_actions(self, state: State, seat: Any, written: Any, openings: Any) -> "LogState":
        if as_index(seat, len(self.genesis.seats)) != self.genesis.seat_of(state.actor):
            raise Desync("the entry acts for a seat that is not on turn")
        actions = tuple(read_action(action, state.board.grid) for action in as_list(written, most=MOST_ACTIONS))
        handing_over = [number for number, action in enumerate(actions) if isinstance(action, HANDS_OVER)]
        expect(handing_over == [len(actions) - 1], "the entry is not one whole turn")
        cards = [action.card for action in actions if isinstance(action, Place)]
        played = list(self.played)
        for name, opening in zip(cards, as_list(openings, len(cards)), strict=True):
            played.append(self._opened_position(seat, name, opening, played))
        state, events = apply_all(state, actions)
        return replace(self, state=state, played=tuple(sorted(played)), actions=actions, events=tuple(events))

    def _opened_position(self, seat: int, name: str, opening: Any, played: list[int]) -> int:
        position, card, proof = as_list(opening, 3)
        deck, dealt_to = self.genesis.deck, self.genesis.dealt_to
        ours = dealt_to[as_index(position, len(dealt_to))] == seat and self.deal.holders[position] == self.writer
        expect(ours, "the card is not in that hand")
        expect(position not in played, "the card was played before")
        held = deck[as_index(card, len(deck))] == name and self.deal.opens(position, card, proof, self.head)
        expect(held, "the card is not the one that was dealt")
        return int(position)

    def _with_notice(self, kind: str, payload: Any) -> "LogState":
        notice = read_record(self.genesis, "notice", payload)
        assert isinstance(notice, Notice)
        peer = notice.author
        expect(notice.says.kind == kind, "the entry copies a notice of another kind")
        if kind == "leave":
            expect(peer in self.active and len(self.active) > 1, "that peer cannot leave")
            return replace(self, active=self._without(peer))
        expect(notice.head == self.drops[peer], "the return does not name that peer's latest drop")
        drops = tuple(None if other == peer else drop for other, drop in enumerate(self.drops))
        return replace(self, active=tuple(sorted((*self.active, peer))), drops=drops)


def first_state(genesis: Genesis) -> LogState:
    if day := genesis.switches.daily:
        start = daily_start(day, genesis.options)
        cards = tuple(genesis.deck.index(card) for seat in genesis.seats for card in start.hand(seat.home))
        dealt = OpenDeal(genesis.id, 1, (0,) * len(cards), (), cards=cards, given_seed=daily_seed(day))
        return LogState(genesis, genesis.id, 0, dealt, (0,), (None,), start.seen_by(None))
    peers = len(genesis.roster)
    deal = new_deal(genesis.id, peers, len(genesis.deck), tuple(genesis.seats[s].peer for s in genesis.dealt_to))
    return LogState(genesis, genesis.id, 0, deal, tuple(range(peers)), (None,) * peers)
