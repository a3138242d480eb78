"""What has happened in an evening: its matches, each with its replay, and what its organisers signed."""

from functools import partial

from client.app import App
from client.evening.cards import CARD_HEIGHT, draw_card, match_card
from client.evening.paging import Pager
from client.graphics.painter import Rect
from client.graphics.palette import EDGE, MUTED, TEXT, fade
from client.review.replay import open_saved_replay
from client.text.catalogue import tr
from client.text.evening import act_text
from client.text.names import time_of_day
from client.ui.canvas import Canvas
from client.ui.widgets import button
from net.types.evening import Evening, Strike

_SIZE, _BUTTON = 14, 104


def draw_matches(
    canvas: Canvas, rect: Rect, app: App, evening: Evening, pager: Pager, *, striking: bool = False
) -> None:
    """The newest first. With `striking`, each can also be struck or restored."""
    numbered = list(enumerate(evening.matches, 1))[::-1]
    for (number, match), place in pager.lay_out(canvas, rect, CARD_HEIGHT * _SIZE + 6, numbered):
        card = place._replace(height=place.height - 6)
        draw_card(canvas, card, match_card(evening, match), _SIZE, spare=_BUTTON + 12)
        watch = Rect(card.right - _BUTTON - 8, card.centre[1] - 17 - 19 * striking, _BUTTON, 34)
        if match.replay:
            button(canvas, watch, tr("Replay"), partial(open_saved_replay, app, match.replay), name=f"Replay {number}")
        if striking:
            label = tr("Restore") if match.struck_by else tr("Strike")
            strike = partial(app.attendance.send, Strike(match.id, not match.struck_by))
            tip = "" if match.struck_by else tr("It then counts for nothing, until it is restored.")
            button(canvas, watch._replace(y=watch.bottom + 4), label, strike, tip=tip, name=f"Strike {number}")
    if not numbered:
        canvas.text(*rect.centre, tr("No match has finished yet"), 14, MUTED, align="middle", room=rect.width - 16)


def draw_acts(canvas: Canvas, rect: Rect, evening: Evening, pager: Pager) -> None:
    for act, place in pager.lay_out(canvas, rect, 50, evening.acts[::-1]):
        y = place.centre[1]
        canvas.text(place.x + 4, y, time_of_day(act.at), 13, MUTED)
        canvas.text(place.x + 56, y, act_text(evening, act), 14, TEXT, room=place.width - 60, height=place.height - 2)
        canvas.line((place.x, place.bottom), (place.right, place.bottom), fade(EDGE, 0.5))
