"""The review of a finished match: the chances, the turning points, and a second try at any turn."""

from functools import partial

from client.app import App
from client.board.scene import Sketch, draw_board
from client.graphics.painter import Rect
from client.graphics.palette import DANGER, MUTED, PANEL, PLAYER, RAISED, TEXT, Colour, fade, mix
from client.graphics.shapes import Point
from client.match.activity import Activity
from client.match.panels import chart
from client.match.panels.places import places_on
from client.match.screen import TableScreen
from client.review import chances
from client.review.choices import choice_tag, end_of
from client.review.points import Points, TurningPoint, points_of, title
from client.review.recording import Recording
from client.review.retry import RetrySession
from client.review.review import Reviewing, review_of, step_events
from client.review.second_try import SecondTry
from client.review.stories import moment_text
from client.review.words import changes_text, percent, reason_text
from client.storage.kept_hands import unplayed_cards
from client.table.headline import turn_of
from client.table.outcome import why_it_ended
from client.table.partners import Teamwork
from client.table.table import Table
from client.table.view import Headline, Marks, TableView
from client.text.catalogue import Phrase, tr
from client.text.key_actions import CHOICES
from client.text.people import People
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.screen import Key
from client.ui.widgets import button, heading, key_cap, panel
from core.cards import HIDDEN
from core.events import Event, Placed
from core.review.judge import BetterTurn
from core.review.match import Moment, Review
from core.review.played import position_at
from net.types.snapshots import Snapshot, Turn

_ROW, _REASON_HEIGHT = 35, 130


def open_review(app: App, match: Snapshot, turn: int | None = None) -> None:
    """It opens at the turn with this index, or else at the first turning point."""
    app.open(TableScreen(app, ReviewViewer(app, match, turn)))


def _is_card(sketch: Sketch) -> bool:
    """A card is drawn over the moves, which would hide its number."""
    return isinstance(sketch.events[0], Placed)


class ReviewViewer(Activity):
    place = "replay"
    menu_label = Phrase("Close")
    takes_turns = False
    has_wordy_side = True

    def __init__(self, app: App, record: Snapshot, turn: int | None = None) -> None:
        self._record, self._asked = record, turn
        self._people = People(record.seats)  # The recording's seats are nobody's own.
        self._recording = Recording(record, len(record.turns) if turn is None else turn)
        super().__init__(app, Table(self._recording.so_far, app.now, app))
        self._unplayed, problem = unplayed_cards(app.config.data_dir, record)
        if problem:
            app.notify(problem)
        self.review: Review | None = None
        self.points: Points = ()
        self._reviewing: Reviewing | None = review_of(record, self._unplayed)
        self._progress = 0.0

    @property
    def played(self) -> int:
        return self._recording.played

    def jump(self, played: int) -> None:
        if played != self.played:
            self._recording.wind_to(played)
            self.table = Table(self._recording.so_far, self.app.now, self.app)

    def on_leave(self) -> None:
        if self._reviewing:
            self._reviewing.cancel()

    def tick(self) -> bool:
        work, shown = self._reviewing, self._progress
        if work and work.outcome.done():
            self._reviewing = None
            work.cancel()
            if work.outcome.exception() and getattr(self.app.screens[-1], "activity", None) is self:
                self.app.close_overlay()
            self.review = work.outcome.result()
            self.points = points_of(self.review, self._record.turns, self._unplayed, self._asked)
            self.jump(self.points[0].turn if self.points and not self._turn else self.played)
            return True
        self._progress = work.progress if work else shown
        return self.table.update(self._recording.so_far, self.app.now) or self._progress != shown

    def view(self) -> TableView:
        view = self.table.view()
        planet = self._moment.planet if self._moment else None
        marks = Marks(ringed=() if planet is None else (planet,), teamwork=Teamwork(view.marks.teamwork.sides))
        return view._replace(headline=self._headline(view), marks=marks)

    def _headline(self, view: TableView) -> Headline:
        turn, moment = self._turn, self._moment
        if not turn:
            return Headline(tr("Review"), why_it_ended(view.state, view.people))
        if moment:
            return turn_of(turn.home, view.people, moment_text(turn.before, moment, self._people))
        aside = tr("Review, turn {number} of {total}", number=self.played + 1, total=len(self._record.turns))
        return turn_of(turn.home, view.people, tr("Played as drawn."), aside)

    def _sketches(self) -> tuple[Sketch, ...]:
        turn, verdict = self._turn, self._verdict
        if not turn:
            return ()
        played, better = self._moves()
        if not verdict:
            return tuple(Sketch(step, PLAYER[turn.home], to_middle=True) for step in played)
        same = [step for step in played if step in better]
        drawn = [(step, fade(PLAYER[turn.home], 0.45) if step in same else DANGER) for step in played]
        drawn += [(step, TEXT) for step in better if step not in same]
        return tuple(Sketch(step, colour, to_middle=True) for step, colour in drawn)

    def draw_board(self, canvas: Canvas, view: TableView, pointer: Point | None) -> None:
        turn, (played, better), tags = self._turn, self._moves(), []
        if turn and self._verdict:
            for steps, others, word, colour in (
                (better, played, tr("Better"), TEXT),
                (played, better, tr("Played"), DANGER),
            ):
                ends = [end_of(turn.before, step) for step in steps if step not in others]
                at_stake = [cell for cell in ends if self._moment and cell == self._moment.planet]
                tags += [choice_tag(turn.before, at, word, colour) for at in (at_stake or ends)[-1:] if at is not None]
        draw_board(canvas, view.preview, view.marks, None, tuple(sorted(self._sketches(), key=_is_card)), tuple(tags))

    def draw_side(self, canvas: Canvas, view: TableView, rect: Rect) -> None:
        panel(canvas, rect)
        heading(canvas, rect.x + 16, rect.y + 22, tr("Turning points"), rect.width - 28)
        if not self.review:
            return
        pitch = canvas.flex(_ROW, _ROW + 3)
        row = Rect(rect.x + 6, rect.y + canvas.flex(38, 35), rect.width - 12, pitch - 2)
        if not self.points:
            canvas.paragraph(row.x + 10, row.y + 14, tr("No turn changed the chances much."), 206, 14, MUTED, height=40)
            row = row._replace(y=row.y + 40)
        fitting = max(1, int((rect.bottom - row.y - _REASON_HEIGHT) // pitch))
        first = max(0, sum(point.turn <= self.played for point in self.points) - fitting)
        for number, point in list(enumerate(self.points, 1))[first : first + fitting]:
            self._draw_point(canvas, row, self.review, number, point)
            row = row._replace(y=row.y + pitch)
        self._draw_turn(canvas, row._replace(y=row.y + 3, height=rect.bottom - row.y - 3), self.review)

    def draw_dock(self, canvas: Canvas, view: TableView) -> float:
        total, turn, places = len(self._record.turns), self._turn, places_on(canvas.page)
        busy = "" if self.review else tr("The review is not ready yet.")
        none = "" if self.points else tr("No turn changed the chances much.")
        label = tr("Next turning point")
        place = places.row(2)
        button(canvas, place, label, self._next_point, "turning_point", blocked=busy or none, repeats=True)
        self._recording.draw_step_buttons(canvas, self.jump)
        if self.review and total:
            canvas.layer(chances.draw_chances, places.chart, self._record.turns, self.review, self.points)
            chances.draw_cursor(canvas, places.chart, self.played, total)
        else:
            chances.draw_progress(canvas, places.chart, self._progress)
        blocked = busy or ("" if turn else tr("The game is over here. Go back a turn."))
        note = blocked or self._about_cards()
        button(
            canvas,
            places.main_button,
            tr("Try it again"),
            self._retry,
            "try_again",
            style="primary",
            note=note,
            blocked=blocked,
        )
        return place.y

    def on_key(self, key: Key) -> bool:
        numbered = {action: point.turn for action, point in zip(CHOICES, self.points, strict=False)}
        if (played := numbered.get(key.action, self._recording.jump_for(key.action))) is not None:
            self.jump(played)
        return played is not None

    def on_press(self, point: Point) -> None:
        places = places_on(self.app.canvas.page)
        if places.chart.holds(point) and self.review:
            total = len(self._record.turns)
            gaps = {turn: abs(chart.x_of(places.chart, turn + 1, total) - point[0]) for turn, *_ in self.points}
            near = [index for index in sorted(gaps, key=gaps.__getitem__) if gaps[index] < 10]
            self.jump(next(iter(near), chart.played_at(places.chart, point[0], total)))

    @property
    def _turn(self) -> Turn | None:
        """The one about to be played on the board."""
        return next(iter(self._record.turns[self.played : self.played + 1]), None)

    @property
    def _moment(self) -> Moment | None:
        return next((point.moment for point in self.points if point.turn == self.played), None)

    @property
    def _verdict(self) -> BetterTurn | None:
        return self._moment.verdict if self._moment else None

    def _moves(self) -> tuple[list[tuple[Event, ...]], list[tuple[Event, ...]]]:
        """The events of each step of the turn played, and of the better one."""
        turn, verdict = self._turn, self._verdict
        if not turn:
            return [], []
        return step_events(turn.before, turn.actions), step_events(turn.before, verdict.better) if verdict else []

    def _about_cards(self) -> str:
        position = position_at(self._record.turns, self.played, self._unplayed)
        if HIDDEN in position.hand(position.actor):
            return tr("Unplayed cards are dealt anew")
        return tr("With the cards really held")

    def _draw_point(self, canvas: Canvas, rect: Rect, review: Review, number: int, point: TurningPoint) -> None:
        home, whose, y = self._record.turns[point.turn].home, point.moment.player, rect.centre[1]
        colour, chosen, key = PLAYER[home], point.turn == self.played, CHOICES[number - 1]
        canvas.box(rect, mix(PANEL, colour, 0.14) if chosen else fade(RAISED, 0.5), fade(colour, 0.7 * chosen), 8)
        icons.emblem(canvas, (rect.x + 15, y), 6, home)
        before, after = (percent(review.chances[played][whose]) for played in (point.turn, point.turn + 1))
        swing = canvas.fit(f"{before} → {after}", 13, "Medium", 88)
        right = key_cap(canvas, rect.right - 4, y, key) - 6
        canvas.block(right, y, swing, mix(PLAYER[whose], TEXT, 0.3), "right")
        room = right - swing.width - rect.x - 34
        canvas.text(rect.x + 29, y, title(point, self._unplayed), 14, TEXT, "SemiBold", room=room, height=rect.height)
        canvas.controls.append(Control(f"Turning point {number}", rect, partial(self.jump, point.turn), key))

    def _draw_turn(self, canvas: Canvas, rect: Rect, review: Review) -> None:
        """The chance that each move leaves its player, and the reason."""
        turn, verdict = self._turn, self._verdict
        if not turn or (self._moment and not verdict):
            return
        chance = review.chances[self.played + 1][turn.home]
        moves: list[tuple[str, float, Colour]] = [(tr("Played"), chance, DANGER if verdict else PLAYER[turn.home])]
        moves += [(tr("Better"), verdict.chance, TEXT)] if verdict else []
        line = Rect(rect.x + 10, rect.y, rect.width - 20, 22)
        for place, (label, chance, colour) in zip(line.columns(2, 10), moves, strict=False):
            figure = canvas.fit(percent(chance), 15, "Bold", 44)
            room = place.width - figure.width - 3
            end = canvas.text(place.x, place.centre[1], label, 14, colour, "SemiBold", room=room, height=22)
            canvas.block(min(place.right, end + 6 + figure.width), place.centre[1], figure, colour, "right")
        canvas.controls.append(Control("Chances after the move", line, tip=tr("The chance to win after the move.")))
        if verdict:
            advice = changes_text(turn.before, turn.actions, verdict.better)
            text = f"{advice} {reason_text(turn.before, verdict.reason, people=self._people)}"
            canvas.paragraph(line.x, rect.y + 36, text, line.width, 14, TEXT, height=rect.height - 32)

    def _next_point(self) -> None:
        self.jump(next((point for point in self.points if point.turn > self.played), self.points[0]).turn)

    def _retry(self) -> None:
        assert self.review
        position = position_at(self._record.turns, self.played, self._unplayed)
        chance = self.review.chances[self.played + 1][position.actor]
        session = RetrySession(self._record, position, self.app.name)
        self.app.open(TableScreen(self.app, SecondTry(self.app, session, chance, self._retry)))
