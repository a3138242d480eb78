"""Scores over a match, with captures and lost ships marked."""

from collections.abc import Sequence
from itertools import pairwise

from client.graphics.painter import Rect
from client.graphics.palette import DANGER, EDGE, MUTED, PLAYER, SPACE, TEXT, fade
from client.graphics.shapes import Point
from client.text.catalogue import tr, tr_context
from client.ui import icons
from client.ui.canvas import Canvas
from client.ui.widgets import panel
from core.events import Claimed, Lost
from core.scoring import side_standing
from core.state import State
from net.types.snapshots import Turn

_MOST_POINTS = 400


def plot_of(rect: Rect) -> Rect:
    return Rect(rect.x + 126, rect.y + 10, rect.width - 126 - 56, rect.height - 32)


def x_of(rect: Rect, played: int, total: int) -> float:
    plot = plot_of(rect)
    return plot.x + plot.width * played / max(1, total)


def played_at(rect: Rect, x: float, total: int) -> int:
    plot = plot_of(rect)
    return max(0, min(total, round((x - plot.x) / plot.width * total)))


def draw_chart(canvas: Canvas, rect: Rect, start: State, turns: Sequence[Turn]) -> None:
    panel(canvas, rect)
    _draw_legend(canvas, rect)
    plot, total, states = plot_of(rect), len(turns), [start, *(turn.after for turn in turns)]
    sampled = sorted({*range(0, total + 1, total // _MOST_POINTS + 1), total})
    firsts = [side[0] for side in start.sides]  # A team has one line, striped in its players' colours.
    scores = {player: [side_standing(states[index], player).points for index in sampled] for player in firsts}
    low = min(min(line) for line in scores.values())
    high = max(low + 2, *(max(line) for line in scores.values()))

    def place(player: str, played: int, points: int) -> Point:
        apart = 2 * (firsts.index(start.side(player)[0]) - (len(firsts) - 1) / 2)  # Level scores stay visible.
        return x_of(rect, played, total), plot.bottom - 4 - (plot.height - 8) * (points - low) / (high - low) + apart

    for points, y in ((high, plot.y + 4), (low, plot.bottom - 4)):
        canvas.text(plot.x - 9, y, str(points), canvas.enlarged(13), MUTED, align="right")
    draw_rounds(canvas, rect, states)
    for order, (player, line) in enumerate(scores.items()):
        corners = [place(player, played, score) for played, score in zip(sampled, line, strict=True)]
        side = start.side(player)
        for index, (begin, end) in enumerate(pairwise(corners)):
            canvas.line(begin, end, PLAYER[side[index % len(side)]], 2)
        level = sum(scores[other][-1] == line[-1] for other in firsts[:order]) * len(side)
        pitch, y = 12 if len(start.players) <= 4 else 8, place(firsts[0], 0, line[-1])[1] + 2
        for index, partner in enumerate(side, level):
            icons.emblem(canvas, (corners[-1][0] + 11 + pitch * index, y), 4.5, partner)
    for played, turn in enumerate(turns, 1):
        for event in turn.events:
            if isinstance(event, Lost) or (isinstance(event, Claimed) and event.loser):
                _draw_mark(
                    canvas,
                    place(turn.home, played, side_standing(turn.after, turn.home).points),
                    isinstance(event, Lost),
                )


def _draw_legend(canvas: Canvas, rect: Rect) -> None:
    canvas.text(rect.x + 14, rect.y + 17, tr("Score"), 14, TEXT, "SemiBold", room=88)
    for index, label in enumerate((tr_context("noun", "capture"), tr("ship lost"))):
        _draw_mark(canvas, (rect.x + 20, rect.y + 38 + 18 * index), lost=bool(index))
        canvas.text(rect.x + 32, rect.y + 38 + 18 * index, label, 13, MUTED, room=70, height=18)
    canvas.text(plot_of(rect).x - 16, rect.bottom - 11, tr("round"), 13, MUTED, align="right", room=90)


def draw_rounds(canvas: Canvas, rect: Rect, states: list[State]) -> None:
    plot, labelled = plot_of(rect), -100.0
    for played, state in enumerate(states):
        x = x_of(rect, played, len(states) - 1)
        if (not played or state.round != states[played - 1].round) and x - labelled >= 30:
            canvas.line((x, plot.y), (x, plot.bottom), fade(EDGE, 0.7))
            canvas.text(x, rect.bottom - 11, str(state.round), canvas.enlarged(13), MUTED, align="middle")
            labelled = x


def _draw_mark(canvas: Canvas, at: Point, lost: bool) -> None:
    if lost:
        canvas.disc(at, 6.5, SPACE)
        for degrees in (45, 135):
            canvas.tile(at, (12, 2.4), degrees, DANGER)
    else:
        canvas.disc(at, 5.5, SPACE, TEXT, 2)
