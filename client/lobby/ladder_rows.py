"""The ladder's steps as rows, the strongest on top, each with the player's record."""

from collections.abc import Callable
from functools import partial

from client.graphics.painter import Painter, Rect
from client.graphics.palette import ACTION, CAUTION, EDGE, MUTED, RAISED, TEXT, fade
from client.graphics.shapes import Point
from client.lobby.ladder import next_step, record_text
from client.storage.progress import Progress
from client.text.catalogue import tr_context
from client.text.names import bot_words
from client.ui.canvas import Canvas, Control
from client.ui.stars import draw_star
from client.ui.widgets import key_cap
from core.bots.levels import LADDER


def draw_steps(
    canvas: Canvas, rect: Rect, progress: Progress, lit: str, choose: Callable[[str], object] | None = None
) -> None:
    """Rows to `choose` from are wide, and describe their bots. Others do that in a tip."""
    gap, upcoming = canvas.flex(6, 3), next_step(progress)
    for number, (level, row) in enumerate(zip(LADDER, reversed(rect.rows(len(LADDER), gap)), strict=True), 1):
        words, record, y, right = bot_words(level), progress.record(level), row.centre[1], row.right
        canvas.box(row, fade(RAISED, 0.6), ACTION if level == lit else EDGE, 9, 2 if level == lit else 1)
        if has_stairs := choose or not canvas.is_tight:
            _draw_stairs(canvas, (row.x + 12, y + 10), number)
        title_y = y - canvas.flex(10, 9) if choose else y
        end = canvas.text(
            row.x + (62 if has_stairs else 12), title_y, words.level, 15, TEXT, "SemiBold", room=canvas.flex(90, 72)
        )
        if choose:
            if level == upcoming and not record.won:
                canvas.text(end + 10, title_y, tr_context("a step of the ladder", "Next"), 13, CAUTION, room=160)
            canvas.text(row.x + 62, y + canvas.flex(11, 10), words.about, 13, MUTED, room=row.width - 330, height=24)
            right = key_cap(canvas, right - 12, y, str(number))
            canvas.controls.append(Control(f"Step {number}", row, partial(choose, level), str(number)))
        else:
            canvas.controls.append(Control(f"Step {number}", row, tip=words.about))
        canvas.text(
            right - 38,
            y,
            record_text(record),
            13,
            TEXT if any(record) else MUTED,
            align="right",
            room=min(180, right - 46 - end),
            height=row.height - 4,
        )
        draw_star(canvas, (right - 20, y), 9, bool(record.won))


def _draw_stairs(paint: Painter, foot: Point, lit: int) -> None:
    for step in range(len(LADDER)):
        height = 6 + 2 * step
        paint.box(Rect(foot[0] + 5 * step, foot[1] - height, 3, height), ACTION if step < lit else EDGE, radius=1)
