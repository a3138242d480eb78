"""The controller of one seat: commands go in, and a view comes out."""

import math
from collections.abc import Callable, Collection
from dataclasses import replace

from client.table import controls, orders, partners
from client.table.commands import Command, Confirm, Do, Nudge, PickCard, PointAt, RefuelTo, Scroll, SelectShip
from client.table.follower import Device, Follower, may_pause
from client.table.headline import headline
from client.table.hints import Hints
from client.table.inspector import Inspector
from client.table.kept_plans import PlanFiles
from client.table.memory import remembered
from client.table.mode import Mode
from client.table.recent import Recent, recent
from client.table.turn_input import TurnInput
from client.table.view import Course, Dock, Headline, Marks, TableView
from client.table.warnings import threat_to_side
from client.text.keys import wording
from core.actions import Accept, Action, Decline
from net.types.requests import MarkHex, Request, SetPaused, SharePlan, TakeHint
from net.types.snapshots import Snapshot

_FLASH_SECONDS = 0.4
_recent, _seen_in, _threat = remembered(recent), remembered(Recent.seen_in), remembered(threat_to_side)


class Table:
    def __init__(
        self,
        snapshot: Snapshot,
        now: float,
        device: Device,
        send: Callable[[Request], object] = lambda _: None,
        *,
        homes: Collection[str] | None = None,
        from_start: bool = False,
        thinks_ahead: bool = False,
        files: PlanFiles | None = None,
        hints: Hints | None = None,
        take_back: Callable[[], object] | None = None,
    ) -> None:
        """It plays `homes`, by default those of all the people at this computer, who then pass it round.

        `thinks_ahead` allows routes, standing orders and plans, and `files` keeps them.
        With `take_back`, Undo reaches into ended turns.
        """
        self.hints = hints
        self._given = snapshot
        self._homes = homes
        self._device = device
        self._send = send
        self._take_back = take_back
        self.match = Follower(
            self._own(snapshot), now, device, send, from_start=from_start, thinks_ahead=thinks_ahead, files=files
        )
        self.inspector = Inspector(self.match)
        self._wording = wording()
        self._clocks: tuple[int | None, float | None] = None, None
        self._shared_plan: tuple[str | None, tuple[Action, ...]] = None, ()
        self._view: TableView | None = None
        self._dock: Dock | None = None  # Pointing changes nothing in it.
        self._headline: tuple[object, Headline] | None = None  # With all in it that pointing can change.
        self.update(snapshot, now)
        self._refresh()

    def update(self, snapshot: Snapshot, now: float) -> bool:
        """Follows the match. True if the view has changed."""
        match, own = self.match, self.match.snapshot
        # A session can become a new lobby an instant before its table is left.
        if snapshot is not self._given and snapshot.match_id == own.match_id and snapshot.start:
            self._given, own = snapshot, self._own(snapshot)
            if partners.has_new_mark(match.snapshot, own):
                self._device.sound("ping")
        before = match.mode, match.shown_turns
        changed = match.update(own, now) | self.inspector.finder.tick()
        if before != (match.mode, match.shown_turns):
            match.keep_plans()
        if self.inspector.awaited and self.inspector.finder.answer:
            self._choose()
            match.keep_plans()
            changed = True
        if self.hints:
            changed |= self.hints.tick(match.turn)
        if self._wording != wording():
            self._wording, changed = wording(), True
            match.reword()
        left, flash = match.seconds_left, (now - match.turn_came_at) / _FLASH_SECONDS
        flashes = flash < 1 and not self._device.settings.reduced_motion
        clocks, self._clocks = self._clocks, (None if left is None else math.ceil(left), flash if flashes else None)
        is_moving = match.playback.beat is not None or clocks != self._clocks
        if changed:
            self._refresh()
        elif is_moving and self._view:
            seconds_left, shown_flash = self._clocks
            self._view = self._view._replace(
                progress=match.playback.progress, seconds_left=seconds_left, flash=shown_flash
            )
        return changed or is_moving

    def handle(self, command: Command) -> bool:
        """False if the command means nothing just now."""
        if isinstance(command, PointAt):
            if self.inspector.point_at(command.pointer, command.moved):
                self._refresh(only_pointed=True)
            return True
        self.match.notice_input()
        used = self._carry_out(command)
        self.match.keep_plans()
        self._refresh()
        return used

    def view(self) -> TableView:
        if self._view is None:
            self._view = self._make_view()
        return self._view

    def _own(self, snapshot: Snapshot) -> Snapshot:
        """As if nobody else sat at this computer."""
        if (homes := self._homes) is None:
            return snapshot
        seats = tuple(replace(seat, local=seat.local and seat.home in homes) for seat in snapshot.seats)
        hands = {home: hand for home, hand in snapshot.hands.items() if home in homes}
        return replace(snapshot, seats=seats, hands=hands, acting=snapshot.acting if snapshot.acting in homes else None)

    def _share_plan(self) -> None:
        match = self.match
        if match.start.teams and match.viewer and (turn := match.drafting):
            old, self._shared_plan = self._shared_plan, (match.viewer, turn.actions_so_far)
            if old != self._shared_plan:
                self._send(SharePlan(match.viewer, turn.actions_so_far))

    def _mark(self) -> bool:
        match, inspector = self.match, self.inspector
        steered = match.drafting and match.drafting.by_keyboard
        cell = inspector.preview.cursor if steered or inspector.cursor is not None else inspector.pointer.cell
        shown = match.snapshot.shared.get(match.viewer or "")
        if match.viewer is None or shown is None or cell is None:
            return False
        self._send(MarkHex(match.viewer, None if shown.mark == cell else cell))
        return True

    def _refresh(self, *, only_pointed: bool = False) -> None:
        self.inspector.look()
        self._view = None
        if not only_pointed:
            self._dock = self._headline = None
            self._share_plan()

    def _carry_out(self, command: Command) -> bool:
        """What needs no turn, or comes before it."""
        match, inspector, plans = self.match, self.inspector, self.match.plans
        match command:
            case Request():
                self._send(command)
            case Do.PAUSE if may_pause(match.snapshot):
                self._send(SetPaused(not match.paused))
            case Do.SKIP:
                return match.skip_animation()
            case Do.TAKE_COMPUTER | Confirm() if match.mode is Mode.PASSING:
                match.take_computer()
            case Do.AUTO if plans:
                plans.automatic = not plans.automatic
                self._device.sound("tick")
            case Do.END_ORDERS if plans:
                plans.cancel()
            case Do.MARK:
                return self._mark()
            case Do.MARK_IF_IDLE:
                held = inspector.preview
                return not (held.card or held.refuelling or held.state.pending or inspector.rival) and self._mark()
            case Do.INSPECT:
                inspector.toggle_cursor()
            case Nudge(direction) if inspector.cursor is not None:
                inspector.move_cursor(direction)
            case Confirm() | Do.CANCEL if inspector.cursor is not None:
                inspector.cursor = None
            case Do.CHOOSE | Do.CANCEL if inspector.rival:
                inspector.rival = None
            case Do.NEXT_PLANET if not inspector.why_no_routes:
                match.skip_animation()
                inspector.next_planet()
            case Do.NEXT_RIVAL:
                match.skip_animation()
                inspector.next_rival()
            case Do.OTHER_WAY | Scroll() if command is Do.OTHER_WAY or inspector.route_leads:
                inspector.finder.show_other_way()
            case Do.FLY_ROUTE:
                self._fly_route()
            case Do.CHOOSE:
                self._choose()
            case Do.REPLAY_ROUND:
                inspector.cursor = inspector.rival = None
                match.replay_last_round()
            case Scroll(steps):
                return bool(match.drafting and match.drafting.next_move(steps))
            case _:
                inspector.rival = None
                if command is not Do.NEXT_SHIP:  # That shows the other ship's way to the same planet.
                    inspector.cursor = None
                return bool(match.drafting and self._draft(command, match.drafting))
        return True

    def _draft(self, command: Command, turn: TurnInput) -> bool:
        plans, hints = self.match.plans, self.hints
        match command:
            case Nudge("up" | "down" as direction) if plans and turn.refuelling is not None:
                plans.refuel_to(
                    turn, plans.refuel_level(turn.state, turn.refuelling) + (1 if direction == "up" else -1)
                )
            case RefuelTo(level) if plans:
                plans.refuel_to(turn, level)
            case Nudge(direction):
                turn.nudge(direction)
            case Confirm(fly_on):
                if not (hints and hints.thinking):
                    turn.confirm(fly_on)
            case SelectShip(number) if number in turn.state.fleet(turn.state.turn):
                turn.select_ship(number)
            case PickCard(card, by_keyboard):
                pointing = self.inspector.pointer.cell is not None and not turn.by_keyboard
                turn.select_card(card, keyboard=by_keyboard and not pointing)
            case Do.NEXT_SHIP:
                turn.next_ship()
            case Do.NEXT_MOVE:
                turn.next_move()
            case Do.REFUEL:
                turn.toggle_refuel()
            case Do.OFFER_SWAP:
                turn.offer_swap()
            case Do.ACCEPT | Do.DECLINE:
                turn.answer(Accept() if command is Do.ACCEPT else Decline())
            case Do.END_TURN:
                turn.end_turn()
            case Do.CANCEL:
                return turn.cancel()
            case Do.UNDO if undo := self._way_to_undo():
                undo()
            case Do.HINT if hints and self.match.turn:
                self.match.narrator.news = None
                if hints.ask(turn) and self.match.snapshot.networked:
                    self._send(TakeHint())
            case _:
                return False
        return True

    def _way_to_undo(self) -> Callable[[], object] | None:
        turn, plans = self.match.drafting, self.match.plans
        if turn and (turn.draft.steps or turn.refuelling is not None):
            return (lambda: plans.undo(turn)) if plans else turn.undo
        return self._take_back if turn and self.match.snapshot.turns else None

    def _choose(self) -> None:
        match, inspector = self.match, self.inspector
        inspector.cursor, inspector.awaited = None, None
        if match.skip_animation() or not (turn := match.drafting):
            return
        inspector.look()
        if inspector.route_leads:
            self._fly_route()
        elif inspector.wants_route and not inspector.finder.answer:
            inspector.awaited = inspector.finder.question
        else:
            inspector.chosen = inspector.pointer.cell if turn.preview().actions else None
            turn.choose()

    def _fly_route(self) -> None:
        inspector, turn, plans = self.inspector, self.match.drafting, self.match.plans
        if turn and plans and (question := inspector.finder.question) and (way := inspector.finder.way):
            inspector.cursor, inspector.chosen = None, inspector.pointer.cell
            plans.give(orders.flying(way, question.target), turn)
            self._device.sound("tick")

    def _make_view(self) -> TableView:
        match, inspector, playback = self.match, self.inspector, self.match.playback
        snapshot, viewer = partners.seen_by(match.snapshot, match.viewer), match.viewer
        self._dock = self._dock or controls.dock(match, can_undo=self._way_to_undo() is not None)
        held, is_picking = inspector.preview, inspector.cursor is not None and inspector.finder.question is not None
        said = held.prompt, held.aside, held.card, is_picking
        if not self._headline or self._headline[0] != said:
            self._headline = said, headline(match, inspector, self.hints)
        return TableView(
            match.mode,
            snapshot,
            viewer,
            match.people,
            playback.state,
            playback.beat,
            playback.progress,
            inspector.pointer,
            inspector.cursor is not None,
            inspector.preview,
            self._marks(snapshot),
            self._headline[1],
            match.narrator.announcement,
            *self._clocks,
            self._dock,
            match.narrator.told,
            match.narrator.log,
        )

    def _marks(self, seen: Snapshot) -> Marks:
        match, preview, hints = self.match, self.inspector.preview, self.hints
        lately = _recent(match.shown_turns, match.viewer or preview.state.turn)
        marks = Marks(_seen_in(lately, preview.state), ringed=hints.ringed if hints else ())
        if match.start.teams:
            marks = marks._replace(teamwork=partners.teamwork(seen, seen.state or match.start, match.viewer))
        if match.playback.beat:
            return marks
        marks = marks._replace(courses=self._courses(), rival=self.inspector.rival)
        if not (turn := match.drafting):
            return marks
        move = turn.preview().move
        raid = _threat(move.route.state if move else turn.state, turn.state.actor)
        return marks._replace(
            threat=raid[1].events if raid else (),
            hint=hints.shown.events if hints and hints.shown else (),
            planned=tuple(step.events for step in turn.draft.steps if match.plan),
        )

    def _courses(self) -> tuple[Course, ...]:
        plans, preview = self.match.plans, self.inspector.preview
        way = None if preview.move and preview.move.lands else self.inspector.finder.way
        flights = [order for order in plans.orders if order.target is not None] if plans else []
        legs = (order.legs_left(preview.state) for order in flights if not way or order.ship != way.ship)
        standing = tuple(map(Course, filter(None, legs)))
        return (*standing, Course(way.legs, loud=not preview.move)) if way else standing
