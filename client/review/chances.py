"""A review's chart of each player's chance to win, and the bar that stands in for it while it is worked out."""

from collections.abc import Sequence
from itertools import pairwise

from client.graphics.painter import Rect
from client.graphics.palette import ACTION, EDGE, MUTED, PLAYER, SPACE, TEXT, fade
from client.graphics.shapes import Point
from client.match.panels.chart import draw_rounds, plot_of, x_of
from client.review.points import Points
from client.review.words import percent
from client.text.catalogue import tr
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.widgets import panel
from core.review.match import Review
from net.types.snapshots import Turn

_MOST_POINTS = 400


def draw_progress(canvas: Canvas, rect: Rect, share: float) -> None:
    panel(canvas, rect)
    bar = Rect(rect.x + 24, rect.y + 58, rect.width - 48, 10)
    canvas.text(bar.x, rect.y + 36, tr("Going through the match"), 15, TEXT, "SemiBold", room=560)
    canvas.text(bar.right, rect.y + 36, percent(share), canvas.enlarged(15), MUTED, align="right")
    canvas.box(bar, SPACE, EDGE, 5)
    canvas.box(bar._replace(width=max(10, bar.width * share)), ACTION, radius=5)


def draw_chances(canvas: Canvas, rect: Rect, turns: Sequence[Turn], review: Review, points: Points) -> None:
    panel(canvas, rect)
    plot, total = plot_of(rect), len(turns)
    canvas.paragraph(
        rect.x + canvas.flex(14, 10), rect.y + 19, tr("Chance to win"), canvas.flex(68, 62), 14, TEXT, height=60
    )
    tip = tr("An estimate from the board alone, fitted on games between bots.")
    canvas.controls.append(Control("Chance to win", Rect(rect.x, rect.y, 84, rect.height), tip=tip))
    canvas.text(plot.x - 16, rect.bottom - 11, tr("round"), 13, MUTED, align="right", room=90)
    for chance in (0, 0.5, 1):
        _, y = _place(rect, 0, total, chance)
        canvas.line((plot.x, y), (plot.right, y), fade(EDGE, 0.7))
        canvas.text(plot.x - 7, y, percent(chance), canvas.enlarged(13), MUTED, align="right")
    draw_rounds(canvas, rect, [turns[0].before, *(turn.after for turn in turns)])
    sampled, last = sorted({*range(0, total + 1, total // _MOST_POINTS + 1), total}), review.chances[-1]
    for order, player in enumerate(last):
        corners = [_place(rect, played, total, review.chances[played][player]) for played in sampled]
        side = turns[0].before.side(player)
        for index, (begin, end) in enumerate(pairwise(corners)):
            if side[index % len(side)] == player:  # Partners have one chance, and take turns at drawing its line.
                canvas.line(begin, end, PLAYER[player], 2)
        level = list(last.values())[:order].count(last[player])
        icons.emblem(canvas, (plot.right + 12 + min(12, 38 / (len(last) - 1)) * level, corners[-1][1]), 4.5, player)
    for index, moment, _ in points:
        home = moment.player
        start, end = (_place(rect, played, total, review.chances[played][home]) for played in (index, index + 1))
        canvas.line(start, end, PLAYER[home], 4.5)
        canvas.disc(end, 5.5, PLAYER[home], TEXT, 2)


def draw_cursor(canvas: Canvas, rect: Rect, played: int, total: int) -> None:
    plot, x = plot_of(rect), x_of(rect, played, total)
    canvas.line((x, plot.y - 3), (x, plot.bottom), fade(ACTION, 0.45), 1.5)
    canvas.disc((x, plot.bottom + 1), 4.5, ACTION, SPACE, 1.5)


def _place(rect: Rect, played: int, total: int, chance: float) -> Point:
    plot = plot_of(rect)
    return x_of(rect, played, total), plot.bottom - 4 - (plot.height - 8) * chance
