"""What players call things."""

from core.cards import BLACK_HOLE, GRAVITY, PULSAR, WORMHOLE
from core.state import State

COMPASS = ("east", "south-east", "south-west", "west", "north-west", "north-east")  # By heading.
_CARDS = {
    PULSAR: ("Pulsar", "A ship that enters it picks any new heading, for free."),
    WORMHOLE: ("Wormhole", "A ship that enters it leaves by another wormhole. A lone one does nothing."),
    BLACK_HOLE: ("Black hole", "Any ship that enters it is lost for good."),
}


def ship_name(state: State, number: int) -> str:
    """The first of each fleet is ship A."""
    return f"ship {chr(ord('A') + state.fleet(state.ships[number].owner).index(number) % 26)}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(names: list[str] | tuple[str, ...]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def ordinal(place: int) -> str:
    return ("1st", "2nd", "3rd", "4th")[place - 1]


def card_title(card: str) -> str:
    if card in GRAVITY:
        return "Gravity boost" if GRAVITY[card] > 0 else "Gravity brake"
    return _CARDS[card][0]


def card_in_passing(card: str) -> str:
    return f"gravity {signed(GRAVITY[card])}" if card in GRAVITY else f"a {card_title(card).lower()}"


def card_effect(card: str) -> str:
    if card in GRAVITY:
        return f"A ship that enters it gets {signed(GRAVITY[card])} velocity and follows the arrow, for free."
    return _CARDS[card][1]


def planet_name(state: State, cell: int) -> str:
    return state.board.planets[state.board.planet_at[cell]].home or "a planet"
