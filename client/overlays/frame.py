"""What overlays share: a dialog with a Close button."""

from client.graphics.painter import WIDTH, Rect
from client.text.catalogue import tr
from client.ui.canvas import Canvas
from client.ui.screen_stack import ScreenStack
from client.ui.widgets import button, dialog


def frame(app: ScreenStack, canvas: Canvas, width: float, height: float, title: str, title_room: float = WIDTH) -> Rect:
    rect = dialog(canvas, width, height, title, title_room=title_room)
    button(canvas, Rect(rect.right - 136, rect.y + 22, 112, 36), tr("Close"), app.close_overlay, "back")
    return rect
