"""The opening: the cards shuffle while the peers do, fly to their hexes, and turn over."""

import math

from client.app import App
from client.board.geometry import ROW, STEP, centre, home_middle, plain_lens
from client.board.pieces import draw_planet
from client.board.ships import draw_ships
from client.board.sky import draw_empty_board
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, EDGE, MUTED, PLAYER
from client.graphics.shapes import Point, between, eased
from client.match.panels.log_panel import chat_panel
from client.match.panels.places import GAP, places_on
from client.match.panels.top_bar import MIDDLE, draw_top_bar
from client.overlays.spectators import draw_privacy_badges
from client.table.log import log_lines
from client.table.remedies import remedy_buttons
from client.table.view import Act, Button, Headline
from client.text.catalogue import tr
from client.text.names import bot_words, listed, seat_label
from client.text.people import NOBODY, People
from client.text.reasons import detail, headline
from client.ui import icons
from client.ui.canvas import Canvas
from client.ui.faces import draw_face
from client.ui.screen import Key, Screen
from client.ui.team_signs import draw_team_sign
from client.ui.widgets import heading, panel
from core.hexes import Grid, grid_of
from core.scoring import stars_of
from core.setup import setup_for
from core.state import State
from net.types.requests import Request
from net.types.session import Session
from net.types.snapshots import Phase

_CARDS = 12
_LEAST_SHUFFLE, _LONG_DEAL, _STALL = 0.7, 2.0, 4.0
# Seconds after the shuffle.
_FLIGHT, _FIRST_FLIP, _FLIP, _GAP, _SHIPS, _END = 0.45, 0.95, 0.2, 0.09, 2.2, 2.7


class DealScreen(Screen):
    place = "match"

    def __init__(self, app: App, session: Session) -> None:
        self._app = app
        self._session = session
        self._snapshot = session.snapshot()
        self.match_id = self._snapshot.match_id
        self._began = self._progressed_at = app.now
        self._chat = chat_panel(app, session)
        self._dealt_at: float | None = None
        self._skipped = app.settings.reduced_motion
        self._flipped = 0
        app.sound("riffle")

    @property
    def finished(self) -> bool:
        """A continued match deals only its hands, and the planets stay where they are."""
        return self._dealt_at is not None and (self._skipped or self._snapshot.continued or self._age > _END)

    def tick(self) -> bool:
        before, self._snapshot = self._snapshot, self._session.snapshot()
        if before.dealt != self._snapshot.dealt:
            self._progressed_at = self._app.now
        ready = self._snapshot.start and self._snapshot.phase is not Phase.DEAL
        if ready and self._dealt_at is None and (self._skipped or self._app.now - self._began > _LEAST_SHUFFLE):
            self._dealt_at = self._app.now
        flipped = max(0, min(_CARDS, math.ceil((self._age - _FIRST_FLIP) / _GAP)))
        if flipped > self._flipped:
            self._app.sound("flip")
        self._flipped = flipped
        return before is not self._snapshot or self._dealt_at is not None or self._quiet < _STALL + 0.2

    def on_click(self, point: Point) -> None:
        self._skipped = True

    def on_key(self, key: Key) -> bool:
        self._skipped = True
        return False

    def draw(self, canvas: Canvas) -> None:
        start = self._snapshot.start if self._dealt_at is not None else None
        places = places_on(canvas.page)
        size = setup_for([seat.home for seat in self._snapshot.seats], self._snapshot.options).size
        grid, homes = start.board.grid if start else grid_of(*size), list(self._snapshot.hands)
        planets = start.board.planets if start and len(homes) == 1 else ()
        middles = (home_middle(grid, planets, planet.at) for planet in planets if planet.home in homes)
        lens = plain_lens(grid, places.board, next(middles, None))
        draw_empty_board(canvas, grid, lens)
        count = len(self._snapshot.seats)
        seats = places.side._replace(height=48 + min(canvas.flex(68, 84), canvas.flex(420, 328) / count) * count)
        self._draw_seats(canvas, seats)
        if self._snapshot.networked:
            chat = places.side_between(seats.bottom + GAP, places.side.bottom)
            self._chat.draw(canvas, chat, tr("Chat"), log_lines((), self._snapshot.chat))
        leave = Button(tr("Leave"), self._app.go_home, "back")
        right = draw_privacy_badges(canvas, self._app, self._snapshot, places.side.x - GAP, MIDDLE)
        draw_top_bar(canvas, self._top_line(), NOBODY, (leave,), self._use, right)
        if start:
            self._draw_layout(canvas.board, start, lens.middle)
        else:
            self._draw_shuffle(canvas.board, *lens.middle)

    @property
    def _age(self) -> float:
        seconds = 0 if self._dealt_at is None else self._app.now - self._dealt_at
        return seconds * self._app.settings.animation_speed / 100

    @property
    def _quiet(self) -> float:
        """The seconds since the deal last got further."""
        return self._app.now - self._progressed_at

    def _use(self, act: Act) -> None:
        if isinstance(act, Request):
            self._session.send(act)
        elif callable(act):
            act()

    def _top_line(self) -> Headline:
        snapshot, badge = self._snapshot, tr("The deal")
        if trouble := snapshot.trouble:
            text, buttons = headline(People(snapshot.seats).with_marks(trouble)), remedy_buttons(trouble)
            return Headline(badge, text, alarm=True, detail=detail(trouble), buttons=buttons)
        if self._dealt_at is not None:
            return Headline(badge, tr("The planets are dealt face down."), tr("Click to skip"))
        if snapshot.awaited and self._quiet > _STALL:
            return Headline(badge, tr("Waiting for {names} to shuffle…", names=listed(snapshot.awaited)), alarm=True)
        return Headline(badge, tr("Shuffling…"), tr("Every computer shuffles, and proves it fair") * snapshot.networked)

    def _draw_seats(self, canvas: Canvas, rect: Rect) -> None:
        seats = sorted(self._snapshot.seats, key=lambda seat: seat.side or 0)
        panel(canvas, rect)
        heading(canvas, rect.x + 16, rect.y + 22, tr("At the table"))
        for row, seat in zip(
            rect._replace(y=rect.y + 38, height=rect.height - 48).rows(len(seats), 0), seats, strict=True
        ):
            y, left = row.centre[1], row.x + 52
            if seat.side is not None:
                draw_team_sign(canvas, (row.right - 20, y), 10, seat.side)
                row = row._replace(width=row.width - 28)
            if seat.bot:
                draw_face(canvas, ((row.x + left) / 2, y), 42, seat.bot)
                if len(seats) <= 4 and seat.side is None:
                    about, y = bot_words(seat.bot).about, y - canvas.flex(16, 24)
                    canvas.text(
                        left,
                        y + canvas.flex(26, 38),
                        about,
                        13,
                        MUTED,
                        room=row.right - 6 - left,
                        height=canvas.flex(32, 56),
                    )
            else:
                icons.emblem(canvas, ((row.x + left) / 2, y), 9, seat.home)
            canvas.text(left, y, seat_label(seat), 15, PLAYER[seat.home], "Bold", room=row.right - 10 - left, height=22)

    def _draw_shuffle(self, canvas: Canvas, x: float, y: float) -> None:
        elapsed = (
            0 if self._app.settings.reduced_motion else min(self._app.now, self._progressed_at + _STALL) - self._began
        )
        for index in range(_CARDS):
            swing = abs(math.sin(elapsed * 4.5 + index * 0.12)) * (1 if index % 2 else -1)
            icons.card_back(canvas, (x + 62 * swing, y - 2 * index), 16 * swing, 68, 92)
        if self._app.now - self._began > _LONG_DEAL:
            bar = Rect(x - 130, y + 84, 260, 10)
            canvas.box(bar, EDGE, radius=5)
            canvas.box(bar._replace(width=max(10, bar.width * self._snapshot.dealt)), ACTION, radius=5)

    def _draw_layout(self, canvas: Canvas, state: State, pile: Point) -> None:
        board, age = state.board, self._age
        homes_last = sorted(enumerate(board.planets), key=lambda entry: entry[1].home is not None)
        for order, (index, planet) in enumerate(homes_last):
            share = order * _CARDS / len(homes_last)
            at, flown = centre(board.grid, planet.at), eased((age - 0.04 * share) / _FLIGHT)
            turned = (age - _FIRST_FLIP - _GAP * share) / _FLIP
            if turned < 1:
                size = 2 - flown
                width = 34 * size * math.cos(max(0, turned) * math.pi / 2)
                icons.card_back(
                    canvas,
                    between(pile, _nearest_copy(at, pile, board.grid), flown),
                    180 * (1 - flown),
                    width,
                    46 * size,
                )
            else:
                draw_planet(canvas, at, planet.home, state.owners[index], index, stars_of(state, planet))
                icons.glow(canvas, at, 130, (1, 1, 1, max(0, 0.8 - 0.4 * turned)))
        if age > _SHIPS:
            draw_ships(canvas, state, None, None)


def _nearest_copy(at: Point, to: Point, grid: Grid) -> Point:
    across, down = math.remainder(at[0] - to[0], STEP * grid.columns), math.remainder(at[1] - to[1], ROW * grid.rows)
    return to[0] + across, to[1] + down
