"""The size and place of a window that fits the screen."""

from typing import Any

from client.graphics.painter import HEIGHT, WIDTH

_SCREEN_SHARE = 0.94, 0.86
# Pixels at a scale of 100%. They grow with the desktop's scale, though the screen does not.
_TITLE_BAR, _TASK_BAR = 36, 52


def first_size(screen_width: int, screen_height: int, desktop_scale: float) -> tuple[int, int]:
    """As large as leaves room for the title bar and the task bar."""
    desktop_scale = max(1.0, desktop_scale)
    height = min(screen_height * _SCREEN_SHARE[1], screen_height - (_TITLE_BAR + _TASK_BAR) * desktop_scale)
    scale = min(screen_width * _SCREEN_SHARE[0] / WIDTH, height / HEIGHT)
    return round(WIDTH * scale), round(HEIGHT * scale)


def first_place(screen: Any, desktop_scale: float) -> tuple[int, int]:
    """The top left corner that centres a window of the first size between its title bar and the task bar."""
    width, height = first_size(screen.width, screen.height, desktop_scale)
    top = (screen.height - height + (_TITLE_BAR - _TASK_BAR) * desktop_scale) / 2
    return screen.x + (screen.width - width) // 2, screen.y + round(top)


def monitor_of(window: Any) -> Any:
    """The monitor that shows most of the window. pyglet's `window.screen` stays the one that it opened on."""
    return max(window.display.get_screens(), key=lambda screen: area_on(screen, window))


def area_on(screen: Any, window: Any) -> int:
    (left, top), (width, height) = window.get_location(), window.get_size()
    across = min(left + width, screen.x + screen.width) - max(left, screen.x)
    down = min(top + height, screen.y + screen.height) - max(top, screen.y)
    return int(max(0, across) * max(0, down))
