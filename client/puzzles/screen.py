"""One puzzle: the game screen, with the goal and par in place of the log."""

from collections.abc import Callable
from functools import partial

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, EDGE, MUTED, TEXT, fade
from client.match.activity import Activity
from client.match.panels.buttons import draw_exercise_buttons, draw_take_back
from client.match.panels.dock import draw_notice
from client.match.panels.places import GAP, places_on
from client.match.screen import TableScreen
from client.puzzles.puzzles import PuzzleAttempt, next_puzzle
from client.puzzles.words import DIFFICULTY_NAMES, THEME_WORDS, cost_text, failure_text, goal_text, puzzle_title
from client.table.commands import Do
from client.table.hints import Hints, Prepared
from client.table.table import Table
from client.table.view import Button, Headline, TableView
from client.text.catalogue import Phrase, tr, tr_plural
from client.ui.canvas import Canvas
from client.ui.stars import draw_star, draw_stars
from client.ui.widgets import button, heading, panel
from core.actions import End, Place, Refuel
from core.puzzles.puzzle import MOST_STARS, RIVAL, SOLVER, Puzzle, PuzzleStatus, fuel_burnt
from core.state import State

_HINTS = {
    Place: Phrase("Par needs the card there."),
    Refuel: Phrase("Refuel, and press End turn."),
    End: Phrase("Press End turn."),
}
_MOVE_HINT = Phrase("Par starts from here with this move.")


def open_puzzle(app: App, puzzle: Puzzle, leave: Callable[[], object]) -> None:
    app.show(TableScreen(app, PuzzlePlay(app, puzzle, leave)))


class PuzzlePlay(Activity):
    place = "practice"
    menu_label = Phrase("Puzzles")
    has_wordy_side = True

    def __init__(self, app: App, puzzle: Puzzle, leave: Callable[[], object]) -> None:
        self.attempt = attempt = PuzzleAttempt(puzzle, app.name)
        self._leave = leave
        self._recorded = False
        self._hints = Hints(self._hint_for)
        table = Table(attempt.snapshot, app.now, app, attempt.send, hints=self._hints, take_back=attempt.take_back_turn)
        super().__init__(app, table)

    def open_menu(self) -> None:
        self._leave()

    def tick(self) -> bool:
        changed, attempt = self.table.update(self.attempt.snapshot, self.app.now), self.attempt
        if attempt.stars and not self._recorded:
            self._recorded = True
            self.app.sound("fanfare")
            self.app.change_progress(lambda done: done.with_stars(attempt.puzzle.name, attempt.stars, self.app.today()))
        return changed

    def view(self) -> TableView:
        view = self.table.view()
        ringed = tuple({self.attempt.puzzle.target, *view.marks.ringed})
        return view._replace(headline=self._headline(view), marks=view.marks._replace(ringed=ringed))

    def _headline(self, view: TableView) -> Headline:
        puzzle, verdict, turn = self.attempt.puzzle, self._verdict, self.table.match.turn
        if verdict is PuzzleStatus.SOLVED:
            return Headline(tr("Well done"), THEME_WORDS[puzzle.theme].idea(), home=SOLVER, ours=True)
        if verdict is not PuzzleStatus.OPEN:
            return Headline(tr("Not quite"), " ".join((failure_text(verdict), tr("Undo, and try again."))), alarm=True)
        line, preview = view.headline, view.preview
        if not turn or line.alarm:
            return line
        line = line._replace(
            buttons=(Button(tr("Hint"), self._hint, "hint", tip=tr("With a hint, this try earns one star.")),)
        )
        if preview.card or preview.refuelling or preview.state.pending or self._hints.text or turn.state.moved:
            return line
        return line._replace(text=goal_text(puzzle), aside=preview.aside if turn.by_keyboard else "")

    def draw_side(self, canvas: Canvas, view: TableView, rect: Rect) -> None:
        puzzle, left, room = self.attempt.puzzle, rect.x + 12, rect.width - 24
        panel(canvas, rect)
        heading(canvas, left, rect.y + 18, DIFFICULTY_NAMES[puzzle.difficulty](), room=room - 56)
        draw_stars(canvas, (rect.right - 36, rect.y + 18), 7.5, self.app.progress.stars.get(puzzle.name, 0))
        canvas.text(left, rect.y + 44, puzzle_title(puzzle), 17, TEXT, "Bold", room=room, height=32)
        bottom = draw_exercise_buttons(canvas, rect, partial(self._open, puzzle), partial(self._open, self._following))
        y = self._draw_par(canvas, left, rect.y + 64) if bottom - rect.y > 170 else bottom
        holds = tr("{rival} holds its course, and lands if it can.", rival=RIVAL) * bool(puzzle.start.fleet(RIVAL))
        for text, ink in ((goal_text(puzzle), TEXT), (holds, MUTED), (THEME_WORDS[puzzle.theme].idea(), MUTED)):
            fit = canvas.fit(text, 13, "Medium", room, 200)
            if text and y + 10 + fit.height < bottom:  # With large text, only what fits.
                canvas.block(left, y + 10 + fit.height / 2, fit, ink)
                y += fit.height + 10

    def draw_dock(self, canvas: Canvas, view: TableView) -> float:
        attempt, verdict, places = self.attempt, self._verdict, places_on(canvas.page)
        if verdict is PuzzleStatus.OPEN:
            return super().draw_dock(canvas, view)
        solved, par = verdict is PuzzleStatus.SOLVED, tr("Par is {cost}.", cost=cost_text(*attempt.puzzle.par))
        title = tr("Solved in {cost}", cost=cost_text(*attempt.cost)) if solved else failure_text(verdict)
        if attempt.stars == MOST_STARS:
            par = tr("That is par: it cannot be done better.")
        elif solved and attempt.hinted:
            par = tr("You had a hint. Solve it without one for more stars.")
        again = solved and attempt.stars < MOST_STARS
        bottom = (places.row(1) if again else places.main_button).y - GAP
        rect = draw_notice(canvas, bottom, title, par, TEXT if solved else CAUTION)
        draw_stars(canvas, (rect.centre[0], rect.y + 32), 18, attempt.stars)
        if again:
            button(canvas, places.row(1), tr("Try again"), partial(self._open, attempt.puzzle), "try_again")
        if solved:
            go_on, note = partial(self._open, self._following), puzzle_title(self._following)
            button(
                canvas,
                places.main_button,
                tr("Next puzzle"),
                go_on,
                "end_turn",
                style="primary",
                note=note,
                name="Next",
            )
        else:
            draw_take_back(canvas, attempt.take_back_turn)
        return rect.y

    def _draw_par(self, canvas: Canvas, left: float, top: float) -> float:
        """Draws what each star takes, and what the attempt has used. Returns the y below."""
        par, (turns, fuel), turn = self.attempt.puzzle.par, self.attempt.cost, self.table.match.turn
        if turn:
            turns, fuel = turns + 1, fuel + sum(fuel_burnt(step.events) for step in turn.draft.steps)
        rows = (
            (tr_plural("Within {count} turn", "Within {count} turns", self.attempt.puzzle.last_turn), True),
            (tr_plural("In {count} turn", "In {count} turns", par.turns), turns <= par.turns),
            (tr("And on {fuel} fuel", fuel=par.fuel), turns <= par.turns and fuel <= par.fuel),
        )
        pitch = canvas.flex(26, 22)
        canvas.line((left, top), (left + 214, top), fade(EDGE, 0.7))
        for index, (text, in_reach) in enumerate(rows):
            y, in_reach = top - 4 + pitch * (index + 1), in_reach and not (index and self.attempt.hinted)
            for star in range(index + 1):
                draw_star(canvas, (left + 8 + 16 * star, y), 7.5, in_reach)
            canvas.text(left + 60, y, text, 14, TEXT if in_reach else MUTED, room=156, height=pitch)
        used = tr("Turn {turn}, {fuel} fuel burnt", turn=max(1, turns), fuel=fuel)
        canvas.text(left, top + 4 * pitch, used, 14, TEXT, "SemiBold", room=214, height=pitch + 6)
        bottom = top + 5 * pitch - 4
        canvas.line((left, bottom), (left + 214, bottom), fade(EDGE, 0.7))
        return bottom

    def _hint(self) -> None:
        if not self.table.match.turn or self.attempt.next_step(self.table.match.turn.state):
            self.table.handle(Do.HINT)
        else:
            self.app.notify(tr("The hints follow another way. Undo, or restart, to get one."))

    def _hint_for(self, drafted: State) -> Prepared | None:
        step = self.attempt.next_step(drafted)
        assert step
        self.attempt.hinted |= not isinstance(step[0], End)
        return Prepared(step, _HINTS.get(type(step[0]), _MOVE_HINT))

    def _open(self, puzzle: Puzzle) -> None:
        open_puzzle(self.app, puzzle, self._leave)

    @property
    def _following(self) -> Puzzle:
        return next_puzzle(self.app.progress.stars, self.attempt.puzzle)

    @property
    def _verdict(self) -> PuzzleStatus:
        return self.attempt.verdict if self.table.match.caught_up else PuzzleStatus.OPEN
