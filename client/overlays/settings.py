"""Settings, saved as they change."""

from functools import partial
from typing import Any

from client.app import App
from client.graphics.painter import Rect
from client.overlays.frame import frame
from client.overlays.keys import KeysOverlay
from client.overlays.language import draw_language_button
from client.overlays.prompt import ask_name
from client.text.catalogue import Phrase, language, own_name, tr
from client.text.keys import key_for
from client.ui.canvas import Canvas
from client.ui.screen import Screen
from client.ui.widgets import button, switch

_OFF_ON = [(Phrase("Off"), False), (Phrase("On"), True)]
_ROWS: dict[str, tuple[Phrase, list[tuple[Phrase, Any]]]] = {
    "text_size": (Phrase("Text size"), [(Phrase("{value}%"), percent) for percent in (100, 110, 125, 150)]),
    "muted": (Phrase("Sound ({key})"), [(Phrase("Off"), True), (Phrase("On"), False)]),
    "volume": (Phrase("Volume"), [(Phrase("{value}%"), percent) for percent in range(20, 101, 20)]),
    "animation_speed": (
        Phrase("Animation speed"),
        [(Phrase("Slow"), 60), (Phrase("Normal"), 100), (Phrase("Fast"), 200)],
    ),
    "reduced_motion": (Phrase("Reduced motion"), _OFF_ON),
    "full_screen": (Phrase("Full screen ({key})"), _OFF_ON),
}


class SettingsOverlay(Screen):
    place = "settings"

    def __init__(self, app: App) -> None:
        self.app = app

    def draw(self, canvas: Canvas) -> None:
        rect = frame(self.app, canvas, 560, 540, tr("Settings"))
        place = Rect(rect.x + 216, rect.y + 86, 320, 36)
        canvas.text(rect.x + 28, place.centre[1], tr("Name"), room=180, height=40)
        button(canvas, place, self.app.name, partial(ask_name, self.app), "name", name="Name")
        place = place._replace(y=place.y + 48)
        canvas.text(rect.x + 28, place.centre[1], tr("Language"), room=180, height=40)
        draw_language_button(canvas, place, self.app, own_name(language()))
        for key, (title, choices) in _ROWS.items():
            place = place._replace(y=place.y + 48)
            canvas.text(
                rect.x + 28,
                place.centre[1],
                title(key=key_for("mute" if key == "muted" else "full_screen")),
                room=180,
                height=40,
            )
            labelled = [(label(value=value), value) for label, value in choices]
            switch(canvas, place, key, labelled, getattr(self.app.settings, key), partial(self._choose, key))
        place = place._replace(y=place.y + 48)
        canvas.text(rect.x + 28, place.centre[1], tr("Keys"), room=180, height=40)
        button(canvas, place, tr("Change keys"), partial(self.app.open, KeysOverlay(self.app)), "keys")

    def _choose(self, key: str, value: object) -> None:
        self.app.change_settings(**{key: value})
        self.app.sound("ping" if key == "volume" else "tick")
