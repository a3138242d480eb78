"""Writes assets/puzzles anew: `python -m scripts.puzzles [THEME...]`. The same code always finds the same puzzles."""

import json
import sys
import time
from itertools import count

from core.dice import Dice
from core.puzzles.notation import write_puzzle
from core.puzzles.puzzle import THEMES, Puzzle
from core.puzzles.search import solve
from scripts.checkout.common import ROOT
from scripts.puzzles import sieve
from scripts.puzzles.sketch import Recipe, sketch

RECIPES = (
    *(Recipe("easy", 2, False, 1), Recipe("easy", 2, False, 2), Recipe("easy", 1, True, 2)),
    *(Recipe("medium", 3, False, 3), Recipe("medium", 2, True, 3), Recipe("medium", 2, True, 4)),
    *(Recipe("hard", 4, False, 5), Recipe("hard", 3, True, 4), Recipe("hard", 3, True, 5)),
)
# Blocking always takes a card, and a second turn in which to profit by it.
_BLOCKING = (
    *(Recipe("easy", 2, False, 1), Recipe("easy", 2, False, 2), Recipe("easy", 3, False, 2)),
    *(Recipe("medium", 2, True, 2), Recipe("medium", 2, True, 3), Recipe("medium", 2, True, 4)),
    *(Recipe("hard", 3, True, 3), Recipe("hard", 3, True, 4), Recipe("hard", 3, True, 5)),
)
_MOST_FUEL = 7  # A fuller tank makes the search slow, and the puzzle a matter of trying everything.


def find(theme: str, number: int, recipe: Recipe) -> Puzzle:
    for attempt in count():
        sketched = sketch(theme, recipe, Dice(f"{theme} {number} {attempt}".encode(), "puzzle"))
        if not sketched or sketched[0].ships[0].fuel > (sieve.EMPTY_TANK if theme == "empty-tank" else _MOST_FUEL):
            continue
        start, target = sketched
        if solve(start, target, recipe.turns - 1) or not (best := solve(start, target, recipe.turns)):
            continue
        puzzle = Puzzle(theme, number, recipe.difficulty, start, target, best.cost, best.turns)
        if (
            (theme == "edge" or recipe.difficulty == "hard" or sieve.stays_on_the_board(puzzle))
            and (not start.hands[0] or sieve.needs_its_card(puzzle))
            and sieve.obvious_move_fails(puzzle)
            and sieve.needs_its_theme(puzzle)
        ):
            break
    return puzzle


def _main(themes: list[str]) -> None:
    if unknown := set(themes) - set(THEMES):
        sys.exit(f"{', '.join(sorted(unknown))}: the themes are {', '.join(THEMES)}")
    for theme in themes or THEMES:
        began, recipes = time.process_time(), _BLOCKING if theme == "blocking" else RECIPES
        lines = [json.dumps(write_puzzle(find(theme, number, recipe))) for number, recipe in enumerate(recipes, 1)]
        path = ROOT / "assets" / "puzzles" / f"{theme}.json"
        path.write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8", newline="\n")
        print(f"{path.relative_to(ROOT)}: {len(lines)} puzzles in {time.process_time() - began:.0f} s", flush=True)


if __name__ == "__main__":
    _main(sys.argv[1:])
