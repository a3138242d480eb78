"""The words of "How to play": three pages of illustrated rules, and the keys."""

from typing import NamedTuple

from client.text.catalogue import Phrase


class Tile(NamedTuple):
    title: Phrase
    text: Phrase
    picture: str  # A function in client/overlays/rule_pictures.py.


PAGES = {
    Phrase("Basics"): (
        Tile(
            Phrase("Claim planets"),
            Phrase("Land on a free planet: 1 point, or 2 for a home. Flying over it claims nothing. Most points wins."),
            "claiming",
        ),
        Tile(
            Phrase("Ships keep going"),
            Phrase(
                "Each turn, a flying ship moves as many hexes as its velocity, for free. It lifts off at velocity 1."
            ),
            "coasting",
        ),
        Tile(
            Phrase("Changes burn fuel"),
            Phrase(
                "Lifting off, turning and each step of velocity up or down cost 1. Reversing costs a stop and a start."
            ),
            "steering",
        ),
        Tile(
            Phrase("Landing costs your velocity"),
            Phrase("Keep fuel for the brakes. With less fuel than velocity, no braking makes a landing affordable."),
            "landing",
        ),
        Tile(
            Phrase("The board wraps round"),
            Phrase("Leave by one edge and come in at the opposite one. Ships never collide, and may share a hex."),
            "wrapping",
        ),
        Tile(
            Phrase("Move, or refuel"),
            Phrase(
                "Move your ships and place one card if you like. Or give one landed ship 1 fuel while the other pauses."
            ),
            "refuelling",
        ),
    ),
    Phrase("Cards"): (
        Tile(
            Phrase("One card a turn"),
            Phrase(
                "Place it on an empty hex, before or after a move. It stays, and acts on everyone's ships for free."
            ),
            "hand",
        ),
        Tile(
            Phrase("Gravity boost"),
            Phrase(
                "Adds its number to the velocity, up to 5, and turns the ship along its arrow. Landing then costs more."
            ),
            "boost",
        ),
        Tile(
            Phrase("Gravity brake"),
            Phrase(
                "Slows and turns the ship. At 0 it rests there. Below 0 it must burn fuel to climb out, or it is lost."
            ),
            "brake",
        ),
        Tile(
            Phrase("Wormhole"),
            Phrase("The ship leaves by another wormhole of its choice. Whoever places the first may add a second."),
            "wormhole",
        ),
        Tile(
            Phrase("Pulsar"),
            Phrase("The ship picks any of the six headings, and flies on at the same velocity."),
            "pulsar",
        ),
        Tile(
            Phrase("Black hole"),
            Phrase(
                "The ship is lost for good. No hole, black or worm, may be placed next to a planet or gravity card."
            ),
            "black_hole",
        ),
    ),
    Phrase("Winning"): (
        Tile(
            Phrase("Homes can be captured"),
            Phrase("Land on an opponent's home while no ship is landed there, not even yours. Colonies are safe."),
            "capture",
        ),
        Tile(
            Phrase("Guard yours"),
            Phrase("A landed ship keeps a home safe. One that only ends its move above the planet does not."),
            "guard",
        ),
        Tile(
            Phrase("Swap to win it back"),
            Phrase(
                "Landing on your lost home does not recover it. Take the captor's home, "
                "then offer to swap the two back."
            ),
            "swap",
        ),
        Tile(
            Phrase("Come home"),
            Phrase("The game ends when every planet is claimed and each player has landed a ship back on their home."),
            "homecoming",
        ),
        Tile(
            Phrase("Or the clock runs out"),
            Phrase("The game also ends once 12 rounds pass with no new colony. The side panel shows the last round."),
            "clock",
        ),
        Tile(
            Phrase("Points, then tie-breaks"),
            Phrase("Level on points? More planets wins, then having returned home, then more fuel. Else it is shared."),
            "points",
        ),
    ),
}
KEYS: tuple[tuple[str | Phrase, Phrase], ...] = (
    (Phrase("Tab"), Phrase("Next ship")),
    ("← →", Phrase("Heading; aim a card; answer a pulsar or wormhole")),
    ("↑ ↓", Phrase("Velocity (0 stops)")),
    (Phrase("Enter"), Phrase("Move, landing if it can; place the card")),
    (Phrase("Shift"), Phrase("With Enter or a click: fly over the planet")),
    (Phrase("C or wheel"), Phrase("Another route")),
    (Phrase("1 to 8"), Phrase("Pick a card; the arrows then move it")),
    ("Z", Phrase("Undo")),
    ("R", Phrase("Refuel turn")),
    (Phrase("Space"), Phrase("End turn")),
    ("O", Phrase("Offer a home swap")),
    ("Y, N", Phrase("Accept or decline a swap")),
    ("I", Phrase("Inspect the board with the arrows")),
    ("H", Phrase("Hint, in solo games and lessons")),
    ("L", Phrase("Replay the last round")),
    ("T", Phrase("Chat")),
    ("M", Phrase("Mute")),
    ("F1, F11", Phrase("These rules; full screen")),
    (Phrase("Esc"), Phrase("Cancel, as a right-click does; then the menu")),
    (Phrase("In menus"), Phrase("Tab or the arrows, then Enter")),
)
