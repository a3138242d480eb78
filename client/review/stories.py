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
_YOUR_STORIES = {
    Fact.CAPTURED: Phrase("You captured {planet}."),
    Fact.CAPTURED_BY_CARD: Phrase("You laid a card, and with it captured {planet}."),
    Fact.SNATCHED: Phrase("You laid a card, and with it beat {rival} to {planet}."),
    Fact.COLONIZED: Phrase("You colonized {planet}."),
    Fact.COLONIZED_FIRST: Phrase("You beat {rival} to {planet}."),
    Fact.COLONIZED_STARS: Phrase("You colonized {planet}, whose stars can break a tie."),
    Fact.COLONIZED_SEVERAL: Phrase("You colonized with both ships at once."),
    Fact.CAME_HOME: Phrase("You came home."),
    Fact.GUARDED: Phrase("You stood guard on {planet}."),
    Fact.DOOMED_RIVAL: Phrase("Your card left {rival}'s ship {letter} no escape."),
    Fact.CUT_OFF_RIVAL: Phrase("Your card cut {rival} off from {planet}."),
    Fact.GAINED_IN_RACE: Phrase("You gained on {rival} in the race for {planet}."),
    Fact.THREATENED: Phrase("You closed in on {planet}."),
    Fact.HEADED_HOME: Phrase("You made for home."),
    Fact.GAINED: Phrase("Your position improved."),
    Fact.SWAPPED: Phrase("You agreed to swap homes with {rival}."),
    Fact.ENDED: Phrase("The game ended with your turn."),
    Fact.LOST_SHIP: Phrase("You lost ship {letter}."),
    Fact.STRANDED_SHIP: Phrase("You left ship {letter} too little fuel to land."),
    Fact.LEFT_OPEN: Phrase("You let {rival} close in on {planet}."),
    Fact.FELL_BEHIND: Phrase("You fell behind {rival} in the race for {planet}."),
    Fact.LOST_WAY: Phrase("You lost time on the way to {planet}."),
    Fact.MISSED_LANDING: Phrase("You missed a landing on {planet}."),
    Fact.MISSED_BETTER: Phrase("You missed a better move."),
    Fact.LOST_GROUND: Phrase("Your position grew worse."),
}
_STORIES_AGAINST_YOU = _STORIES | {
    Fact.SNATCHED: Phrase("{player} laid a card, and with it beat you to {planet}."),
    Fact.COLONIZED_FIRST: Phrase("{player} beat you to {planet}."),
    Fact.DOOMED_RIVAL: Phrase("{player}'s card left your ship {letter} no escape."),
    Fact.CUT_OFF_RIVAL: Phrase("{player}'s card cut you off from {planet}."),
    Fact.GAINED_IN_RACE: Phrase("{player} gained on you in the race for {planet}."),
    Fact.SWAPPED: Phrase("{player} agreed to swap homes with you."),
    Fact.LEFT_OPEN: Phrase("{player} let you close in on {planet}."),
    Fact.FELL_BEHIND: Phrase("{player} fell behind you in the race for {planet}."),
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
    by_you, against_you = state.actor == people.you, rival is not None and rival == people.you
    match fact:
        case Fact.DELAYED_RIVAL if by_you:
            return tr_plural(
                "Your card cost {rival} {count} turn on the way to {planet}.",
                "Your card cost {rival} {count} turns on the way to {planet}.",
                turns,
                **values,
            )
        case Fact.DELAYED_RIVAL if against_you:
            return tr_plural(
                "{player}'s card cost you {count} turn on the way to {planet}.",
                "{player}'s card cost you {count} turns on the way to {planet}.",
                turns,
                **values,
            )
        case Fact.DELAYED_RIVAL:
            return tr_plural(
                "{player}'s card cost {rival} {count} turn on the way to {planet}.",
                "{player}'s card cost {rival} {count} turns on the way to {planet}.",
                turns,
                **values,
            )
        case Fact.TOOK_SHORTCUT if by_you:
            return tr_plural(
                "Your card saved {count} turn on the way to {planet}.",
                "Your card saved {count} turns on the way to {planet}.",
                turns,
                **values,
            )
        case Fact.TOOK_SHORTCUT:
            return tr_plural(
                "{player}'s card saved {count} turn on the way to {planet}.",
                "{player}'s card saved {count} turns on the way to {planet}.",
                turns,
                **values,
            )
    if against_you:
        return _STORIES_AGAINST_YOU[fact](**values)
    return (_YOUR_STORIES if by_you else _STORIES)[fact](**values)
