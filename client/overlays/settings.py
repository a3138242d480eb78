"""Settings, saved as they change."""

from functools import partial
from typing import Any

from client.graphics.painter import Rect
from client.overlays.overlay import Overlay
from client.overlays.prompt import ask_name
from client.ui.canvas import Canvas
from client.ui.widgets import button, switch

_OFF_ON = [("Off", False), ("On", True)]
_ROWS: dict[str, tuple[str, list[tuple[str, Any]]]] = {
    "muted": ("Sound (M)", [("Off", True), ("On", False)]),
    "volume": ("Volume", [(f"{percent}%", percent) for percent in range(20, 101, 20)]),
    "animation_speed": ("Animation speed", [("Slow", 60), ("Normal", 100), ("Fast", 200)]),
    "reduced_motion": ("Reduced motion", _OFF_ON),
    "full_screen": ("Full screen (F11)", _OFF_ON),
}


class SettingsOverlay(Overlay):
    def draw(self, canvas: Canvas) -> None:
        rect = self.frame(canvas, 560, 396, "Settings")
        place = Rect(rect.x + 216, rect.y + 86, 320, 36)
        canvas.text(rect.x + 28, place.centre[1], "Name")
        button(canvas, place, self.app.name, partial(ask_name, self.app), "n", name="Name")
        for key, (title, choices) in _ROWS.items():
            place = place._replace(y=place.y + 48)
            canvas.text(rect.x + 28, place.centre[1], title)
            switch(canvas, place, key, choices, getattr(self.app.settings, key), partial(self._choose, key))

    def _choose(self, key: str, value: object) -> None:
        self.app.change_settings(**{key: value})
        self.app.sound("ping" if key == "volume" else "tick")
