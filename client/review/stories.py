"""The words for the moments of a review."""

from client.review.words import planet_name
from client.text.catalogue import Phrase, tr, tr_plural
from client.text.names import ship_letter
from client.text.people import NOBODY, People
from core.review.match import Moment, MomentKind
from core.review.story import Fact, Story
from core.state import State

_TITLES = {
    MomentKind.CAPTURE: Phrase("Capture"),
    MomentKind.COLONY: Phrase("New colony"),
    MomentKind.HOME: Phrase("Back home"),
    MomentKind.CARD: Phrase("Good card"),
    MomentKind.COURSE: Phrase("Good course"),
    MomentKind.SWAP: Phrase("Swap"),
    MomentKind.FINISH: Phrase("The finish"),
    MomentKind.SHIP_LOST: Phrase("Ship lost"),
    MomentKind.MISTAKE: Phrase("Mistake"),
    MomentKind.SETBACK: Phrase("Setback"),
}
_STORIES = {
    Fact.CAPTURED: Phrase("{player} captured {planet}."),
    Fact.CAPTURED_BY_CARD: Phrase("{player} laid a card, and with it captured {planet}."),
    Fact.SNATCHED: Phrase("{player} laid a card, and with it beat {rival} to {planet}."),
    Fact.COLONIZED: Phrase("{player} colonized {planet}."),
    Fact.COLONIZED_FIRST: Phrase("{player} beat {rival} to {planet}."),
    Fact.COLONIZED_STARS: Phrase("{player} colonized {planet}, whose stars can break a tie."),
    Fact.COLONIZED_SEVERAL: Phrase("{player} colonized with both ships at once."),
    Fact.CAME_HOME: Phrase("{player} came home."),
    Fact.GUARDED: Phrase("{player} stood guard on {planet}."),
    Fact.DOOMED_RIVAL: Phrase("{player}'s card left {rival}'s ship {letter} no escape."),
    Fact.CUT_OFF_RIVAL: Phrase("{player}'s card cut {rival} off from {planet}."),
    Fact.GAINED_IN_RACE: Phrase("{player} gained on {rival} in the race for {planet}."),
    Fact.THREATENED: Phrase("{player} closed in on {planet}."),
    Fact.HEADED_HOME: Phrase("{player} made for home."),
    Fact.GAINED: Phrase("{player}'s position improved."),
    Fact.SWAPPED: Phrase("{player} agreed to swap homes with {rival}."),
    Fact.ENDED: Phrase("The game ended with {player}'s turn."),
    Fact.LOST_SHIP: Phrase("{player} lost ship {letter}."),
    Fact.STRANDED_SHIP: Phrase("{player} left ship {letter} too little fuel to land."),
    Fact.LEFT_OPEN: Phrase("{player} let {rival} close in on {planet}."),
    Fact.FELL_BEHIND: Phrase("{player} fell behind {rival} in the race for {planet}."),
    Fact.LOST_WAY: Phrase("{player} lost time on the way to {planet}."),
    Fact.MISSED_LANDING: Phrase("{player} missed a landing on {planet}."),
    Fact.MISSED_BETTER: Phrase("{player} missed a better move."),
    Fact.LOST_GROUND: Phrase("{player}'s position grew worse."),
}


def title_of(moment: Moment) -> str:
    return tr("Game's route") if moment.routed else _TITLES[moment.kind]()


def moment_text(state: State, moment: Moment, people: People = NOBODY, small_planet: str = "") -> str:
    text = _story_text(state, moment.story, people, small_planet)
    return " ".join((text, tr("The game's own route chose this move."))) if moment.routed else text


def _story_text(state: State, story: Story, people: People, small_planet: str) -> str:
    fact, planet, rival, ship, turns = story
    values = {
        "player": people.who(state.actor),
        "planet": planet_name(state, planet, people, small_planet),
        "rival": rival and people.who(rival),
        "letter": "" if ship is None else ship_letter(state, ship),
    }
    if fact is Fact.DELAYED_RIVAL:
        return tr_plural(
            "{player}'s card cost {rival} {count} turn on the way to {planet}.",
            "{player}'s card cost {rival} {count} turns on the way to {planet}.",
            turns,
            **values,
        )
    if fact is Fact.TOOK_SHORTCUT:
        return tr_plural(
            "{player}'s card saved {count} turn on the way to {planet}.",
            "{player}'s card saved {count} turns on the way to {planet}.",
            turns,
            **values,
        )
    return _STORIES[fact](**values)
