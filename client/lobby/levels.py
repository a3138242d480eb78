"""Choosing a bot's level in the lobby."""

from collections.abc import Callable
from functools import partial

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, CAUTION, EDGE, MUTED, RAISED, TEXT, fade
from client.lobby.ladder import next_step, record_text
from client.overlays.frame import frame
from client.text.catalogue import tr, tr_context
from client.text.key_actions import CHOICES
from client.text.names import bot_words, step_of
from client.ui.canvas import Canvas, Control
from client.ui.faces import draw_face
from client.ui.screen import Screen
from client.ui.stars import draw_star
from client.ui.widgets import key_cap
from core.bots.levels import LADDER

_COLUMNS = 4


class LevelsOverlay(Screen):
    place = "levels"

    def __init__(self, app: App, level: str, choose: Callable[[str], object]) -> None:
        self.app = app
        self._level = level
        self._choose = choose

    def draw(self, canvas: Canvas) -> None:
        rect, gap = frame(self.app, canvas, 1120, 660, tr("Choose your rival")), canvas.flex(12, 8)
        grid = Rect(rect.x + 24, rect.y + 74, rect.width - 48, rect.height - canvas.flex(98, 90))
        cards = (card for row in grid.rows(len(LADDER) // _COLUMNS, gap) for card in row.columns(_COLUMNS, gap))
        for level, card in zip(LADDER, cards, strict=True):
            self._draw_card(canvas, card, level)

    def _draw_card(self, canvas: Canvas, card: Rect, level: str) -> None:
        words, record, action = bot_words(level), self.app.progress.record(level), CHOICES[LADDER.index(level)]
        lit, x, size, room = level == self._level, card.centre[0], canvas.flex(132, 92), card.width - 20
        canvas.box(card, fade(RAISED, 0.6), ACTION if lit else EDGE, 12, 2 if lit else 1)
        canvas.controls.append(Control(f"Step {step_of(level)}", card, partial(self._pick, level), action))
        key_cap(canvas, card.x + 32, card.y + 22, action)
        draw_star(canvas, (card.right - 22, card.y + 22), 10, bool(record.won))
        y = card.y + canvas.flex(16, 8) + size
        draw_face(canvas, (x, y - size / 2), size, level)
        canvas.text(x, y + canvas.flex(24, 18), words.name, 22, TEXT, "Bold", "middle", room, 28)
        canvas.text(x, y + canvas.flex(62, 58), words.about, 14, TEXT, align="middle", room=room, height=50)
        is_next = level == next_step(self.app.progress) and not record.won
        parts = tr_context("a step of the ladder", "Next") if is_next else words.level, record_text(record)
        foot, ink = " · ".join(parts if any(record) else parts[:1]), CAUTION if is_next else MUTED
        canvas.text(x, card.bottom - canvas.flex(20, 17), foot, 13, ink, align="middle", room=room, height=30)

    def _pick(self, level: str) -> None:
        self.app.close_overlay()
        self._choose(level)
