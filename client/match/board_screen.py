"""What the game, the lessons and the replays share: a board with its panels, and input passed to the turn."""

import math

from client.app import App
from client.board import effects
from client.board.geometry import centre, nudged, pointed_at
from client.board.marks import Marks
from client.board.scene import Sketch, draw_board
from client.board.sky import draw_empty_board
from client.graphics.painter import Rect
from client.graphics.palette import PLAYER
from client.graphics.shapes import Point
from client.match.panels import end_waits, players, top_bar
from client.match.panels.gauges import Reading, draw_gauges, reading_of
from client.match.panels.log_panel import LogPanel
from client.match.panels.top_bar import TopButton, TopLine
from client.match.zooming import ZoomingScreen
from client.overlays.rules import RulesOverlay
from client.table.last_call import countdown
from client.table.notes import hex_note
from client.table.presenter import MatchPresenter
from client.table.preview import Pointer, Preview
from client.table.recent import Recent, recent
from client.table.turn_input import ARROWS
from client.text.catalogue import tr
from client.text.keys import direction_keys, key_for
from client.ui.canvas import Canvas
from client.ui.screen import Key
from core.events import Claimed
from core.hexes import Grid
from core.scoring import standing
from core.state import State
from net.types.snapshots import Snapshot, Turn

_FLASH = 0.4
_LEAST_LOG, _LEAST_CHAT = 120, 150


class BoardScreen(ZoomingScreen):
    place = "replay"
    keyboard_focus = False
    opaque = True
    wordy_side = False  # If so, the players' rows shrink to their scores when text is large.

    def __init__(self, app: App, match: MatchPresenter, log: LogPanel) -> None:
        self.app = app
        self.match = match
        self._log = log
        self._point: Point | None = None
        self._inspected: int | None = None  # The keyboard's hex cursor.
        self._seconds: int | None = None
        self._flashing = False
        self._end_waits: Rect | None = None  # Where that panel is, if it shows.
        self._last_scored: tuple[State, State] | None = None
        self._last_recent: tuple[tuple[Turn, ...], str, Recent] = (), "", Recent()

    def snapshot(self) -> Snapshot:
        raise NotImplementedError

    def top_line(self, preview: Preview) -> TopLine:
        raise NotImplementedError

    def draw_dock(self, canvas: Canvas, preview: Preview) -> None:
        raise NotImplementedError

    def open_menu(self) -> None:
        raise NotImplementedError

    def menu_label(self) -> str:
        return tr("Menu")

    def sketches(self) -> tuple[Sketch, ...]:
        line = self._log.line_at(self._point) if self._point else None
        return (Sketch(line.events, PLAYER[line.home]),) if line and line.home and line.events else ()

    def marks(self, preview: Preview) -> Marks:
        turns, player = self.match.shown_turns, self.match.viewer or preview.state.turn
        if self._last_recent[0] is not turns or self._last_recent[1] != player:
            self._last_recent = turns, player, recent(turns, player)
        return Marks(self._last_recent[2].seen_in(preview.state))

    def draw_tools(self, canvas: Canvas, top: float) -> float:
        """Draws any controls above the log. Returns the y at which they end."""
        return top

    def lit_hexes(self) -> tuple[int, ...]:
        state, rect = self.match.playback.state, self._end_waits
        return end_waits.planets_pointed_at(state, rect, self._point) if rect and self._point else ()

    def preview(self) -> Preview:
        state = self.match.playback.state
        return Preview(state) if self.match.playback.beat else self.with_hex_note(Preview(state))

    def with_hex_note(self, preview: Preview) -> Preview:
        if self._inspected is not None:
            aside = tr("{keys} move the cursor, {back} stops", keys=direction_keys(), back=key_for("back"))
            preview = Preview(preview.state, tr("Inspecting the board."), aside)
        cell = self.pointer().cell if self._inspected is None else self._inspected
        if preview.note or preview.card or cell is None:
            return preview
        note = hex_note(preview.state, cell)
        return preview._replace(note=note, cursor=cell) if note or self._inspected is not None else preview

    def pointer(self) -> Pointer:
        plan, point = self.match.plan, self._point
        state = plan.state if plan and not self.match.playback.beat else self.match.playback.state
        cell, ship = pointed_at(state, point, self.lens) if point and self.is_on_board(point) else (None, None)
        turn = self.match.drafting
        if point and self.lens and turn and turn.preview().aiming and (aimed := turn.preview().cursor) is not None:
            # A card is aimed from where it is shown.
            x, y = centre(state.board.grid, aimed)
            shown = self.lens.to_screen((x, y), point)
            point = x + point[0] - shown[0], y + point[1] - shown[1]
        return Pointer(point, cell, ship, self.app.shift)

    def grid(self) -> Grid:
        return self.match.playback.state.board.grid

    def own_hexes(self) -> list[int]:
        preview = self.preview()
        fleet = sorted(preview.state.fleet(self.match.viewer or preview.state.turn), key=lambda n: n != preview.ship)
        return [cell for number in fleet if (cell := preview.state.ships[number].at) is not None]

    def tick(self) -> bool:
        changed = self.match.tick(self.snapshot())
        left, was_flashing = self.match.seconds_left, self._flashing
        seconds, self._seconds = self._seconds, None if left is None else math.ceil(left)
        self._flashing = self.app.now < self.match.turn_came_at + _FLASH and not self.app.settings.reduced_motion
        return changed or seconds != self._seconds or was_flashing

    def draw(self, canvas: Canvas) -> None:
        self.match.introduce_players()
        preview, playback = self.preview(), self.match.playback
        state, beat = playback.state, playback.beat
        self.follow(preview)
        draw_empty_board(canvas, state.board.grid, self.lens)
        self.draw_view_tools(canvas)
        canvas.layer(draw_gauges, self._reading(preview))
        gain = 0
        if preview.move and preview.state.turn == state.turn:
            gain = standing(preview.move.route.state, state.turn).points - standing(state, state.turn).points
        seats, brief = self.match.snapshot.seats, self.wordy_side and canvas.is_tight
        canvas.layer(players.draw_players, self._scored(), seats, gain, brief)
        below = players.players_panel(canvas.page, len(seats), brief=brief).bottom + 8
        self.draw_side(canvas, self.places.side_from(below))
        self.draw_dock(canvas, preview)
        menu = TopButton(tr("Rules"), self._open_rules, "f1"), TopButton(self.menu_label(), self.open_menu, "escape")
        line, corner = self.top_line(preview), top_bar.Corner(tr("Round {round}", round=state.round), countdown(state))
        if (news := self.match.announcement) and not line.alarm and not state.pending:
            line = line._replace(text=f"{news} {line.text}" if line.caution else news, aside="", banner=True)
        canvas.layer(top_bar.draw_top_bar, line, corner, self._seconds, menu)
        if self._flashing:
            top_bar.draw_badge_flash(canvas, min(1, (self.app.now - self.match.turn_came_at) / _FLASH))
        draw_board(canvas, preview, self.sketches(), self.lit_hexes(), beat, self.marks(preview))
        if beat:
            effects.draw_beat(canvas, beat, playback.progress, players.score_places(canvas.page, state, brief=brief))

    def draw_side(self, canvas: Canvas, rect: Rect) -> None:
        """Draws what lies under the players' rows."""
        playback, snapshot, top = self.match.playback, self.match.snapshot, rect.y
        self._end_waits = end_waits.end_waits_in(rect, _LEAST_LOG)
        if self._log.shows_chat(canvas) and rect.bottom - self._end_waits.bottom < _LEAST_CHAT:
            self._end_waits = None
        else:
            canvas.layer(end_waits.draw_end_waits, self._scored(), self._end_waits)
            event, top = playback.beat.event if playback.beat else None, self._end_waits.bottom + 8
            if isinstance(event, Claimed) and not event.loser and playback.state.options.clock:
                end_waits.draw_clock_flash(canvas, self._end_waits, playback.progress)
        rect = self.places.side_from(self.draw_tools(canvas, top))
        if snapshot.networked:
            self._log.draw_with_tabs(canvas, rect, self.match.log, snapshot.chat)
        else:
            self._log.draw(canvas, rect, tr("Log"), self.match.log)

    def on_pointer(self, point: Point | None, shift: bool) -> None:
        if point != self._point and point:
            self._inspected = None
        self._point = point

    def on_wheel(self, steps: int) -> None:
        turn, point = self.match.drafting, self._point
        if self._log.scroll(point, steps):
            return
        self.preview()  # Tells the turn where the pointer is.
        if turn and turn.preview().move:
            turn.next_route(steps)
        elif point and self.is_on_board(point):
            self.on_zoom(-steps, point)

    def on_key(self, key: Key) -> bool:
        state = self.match.playback.state
        if self._inspected is not None and key.name in ARROWS:
            self._inspected = nudged(state.board.grid, self._inspected, key.name)
        elif self._inspected is not None and key.name in ("i", "escape", "enter"):
            self._inspected = None
        elif key.name == "i":
            ships = [
                ship.at
                for ship in state.ships
                if ship.owner == (self.match.viewer or state.turn) and ship.at is not None
            ]
            self._inspected = next(iter(ships), 0)
        else:
            self._inspected = None
            return False
        return True

    def _scored(self) -> State:
        state = self.match.playback.state
        if self._last_scored is None or self._last_scored[0] is not state:
            self._last_scored = state, _as_scored(state)
        return self._last_scored[1]

    def _open_rules(self) -> None:
        self.app.open(RulesOverlay(self.app, self.match.playback.state.options))

    def _reading(self, preview: Preview) -> Reading | None:
        """The gauges' reading: of the ship that is moving, else the one pointed at, else the selected one."""
        state, beat = preview.state, self.match.playback.beat
        if preview.move:
            return reading_of(state.ships[preview.move.ship], preview.move)
        here = [number for number, ship in enumerate(state.ships) if ship.at is not None and ship.at == preview.cursor]
        pointed = [preview.pick, self.pointer().ship, *here] if preview.note else []
        own = [number for number in state.fleet(self.match.viewer or state.turn) if state.ships[number].at is not None]
        candidates = [getattr(beat.event, "ship", None) if beat else None, *pointed, preview.ship]
        candidates += [number for number in state.moved[-1:] if beat or number in own] + own
        number = next((number for number in candidates if number is not None), None)
        if number is None:
            return None
        return reading_of(state.ships[number], refuelling=preview.refuelling and number == preview.ship)


def _as_scored(state: State) -> State:
    """The state without ships' positions, so that the side panels need no redrawing at each step of a move."""
    ships = tuple(ship._replace(at=0, speed=1, heading=0) if ship.speed else ship for ship in state.ships)
    return state._replace(ships=ships)
