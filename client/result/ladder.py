"""The end of a solo duel on the ladder: the record, and the offer of the next step."""

from functools import partial

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, EDGE, MUTED, RAISED, TEXT, fade
from client.lobby import starting
from client.lobby.ladder import finished_duel, next_step, record_text
from client.storage.progress import Duel, Record
from client.text.catalogue import tr
from client.text.names import bot_words
from client.ui.canvas import Canvas, Control
from client.ui.faces import draw_face
from client.ui.stars import draw_star
from client.ui.widgets import Style, button, heading, panel
from core.bots.levels import LADDER
from net.types.snapshots import Snapshot


def record_duel(app: App, snapshot: Snapshot) -> str:
    """Counts a finished duel, once. After a win that opens a new step, Play solo offers that step."""
    if not (duel := finished_duel(snapshot)) or snapshot.match_id in app.progress.duels:
        return ""
    before = next_step(app.progress)
    problem = app.change_progress(lambda done: done.with_duel(snapshot.match_id, duel))
    if next_step(app.progress) != before:
        app.change_settings(solo_bots=(next_step(app.progress),))
    return problem


def leads_upwards(app: App, duel: Duel) -> bool:
    """Whether the next step, and not a rematch, is the result's main button."""
    return duel.outcome == "won" and next_step(app.progress) != duel.level


def draw_ladder(app: App, duel: Duel, canvas: Canvas, rect: Rect) -> None:
    progress = app.progress
    panel(canvas, rect)
    # The button is at the top, away from where End turn was, and for the same reason the steps cannot be clicked.
    upcoming, place = next_step(progress), Rect(rect.x + 12, rect.y + 12, rect.width - 24, 64)
    topped = progress.record(LADDER[-1]).won
    note = tr("You have beaten the top level") if topped else tr("Your next step on the ladder")
    style: Style = "primary" if leads_upwards(app, duel) else "plain"
    label = tr("Play against {name}", name=bot_words(upcoming).name)
    action = "end_turn" if style == "primary" else ""
    button(canvas, place, label, partial(_play, app, upcoming), action, style=style, note=note, name="Next step")
    heading(canvas, rect.x + 16, rect.y + 100, tr("Your record"))
    rows = place._replace(y=rect.y + 120, height=rect.height - 132).rows(len(LADDER), canvas.flex(6, 3))
    for level, row in zip(LADDER, reversed(rows), strict=True):
        _draw_step(canvas, row, level, progress.record(level), lit=level == duel.level)


def _play(app: App, level: str) -> None:
    app.change_settings(solo_bots=(level,))
    starting.play_duel(app, level)


def _draw_step(canvas: Canvas, row: Rect, level: str, record: Record, *, lit: bool) -> None:
    words, y, size = bot_words(level), row.centre[1], min(40, row.height - 4)
    canvas.box(row, fade(RAISED, 0.6), ACTION if lit else EDGE, 9, 2 if lit else 1)
    canvas.controls.append(Control(f"Step of {level}", row, tip=f"{words.level}\n{words.about}"))
    draw_face(canvas, (row.x + 6 + size / 2, y), size, level)
    end = canvas.text(row.x + size + canvas.flex(14, 10), y, words.name, 15, TEXT, "SemiBold", room=60)
    ink, right = TEXT if any(record) else MUTED, row.right - canvas.flex(38, 30)
    canvas.text(right, y, record_text(record), 13, ink, align="right", room=right - end - 8, height=row.height - 4)
    draw_star(canvas, (row.right - canvas.flex(20, 16), y), 9, bool(record.won))
