"""What players call ships, cards, places and each other."""

import time
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from client.text.catalogue import Phrase, tr, tr_context
from core.bots.levels import LADDER
from core.cards import BLACK_HOLE, GRAVITY, PULSAR, WORMHOLE
from core.state import State
from net.types.snapshots import Seat


class CardWords(NamedTuple):
    title: str
    short_title: str  # For a crowded hand.
    effect: str
    prompt: str  # While it is being placed.


class BotWords(NamedTuple):
    level: str
    name: str
    about: str


PLAIN_BOTS = {
    "easy": (Phrase("Easy"), Phrase("Easy bot"), Phrase("A gentle opponent for a first game.")),
    "normal": (Phrase("Normal"), Phrase("Normal bot"), Phrase("Plans its routes and races you for planets.")),
    "hard": (Phrase("Hard"), Phrase("Hard bot"), Phrase("Lays gravity assists, turns you away and raids homes.")),
}
# The ladder, from the bottom. Like the planets' names, these are the same in every language.
RIVALS = {
    "Pip": Phrase("Eager, but often loses the way."),
    "Bolt": Phrase("Slow and steady, to save fuel."),
    "Mochi": Phrase("Loves to drop cards in your path."),
    "Dash": Phrase("Burns fuel to get there first."),
    "Grog": Phrase("Raids homes, and never guards."),
    "Hoot": Phrase("Keeps a close watch on home."),
    "Sable": Phrase("Reads your plans, and spoils them."),
    "Omen": Phrase("Foresees your next move."),
}
_PLACES = Phrase("1st"), Phrase("2nd"), Phrase("3rd"), Phrase("4th"), Phrase("5th"), Phrase("6th")
_MONTHS = (
    *(Phrase("Jan"), Phrase("Feb"), Phrase("Mar"), Phrase("Apr"), Phrase("May"), Phrase("Jun")),
    *(Phrase("Jul"), Phrase("Aug"), Phrase("Sep"), Phrase("Oct"), Phrase("Nov"), Phrase("Dec")),
)
_CARDS = {
    PULSAR: (
        Phrase("Pulsar"),
        Phrase("A ship that enters it picks any new heading, for free."),
        Phrase("Choose a hex for a pulsar."),
    ),
    WORMHOLE: (
        Phrase("Wormhole"),
        Phrase("A ship that enters it leaves by another wormhole. A lone one does nothing."),
        Phrase("Choose a hex for a wormhole."),
    ),
    BLACK_HOLE: (
        Phrase("Black hole"),
        Phrase("Any ship that enters it is lost for good."),
        Phrase("Choose a hex for a black hole."),
    ),
}


def card_words(card: str) -> CardWords:
    if card not in GRAVITY:
        title, effect, prompt = (phrase() for phrase in _CARDS[card])
        return CardWords(title, title, effect, prompt)
    boost, faster = signed(GRAVITY[card]), GRAVITY[card] > 0
    return CardWords(
        tr("Gravity boost") if faster else tr("Gravity brake"),
        tr_context("card", "Boost") if faster else tr_context("card", "Brake"),
        tr("A ship that enters it gets {boost} velocity and follows the arrow, for free.", boost=boost),
        tr("Choose a hex for gravity {boost}.", boost=boost),
    )


def ship_letter(state: State, number: int) -> str:
    """The first of each fleet is ship A."""
    return chr(ord("A") + state.fleet(state.ships[number].owner).index(number) % 26)


def ship_title(state: State, number: int) -> str:
    return tr("Ship {letter}", letter=ship_letter(state, number))


def bot_words(level: str) -> BotWords:
    if level in LADDER:
        name, about = list(RIVALS.items())[LADDER.index(level)]
        return BotWords(tr("Level {number}", number=step_of(level)), name, about())
    if level in PLAIN_BOTS:
        return BotWords(*(phrase() for phrase in PLAIN_BOTS[level]))
    return BotWords(level.capitalize(), tr("{level} bot", level=level.capitalize()), "")


def step_of(level: str) -> int:
    """Its number on the ladder, from 1."""
    return LADDER.index(level) + 1


def seat_label(seat: Seat) -> str:
    """A second bot of one level keeps the number that the lobby gave it."""
    if not seat.bot:
        return seat.name
    name, number = bot_words(seat.bot).name, seat.name.rpartition(" ")[2]
    return f"{name} {number}" if number.isdecimal() else name


def label_of(home: str, seats: Sequence[Seat]) -> str:
    return next((seat_label(seat) for seat in seats if seat.home == home), home)


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def ordinal(place: int) -> str:
    return _PLACES[place - 1]()


def listed(names: Sequence[str]) -> str:
    """Such as "A, B and C"."""
    if len(names) < 2:
        return "".join(names)
    return tr_context("list", "{others} and {last}", others=", ".join(names[:-1]), last=names[-1])


def date_and_time(moment: float) -> str:
    """A moment, given in seconds since the epoch, in local time."""
    try:
        year, month, day, hour, minute, *_ = time.localtime(moment)
    except (OverflowError, OSError, ValueError):
        return tr("Undated")
    clock = f"{hour:02}:{minute:02}"
    return tr("{day} {month} {year}, {time}", day=day, month=_MONTHS[month - 1](), year=year, time=clock)


def time_of_day(moment: float) -> str:
    try:
        return time.strftime("%H:%M", time.localtime(moment))
    except (OverflowError, OSError, ValueError):
        return ""


def day_and_month(day: date) -> str:
    return tr("{day} {month}", day=day.day, month=_MONTHS[day.month - 1]())


def with_full_stop(text: str) -> str:
    """A note, as a sentence of its own."""
    return tr_context("a note as a sentence", "{text}.", text=text)
