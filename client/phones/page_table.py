"""A `Table` for a page. It is never given a hand, so nothing that it says can tell a listener of one."""

from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from itertools import count
from typing import NamedTuple

from client.phones.guest import KeptDraft
from client.phones.pacing import give_way
from client.storage.settings import Settings
from client.table.commands import Command, Do, PickCard, PointAt
from client.table.draft import Draft
from client.table.kept_plans import PlanFiles
from client.table.mode import Mode
from client.table.moves import Move
from client.table.playback import Beat
from client.table.preview import Pointer
from client.table.table import Table
from client.table.turn_input import TurnInput
from client.text.catalogue import language
from core.actions import Action, Place, Refuel
from core.cards import GRAVITY
from core.errors import IllegalAction, InvalidNotation
from core.notation.actions import read_action, write_action
from net.types.requests import Request
from net.types.snapshots import Snapshot

_BEATS_KEPT_SECONDS = 10.0  # A page that has slept for longer only shows how things stand.
_MOST_BEATS = 120
_beat_ids = count(1)


class Target(NamedTuple):
    cell: int
    move: Move


class _Browser:
    """The page makes its own sounds, and sets its own pace."""

    settings = Settings()

    def sound(self, name: str) -> None: ...
    def call_player(self, reason: str) -> None: ...


class PageTable:
    def __init__(
        self,
        snapshot: Snapshot,
        now: float,
        home: str | None = None,
        send: Callable[[Request], object] = lambda _: None,
        files: PlanFiles | None = None,
        draft: KeptDraft | None = None,
    ) -> None:
        """Without `home` it only watches."""
        self.home = home
        self.draft = draft
        self.changes = 0
        self._given, self._public = snapshot, _public(snapshot, home)
        self._now = now
        self._beats: deque[tuple[int, float, Beat]] = deque(maxlen=_MOST_BEATS)
        self._turn: TurnInput | None = None  # The latest that was this seat's.
        self._turn_number = -1
        homes = (home,) if home else ()
        self.table = Table(self._public, now, _Browser(), send, homes=homes, thinks_ahead=True, files=files)
        self.table.match.playback.on_queued = lambda beat: self._beats.append((next(_beat_ids), self._now, beat))
        self._settle()

    @property
    def match_id(self) -> str:
        return self._given.match_id

    @property
    def beats(self) -> list[tuple[int, Beat]]:
        return [(number, beat) for number, at, beat in self._beats if self._now - at < _BEATS_KEPT_SECONDS]

    @property
    def drafted(self) -> tuple[Action, ...]:
        """Also while the turn is paused, or on its way to the session."""
        match = self.table.match
        is_held_up = match.mode in (Mode.PAUSED, Mode.SENT) and self._turn_number == len(match.snapshot.turns)
        turn = self._turn if is_held_up else match.drafting
        return turn.draft.actions if turn else ()

    @property
    def step(self) -> str:
        """A tap that was meant for another position, draft or ship must not be taken for this one."""
        match, turn = self.table.match, self.table.match.drafting
        held = turn and (turn.preview().ship, turn.refuelling, turn.ending().confirming, turn.ending().queued)
        gist = match.mode.name, self.drafted, held, turn and turn.confirming_offer
        return f"{len(match.shown_turns)}-{sha256(repr((self._given.state_hash, gist)).encode()).hexdigest()[:8]}"

    @property
    def targets(self) -> list[Target]:
        turn = self.table.match.drafting
        if not turn or not (moves := turn.preview().targets):
            return []
        return [
            Target(cell, move) for cell in sorted({*moves.ending, *moves.handles}) for move in moves.offered_at(cell)
        ]

    def spent_by(self, home: str) -> list[str]:
        turns = self.table.match.snapshot.turns
        actions = [action for turn in turns if turn.home == home for action in turn.actions]
        return cards_in((*actions, *self.drafted) if home == self.home else actions)

    def update(self, snapshot: Snapshot, now: float) -> None:
        self._now = now
        if snapshot is not self._given:
            self._given, self._public = snapshot, _public(snapshot, self.home)
        before = self._gist()
        if self.table.update(self._public, now) and self._gist() != before:  # The page counts the seconds itself.
            self._settle()

    def use(self, command: Command) -> None:
        self.table.handle(command)
        if command is not Do.OTHER_WAY:
            self.put_down()
        self._settle()

    def take(self, target: int) -> None:
        turn, targets = self.table.match.drafting, self.targets
        if turn and not turn.preview().card and target in range(len(targets)):
            turn.take_step(targets[target].move.route.actions)
            self.use(Do.SKIP)

    def point(self, cell: int, card: str | None, heading: int | None) -> None:
        table = self.table
        self.put_down()
        if card and (turn := table.match.drafting):
            table.handle(PickCard(card))
            table.handle(PointAt(Pointer(cell)))
            if card in GRAVITY and turn.preview().card and turn.preview().actions:
                table.handle(Do.CHOOSE)  # That fixes the hex, and leaves the arrow to aim.
        table.handle(PointAt(Pointer(cell, heading=heading)))
        self._settle()

    def put_down(self) -> None:
        """The page holds a card by itself until a hex is tapped."""
        give_way()
        self.table.handle(PointAt(Pointer()))
        while (turn := self.table.match.drafting) and turn.preview().card:
            self.table.handle(Do.CANCEL)
        self.changes += 1

    def _gist(self) -> tuple[object, ...]:
        match = self.table.match
        return id(match.snapshot), match.mode, bool(self.table.inspector.finder.answer), language()

    def _settle(self) -> None:
        """The page plays the beats, so the table is always at the end of them."""
        give_way()
        match = self.table.match
        if match.playback.beat or not match.caught_up:
            self.table.handle(Do.SKIP)
        if (turn := match.turn) and turn is not self._turn:
            self._turn, self._turn_number = turn, len(match.shown_turns)
            self._restore(turn)
        if match.playback.beat or match.playback.news:
            match.playback.finish()
            match.playback.news = None
            self.table.handle(Do.SKIP)
        if turn:
            grid = match.start.board.grid
            steps = tuple(tuple(write_action(action, grid) for action in step.actions) for step in turn.draft.steps)
            is_begun = steps or turn.refuelling is not None
            self.draft = KeptDraft(match.snapshot.state_hash, steps, turn.refuelling) if is_begun else None
        self.changes += 1

    def _restore(self, turn: TurnInput) -> None:
        kept, grid = self.draft, turn.state.board.grid
        if not kept or kept.state_hash != self._given.state_hash or turn.actions_so_far:
            return
        with suppress(InvalidNotation, IllegalAction):  # Only a file that was edited has either.
            trial = Draft(turn.state)
            for step in filter(None, kept.steps):
                trial.add(read_action(action, grid, "step") for action in step)
            if trial.state.turn != turn.state.turn:
                return
            for route in trial.steps:
                turn.take_step(route.actions)
            if kept.refuelling is not None:
                trial.add([Refuel(kept.refuelling)])
                turn.hold_refuel(kept.refuelling)
        self.table.handle(Do.SKIP)


def cards_in(actions: Iterable[Action]) -> list[str]:
    return [action.card for action in actions if isinstance(action, Place)]


def _public(snapshot: Snapshot, home: str | None) -> Snapshot:
    """The engine lets a hand that is face down play any card. A partner's plan stops short of its first."""
    assert snapshot.state
    shared = {partner: shown._replace(hand=None) for partner, shown in snapshot.shared.items() if home}
    hands = {home: snapshot.state.hand(home)} if home else {}
    return replace(snapshot, hands=hands, shared=shared, chat=())
