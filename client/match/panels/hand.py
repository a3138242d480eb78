"""The player's cards, in a grid. Each kind keeps its place and its key for the whole match."""

import math
from functools import partial

from client.graphics.painter import Rect
from client.graphics.palette import EDGE, MUTED, PANEL, RAISED, REACH_EDGE, TEXT, WARP, fade
from client.match.panels.buttons import Use
from client.match.panels.places import places_on
from client.table.commands import PickCard
from client.table.view import HandCard
from client.text.key_actions import CHOICES
from client.text.names import card_words
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.widgets import key_cap_from
from core.cards import WORMHOLE

_COLUMNS, _GAP = 4, 4
_NAMED_COLUMNS = 2  # Narrower cards would cut the longest names.


def hand_above(canvas: Canvas, bottom: float, kinds: int) -> Rect:
    height = math.ceil(kinds / _COLUMNS) * (canvas.flex(72, 52) + _GAP) - _GAP
    return places_on(canvas.page).side_between(bottom - height, bottom)


def draw_hand(canvas: Canvas, room: Rect, hand: tuple[HandCard, ...], use: Use) -> None:
    rows = room.rows(math.ceil(len(hand) / _COLUMNS), _GAP) if hand else []
    named = len(hand) <= _NAMED_COLUMNS and not canvas.is_tight  # As in a lesson, whose words name the card.
    places = (place for row in rows for place in row.columns(_NAMED_COLUMNS if named else _COLUMNS, _GAP))
    for index, (held, rect) in enumerate(zip(hand, places, strict=False)):
        if not held.copies:
            canvas.box(rect, edge=fade(EDGE, 0.5))
            continue
        _draw_card(canvas, rect, held, named)
        key_cap_from(canvas, rect.x + 2, rect.y + canvas.flex(12, 10), CHOICES[index])
        words, act = card_words(held.card), partial(use, PickCard(held.card)) if held.playable else None
        canvas.controls.append(
            Control(f"Card {index + 1}", rect, act, "", held.blocked, f"{words.title}\n{words.effect}")
        )


def _draw_card(canvas: Canvas, rect: Rect, held: HandCard, named: bool) -> None:
    dim, face = bool(held.blocked), (rect.centre[0], rect.centre[1] - 8 * named)
    canvas.box(rect, PANEL if dim else RAISED, TEXT if held.selected else EDGE, width=2 if held.selected else 1)
    icons.glow(canvas, face, 62, fade(WARP if held.card == WORMHOLE else REACH_EDGE, 0.1 if dim else 0.3))
    icons.card_face(canvas, face, held.card, zoom=0.92, opacity=0.45 if dim else 1)
    if named:
        title = card_words(held.card).short_title
        canvas.text(face[0], rect.bottom - 12, title, 13, MUTED, align="middle", room=rect.width - 4)
    if held.copies > 1:
        canvas.text(
            rect.right - 3,
            rect.y + 11 if named else rect.bottom - 9,
            f"×{held.copies}",
            canvas.enlarged(13),
            TEXT,
            "Bold",
            "right",
        )
