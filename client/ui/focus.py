"""Moving the focus ring between controls with the keyboard."""

from collections.abc import Sequence

from client.ui.canvas import Control
from client.ui.screen import Key

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
FOCUS_KEYS = ("next", *_ARROWS)


def next_focus(controls: Sequence[Control], current: Control | None, key: Key) -> Control | None:
    reachable = [control for control in controls if control.interactive]
    if current not in reachable:
        return next(iter(reachable[::-1] if key.shift else reachable), None)
    if key.action == "next":
        return reachable[(reachable.index(current) + (-1 if key.shift else 1)) % len(reachable)]
    across, down = _ARROWS[key.action]
    here = current.rect.centre

    def along_and_aside(control: Control) -> tuple[float, float]:
        x, y = control.rect.centre[0] - here[0], control.rect.centre[1] - here[1]
        return x * across + y * down, abs(x * down + y * across)

    ahead = [control for control in reachable if along_and_aside(control)[0] > 4]
    return min(
        ahead, key=lambda control: along_and_aside(control)[0] + 3 * along_and_aside(control)[1], default=current
    )
