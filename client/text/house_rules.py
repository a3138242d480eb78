"""The words for the presets, the house rules apart from teams, the turn timer and the switches."""

from collections.abc import Mapping
from typing import NamedTuple

from client.text.catalogue import Phrase, tr
from core.options import PRESETS, Colonies, Deck, Fleet, Homecoming, Landing, Launch, Opening, Options, Ties


class PresetWords(NamedTuple):
    title: Phrase
    about: Phrase
    tip: Phrase


class RuleWords(NamedTuple):
    title: Phrase
    labels: Mapping[object, Phrase]  # By value.
    tip: Phrase
    summaries: Mapping[object, Phrase] = {}  # By value; None stands for any other, which fills {value}.

    def summary(self, value: object) -> str:
        return self.summaries[value if value in self.summaries else None](value=value)


PRESET_WORDS = {
    "party": PresetWords(
        Phrase("Party"),
        Phrase("A fast race: colonies give fuel, and stars break ties"),
        Phrase("Last call counts down the final rounds once every planet is colonized. Start here if you are new."),
    ),
    "quick": PresetWords(
        Phrase("Quick"),
        Phrase("Party with a short clock, for about ten minutes"),
        Phrase("The game ends after only a few rounds without a new colony."),
    ),
    "classic": PresetWords(
        Phrase("Classic"),
        Phrase("Slower: lift-offs cost fuel, and there is no last call"),
        Phrase("Fuel is scarcer, so more turns go on refuelling."),
    ),
    "original": PresetWords(
        Phrase("Original"),
        Phrase("The printed rules. In a duel, each can work out the other's hand"),
        Phrase(
            "No clock: the game goes on until every planet is colonized and each player has returned home once. "
            "The whole deck is dealt, so your hand tells you which cards the others hold."
        ),
    ),
}
_OFF, _ON, _NUMBER = Phrase("Off"), Phrase("On"), Phrase("{value}")
HOUSE_RULES = {
    "launch": RuleWords(
        Phrase("Leaving a planet"),
        {Launch.PAID: Phrase("1 fuel"), Launch.FREE: Phrase("Free")},
        Phrase("Free lets a ship lift off even with an empty tank."),
        {Launch.PAID: Phrase("lifting off costs 1 fuel"), Launch.FREE: Phrase("lifting off is free")},
    ),
    "supply": RuleWords(
        Phrase("Fuel from a new colony"),
        {0: _OFF, 2: _NUMBER, 3: _NUMBER, 5: _NUMBER},
        Phrase("The ship that colonizes a planet takes on this much fuel."),
        {0: Phrase("colonies give no fuel"), None: Phrase("a new colony gives {value} fuel")},
    ),
    "ties": RuleWords(
        Phrase("Level on points"),
        {Ties.PLANETS: Phrase("Planets"), Ties.STARS: Phrase("Stars")},
        Phrase("Stars: three planets carry stars, and the best of them wins a tie. Planets: whoever holds more wins."),
        {Ties.PLANETS: Phrase("no stars"), Ties.STARS: Phrase("stars break ties")},
    ),
    "clock": RuleWords(
        Phrase("Rounds after the last new colony"),
        {4: _NUMBER, 6: _NUMBER, 12: _NUMBER, 0: Phrase("No limit")},
        Phrase("The game ends if nobody colonizes a planet for this many rounds. With no limit it may never end."),
        {0: Phrase("no clock"), None: Phrase("the clock is {value}")},
    ),
    "last_call": RuleWords(
        Phrase("Last call"),
        {0: _OFF, 2: _NUMBER, 4: _NUMBER, 6: _NUMBER},
        Phrase(
            "The rounds left once every planet is colonized. Two players get 2 more, but never more than the clock."
        ),
        {0: Phrase("no last call"), None: Phrase("last call is {value}")},
    ),
    "homecoming": RuleWords(
        Phrase("Returning home"),
        {Homecoming.NONE: Phrase("No point"), Homecoming.POINT: Phrase("1 point")},
        Phrase("What a player scores for landing a ship back on their home. Only the first time counts."),
        {Homecoming.NONE: Phrase("no point for returning home"), Homecoming.POINT: Phrase("returning home scores 1")},
    ),
    "opening": RuleWords(
        Phrase("Opening"),
        {Opening.FULL: Phrase("Full"), Opening.SHORT: Phrase("Short"), Opening.STAGGERED: Phrase("Staggered")},
        Phrase(
            "Whoever goes earlier starts by moving only one ship: for a round (short), or for up to three (staggered)."
        ),
        {
            Opening.FULL: Phrase("a full opening"),
            Opening.SHORT: Phrase("a short opening"),
            Opening.STAGGERED: Phrase("a staggered opening"),
        },
    ),
    "fleet": RuleWords(
        Phrase("Ships that move each turn"),
        {Fleet.ALL: Phrase("All"), Fleet.ONE: Phrase("One")},
        Phrase("All: every flying ship must move. One: you move one ship, and the other holds its place and velocity."),
        {Fleet.ALL: Phrase("every flying ship moves"), Fleet.ONE: Phrase("one ship moves a turn")},
    ),
    "landing": RuleWords(
        Phrase("Landing"),
        {Landing.ENTERING: Phrase("Any step"), Landing.EXACT: Phrase("Last step")},
        Phrase("Any step: a ship may land on any planet that it enters. Last step: only where its move ends."),
        {Landing.ENTERING: Phrase("land on any step"), Landing.EXACT: Phrase("land only on a move's last step")},
    ),
    "colonies": RuleWords(
        Phrase("Colonies"),
        {Colonies.PERMANENT: Phrase("Permanent"), Colonies.CONTESTED: Phrase("Contested")},
        Phrase("Permanent: only players' homes can be captured. Contested: so can any unguarded planet."),
        {
            Colonies.PERMANENT: Phrase("only homes can be captured"),
            Colonies.CONTESTED: Phrase("any planet can be captured"),
        },
    ),
    "deck": RuleWords(
        Phrase("Deck"),
        {Deck.SINGLE: Phrase("Single"), Deck.DOUBLE: Phrase("Double")},
        Phrase("Double deals 24 cards out of 48, so that two players cannot work out each other's hand."),
        {Deck.SINGLE: Phrase("single deck"), Deck.DOUBLE: Phrase("double deck")},
    ),
}
TIMER = RuleWords(
    Phrase("Turn timer"),
    {0: _OFF, **dict.fromkeys((30, 60, 120), Phrase("{value} s"))},
    Phrase("When time is up, your turn is played as it stands."),
)
# By field of `Switches`. The lobby has room for three.
SWITCHES = {
    "routes": RuleWords(
        Phrase("Routes"),
        {False: _OFF, True: _ON},
        Phrase("Pointing at a planet shows the quickest way there, and how soon each rival could land on it."),
    ),
    "hints": RuleWords(
        Phrase("Hints"),
        {False: _OFF, True: _ON},
        Phrase("A player on turn can ask the hard bot for a move. Everyone sees who did."),
    ),
    "share_result": RuleWords(
        Phrase("Share result"),
        {False: _OFF, True: _ON},
        Phrase("On: the match counts in the evening's ranking, and every computer here gets its replay, without chat."),
    ),
}


def changes_from(base: Options, options: Options) -> list[str]:
    """A few words on each rule in which `options` differ from `base`."""
    values = options._asdict()
    return [words.summary(values[key]) for key, words in HOUSE_RULES.items() if values[key] != getattr(base, key)]


def nearest_preset(options: Options) -> str:
    return min(PRESETS, key=lambda name: sum(ours != its for ours, its in zip(options, PRESETS[name], strict=True)))


def rules_summary(options: Options) -> str:
    """A sentence that names the preset, with any changes to it."""
    name = nearest_preset(options)
    preset, changes = PRESET_WORDS[name].title(), "; ".join(changes_from(PRESETS[name], options))
    if changes:
        return tr("The rules in force are {preset}, with changes: {changes}.", preset=preset, changes=changes)
    return tr("The rules in force are {preset}.", preset=preset)
