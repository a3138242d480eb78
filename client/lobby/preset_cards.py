"""The presets to choose from: Party and Original as pictures, and beside them the other two."""

from collections.abc import Callable
from functools import partial

from client.board.pieces import planet_picture
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, CAUTION, EDGE, MUTED, PANEL, PLAYER, RAISED, SPACE, TEXT, UNOWNED, fade
from client.graphics.shapes import Point, polar
from client.graphics.text import width_of
from client.text.catalogue import tr, tr_plural
from client.text.house_rules import PRESET_WORDS, changes_from, nearest_preset, rules_summary
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.stars import draw_tie_stars
from core.options import PRESETS, Options

_GAP = 6
_NARROW = 100
_PICTURE_HEIGHT = 72


def draw_presets(
    canvas: Canvas, rect: Rect, options: Options, choose: Callable[[Options], object], blocked: str
) -> None:
    wide = rect._replace(width=rect.width - _NARROW - _GAP)
    narrow = rect._replace(x=wide.right + _GAP, width=_NARROW)
    plain = [name for name in PRESETS if name not in PICTURES]
    places = [*wide.columns(len(PICTURES), _GAP), *narrow.rows(len(plain), _GAP)]
    for name, card in zip([*PICTURES, *plain], places, strict=True):
        words, chosen = PRESET_WORDS[name], name == nearest_preset(options)
        changes = changes_from(PRESETS[name], options) if chosen else []
        canvas.box(card, RAISED if chosen else PANEL, ACTION if chosen else EDGE, 10, 2 if chosen else 1)
        tip = words.tip()
        if name in PICTURES:
            _draw_pictured(canvas, card, name, chosen, changes)
        else:
            _draw_plain(canvas, card, name, chosen, changes)
            tip = f"{words.about()}\n{tip}"
        if blocked and not chosen:
            canvas.box(card.grown(1), fade(PANEL, 0.7), radius=10)
        tip = rules_summary(options) if changes else tip
        canvas.controls.append(
            Control(f"Preset: {name}", card, partial(choose, PRESETS[name]), blocked=blocked, tip=tip)
        )


def _draw_pictured(canvas: Canvas, card: Rect, name: str, chosen: bool, changes: list[str]) -> None:
    picture = card.grown(-4)._replace(height=_PICTURE_HEIGHT)
    canvas.box(picture, SPACE, radius=7)
    PICTURES[name](canvas, (picture.right - 52, picture.centre[1]))
    draw_preset_title(canvas, picture._replace(width=picture.width - 88, height=32), name, chosen)
    line, room = PRESET_WORDS[name].about(), card.width - 20
    if changes:
        spelt_out = tr("{changes}: {list}", changes=_count(changes), list="; ".join(changes))
        line = spelt_out if width_of(spelt_out, 13) < 1.6 * room else _count(changes)
    height = card.bottom - picture.bottom - 4
    ink = TEXT if chosen else MUTED
    canvas.text(
        card.x + 10, picture.bottom + height / 2, line, 13, CAUTION if changes else ink, room=room, height=height
    )


def _draw_plain(canvas: Canvas, card: Rect, name: str, chosen: bool, changes: list[str]) -> None:
    draw_preset_title(canvas, card._replace(height=28) if changes else card, name, chosen)
    if changes:
        y = card.bottom - canvas.flex(19, 21)
        canvas.text(card.x + 8, y, _count(changes), 13, CAUTION, room=card.width - 12, height=34)


def draw_preset_title(canvas: Canvas, row: Rect, name: str, chosen: bool, size: float = 15) -> None:
    at = row.x + 15, row.centre[1]
    canvas.disc(at, 7, edge=ACTION if chosen else MUTED, width=1.5)
    if chosen:
        canvas.disc(at, 3.5, ACTION)
    canvas.text(
        row.x + 28, at[1], PRESET_WORDS[name].title(), size, TEXT, "Bold", room=row.width - 31, height=size + 11
    )


def _count(changes: list[str]) -> str:
    return tr_plural("With {count} change", "With {count} changes", len(changes))


def _race_for_the_stars(canvas: Canvas, middle: Point) -> None:
    x, y = middle
    for owner, tail, nose in (
        ("Zarv", (x - 150, y + 22), (x - 36, y + 9)),
        ("Cyra", (x - 104, y + 29), (x - 66, y + 26)),
    ):
        canvas.line(tail, nose, fade(PLAYER[owner], 0.45), 3)
        icons.ship(canvas, nose, owner, -6, 0.8)
    icons.glow(canvas, (x + 20, y + 6), 66, fade(UNOWNED, 0.5))
    canvas.picture(planet_picture(None, 2), (x + 20, y + 6), 56)
    draw_tie_stars(canvas, (x + 20, y - 21), 3, 11)


def _printed_cards(canvas: Canvas, middle: Point) -> None:
    for degrees, picture in ((-15, "wormhole"), (15, "pulsar"), (0, "zarv")):
        at = polar(middle[0] + 4, middle[1] + 82, 84, degrees - 90)
        canvas.tile(at, (36, 52), degrees, PANEL, ACTION, 5)
        canvas.picture(picture, at, 28)


PICTURES = {"party": _race_for_the_stars, "original": _printed_cards}
