"""The gallery's scenes of puzzles, the daily board and the strategy lessons."""

from datetime import timedelta
from functools import cache

from client.lessons.screen import start_lesson
from client.puzzles.puzzles import all_puzzles
from client.storage.progress import DailyResult, Progress
from core.bots.levels import plan_turn
from core.daily import FIRST_BOT_LEVEL, PLAYER, daily_seed, daily_start
from core.engine import apply_all
from core.options import PRESETS_OF_VERSION_1


def named(name):
    return next(puzzle for puzzle in all_puzzles() if puzzle.name == name)


def open_puzzle(desk, name):
    desk.app.go_home()
    desk.use("Puzzles")
    desk.use(f"Theme: {named(name).theme}")
    desk.use(name)
    desk.wait(1)
    return named(name)


def play_turns(desk, turns, hands=None):
    for actions in turns:
        desk.run((hands or desk.mouse).play(actions))
        desk.wait(6)


@cache
def daily_turns(day, rules=PRESETS_OF_VERSION_1["quick"], bot=FIRST_BOT_LEVEL):
    """A whole daily match, with the easy bot in the player's seat."""
    state, turns = daily_start(day.isoformat(), rules), ()
    while not state.over:
        ours = state.actor == PLAYER
        turns += (plan_turn("easy", state, b"") if ours else plan_turn(bot, state, daily_seed(day.isoformat())),)
        state, _ = apply_all(state, turns[-1])
    return turns


def _a_good_week(desk):
    stars = {puzzle.name: (3, 3, 2, 3, 1)[index % 5] for index, puzzle in enumerate(all_puzzles()[:26])}
    days = [desk.day - timedelta(back) for back in (1, 2, 3, 5)]
    results = DailyResult("won", 10, 7, 14), DailyResult("lost", 6, 11, 17), DailyResult("tied", 9, 9, 12)
    desk.app.change_progress(lambda _: Progress(stars, frozenset(days), dict(zip(days, results, strict=False))))


def browser_regular(desk):
    _a_good_week(desk)
    desk.app.change_progress(lambda done: done.with_daily(desk.day, DailyResult("resigned", 10, 10, 22)))


def title_regular(desk):
    browser_regular(desk)
    desk.use("Play alone")


def puzzles(desk):
    _a_good_week(desk)
    desk.press("u")


def puzzle(desk):
    open_puzzle(desk, "blocking-5")


def puzzle_hinted(desk):
    open_puzzle(desk, "raid-8")
    desk.use("Hint")


def puzzle_solved(desk):
    found = open_puzzle(desk, "braking-5")
    desk.use("Hint")
    desk.wait(0.1)
    if desk.turn.preview().card:
        desk.press("escape")
    play_turns(desk, found.solution)


def puzzle_failed(desk):
    found = open_puzzle(desk, "blocking-1")
    play_turns(desk, [[action for action in found.solution[0] if not hasattr(action, "card")]])


def daily(desk):
    _a_good_week(desk)
    desk.use("Daily board")


def daily_done(desk):
    browser_regular(desk)
    desk.use("Daily board")


def daily_result(desk):
    _a_good_week(desk)
    desk.app.change_progress(lambda done: done._replace(unfinished={desk.day: daily_turns(desk.day)}))
    desk.app.go_home()
    desk.use("Daily board")
    desk.use("Play")
    desk.wait_until(lambda: desk.app.control("Copy"))
    desk.wait(5)


def lesson_race(desk):
    start_lesson(desk.app, 7)


def lesson_guard(desk):
    start_lesson(desk.app, 8)


def lesson_ending(desk):
    start_lesson(desk.app, 9)


SCENES = (
    *(lesson_race, lesson_guard, lesson_ending),
    title_regular,
    puzzles,
    puzzle,
    puzzle_hinted,
    puzzle_solved,
    puzzle_failed,
    daily,
    daily_done,
    daily_result,
)
