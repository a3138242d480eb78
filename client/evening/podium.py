"""The podium, and the finalists before it."""

import math
import random
from collections.abc import Sequence

from client.evening.ranking_rows import MEDALS
from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, MUTED, PANEL, PLAYER, SPACE, TEXT, WHITE, fade, mix
from client.graphics.shapes import SPARKLE, eased, polar
from client.graphics.text import width_of
from client.text.catalogue import tr
from client.text.evening import player_count, points_text, tagged
from client.ui import icons
from client.ui.canvas import Canvas
from net.types.evening import Evening, RankedPlayer, Table

CEREMONY_SECONDS = 11.0
WINNER_AT = 4.0
_DESIGN = 1100, 560
_RISES_AT = {3: 0.4, 2: 2.0, 1: WINNER_AT}
_STEPS = {2: (-350, 170, 128), 1: (0, 230, 176), 3: (350, 128, 108)}  # From the middle, height, and planet's size.
_STEP_WIDTH = 336
_MOST_NAMED = 3  # On one step.
_PLANETS = {1: "zarv", 2: "cyra", 3: "nexar"}


def draw_podium(canvas: Canvas, rect: Rect, evening: Evening, age: float = CEREMONY_SECONDS) -> None:
    """`age` is the seconds since it was unveiled: third place rises first, and the winner last."""
    scale = min(rect.width / _DESIGN[0], rect.height / _DESIGN[1])
    floor = rect.centre[1] + scale * _DESIGN[1] / 2
    offsets = [_STEPS[row.rank][0] for row in evening.podium] or [0]
    middle = rect.centre[0] - scale * (min(offsets) + max(offsets)) / 2  # A step may be empty.
    for rank in (3, 2, 1):
        if rows := [row for row in evening.podium if row.rank == rank]:
            _draw_step(canvas, middle, floor, scale, rows, eased((age - _RISES_AT[rank]) / 0.9), evening)


def draw_finalists(canvas: Canvas, rect: Rect, evening: Evening, table: Table) -> None:
    """Side by side, with the points that took them there."""
    points, pictures = {row.player: row.points for row in evening.standings}, [home.lower() for home in PLAYER]
    canvas.text(
        rect.centre[0], rect.y + 70, tr("The winner takes the evening"), 44, CAUTION, "Bold", "middle", rect.width
    )
    for person, place, picture in zip(table.people, rect.columns(len(table.people) or 1, 16), pictures, strict=False):
        at, globe = (place.centre[0], rect.y + 250), min(210, place.width - 16)
        icons.glow(canvas, at, 2.2 * globe, fade(CAUTION, 0.25))
        canvas.picture(picture, at, globe)
        canvas.text(at[0], rect.y + 404, tagged(person), 46, TEXT, "ExtraBold", "middle", place.width, 84)
        canvas.text(
            at[0], rect.y + 466, points_text(points.get(person.player, 0)), 30, MUTED, "SemiBold", "middle", place.width
        )


def draw_confetti(canvas: Canvas, rect: Rect, age: float) -> None:
    """It falls through `rect` once the winner stands. The last of it stays in the air, beside the podium."""
    dice, colours = random.Random(7), [*PLAYER.values(), CAUTION, CAUTION]
    for _ in range(150):
        across, delay, seconds, sway = dice.random(), 3 * dice.random(), 2.6 + dice.random(), 6 * dice.random()
        share, colour = (age - WINNER_AT - delay) / seconds, dice.choice(colours)
        if 0 < share < 1:
            at = rect.x + rect.width * across + 26 * math.sin(sway + 7 * share), rect.y + rect.height * share
            canvas.tile(at, (16, 3 + 7 * abs(math.sin(sway + 14 * share))), 60 * sway + 400 * share, colour)
    for index in range(56 * (age > WINNER_AT)):
        across, down = 0.27 * dice.random() ** 1.3, (0.14 + 0.3 * dice.random()) * eased((age - WINNER_AT) / 5)
        at = rect.x + rect.width * abs(index % 2 - across - 0.01), rect.y + rect.height * (down - 0.01 - across / 12)
        canvas.tile(at, (15, 4 + 4 * dice.random()), 180 * dice.random() + 900 * down, dice.choice(colours))


def _draw_step(
    canvas: Canvas,
    middle: float,
    floor: float,
    scale: float,
    rows: Sequence[RankedPlayer],
    risen: float,
    evening: Evening,
) -> None:
    rank = rows[0].rank
    offset, height, globe = (length * scale for length in _STEPS[rank])
    medal = MEDALS[rank]
    x, width, height = middle + offset, _STEP_WIDTH * scale, max(10 * scale, height * risen)
    step = Rect(x - width / 2, floor - height, width, height)
    names = [tagged(row) for row in rows]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"+ {player_count(len(names) - _MOST_NAMED + 1)}"]
    size = max(14, round(scale * (58 if rank == 1 else 44) / len(names) ** 0.6))
    names_top = step.y - 10 * scale - 1.25 * size * len(names)
    at = x, names_top - globe / 2
    if risen:
        icons.glow(canvas, at, (3.4 if rank == 1 else 2.2) * globe, fade(medal, 0.5 * risen))
        canvas.picture(_PLANETS[rank], at, globe, fade(WHITE, risen))
    if risen and rank == 1:
        canvas.shape(icons.CROWN, (x, at[1] - 0.53 * globe), 0.26 * globe, fade(CAUTION, risen))
        for degrees, reach, spark in ((200, 0.8, 15), (228, 0.98, 9), (165, 0.95, 8), (335, 0.82, 17), (10, 0.98, 9)):
            canvas.shape(SPARKLE, polar(*at, reach * globe * risen, degrees), spark * scale, fade(CAUTION, risen))
    canvas.box(step, mix(PANEL, medal, 0.16), fade(medal, 0.55), 12 * scale, 1.5)
    canvas.box(step._replace(height=10 * scale), medal, radius=5 * scale)
    if risen < 1:
        return
    for index, name in enumerate(names):
        y, ink = names_top + 1.25 * size * (index + 0.5), CAUTION if rank == 1 else TEXT
        own_size = max(14, min(size, 1.15 * width // max(1, width_of(name, 1, "ExtraBold"))))  # Small rather than cut.
        canvas.text(x, y, name, own_size, ink, "ExtraBold", "middle", room=width)
    # The final decides the steps, so points would only seem to contradict them.
    note = "" if any(row.final_place for row in evening.podium) else points_text(rows[0].points)
    small = max(13, round(26 * scale))
    badge, radius = (x, step.centre[1] + 5 * scale - 0.7 * small * bool(note)), (0.2 if note else 0.29) * height
    canvas.disc(badge, radius, medal)
    canvas.text(*badge, str(rank), max(13, round(1.3 * radius)), SPACE, "ExtraBold", "middle")
    canvas.text(
        x, badge[1] + radius + 0.85 * small, note, small, mix(MUTED, TEXT, 0.6), "SemiBold", "middle", room=width - 8
    )
