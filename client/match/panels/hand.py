"""The player's cards."""

from functools import partial
from typing import NamedTuple

from client.graphics.fitting import fitted
from client.graphics.fonts import Weight
from client.graphics.painter import Rect
from client.graphics.palette import EDGE, MUTED, PANEL, RAISED, REACH_EDGE, TEXT, WARP, fade
from client.match.panels.buttons import Use
from client.match.panels.places import places_on
from client.table.commands import PickCard
from client.table.view import HandCard
from client.text.catalogue import tr
from client.text.key_actions import CHOICES
from client.text.names import card_words
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.widgets import key_cap_from
from core.cards import WORMHOLE


class _Look(NamedTuple):
    title: str
    weight: Weight
    face_height: float
    zoom: float


def draw_hand(canvas: Canvas, hand: tuple[HandCard, ...], use: Use) -> None:
    room = places_on(canvas.page).hand
    if not hand:
        canvas.box(room, edge=fade(EDGE, 0.7))
        canvas.text(*room.centre, tr("No cards in hand"), 14, MUTED, align="middle", room=room.width - 32, height=40)
        return
    gap = canvas.flex(8, 4) if len(hand) <= 6 else 4
    width = min(104, (room.width + gap) / len(hand) - gap)
    left, looks = room.centre[0] - (len(hand) * (width + gap) - gap) / 2, [_look(held.card, width) for held in hand]
    # One size for all the titles.
    size = min(canvas.fit(look.title, 13, "SemiBold", width - 6, 24).size for look in looks)
    for index, (held, look) in enumerate(zip(hand, looks, strict=True)):
        rect = Rect(left + index * (width + gap), room.y - 6 * held.selected, width, room.height)
        _draw_card(canvas, rect, held, look, size)
        key_cap_from(canvas, rect.x + (5 if look.title else 3), rect.y + 15, CHOICES[index])
        words = card_words(held.card)
        tip = words.effect if look.title else "\n".join((words.title, words.effect))
        act = partial(use, PickCard(held.card)) if held.playable else None
        canvas.controls.append(Control(f"Card {index + 1}", rect, act, "", held.blocked, tip))


def _look(card: str, width: float) -> _Look:
    if width > 96:
        return _Look(card_words(card).title, "SemiBold", 56, 1)
    return _Look(card_words(card).short_title, "Medium", 48, 0.82) if width > 64 else _Look("", "Medium", 34, 0.74)


def _draw_card(canvas: Canvas, rect: Rect, held: HandCard, look: _Look, size: float) -> None:
    dim, face = bool(held.blocked), (rect.centre[0], rect.bottom - look.face_height)
    canvas.box(rect, PANEL if dim else RAISED, TEXT if held.selected else EDGE, width=1.8 if held.selected else 1)
    icons.glow(canvas, face, 66, fade(WARP if held.card == WORMHOLE else REACH_EDGE, 0.1 if dim else 0.25))
    icons.card_face(canvas, face, held.card, zoom=look.zoom, opacity=0.45 if dim else 1)
    fit = fitted(look.title, 13, size, look.weight, rect.width - 4, 32)._replace(whole=look.title)
    canvas.block(face[0], rect.bottom - 17, fit, MUTED if dim else TEXT, "middle")
    if held.copies > 1:
        canvas.text(rect.right - (6 if look.title else 2), rect.y + 15, f"×{held.copies}", 13, TEXT, "Bold", "right")
