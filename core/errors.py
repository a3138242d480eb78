"""The two ways in which the engine refuses."""

from enum import Enum


class Illegal(Enum):
    """Why an action is refused: a rule's number or a house rule's name, and the English that commands print."""

    ENDED_BY_CONQUEST = 41, "the game is over"
    ENDED_BY_CLOCK = 43, "the game is over"
    NOT_ASKED_TO_LAND = 21, "that answers a question which is not open"
    NOT_ASKED_TO_STEER = 39, "that answers a question which is not open"
    NOT_ASKED_FOR_EXIT = 37, "that answers a question which is not open"
    NOT_ASKED_TO_TRADE = 26, "that answers a question which is not open"
    LANDING_UNANSWERED = 21, "the ship must first land or go onward"
    PULSAR_UNANSWERED = 39, "the ship must first pick a heading at the pulsar"
    WORMHOLE_UNANSWERED = 37, "the ship must first pick a wormhole to leave by"
    TRADE_UNANSWERED = 26, "{player} must first accept or decline the trade"
    NO_SUCH_SHIP = 8, "there is no ship {ship}"
    NOT_YOUR_SHIP = 8, "ship {ship} is {owner}'s, and it is {player}'s turn"
    SHIP_LOST = 40, "ship {ship} is lost"
    ALREADY_MOVED = 8, "a ship moves once in a turn"
    SECOND_SHIP = "fleet", "only one ship moves in a turn"
    SECOND_SHIP_IN_OPENING = "opening", "only one ship moves in this opening turn"
    NO_SUCH_SPEED = 12, "a ship flies at speed 1 to {top}"
    NO_SUCH_HEADING = 2, "a hex has six headings"
    FAST_LAUNCH = 17, "a ship leaves a planet at speed 1"
    COURSE_TOO_DEAR = 14, "that course needs {cost} fuel, and the ship has {fuel}"
    START_TOO_DEAR = 17, "that course needs {cost} fuel, and the ship has {fuel}"
    STOP_TOO_DEAR = 13, "stopping needs {cost} fuel, and the ship has {fuel}"
    NOT_FLYING = 18, "only a flying ship can stop"
    NO_SUCH_EXIT = 38, "the ship must leave by another wormhole"
    CARD_NOT_HELD = 5, "{player} holds no {card}"
    SECOND_CARD = 7, "only one card is placed in a turn"
    WRONG_ARROW = 34, "an uninhabitable planet takes a heading, and no other card does"
    OFF_THE_BOARD = 27, "that hex is not on the board"
    HEX_HOLDS_PLANET = 27, "that hex holds a planet"
    HEX_HOLDS_CARD = 27, "that hex holds a card"
    HEX_HOLDS_SHIP = 27, "that hex holds a ship"
    HOLE_BESIDE_PLANET = 29, "a hole may not lie next to a planet"
    HOLE_BESIDE_GRAVITY = 30, "a hole may not lie next to a gravity card"
    HOMES_NOT_SWAPPED = 26, "a trade needs two players who hold each other's homes"
    SECOND_OFFER = 26, "the trade is offered once in a turn"
    FLYING_SHIP_UNMOVED = 8, "every flying ship must move"
    NOTHING_MOVED = 8, "a ship must move, or one must refuel"
    TURN_BEGUN = 10, "refuelling takes the whole turn: no move and no card"
    NOT_LANDED = 11, "only a ship landed on a planet can refuel"


class IllegalAction(Exception):
    """A well-formed action that the rules forbid. `values` are those that the reason speaks of."""

    def __init__(self, reason: Illegal, **values: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.values = values
        self.rule: int | str = reason.value[0]

    def __str__(self) -> str:
        kind = "rule" if isinstance(self.rule, int) else "house rule"
        return f"{self.reason.value[1].format_map(self.values)} ({kind} {self.rule})"


class InvalidNotation(ValueError):
    """A value that is not a position, an action or a set of house rules. The message says where and why."""
