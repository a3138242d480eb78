"""The three moments that decided a match. They appear when its review is ready, and each leads into it."""

from functools import partial

from client.app import App
from client.board.geometry import centre
from client.graphics.lens import Lens
from client.graphics.painter import Rect
from client.graphics.palette import MUTED, PLAYER, RAISED, SPACE, TEXT, fade
from client.graphics.shapes import Point
from client.review.review import review_of
from client.review.screen import open_review
from client.review.stories import moment_text, title_of
from client.storage.kept_hands import unplayed_cards
from client.text.catalogue import tr
from client.text.people import People
from client.ui.canvas import Canvas, Control
from core.review.match import Moment, Review
from net.types.snapshots import Snapshot

_MOST = 3


def decisive(review: Review) -> dict[int, Moment]:
    """The winner's best move and the largest swings, in the order of play.

    Other best moves fill the places that a calm match leaves, and come before a move that the game's own route chose.
    """

    def swing(turn: int) -> float:
        before, after = review.chances[turn : turn + 2]
        return max(abs(after[player] - before[player]) for player in after)

    def weight(turn: int) -> tuple[bool, bool, bool, float]:
        return turn == finest, not found[turn].routed, turn in review.moments, swing(turn)

    found, last = review.best_moves | review.moments, review.chances[-1]
    winning = [turn for turn, moment in review.best_moves.items() if last[moment.player] == max(last.values())]
    finest = max(winning, key=swing, default=None)
    return {turn: found[turn] for turn in sorted(sorted(found, key=weight)[-_MOST:])}


class Moments:
    def __init__(self, app: App, record: Snapshot) -> None:
        self._app, self._record = app, record
        self._work = review_of(record, unplayed_cards(app.config.data_dir, record)[0]) if record.turns else None
        self.pending = self._work is not None
        self.shown: dict[int, Moment] = {}

    @property
    def planets(self) -> tuple[int, ...]:
        """Those that the moments are about."""
        return tuple(moment.planet for moment in self.shown.values() if moment.planet is not None)

    def tick(self) -> bool:
        work = self._work  # It is kept, for the review's own screen.
        if not (self.pending and work and work.outcome.done()):
            return False
        self.pending = False
        self.shown = decisive(work.outcome.result())
        return True

    def cancel(self) -> None:
        if self._work:
            self._work.cancel()
            self._work, self.pending = None, False

    def draw(self, canvas: Canvas, row: Rect) -> None:
        people, places = People(self._record.seats), row.columns(_MOST, 8)
        planets = [moment.planet for moment in self.shown.values()]
        for number, (index, moment) in enumerate(self.shown.items(), 1):
            turn, rect = self._record.turns[index], places[number - 1]
            colour, story = PLAYER[turn.home], moment_text(turn.before, moment, people)
            canvas.box(rect, fade(RAISED, 0.7), fade(colour, 0.5), 10)
            _draw_number(canvas, (rect.x + 20, rect.y + 20), number, turn.home)
            title, when = title_of(moment), tr("Round {round}", round=turn.before.round)
            if canvas.is_tight:
                canvas.text(rect.x + 38, rect.y + 20, title, 15, TEXT, "Bold", room=rect.width - 46)
                canvas.text(rect.x + 38, rect.y + 44, when, 13, MUTED, room=rect.width - 46)
            else:
                canvas.text(rect.x + 38, rect.y + 20, title, 15, TEXT, "Bold", room=rect.width - 130, height=32)
                canvas.text(rect.right - 10, rect.y + 20, when, 13, MUTED, align="right", room=78)
                canvas.paragraph(rect.x + 12, rect.y + 48, story, rect.width - 24, 14, TEXT, height=rect.height - 42)
            show = partial(open_review, self._app, self._record, index)
            canvas.controls.append(Control(f"Moment {number}", rect, show, tip=story if canvas.is_tight else ""))
            if canvas.lens and moment.planet is not None:
                at = centre(turn.before.board.grid, moment.planet)
                earlier, count = planets[: number - 1].count(moment.planet), planets.count(moment.planet)
                _draw_number(canvas, _beside(canvas, canvas.lens, at, earlier, count), number, turn.home)


def _draw_number(canvas: Canvas, at: Point, number: int, home: str) -> None:
    canvas.disc(at, 9.5 * canvas.tag_scale, SPACE, PLAYER[home], 1.6)
    canvas.text(*at, str(number), canvas.enlarged(13), TEXT, "Bold", "middle")


def _beside(canvas: Canvas, lens: Lens, planet: Point, index: int, count: int) -> Point:
    """The place of one of a planet's badges. They stand in a row, on the side that faces the middle of the board."""
    (x, y), pitch = lens.to_screen(planet), 22 * canvas.tag_scale
    gap, inner = 39 * lens.zoom + 4, lens.frame.grown(-pitch / 2 - 2)
    first = x + gap if x < inner.centre[0] else x - gap - pitch * (count - 1)
    return first + pitch * index, max(inner.y, min(y, inner.bottom))
