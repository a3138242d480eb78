"""The words of puzzles. A puzzle has no prose of its own: all of it follows from its theme, goal and par."""

from typing import NamedTuple

from client.text.catalogue import Phrase, tr, tr_plural
from core.puzzles.puzzle import RIVAL, Goal, Puzzle, PuzzleStatus


class ThemeWords(NamedTuple):
    title: Phrase
    idea: Phrase


THEME_WORDS = {
    "slingshot": ThemeWords(Phrase("Slingshot"), Phrase("A gravity boost speeds you up and turns you, for free.")),
    "braking": ThemeWords(
        Phrase("Braking on a card"), Phrase("Landing costs your velocity, and a brake lowers it for free.")
    ),
    "wormholes": ThemeWords(Phrase("Wormholes"), Phrase("You leave a wormhole with the same velocity and heading.")),
    "edge": ThemeWords(Phrase("Over the edge"), Phrase("Fly off one side of the board, and you come in opposite.")),
    "raid": ThemeWords(Phrase("Raiding a home"), Phrase("A home with no ship landed on it can be captured.")),
    "blocking": ThemeWords(Phrase("Blocking"), Phrase("A card acts on every ship that enters it, your rival's too.")),
    "empty-tank": ThemeWords(Phrase("The last drop"), Phrase("Let cards do the steering, and keep the fuel to land.")),
}
DIFFICULTY_NAMES = {"easy": Phrase("Easy"), "medium": Phrase("Medium"), "hard": Phrase("Hard")}
_GOALS = {
    Goal.COLONIZE: Phrase("Land on the ringed planet."),
    Goal.RACE: Phrase("Land on the ringed planet before {rival} does."),
    Goal.CAPTURE: Phrase("Capture {rival}'s home before its ship is back."),
    Goal.RETURN: Phrase("Land at home on the little fuel that is left."),
}
_FAILURES = {
    PuzzleStatus.SHIP_LOST: Phrase("Your ship is lost."),
    PuzzleStatus.NO_FUEL: Phrase("No fuel is left to land with."),
    PuzzleStatus.BEATEN: Phrase("{rival} landed there first."),
    PuzzleStatus.OUT_OF_TURNS: Phrase("Out of turns."),
}


def puzzle_title(puzzle: Puzzle) -> str:
    return tr("{theme} {number}", theme=THEME_WORDS[puzzle.theme].title(), number=puzzle.number)


def goal_text(puzzle: Puzzle) -> str:
    return _GOALS[puzzle.goal](rival=RIVAL)


def failure_text(verdict: PuzzleStatus) -> str:
    return _FAILURES[verdict](rival=RIVAL)


def cost_text(turns: int, fuel: int) -> str:
    return tr_plural("{count} turn and {fuel} fuel", "{count} turns and {fuel} fuel", turns, fuel=fuel)


def streak_text(days: int) -> str:
    return tr_plural("{count} day in a row", "{count} days in a row", days) if days else tr("No streak yet")
