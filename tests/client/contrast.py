"""Prints each label of the gallery whose contrast with the window's pixels behind it is under WCAG's AA level.

python -m tests.client.contrast [SCENE...]    (needs a display)
"""

import sys
from unittest.mock import patch

import arcade
import numpy as np

from client.graphics.painter import Painter
from tests.client.layout_faults import overlap
from tests.client.photograph import staged_scenes

AA = 4.5


def linear(colours):
    return np.where(colours <= 0.04045, colours / 12.92, ((colours + 0.055) / 1.055) ** 2.4)


def contrast(one, other):
    first, second = (linear(np.asarray(colours)) @ (0.2126, 0.7152, 0.0722) + 0.05 for colours in (one, other))
    return np.maximum(first / second, second / first)


def _picture(window):
    window.app.canvas._layers.clear()
    window.app.canvas._lines.clear()
    window.app.redraw()
    window.app.drawn_canvas()  # With its tooltip.
    window.on_draw()
    return np.asarray(arcade.get_image())[..., :3]


def _contrasts(window):
    lettered = _picture(window)
    with patch.object(Painter, "_lettered", lambda *_: b""):
        bare = _picture(window)
    canvas = window.app.canvas
    for index, label in enumerate(canvas.labels):
        rect, (*ink, opacity) = label.rect, label.colour
        disabled = any(control.blocked and control.rect.holds(rect.centre) for control in canvas.controls)
        if disabled or any(overlap(rect.grown(-1), later.rect) for later in canvas.labels[index + 1 :] if later.text):
            continue  # WCAG exempts the one, and the other lies under a tooltip.
        area = np.s_[max(0, round(rect.y)) : round(rect.bottom), max(0, round(rect.x)) : round(rect.right)]
        # The solid part of each stroke, which leaves out whatever a route or a ship is drawn over.
        without, inked = (np.linalg.norm(picture[area] / 255 - ink, axis=2) for picture in (bare, lettered))
        behind = bare[area][inked < (1 - 0.75 * opacity) * without] / 255
        if len(behind):  # A star behind one stroke does not decide.
            yield label, np.percentile(contrast(behind + (ink - behind) * opacity, behind), 10)


if __name__ == "__main__":
    measured = [
        (name, *each) for name, window in staged_scenes("1280x720", sys.argv[1:]) for each in _contrasts(window)
    ]
    for name, label, ratio in measured:
        if ratio < AA:
            print(f"{name}: {label.text!r} at {label.rect.x:.0f},{label.rect.y:.0f} has {ratio:.2f}")
    print(len(measured), "labels")
