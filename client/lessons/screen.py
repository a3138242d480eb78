"""One lesson: the game screen, with tasks in place of the log."""

from functools import partial

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, EDGE, MUTED, PLAYER, TEXT
from client.graphics.text import wrapped
from client.lessons.lessons import PUPIL, Attempt, Task, all_lessons
from client.lessons.words import remarks_on
from client.lobby.solo import open_solo
from client.match.activity import Activity
from client.match.panels.buttons import draw_exercise_buttons, draw_take_back
from client.match.panels.dock import draw_notice
from client.match.panels.places import GAP, places_on
from client.match.screen import TableScreen
from client.table.hints import Hints
from client.table.table import Table
from client.table.view import Headline, TableView
from client.text.catalogue import Phrase, tr
from client.ui import icons
from client.ui.canvas import Canvas
from client.ui.widgets import button, heading, panel
from core.state import State


def start_lesson(app: App, index: int) -> None:
    if index < len(all_lessons()):
        app.show(TableScreen(app, LessonPlay(app, index)))
    else:
        open_solo(app)


class LessonPlay(Activity):
    place = "practice"
    menu_label = Phrase("Leave")
    has_wordy_side = True

    def __init__(self, app: App, index: int) -> None:
        self._index = index
        self.attempt = attempt = Attempt(all_lessons()[index].under(app.settings.rules), app.name)
        self._celebrated = False
        self._hints = Hints(attempt.prepared_hint)
        table = Table(attempt.snapshot, app.now, app, attempt.send, hints=self._hints, take_back=attempt.take_back_turn)
        super().__init__(app, table)

    def open_menu(self) -> None:
        self.app.go_home()

    def tick(self) -> bool:
        changed = self.table.update(self.attempt.snapshot, self.app.now)
        if self._passed and not self._celebrated:
            self._celebrated = True
            self.app.sound("fanfare")
            done = self.app.settings.lessons_done
            self.app.change_settings(lessons_done=tuple(dict.fromkeys((*done, self.attempt.lesson.name))))
        return changed

    def view(self) -> TableView:
        view, tasks = self.table.view(), self.attempt.lesson.tasks[self._tasks_done :]
        ringed = tuple({*view.marks.ringed, *(tasks[0].marked if tasks else ())})
        return view._replace(headline=self._headline(view, tasks), marks=view.marks._replace(ringed=ringed))

    def _headline(self, view: TableView, tasks: tuple[Task, ...]) -> Headline:
        """`tasks` are those still to do."""
        if self._passed:
            return Headline(tr("Well done"), self.attempt.lesson.moral(), home=PUPIL, ours=True)
        if self._mistake:
            return Headline(tr("Not quite"), " ".join((self._mistake, tr("Undo, and try again."))), alarm=True)
        line, preview, turn = view.headline, view.preview, self.table.match.turn
        busy = preview.card or preview.refuelling or preview.state.pending or line.alarm or self._hints.text
        if not turn or busy:
            return line
        if tasks and turn.draft.steps and turn.preview().ship is None and _has_strayed(turn.state, tasks[0]):
            return line._replace(text=tr("That is not the ringed hex."), aside=tr("Undo takes the move back"))
        if not tasks or (turn.preview().ship is None and not self._task_needs_no_ship):
            return line._replace(text=tr("Now press End turn."), aside=tr("Until then, Undo takes back any step"))
        return line._replace(text=tasks[0].instruction(), aside=preview.aside if turn.by_keyboard else "")

    def draw_side(self, canvas: Canvas, view: TableView, rect: Rect) -> None:
        lesson, done, left = self.attempt.lesson, self._tasks_done, rect.x + 12
        panel(canvas, rect)
        count = tr("Lesson {number} of {total}", number=self._index + 1, total=len(all_lessons()))
        heading(canvas, left, rect.y + 18, count, rect.width - 24)
        canvas.text(left, rect.y + 44, lesson.title(), 17, TEXT, "Bold", room=rect.width - 24, height=34)
        restart, skip = (partial(start_lesson, self.app, self._index + step) for step in (0, 1))
        bottom = draw_exercise_buttons(canvas, rect, restart, skip)
        remarks = " ".join(remarks_on(lesson.rules, self.app.settings.rules))
        fit = canvas.fit(remarks, 13, "Medium", rect.width - 24, 200)
        if remarks and bottom - fit.height > rect.y + 210:  # The task comes first.
            bottom -= fit.height + 30
            heading(canvas, left, bottom + 4, tr("In your games"), rect.width - 24)
            canvas.block(left, bottom + 18 + fit.height / 2, fit, MUTED)
        if not (self._passed or self._mistake) or not canvas.is_tight:
            _draw_tasks(canvas, lesson.tasks, done, left, rect.y + 74, bottom)

    def draw_dock(self, canvas: Canvas, view: TableView) -> float:
        if not self._passed and not self._mistake:
            return super().draw_dock(canvas, view)
        lesson, following = self.attempt.lesson, all_lessons()[self._index + 1 : self._index + 2]
        main = places_on(canvas.page).main_button
        if self._mistake:
            rect = draw_notice(canvas, main.y - GAP, self._mistake, lesson.advice(), CAUTION)
            draw_take_back(canvas, self.attempt.take_back_turn)
        else:
            rect = draw_notice(canvas, main.y - GAP, tr("Lesson complete"), "")
            label, note = tr("Play a full match"), ""
            if following:
                label, note = tr("Next lesson"), following[0].title()
            go_on = partial(start_lesson, self.app, self._index + 1)
            button(canvas, main, label, go_on, "end_turn", style="primary", note=note, name="Next")
        canvas.picture(lesson.picture, (rect.centre[0], rect.y + 32), 48)
        return rect.y

    @property
    def _tasks_done(self) -> int:
        now = self.table.match.turn.state if self.table.match.turn else self.table.match.playback.state
        return self.attempt.tasks_done([*(turn.after for turn in self.table.match.narrator.told), now])

    @property
    def _task_needs_no_ship(self) -> bool:
        """Whether a card or a swap is still due in this turn."""
        turn, goal = self.table.match.turn, self.attempt.lesson.tasks[self._tasks_done].goal
        return bool(turn and (turn.swap_on_offer() or (goal.keys() & {"placed", "lost"} and not turn.state.placed)))

    @property
    def _all_shown(self) -> bool:
        return self.table.match.snapshot is self.attempt.snapshot and self.table.match.caught_up

    @property
    def _passed(self) -> bool:
        return self._all_shown and self.attempt.passed

    @property
    def _mistake(self) -> str:
        return self.attempt.mistake if self._all_shown else ""


def _draw_tasks(canvas: Canvas, tasks: tuple[Task, ...], done: int, left: float, y: float, bottom: float) -> None:
    """As many as fit, leaving out those that are done before those to come."""
    current = tasks[min(done, len(tasks) - 1)].instruction()
    size = canvas.fit(current, 14, "Medium", 192, 0.8 * (bottom - y)).size
    heights = [round(1.4 * size) * len(wrapped(task.instruction(), 192, size)) + 8 for task in tasks]
    first = next((index for index in range(done) if y + sum(heights[index:]) <= bottom), done)
    for index, task in list(enumerate(tasks))[first:]:
        if index > first and y + heights[index] > bottom:
            return
        if index < done:
            icons.tick(canvas, (left + 8, y), PLAYER[PUPIL])
        else:
            canvas.disc((left + 8, y), 6, edge=PLAYER[PUPIL] if index == done else EDGE, width=2)
        canvas.paragraph(left + 24, y, task.instruction(), 192, size, TEXT if index == done else MUTED)
        y += heights[index]


def _has_strayed(state: State, task: Task) -> bool:
    """Whether the task rings a hex in space to fly to in this turn, and every ship has ended up elsewhere."""
    due = task.goal.get("round") == state.round + 1
    to_fly_to = [cell for cell in task.marked if due and cell not in state.board.planet_at]
    return bool(to_fly_to) and all(ship.at not in to_fly_to for ship in state.ships)
