"""One puzzle: the game screen, with the goal and par in place of the log."""

from collections.abc import Callable
from functools import partial

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, EDGE, MUTED, TEXT, fade
from client.match.activity import Activity
from client.match.panels.buttons import draw_exercise_buttons, draw_take_back
from client.match.panels.dock import draw_notice
from client.match.panels.places import places_on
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
        puzzle, left = self.attempt.puzzle, rect.x + 16
        panel(canvas, rect)
        heading(canvas, left, rect.y + 22, DIFFICULTY_NAMES[puzzle.difficulty](), room=184)
        draw_stars(canvas, (rect.right - 40, rect.y + 22), 7.5, self.app.progress.stars.get(puzzle.name, 0))
        canvas.text(left, rect.y + canvas.flex(50, 46), puzzle_title(puzzle), 17, TEXT, "Bold", room=240, height=32)
        top = rect.y + canvas.flex(78, 72)
        y = canvas.paragraph(left, top, goal_text(puzzle), 240, 14, TEXT, height=canvas.flex(64, 50))
        y = self._draw_par(canvas, left, y + canvas.flex(8, -4))
        aside = THEME_WORDS[puzzle.theme].idea()
        if puzzle.start.fleet(RIVAL):
            aside = " ".join((aside, tr("{rival} holds its course, and lands if it can.", rival=RIVAL)))
        bottom = draw_exercise_buttons(canvas, partial(self._open, puzzle), partial(self._open, self._following))
        canvas.paragraph(left, y + canvas.flex(20, 14), aside, 240, 13, MUTED, height=bottom - 10 - y)

    def draw_dock(self, canvas: Canvas, view: TableView) -> None:
        attempt, verdict = self.attempt, self._verdict
        if verdict is PuzzleStatus.OPEN:
            super().draw_dock(canvas, view)
            return
        dock, main = places_on(canvas.page).dock, places_on(canvas.page).main_button
        solved, par = verdict is PuzzleStatus.SOLVED, tr("Par is {cost}.", cost=cost_text(*attempt.puzzle.par))
        title = tr("Solved in {cost}", cost=cost_text(*attempt.cost)) if solved else failure_text(verdict)
        if attempt.stars == MOST_STARS:
            par = tr("That is par: it cannot be done better.")
        elif solved and attempt.hinted:
            par = tr("You had a hint. Solve it without one for more stars.")
        again = Rect(dock.right - 176, dock.centre[1] - 22, 160, 44) if solved and attempt.stars < MOST_STARS else None
        draw_notice(canvas, 176, (again.x if again else dock.right) - 16, title, par, TEXT if solved else CAUTION)
        draw_stars(canvas, (92, dock.centre[1]), 20, attempt.stars)
        if not solved:
            draw_take_back(canvas, self.attempt.take_back_turn)
            return
        if again:
            button(canvas, again, tr("Try again"), partial(self._open, attempt.puzzle), "try_again")
        go_on, note = partial(self._open, self._following), puzzle_title(self._following)
        button(canvas, main, tr("Next puzzle"), go_on, "confirm", style="primary", note=note, name="Next")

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
        canvas.line((left, top), (left + 240, top), fade(EDGE, 0.7))
        for index, (text, in_reach) in enumerate(rows):
            y, in_reach = top - 4 + pitch * (index + 1), in_reach and not (index and self.attempt.hinted)
            for star in range(index + 1):
                draw_star(canvas, (left + 8 + 16 * star, y), 7.5, in_reach)
            canvas.text(left + 60, y, text, 14, TEXT if in_reach else MUTED, room=180, height=pitch)
        used = tr("Turn {turn}, {fuel} fuel burnt", turn=max(1, turns), fuel=fuel)
        canvas.text(left, top + 4 * pitch, used, 14, TEXT, "SemiBold", room=240, height=pitch + 6)
        bottom = top + 5 * pitch - 4
        canvas.line((left, bottom), (left + 240, bottom), fade(EDGE, 0.7))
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
