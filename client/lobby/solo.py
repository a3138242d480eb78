"""Starting a duel against a bot: the rival, Party or Original, and Start. All else is in the lobby behind it."""

from functools import partial

from client.app import App
from client.board.sky import draw_sky
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, EDGE, MUTED, PANEL, PLAYER, RAISED, SPACE, TEXT, fade
from client.lobby import starting
from client.lobby.ladder import next_step, record_text
from client.lobby.levels import LevelsOverlay
from client.lobby.preset_cards import PICTURES, draw_preset_title
from client.text.catalogue import tr
from client.text.house_rules import PRESET_WORDS, rules_summary
from client.text.names import bot_words
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.faces import draw_face
from client.ui.screen import Screen
from client.ui.widgets import button
from core.options import PRESETS, preset_of


def open_solo(app: App) -> None:
    app.show(SoloScreen(app))


class SoloScreen(Screen):
    def __init__(self, app: App) -> None:
        self._app = app

    @property
    def _rival(self) -> str:
        return next(iter(self._app.settings.solo_bots), next_step(self._app.progress))

    def draw(self, canvas: Canvas) -> None:
        app, gap = self._app, canvas.flex(16, 10)
        draw_sky(canvas, starless=Rect(0, 0, 700, 110))
        margin = canvas.flex(130, 16)
        header = Rect(margin, canvas.flex(48, 12), canvas.page.width - 2 * margin, 42)
        foot = header._replace(y=canvas.page.height - header.y - 68, height=68)
        body = header._replace(y=header.bottom + gap, height=foot.y - header.bottom - 2 * gap)
        button(canvas, header._replace(width=130), tr("Back"), app.go_home, "back")
        canvas.text(header.x + 152, header.centre[1], tr("Play solo"), 26, TEXT, "Bold", room=500, height=42)
        rival, rules = body.columns(2, gap)
        self._draw_rival(canvas, rival)
        for name, card in zip(PICTURES, rules.rows(len(PICTURES), gap), strict=True):
            self._draw_preset(canvas, card, name)
        more, start = foot.columns(2, gap)
        note = tr("More players, teams and house rules")
        button(canvas, more, tr("More options"), partial(starting.play_solo, app), note=note)
        own_rules = app.settings.rules._replace(teams=0)
        note, tip = tr("Saved after every turn"), ""
        if preset_of(own_rules) not in PICTURES:
            note, tip = tr("With the rules that you last chose"), rules_summary(own_rules)
        play = partial(starting.play_duel, app, self._rival)
        button(canvas, start, tr("Start"), play, "end_turn", style="primary", note=note, tip=tip)

    def _draw_rival(self, canvas: Canvas, card: Rect) -> None:
        level, x, room = self._rival, card.centre[0], card.width - 40
        words, record, size = bot_words(level), self._app.progress.record(level), canvas.flex(236, 176)
        canvas.box(card, fade(PANEL, 0.9), EDGE, 14)
        y = card.y + canvas.flex(28, 16) + size
        icons.glow(canvas, (x, y - size / 2), 1.9 * size, fade(PLAYER["Cyra"], 0.3))
        draw_face(canvas, (x, y - size / 2), size, level)
        canvas.text(x, y + canvas.flex(36, 28), words.name, 32, TEXT, "ExtraBold", "middle", room, 42)
        canvas.text(x, y + canvas.flex(74, 64), words.about, 17, TEXT, align="middle", room=room, height=28)
        standing = f"{words.level} · {record_text(record)}" if any(record) else words.level
        canvas.text(x, y + canvas.flex(102, 92), standing, 14, MUTED, align="middle", room=room, height=24)
        pill = Rect(x - 130, card.bottom - canvas.flex(62, 54), 260, 40)
        canvas.box(pill, RAISED, EDGE)
        canvas.text(*pill.centre, tr("Choose your rival"), 14, TEXT, "SemiBold", "middle", pill.width - 12, 36)
        choose = LevelsOverlay(self._app, level, lambda chosen: self._app.change_settings(solo_bots=(chosen,)))
        canvas.controls.append(Control("Rival", card, partial(self._app.open, choose)))

    def _draw_preset(self, canvas: Canvas, card: Rect, name: str) -> None:
        chosen, words = preset_of(self._app.settings.rules) == name, PRESET_WORDS[name]
        canvas.box(card, RAISED if chosen else fade(PANEL, 0.9), ACTION if chosen else EDGE, 14, 2 if chosen else 1)
        picture = card.grown(-6)._replace(height=card.height - 64)
        canvas.box(picture, SPACE, radius=10)
        zoom = picture.height / 84
        canvas.magnify(zoom)
        PICTURES[name](canvas, (picture.right / zoom - 64, picture.centre[1] / zoom))
        canvas.end_magnifying()
        draw_preset_title(canvas, Rect(picture.x + 8, picture.y + 8, 220, 36), name, chosen, 22)
        ink = TEXT if chosen else MUTED
        canvas.text(card.x + 20, card.bottom - 29, words.about(), 15, ink, room=card.width - 40, height=50)
        choose = partial(self._app.change_settings, rules=PRESETS[name])
        canvas.controls.append(Control(f"Preset: {name}", card, choose, tip=words.tip()))
