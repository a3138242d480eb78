"""What overlays share: a dialog with a Close button."""

from client.app import App
from client.graphics.painter import WIDTH, Rect
from client.text.catalogue import tr
from client.ui.canvas import Canvas
from client.ui.screen import Screen
from client.ui.widgets import button, dialog


class Overlay(Screen):
    def __init__(self, app: App) -> None:
        self.app = app

    def frame(self, canvas: Canvas, width: float, height: float, title: str, title_room: float = WIDTH) -> Rect:
        rect = dialog(canvas, width, height, title, title_room=title_room)
        button(canvas, Rect(rect.right - 136, rect.y + 22, 112, 36), tr("Close"), self.app.close_overlay, "escape")
        return rect

    def on_right_click(self) -> None:
        self.app.close_overlay()
