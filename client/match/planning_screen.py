"""A turn screen on which one can think ahead: routes, standing orders, a planned turn and a rival's reach."""

from collections.abc import Callable

from client.app import App
from client.board.marks import Course, Marks
from client.board.scene import Sketch
from client.graphics.palette import PLAYER
from client.graphics.shapes import Point
from client.match.panels import planning
from client.match.panels.log_panel import LogPanel
from client.match.panels.top_bar import TopLine
from client.match.turn_screen import TurnScreen
from client.table import orders, route_notes
from client.table.hints import Hints
from client.table.notes import hex_note
from client.table.presenter import MatchPresenter
from client.table.preview import Preview
from client.table.route_finder import Question, RouteFinder
from client.table.turn_input import TurnInput
from client.text.catalogue import tr
from client.text.keys import key_for
from client.text.people import who
from client.ui.canvas import Canvas
from client.ui.screen import Key
from core.rules.turn import awaited_home
from core.state import FULL_TANK


class PlanningScreen(TurnScreen):
    place = "match"

    def __init__(self, app: App, match: MatchPresenter, log: LogPanel, hints: Hints | None) -> None:
        super().__init__(app, match, log, hints)
        self.finder = RouteFinder()
        self._rival: str | None = None  # Whose reach is shown.

    def tick(self) -> bool:
        return super().tick() | self.finder.tick()

    def preview(self) -> Preview:
        preview = super().preview()
        if self._rival:
            preview = preview._replace(targets=None)
        self.finder.ask(self._question(preview))
        if not self.finder.question or not preview.note:
            return preview
        note, leads = preview.note, self._route_leads()
        if leads:
            note = hex_note(preview.state, self.finder.question.target) or note
            preview = preview._replace(move=None, ship=self.finder.way and self.finder.way.ship)
        lines = route_notes.route_lines(
            self.finder,
            is_the_move=bool(preview.move and preview.move.lands),
            clickable=leads and self._inspected is None,
        )
        return preview._replace(note=note.with_lines(*lines))

    def marks(self, preview: Preview) -> Marks:
        ahead, way = self.match.ahead, self.finder.way
        if self.match.playback.beat:
            return super().marks(preview)
        shown = way if way and not (preview.move and preview.move.lands) else None
        standing = [order for order in ahead.orders if not shown or order.ship != shown.ship] if ahead else []
        courses = [
            Course(legs) for order in standing if order.target is not None and (legs := order.legs_left(preview.state))
        ]
        courses += [Course(shown.legs, loud=not preview.move)] if shown else []
        return super().marks(preview)._replace(courses=tuple(courses), rival=self._rival)

    def sketches(self) -> tuple[Sketch, ...]:
        plan = None if self.match.playback.beat else self.match.plan
        planned = (Sketch(step.events, PLAYER[plan.state.turn]) for step in plan.draft.steps) if plan else ()
        return (*super().sketches(), *planned)

    def top_line(self, preview: Preview) -> TopLine:
        line, match = super().top_line(preview), self.match
        turn, plan = match.drafting, match.plan
        if line.alarm or (turn and turn.state.actor != turn.state.turn) or (match.playback.beat and not match.turn):
            return line
        if self._rival:
            text = tr("Where {player} can end their next move, with no new card.", player=who(self._rival))
            return line._replace(text=text, aside=tr("Rings are landings"))
        if self._inspected is not None and self.finder.question:
            keys = {"planet": key_for("routes"), "ship": key_for("next"), "back": key_for("back")}
            aside = tr("{planet} next planet, {ship} other ship, {back} stops", **keys)
            return line._replace(text=tr("Pick a planet to fly to."), aside=aside)
        notice = match.ahead.notice(turn) if turn and match.ahead and not (preview.card or self._hint_text) else None
        if notice and turn and not (notice.is_success and (plan or preview.refuelling)):
            text = route_notes.notice_text(turn.state, notice)
            return line._replace(text=text, aside="", caution=not notice.is_success)
        if not plan or not match.caught_up:
            return line
        if plan.queued:
            return line._replace(aside=tr("Your turn is queued, and is played only if its outcome holds"))
        if plan.is_idle:
            return line._replace(aside=tr("Select a ship ({key}) to plan your turn meanwhile", key=key_for("next")))
        return line._replace(text=tr("Planning ahead: {prompt}", prompt=preview.prompt), aside=preview.aside)

    def draw_tools(self, canvas: Canvas, top: float) -> float:
        ahead, state, shelf = self.match.ahead, self.match.playback.state, self.places.shelf
        views, given = shelf.columns(2, 8) if shelf else self.places.side._replace(y=top, height=66).rows(2, 6)
        canvas.layer(planning.draw_views, views, self._next_planet, self._why_no_routes(), self._next_rival)
        if ahead and ahead.orders:
            summary = "\n".join(route_notes.order_summary(state, order) for order in ahead.orders)
            canvas.layer(planning.draw_orders, given, summary, ahead.automatic, self._toggle_auto, ahead.cancel)
        return top if shelf else (given if ahead and ahead.orders else views).bottom + 6

    def draw_hand(self, canvas: Canvas, turn: TurnInput | None) -> None:
        ahead, ship = self.match.ahead, turn.refuelling if turn else None
        if not ahead or not turn or ship is None or turn.state.ships[ship].fuel >= FULL_TANK - 1:
            super().draw_hand(canvas, turn)
            return
        level = ahead.refuel_level(turn.state, ship)
        canvas.layer(planning.draw_refuel_levels, turn.state, ship, level, ahead.automatic, self._refuel_to)

    def ship_statuses(self) -> tuple[tuple[int, str], ...]:
        ahead = self.match.ahead
        return tuple((order.ship, route_notes.order_status(order)) for order in ahead.orders) if ahead else ()

    def undo_action(self) -> Callable[[], object] | None:
        return self._undo if super().undo_action() else None

    def on_click(self, point: Point) -> None:
        self._inspected = None
        preview = self.preview()
        if self._rival:
            self._rival = None
        elif self._route_leads() and not self.match.playback.beat:
            self._fly_route()
            self._clicked = preview.cursor
        else:
            super().on_click(point)

    def on_right_click(self) -> None:
        if self._rival:
            self._rival = None
        else:
            super().on_right_click()

    def on_wheel(self, steps: int) -> None:
        self.preview()
        if self._route_leads():
            self.finder.show_other_way()
        else:
            super().on_wheel(steps)

    def on_key(self, key: Key) -> bool:
        turn, ahead = self.match.drafting, self.match.ahead
        if key.name in ("p", "w", "a", "x"):
            return False  # Their buttons take them, and the cursor stays where it is.
        rival, self._rival = self._rival, None
        if key.name in ("e", "g") and not key.control:
            self.preview()
            self.finder.show_other_way() if key.name == "e" else self._fly_route()
        elif key.name == "tab" and turn and self._inspected is not None:
            turn.next_ship()
        elif key.name in ("up", "down") and ahead and turn and turn.refuelling is not None and self._inspected is None:
            self._refuel_to(ahead.refuel_level(turn.state, turn.refuelling) + (1 if key.name == "up" else -1))
        else:
            return bool(rival and key.name == "escape") or super().on_key(key)
        return True

    def _why_no_routes(self) -> str:
        if not self.match.snapshot.switches.routes:
            return tr("Routes were switched off in the lobby.")
        return "" if self.match.viewer else tr("Routes are for whoever is playing at this computer.")

    def _question(self, preview: Preview) -> Question | None:
        """About the planet under the pointer or the cursor, for the selected ship or else for either."""
        turn, cell = self.match.drafting, preview.cursor
        if not turn or cell is None or not preview.note or self._rival or self._why_no_routes():
            return None
        state, held = turn.state, turn.preview()
        steering = turn.by_keyboard and self._inspected is None
        if cell not in state.board.planet_at or held.card or steering or state.actor != state.turn:
            return None
        ships = state.fleet(state.turn) if held.ship is None else [held.ship]
        home = state.board.planets[state.board.planet_at[cell]].home
        if home != state.turn or home not in awaited_home(state):  # Only a return needs a hop out and back.
            ships = [number for number in ships if state.ships[number].at != cell or state.ships[number].speed]
        return Question(state, tuple(ships), cell)

    def _route_leads(self) -> bool:
        """Whether the route is all that is on show, so that a click flies it and does nothing else."""
        question, turn = self.finder.question, self.match.drafting
        if not question or not turn or not self.finder.way:
            return False
        if self._inspected is not None or self.finder.thrifty:
            return True
        own_ship_there = any(ship.at == question.target and ship.owner == turn.state.turn for ship in turn.state.ships)
        return not turn.preview().actions and not own_ship_there

    def _fly_route(self) -> None:
        turn, ahead, question, way = self.match.drafting, self.match.ahead, self.finder.question, self.finder.way
        if turn and ahead and question and way:
            self._inspected, self._clicked = None, self.pointer().cell
            ahead.give(orders.flying(way, question.target), turn)
            self.app.sound("tick")

    def _refuel_to(self, level: int) -> None:
        turn, ahead = self.match.drafting, self.match.ahead
        if turn and ahead and turn.refuelling is not None:
            ahead.refuel_to(turn, turn.refuelling, min(level, FULL_TANK))
            self.app.sound("tick")

    def _undo(self) -> None:
        if self.match.drafting and self.match.ahead:
            self.match.ahead.undo(self.match.drafting)

    def _toggle_auto(self) -> None:
        if ahead := self.match.ahead:
            ahead.automatic = not ahead.automatic
            self.app.sound("tick")

    def _next_planet(self) -> None:
        """Those that are not the player's come first."""
        self.match.skip_animation()
        state, self._rival = self.match.playback.state, None
        planets = sorted(state.board.planet_at.items(), key=lambda at: (state.owners[at[1]] == self.match.viewer, at))
        cells = [cell for cell, _ in planets]
        self._inspected = cells[(cells.index(self._inspected) + 1) % len(cells) if self._inspected in cells else 0]

    def _next_rival(self) -> None:
        self.match.skip_animation()
        rivals = [None, *(player for player in self.match.start.players if player != self.match.viewer), None]
        self._rival, self._inspected = rivals[rivals.index(self._rival) + 1 if self._rival in rivals else 1], None
