"""The words for each house rule, by its name in `core.options`, and for the turn timer."""

from collections.abc import Mapping
from typing import NamedTuple

from client.text.catalogue import Phrase, tr
from core.options import Options


class RuleWords(NamedTuple):
    title: Phrase
    labels: Mapping[str | int, Phrase]  # By value.
    tip: Phrase
    summary: Phrase | None = None  # When it is not standard. It may hold {value}.


HOUSE_RULES = {
    "fleet": RuleWords(
        Phrase("Ships that move each turn"),
        {"all": Phrase("All"), "one": Phrase("One")},
        Phrase("All: every flying ship must move. One: you move one ship, and the other holds its place and velocity."),
        Phrase("one ship moves a turn"),
    ),
    "launch": RuleWords(
        Phrase("Leaving a planet"),
        {"paid": Phrase("1 fuel"), "free": Phrase("Free")},
        Phrase("Free lets a ship lift off even with an empty tank."),
        Phrase("lifting off is free"),
    ),
    "landing": RuleWords(
        Phrase("Landing"),
        {"entering": Phrase("Any step"), "exact": Phrase("Last step")},
        Phrase("Any step: a ship may land on any planet that it enters. Last step: only where its move ends."),
        Phrase("land only on a move's last step"),
    ),
    "colonies": RuleWords(
        Phrase("Colonies"),
        {"permanent": Phrase("Permanent"), "contested": Phrase("Contested")},
        Phrase("Permanent: only players' homes can be captured. Contested: so can any unguarded planet."),
        Phrase("any planet can be captured"),
    ),
    "clock": RuleWords(
        Phrase("Rounds after the last new colony"),
        {6: Phrase("{value}"), 12: Phrase("{value}"), 0: Phrase("No limit")},
        Phrase("The game ends if nobody colonizes a planet for this many rounds. With no limit it may never end."),
        Phrase("the clock is {value}"),
    ),
    "deck": RuleWords(
        Phrase("Deck"),
        {"single": Phrase("Single"), "double": Phrase("Double")},
        Phrase("Double deals 24 cards out of 48, so that two players cannot work out each other's hand."),
        Phrase("double deck"),
    ),
    "timer": RuleWords(
        Phrase("Turn timer"),
        {0: Phrase("Off"), **dict.fromkeys((30, 60, 120), Phrase("{value} s"))},
        Phrase("When time is up, a bot finishes your turn."),
    ),
}


def changes_summary(options: Options) -> str:
    """A sentence that lists how these rules differ from the standard ones. Empty if they do not."""
    changes = [
        tr("no clock") if (key, value) == ("clock", 0) else words.summary(value=value)
        for key, words in HOUSE_RULES.items()
        if words.summary and (value := getattr(options, key)) != getattr(Options(), key)
    ]
    return tr("House rules in this game: {changes}.", changes="; ".join(changes)) if changes else ""
