"""The projector between matches: who has come, who rose and fell, the tables, the final and the podium."""

import math
from collections.abc import Callable, Sequence

from client.board.sky import draw_sky
from client.evening.cards import TableCard, draw_card, match_card
from client.evening.paging import page_of
from client.evening.podium import WINNER_AT, draw_confetti, draw_finalists, draw_podium
from client.evening.projector_phones import draw_watchers_code
from client.evening.ranking_rows import draw_name, draw_progress, draw_ranked
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, CAUTION, EDGE, MUTED, SPACE, TEXT
from client.text import evening as words
from client.text.catalogue import tr, tr_plural
from client.text.keys import key_for
from client.ui.canvas import Canvas
from client.ui.widgets import button, panel
from net.types.evening import Evening

_LEFT, _COLUMN, _BAND = Rect(24, 100, 680, 532), Rect(716, 100, 540, 532), Rect(24, 644, 1232, 64)
_TOP = Rect(0, 0, 1280, 100)
_MOST_ROWS, _MOST_NAMES, _CARD_PITCH = 12, 20, 170
_LAST_RESULTS = 3


def news(evening: Evening) -> list[str]:
    """What the latest results have changed."""
    rows = () if evening.missing else evening.standings
    leaders = [row for row in rows if row.rank == 1]
    lines = [
        tr("{name} takes the lead", name=words.tagged(row)) for row in leaders if len(leaders) == 1 and row.moved > 0
    ]
    climber = max((row for row in rows if row.rank > 1), key=lambda row: row.moved, default=None)
    if climber and climber.moved > 1:
        name = words.tagged(climber)
        lines.append(tr_plural("{name} climbs {count} place", "{name} climbs {count} places", climber.moved, name=name))
    if evening.plan and evening.round and evening.round.number == evening.plan.rounds:
        lines.append(tr("The last heat: the best go through to the final"))
    return lines


def draw_story(
    canvas: Canvas,
    evening: Evening,
    tables: Sequence[TableCard],
    page: int,
    address: str,
    share: Callable[[], None],
    code: str,
) -> None:
    """`page` counts up, and each list turns its own pages by it.

    Guests get the game at `address`, and phones watch at `code`. Either may be empty.
    """
    draw_sky(canvas, starless=_TOP)
    _draw_header(canvas, evening)
    if evening.stage == "final" and evening.round and evening.round.tables and page % 3 < 2:
        draw_finalists(canvas, _LEFT._replace(width=_BAND.width), evening, evening.round.tables[0])
    else:
        panel(canvas, _LEFT)
        if evening.standings or evening.missing:
            _draw_ranking(canvas, evening, page // 3 if evening.stage == "final" else page)
        else:
            _draw_arrivals(canvas, evening, page)
        _draw_column(canvas, _COLUMN, evening, tables, page, code)
    _draw_band(canvas, evening, page, address, share)


def draw_ending(canvas: Canvas, evening: Evening, age: float, page: int) -> None:
    """The podium, `age` seconds after it was unveiled, with everyone else under it."""
    draw_sky(canvas, starless=_TOP)
    draw_confetti(canvas, canvas.window, age)
    canvas.text(640, 46, words.evening_title(evening), 44, TEXT, "ExtraBold", "middle", room=1200)
    draw_podium(canvas, Rect(24, 84, 1232, 550), evening, age)
    if said := words.organiser_says(evening):
        _draw_announcement(canvas, said)
    elif age > WINNER_AT + 1 and (rest := page_of(evening.standings[len(evening.podium) :], 4, page)):
        width = (_BAND.width + 8) * len(rest) / 4 - 8
        for row, place in zip(rest, _BAND._replace(x=640 - width / 2, width=width).columns(len(rest), 8), strict=True):
            panel(canvas, place)
            left = canvas.text(place.x + 16, place.centre[1], str(row.rank), 30, MUTED, "Bold") + 14
            draw_name(canvas, (left, place.centre[1]), row.name, row.tag, 30, place.right - left - 12)


def _draw_header(canvas: Canvas, evening: Evening) -> None:
    canvas.text(28, 52, words.evening_title(evening), 48, TEXT, "ExtraBold", room=760)
    stage = words.stage_text(evening) if evening.plan or evening.matches else "COSMIC CONQUEST"
    canvas.text(1252, 38, stage, 40, CAUTION if evening.plan else MUTED, "Bold", "right", room=430)
    steps = evening.plan.rounds + 1 if evening.plan else 0
    now = evening.round.number if evening.round else 0
    for step in range(1, steps + 1):
        pitch = min(48, 220 / steps)
        fill = CAUTION if step == now else (EDGE, ACTION)[step < now]
        canvas.box(Rect(1258 - pitch * (steps + 1 - step), 72, pitch - 6, 10), fill, radius=5)
    right = 1244 - min(48 * steps, 220) if steps else 1252
    way_out = tr("{key} leaves the projector", key=key_for("back"))
    canvas.text(right, 80, way_out, 13, MUTED, align="right", room=220 * canvas.text_scale, height=22)


def _draw_ranking(canvas: Canvas, evening: Evening, page: int) -> None:
    rect = _LEFT.grown(-10)
    if evening.missing:
        canvas.text(
            rect.x + 10, rect.y + 24, words.partial_text(evening), 28, CAUTION, "Bold", room=rect.width - 20, height=48
        )
        draw_progress(canvas, Rect(rect.x + 10, rect.y + 54, rect.width - 20, 10), evening)
        rect = rect._replace(y=rect.y + 80, height=rect.height - 80)
    most = _MOST_ROWS - 2 * bool(evening.missing)
    pitch = min(76, rect.height / max(1, len(page_of(evening.standings, most, 0))))
    for index, row in enumerate(page_of(evening.standings, most, page)):
        place = rect._replace(y=rect.y + pitch * index, height=pitch)
        draw_ranked(canvas, place, evening, row, min(38, round(0.68 * pitch)))


def _draw_arrivals(canvas: Canvas, evening: Evening, page: int) -> None:
    people, rect = [person for person in evening.people if not person.withdrawn], _LEFT.grown(-28)
    if not people:
        canvas.picture("zarv", (rect.centre[0], 300), 200)
        canvas.text(rect.centre[0], 460, tr("No match has finished yet"), 32, TEXT, "SemiBold", "middle", rect.width)
        return
    canvas.text(rect.x, rect.y + 10, words.player_count(len(people)), 32, ACTION, "ExtraBold", room=rect.width)
    shown = page_of(people, _MOST_NAMES, page)
    pitch = min(64, (rect.height - 36) / math.ceil(len(shown) / 2))
    for index, person in enumerate(shown):
        at = rect.x + rect.width / 2 * (index % 2), rect.y + 48 + pitch * (index // 2 + 0.5)
        draw_name(canvas, at, person.name, person.tag, 32, rect.width / 2 - 16, TEXT if person.doing else MUTED)


def _draw_column(
    canvas: Canvas, column: Rect, evening: Evening, tables: Sequence[TableCard], page: int, code: str
) -> None:
    """The tables, and then the last results that are not among them. Before either, how to take part."""
    panel(canvas, column)
    fitting, on_show = int(column.height // _CARD_PITCH), evening.round.number if evening.round else -1
    slots = column.grown(-10).rows(fitting, 8)
    results = [match_card(evening, match) for match in evening.matches[::-1] if match.round != on_show]
    if not (tables or results):
        invitation = tr("Open Cosmic Conquest on this network to join in")
        if evening.plan:
            invitation = tr("Open Cosmic Conquest on this network, and click Join")
        if code:
            column = column._replace(height=column.height - _CARD_PITCH)
            draw_watchers_code(canvas, slots[-1], code)
        top, bottom = column.grown(-28).rows(2, 0)
        canvas.text(*top.centre, invitation, 36, TEXT, "Bold", "middle", top.width, top.height)
        canvas.text(*bottom.centre, words.points_rule(), 28, MUTED, "Medium", "middle", bottom.width, bottom.height)
        return
    pages = [page_of(tables, fitting, number) for number in range(math.ceil(len(tables) / fitting))]
    if len(pages) == 1 and len(tables) < fitting:
        pages = [[*tables, *results][:fitting]]
    elif results:
        pages.append(results[: min(fitting, _LAST_RESULTS)])
    if code and len(pages) * fitting == len(tables):  # It may take a result's place, but never a table's.
        pages.append([])
    if code and page % len(pages) == len(pages) - 1:
        draw_watchers_code(
            canvas,
            slots.pop() if pages[-1] else slots[1]._replace(y=slots[1].y - 50, height=slots[1].height + 100),
            code,
        )
    for card, place in zip(pages[page % len(pages)], slots, strict=False):
        draw_card(canvas, place, card, 28)


def _draw_band(canvas: Canvas, evening: Evening, page: int, address: str, share: Callable[[], None]) -> None:
    if said := words.organiser_says(evening):
        _draw_announcement(canvas, said)
        return
    panel(canvas, _BAND)
    lines = [(line, TEXT) for line in news(evening)]
    if evening.stage == "final" and evening.round:
        waiting = [table for table in evening.round.tables if table.state == "waiting"]
        lines = [(words.table_state(waiting[0]) if waiting else tr("The final is being played"), TEXT)]
    if evening.problem:
        lines = [(words.problem_text(evening), CAUTION)]
    if address:
        lines.append((tr("Get the game at {address}", address=address.removeprefix("http://")), CAUTION))
    else:
        button(canvas, Rect(_BAND.right - 212, _BAND.y + 12, 200, 40), tr("Share the game"), share, "share")
    text, ink = lines[page % len(lines)] if lines else (words.day_of(evening) * bool(evening.date), MUTED)
    canvas.text(
        *_BAND.centre, text, 34, ink, "Bold", "middle", _BAND.width - (32 if address else 440), _BAND.height - 4
    )


def _draw_announcement(canvas: Canvas, text: str) -> None:
    canvas.box(_BAND, CAUTION, radius=12)
    canvas.text(*_BAND.centre, text, 34, SPACE, "Bold", "middle", _BAND.width - 32, _BAND.height - 2)
