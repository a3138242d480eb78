"""The ranking as rows, at any size of type."""

from client.evening.paging import Pager
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, CAUTION, DANGER, MUTED, PLAYER, RAISED, SPACE, TEXT, Colour, fade, mix
from client.graphics.shapes import Point, Shape
from client.graphics.text import width_of
from client.text.catalogue import tr
from client.text.evening import points_rule, sum_of
from client.ui.canvas import Canvas
from net.types.evening import POINTS, Evening, RankedPlayer

MEDALS = {1: CAUTION, 2: mix(TEXT, MUTED, 0.45), 3: mix(mix(PLAYER["Zarv"], DANGER, 0.3), MUTED, 0.3)}
_ROSE, _FELL = mix(PLAYER["Vora"], PLAYER["Talis"], 0.5), mix(DANGER, TEXT, 0.25)
_TRIANGLE = Shape([(0, -0.8), (1, 0.8), (-1, 0.8)])
_WIDE = 24  # A row of so many ems has room for the sum.


def draw_name(canvas: Canvas, at: Point, name: str, tag: str, size: float, room: float, ink: Colour = TEXT) -> float:
    """The tag, which tells two of one name apart, is never cut. Returns the x at which they end."""
    tag, small = f"#{tag}" if tag else "", canvas.enlarged(max(13, round(0.7 * size)))
    end = canvas.text(*at, name, size, ink, "SemiBold", room=room - (width_of(tag, small) + 6) * bool(tag))
    return canvas.text(end + 6, at[1], tag, small, MUTED) if tag else end


def draw_ranked(
    canvas: Canvas, rect: Rect, evening: Evening, row: RankedPlayer, size: float, *, ours: bool = False
) -> None:
    """Rank, rise or fall, name, and the points with their sum. A partial ranking has no ranks."""
    y, badge, small = rect.centre[1], rect.x + 1.15 * size, canvas.enlarged(max(13, round(0.75 * size)))
    plain = RAISED if ours else fade(RAISED, 0.45)
    fill = mix(RAISED, CAUTION, 0.1) if row.final_place else plain
    canvas.box(rect.grown(-1.5), fill, fade(ACTION, 0.8 * ours), 0.4 * size)
    if not evening.missing:
        medal = MEDALS.get(row.rank) if row.rank == 1 or evening.podium else None
        if medal:
            canvas.disc((badge, y), 0.64 * size, medal)
        canvas.text(badge, y, str(row.rank), canvas.enlarged(size), SPACE if medal else MUTED, "Bold", "middle")
    right = rect.right - 2.9 * size
    if rect.width >= _WIDE * size:
        points = sum_of(evening, row.player) if row.played > 1 else ""
        canvas.text(right, y, points, small, MUTED, align="right")
        right -= width_of(points, small) + 0.5 * size
    left, moved = rect.x + 2.5 * size, 0 if evening.missing or evening.podium else row.moved
    note = tr("Finalist") if row.final_place and rect.width >= _WIDE * size else ""
    room = right - left - 2.6 * size * bool(moved) - (width_of(note, small) + 0.5 * size) * bool(note)
    end = draw_name(canvas, (left, y), row.name, row.tag, size, room) + 0.5 * size
    end = canvas.text(end, y, note, small, CAUTION) + 0.4 * size * bool(note)
    if moved:
        colour = _ROSE if moved > 0 else _FELL
        canvas.shape(_TRIANGLE, (end + 0.35 * size, y), 0.34 * size, colour, degrees=180 * (moved < 0))
        canvas.text(end + 0.85 * size, y, str(abs(moved)), small, colour, "Bold")
    canvas.text(rect.right - 0.6 * size, y, str(row.points), canvas.enlarged(size), TEXT, "ExtraBold", "right")


def draw_ranking(
    canvas: Canvas, rect: Rect, evening: Evening, pager: Pager, size: float
) -> list[tuple[RankedPlayer, Rect]]:
    """Until it is scrolled, this computer's player is in sight. Returns the rows on show, and their places."""
    local = {person.player for person in evening.people if person.local}
    ours = next((index for index, row in enumerate(evening.standings) if row.player in local), 0)
    shown = pager.lay_out(canvas, rect, 2 * size, evening.standings, in_sight=ours)
    for row, place in shown:
        draw_ranked(canvas, place, evening, row, size, ours=row.player in local)
    if not shown and not evening.missing:
        _draw_points_rule(canvas, rect, size)
    return shown


def _draw_points_rule(canvas: Canvas, rect: Rect, size: float) -> None:
    (x, y), large = rect.centre, canvas.enlarged(round(1.4 * size))
    for (rank, medal), points in zip(MEDALS.items(), POINTS, strict=True):
        at = x + 5 * size * (rank - 2), y - 3.2 * size
        canvas.disc(at, 1.3 * size, medal)
        canvas.text(*at, str(rank), large, SPACE, "ExtraBold", "middle")
        canvas.text(at[0], y - 0.8 * size, f"+{points}", large, TEXT, "ExtraBold", "middle")
    canvas.paragraph(
        x, y + 1.4 * size, points_rule(), min(340, rect.width - 16), 14, MUTED, "middle", height=4.2 * size
    )


def draw_progress(canvas: Canvas, rect: Rect, evening: Evening) -> None:
    """How much of a partial ranking is here."""
    share = len(evening.matches) / (len(evening.matches) + evening.missing)
    canvas.box(rect, RAISED, radius=rect.height / 2)
    canvas.box(rect._replace(width=max(rect.height, share * rect.width)), CAUTION, radius=rect.height / 2)
