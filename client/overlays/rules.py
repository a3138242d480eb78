"""The rules in pictures, on F1."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, MUTED, RAISED, SPACE, TEXT, fade
from client.graphics.shapes import Point
from client.overlays import rule_pictures as pictures
from client.overlays.overlay import Overlay
from client.ui.canvas import Canvas
from client.ui.screen import Key
from client.ui.widgets import switch
from core.options import Options


class _Tile(NamedTuple):
    title: str
    text: str
    picture: Callable[[Canvas, Point], None]


_PAGES = {
    "Basics": (
        _Tile(
            "Claim planets",
            "Land on a free planet: 1 point, or 2 for a home. Flying over it claims nothing. Most points wins.",
            pictures.claiming,
        ),
        _Tile(
            "Ships keep going",
            "Each turn, a flying ship moves as many hexes as its velocity, for free. It lifts off at velocity 1.",
            pictures.coasting,
        ),
        _Tile(
            "Changes burn fuel",
            "Lifting off, turning and each step of velocity up or down cost 1. Reversing costs a stop and a start.",
            pictures.steering,
        ),
        _Tile(
            "Landing costs your velocity",
            "Keep fuel for the brakes. With less fuel than velocity, no braking makes a landing affordable.",
            pictures.landing,
        ),
        _Tile(
            "The board wraps round",
            "Leave by one edge and come in at the opposite one. Ships never collide, and may share a hex.",
            pictures.wrapping,
        ),
        _Tile(
            "Move, or refuel",
            "Move your ships and place one card if you like. Or give one landed ship 1 fuel while the other pauses.",
            pictures.refuelling,
        ),
    ),
    "Cards": (
        _Tile(
            "One card a turn",
            "Place it on an empty hex, before or after a move. It stays, and acts on everyone's ships for free.",
            pictures.hand,
        ),
        _Tile(
            "Gravity boost",
            "Adds its number to the velocity, up to 5, and turns the ship along its arrow. Landing then costs more.",
            pictures.boost,
        ),
        _Tile(
            "Gravity brake",
            "Slows and turns the ship. At 0 it rests there. Below 0 it must burn fuel to climb out, or it is lost.",
            pictures.brake,
        ),
        _Tile(
            "Wormhole",
            "The ship leaves by another wormhole of its choice. Whoever places the first may add a second.",
            pictures.wormhole,
        ),
        _Tile("Pulsar", "The ship picks any of the six headings, and flies on at the same velocity.", pictures.pulsar),
        _Tile(
            "Black hole",
            "The ship is lost for good. No hole, black or worm, may be placed next to a planet or gravity card.",
            pictures.black_hole,
        ),
    ),
    "Winning": (
        _Tile(
            "Homes can be captured",
            "Land on an opponent's home while no ship is landed there, not even yours. Colonies are safe.",
            pictures.capture,
        ),
        _Tile(
            "Guard yours",
            "A landed ship keeps a home safe. One that only ends its move above the planet does not.",
            pictures.guard,
        ),
        _Tile(
            "Swap to win it back",
            "Landing on your lost home does not recover it. Take the captor's home, then offer to swap the two back.",
            pictures.swap,
        ),
        _Tile(
            "Come home",
            "The game ends when every planet is claimed and each player has landed a ship back on their home.",
            pictures.homecoming,
        ),
        _Tile(
            "Or the clock runs out",
            "The game also ends once 12 rounds pass with no new colony. The side panel shows the last round.",
            pictures.clock,
        ),
        _Tile(
            "Points, then tie-breaks",
            "Level on points? More planets wins, then having returned home, then more fuel. Else it is shared.",
            pictures.points,
        ),
    ),
}
_KEYS = (
    ("Tab", "Next ship"),
    ("← →", "Heading; aim a card; answer a pulsar or wormhole"),
    ("↑ ↓", "Velocity (0 stops)"),
    ("Enter", "Move, landing if it can; place the card"),
    ("Shift", "With Enter or a click: fly over the planet"),
    ("C or wheel", "Another route"),
    ("1 to 8", "Pick a card; the arrows then move it"),
    ("Z", "Undo"),
    ("R", "Refuel turn"),
    ("Space", "End turn"),
    ("O", "Offer a home swap"),
    ("Y, N", "Accept or decline a swap"),
    ("I", "Inspect the board with the arrows"),
    ("H", "Hint, in solo games and lessons"),
    ("L", "Replay the last round"),
    ("T", "Chat"),
    ("M", "Mute"),
    ("F1, F11", "These rules; full screen"),
    ("Esc", "Cancel, as a right-click does; then the menu"),
    ("In menus", "Tab or the arrows, then Enter"),
)
_HOUSE_RULES = {
    "fleet": "one ship moves a turn",
    "launch": "lifting off is free",
    "landing": "land only on a move's last step",
    "colonies": "any planet can be captured",
    "deck": "double deck",
}
_TABS = (*_PAGES, "Keys")


class RulesOverlay(Overlay):
    def __init__(self, app: App, options: Options | None = None) -> None:
        super().__init__(app)
        self._options = options or Options()
        self._page = _TABS[0]

    def draw(self, canvas: Canvas) -> None:
        rect = self.frame(canvas, 1216, 672, "How to play")
        tabs = Rect(rect.centre[0] - 240, rect.y + 22, 480, 36)
        switch(canvas, tabs, "Page", [(tab, tab) for tab in _TABS], self._page, partial(setattr, self, "_page"))
        for index, tile in enumerate(_PAGES.get(self._page, ())):
            _draw_tile(canvas, Rect(rect.x + 24 + 394 * (index % 3), rect.y + 76 + 284 * (index // 3), 380, 272), tile)
        for index, (key, meaning) in enumerate(_KEYS if self._page == "Keys" else ()):
            row = Rect(rect.x + 24 + 591 * (index // 10), rect.y + 80 + 55 * (index % 10), 577, 47)
            canvas.box(row, fade(RAISED, 0.6))
            canvas.text(row.x + 18, row.centre[1], key, 17, TEXT, "Bold")
            canvas.text(row.x + 136, row.centre[1], meaning, 17, MUTED)
        if changes := self._house_rules():
            canvas.text(rect.x + 28, rect.bottom - 21, f"House rules in this game: {changes}.", 14, CAUTION)

    def on_key(self, key: Key) -> bool:
        if key.name == "f1":
            self.app.close_overlay()
        elif key.name in ("left", "right"):
            self.on_wheel(1 if key.name == "right" else -1)
        return key.name in ("f1", "left", "right")

    def on_wheel(self, steps: int) -> None:
        self._page = _TABS[max(0, min(_TABS.index(self._page) + steps, len(_TABS) - 1))]

    def _house_rules(self) -> str:
        options, standard = self._options, Options()
        texts = {**_HOUSE_RULES, "clock": f"the clock is {options.clock}" if options.clock else "no clock"}
        return "; ".join(text for key, text in texts.items() if getattr(options, key) != getattr(standard, key))


def _draw_tile(canvas: Canvas, rect: Rect, tile: _Tile) -> None:
    canvas.box(rect, fade(RAISED, 0.6))
    canvas.box(Rect(rect.x + 8, rect.y + 8, rect.width - 16, 156), SPACE, radius=8)
    tile.picture(canvas, (rect.centre[0], rect.y + 86))
    canvas.text(rect.x + 16, rect.y + 186, tile.title, 17, TEXT, "Bold")
    canvas.paragraph(rect.x + 16, rect.y + 211, tile.text, rect.width - 32, 14, MUTED)
