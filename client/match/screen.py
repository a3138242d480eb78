"""The screen of a table. It draws the view from parts, and turns the pointer and the keys into commands."""

import math
from operator import attrgetter
from typing import Any, NamedTuple

from client.app import App
from client.board import effects
from client.board.geometry import centre, heading_towards, home_middle, open_middle, pointed_at
from client.board.sky import draw_empty_board
from client.graphics.painter import Rect
from client.graphics.shapes import Point
from client.match.activity import Activity
from client.match.camera import Camera
from client.match.keys import ENDS_ANIMATION, command_for
from client.match.panels import gauges, players, top_bar
from client.match.panels.details import draw_details
from client.match.panels.places import GAP, places_on
from client.overlays.rules import RulesOverlay
from client.overlays.spectators import draw_privacy_badges
from client.table.commands import Do, PointAt, Scroll
from client.table.mode import Mode
from client.table.notes import Note
from client.table.preview import Pointer, Preview
from client.table.table import Table
from client.table.view import Button, Headline, Marks, TableView
from client.text.catalogue import tr
from client.ui.canvas import Canvas
from client.ui.screen import Key, Screen

_REST_SECONDS = 0.12
_UNPOINTED = [name for name in TableView._fields if name not in ("progress", "pointer", "preview", "marks")]
_unpointed = attrgetter(*_UNPOINTED)
_DEAF_SECONDS = 1.5  # One press too many on End turn must not show the next player's cards.


class _Column(NamedTuple):
    rows: players.Rows
    scores: dict[str, Point]
    shows_players: bool
    free: Rect  # Between the rows and the dock.


class TableScreen(Screen):
    keyboard_focus = False
    opaque = True

    def __init__(self, app: App, activity: Activity) -> None:
        self.activity = activity
        self.place = activity.place
        self._app = app
        self.camera = Camera(self.table.view().state.board.grid, self._area(self.table.view()))
        self._home: int | None = None  # The hex in the middle of the board.
        self._note: Note | None = None
        self._details_due: float | None = None  # They wait until the pointer rests, so a sweep does not flicker.
        self._point: Point | None = None
        self._ended_at = -math.inf
        self._moved = False  # Since the table was last told where the pointer is.

    @property
    def table(self) -> Table:
        return self.activity.table

    def view(self) -> TableView:
        """However often the pointer has moved, the table hears of it once for each picture."""
        view = self.table.view()
        if view.viewer and view.people.seats:  # A lesson's or a puzzle's board is laid out to be seen as it is.
            board = view.state.board
            home = board.planets[board.homes[view.viewer]].at if view.viewer in board.homes else None
            self._home = None if home is None else home_middle(board.grid, board.planets, home)
        elif view.people.seats and self._home is None:
            self._home = open_middle(view.state.board.grid, view.state.board.planets)
        self.camera.settle(self._area(view), self._home)
        pointer = self._pointer(view)
        if pointer != view.pointer or self._moved:
            self.table.handle(PointAt(pointer, self._moved))
            self._moved = False
        return self.activity.view()

    def tick(self) -> bool:
        if rested := self._details_due is not None and self._app.now >= self._details_due:
            self._details_due = None
        return self.activity.tick() or rested

    def draw(self, canvas: Canvas) -> None:
        view, activity = self.view(), self.activity
        self.camera.follow(view.preview)
        self.camera.attend(view.beat, view.progress)
        draw_empty_board(canvas, view.state.board.grid, self.camera.lens)
        self.camera.draw_tools(canvas, self._move_camera)
        canvas.layer(gauges.draw_gauges, gauges.reading_in(view))
        gain, look = players.gain_in(view), None if canvas.typing else activity.look
        if look is None:
            column = self._draw_column(canvas, view, gain, look)
            self._draw_top(canvas, view, look)
        else:
            column = canvas.layer(self._draw_panels, _unpointed(view), gain, look)
        if column.shows_players:
            view = players.with_reach(view, column.rows, self._point)
        activity.draw_board(canvas, view, self._point)
        if view.preview.note != self._note:
            self._note, self._details_due = view.preview.note, self._app.now + _REST_SECONDS
        if self._note and not (canvas.is_live and self._details_due):
            top = column.free.bottom if activity.has_wordy_side else activity.side.free_from(column.free)
            canvas.layer(draw_details, self._note, top, column.free)
        if view.beat:
            effects.draw_beat(canvas, view.beat, view.progress, column.scores)

    def on_key(self, key: Key) -> bool:
        if self.camera.on_key(key, self.table.view()):
            return True
        view = self.view()
        if key.action == "end_turn" and view.mode is not Mode.PASSING:
            self._ended_at = self._app.now
        skips = self.activity.takes_turns and key.action in ENDS_ANIMATION and not view.inspecting
        if skips and self.table.handle(Do.SKIP):
            return True
        if key.action == "end_turn" and view.mode is Mode.PASSING and self._app.now < self._ended_at + _DEAF_SECONDS:
            return True
        command = command_for(key, view)
        return bool(command and self.table.handle(command)) or self.activity.on_key(key) or self._on_rules_key(key)

    def on_pointer(self, point: Point | None, shift: bool) -> None:
        self._moved |= point is not None and point != self._point
        self._point = point

    def on_click(self, point: Point) -> None:
        self.table.handle(Do.CHOOSE)
        self.activity.on_press(point)

    def on_drag(self, point: Point) -> None:
        self.activity.on_press(point)

    def on_right_click(self) -> None:
        self.view()
        if self.activity.takes_turns and not (self.table.handle(Do.SKIP) or self.table.handle(Do.MARK_IF_IDLE)):
            self.table.handle(Do.CANCEL)

    def on_wheel(self, steps: int) -> None:
        self.view()
        point = self._point
        used = self.activity.side.log.scroll(point, steps) or self.table.handle(Scroll(steps))
        if not used and point and self.is_on_board(point):
            self.camera.zoom(-steps, point)

    def is_on_board(self, point: Point) -> bool:
        return self.camera.shows(point)

    def on_pan(self, across: float, down: float) -> None:
        self.camera.pan(across, down)

    def on_zoom(self, steps: int, point: Point | None) -> None:
        self.camera.zoom(steps, point)

    def on_leave(self) -> None:
        self.activity.on_leave()

    def _pointer(self, view: TableView) -> Pointer:
        point, preview, lens = self._point, view.preview, self.camera.lens
        if not point:
            return Pointer(fly_on=self._app.shift)
        cell, ship = pointed_at(preview.state, point, lens) if self.is_on_board(point) else (None, None)
        if not preview.aiming or preview.cursor is None:
            return Pointer(cell, ship, self._app.shift)
        card = centre(preview.state.board.grid, preview.cursor)
        shown = lens.to_screen(card, point)  # A card is aimed from where it is shown.
        return Pointer(cell, ship, self._app.shift, heading_towards(shown, point))

    def _area(self, view: TableView) -> Rect:
        places = places_on(self._app.canvas.page)
        return places.board_over_chart if view.only_watches else places.board

    def _draw_panels(self, canvas: Canvas, fields: tuple[Any, ...], gain: int, look: object) -> _Column:
        """They get a view without what the pointer or an animation's progress changes, and so are seldom redrawn."""
        named = dict(zip(_UNPOINTED, fields, strict=True))
        view = TableView(**named, progress=0, pointer=Pointer(), preview=Preview(named["state"]), marks=Marks())
        column = canvas.layer(self._draw_column, _for_column(view), gain, look)
        canvas.layer(self._draw_top, view, look)
        return column

    def _draw_column(self, canvas: Canvas, view: TableView, gain: int, look: object) -> _Column:
        """`look` is only there for a layer to compare."""
        activity, places = self.activity, places_on(canvas.page)
        bottom = activity.draw_dock(canvas, view) - GAP
        rows = players.rows_of(canvas.page, view, activity.has_wordy_side, bottom)
        free = places.side_between(rows.panel.bottom + GAP, bottom)
        if covered := activity.side.covers_players(canvas, free):
            free = places.side_between(places.side.y, bottom)
        else:
            players.draw_players(canvas, view, rows, gain)
        activity.draw_side(canvas, view, free)
        return _Column(rows, rows.scores, not covered, free)

    def _draw_top(self, canvas: Canvas, view: TableView, look: object) -> None:
        activity, log = self.activity, self.activity.side.log
        menu = Button(activity.menu_label(), activity.open_menu, "back")
        if log.is_drawer:
            log.draw_handle(canvas, top_bar.corner_places(canvas)[1], view.snapshot)
        rules = () if log.is_drawer else (Button(tr("Rules"), self._open_rules, "rules"),)
        right = places_on(canvas.page).side.x - GAP
        right = draw_privacy_badges(canvas, self._app, view.snapshot, right, top_bar.MIDDLE)
        top_bar.draw_for(canvas, view, (menu, *rules), activity.use, right)

    def _on_rules_key(self, key: Key) -> bool:
        if key.action == "rules":
            self._open_rules()
        return key.action == "rules"

    def _move_camera(self, action: str) -> None:
        self.camera.use(action, self.table.view())

    def _open_rules(self) -> None:
        self._app.open(RulesOverlay(self._app, self.table.view().state.options))


def _for_column(view: TableView) -> TableView:
    """Nor does the side column follow each step of a move."""
    state, line = players.as_scored(view.state), Headline("", "")
    return view._replace(state=state, preview=Preview(state), beat=None, headline=line, seconds_left=None, flash=None)
