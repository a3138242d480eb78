"""What a player has achieved alone, kept in progress.json: stars, daily boards, the streak and duels with bots."""

from collections import Counter
from collections.abc import Callable, Mapping
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from client.storage.json_file import UnreadableFile
from client.storage.stored_file import StoredFile
from client.text.catalogue import Phrase, tr, tr_context
from core.actions import Action
from core.bots.levels import LADDER
from core.errors import InvalidNotation
from core.hexes import STANDARD_SIZE, grid_of
from core.notation.actions import read_action, write_action
from core.notation.values import (
    quoted,
    read_flag,
    read_integer,
    read_list,
    read_mapping,
    read_name,
    read_object,
    read_text,
)
from core.puzzles.puzzle import MOST_STARS

_VERSION = 1
_MOST_DAYS = 100_000
_GRID = grid_of(*STANDARD_SIZE)
OUTCOMES = "won", "lost", "tied", "resigned"

Turns = tuple[tuple[Action, ...], ...]


class DailyResult(NamedTuple):
    outcome: str
    points: int
    bot_points: int
    rounds: int
    played_out: bool = False  # A bot played the player's last turns.


class Duel(NamedTuple):
    """A solo game against one step of the ladder."""

    level: str
    outcome: str


class Record(NamedTuple):
    won: int
    lost: int  # Or resigned.
    tied: int


class Progress(NamedTuple):
    stars: Mapping[str, int] = {}  # The most earned, by the puzzle's name.
    days: frozenset[date] = frozenset()  # Those on which a puzzle was solved or a daily board finished.
    daily: Mapping[date, DailyResult] = {}  # Of the first try at each board.
    unfinished: Mapping[date, Turns] = {}  # A daily board under way in version 1.1, until it has a journal.
    duels: Mapping[str, Duel] = {}  # By match, so that none is counted twice.

    def with_stars(self, puzzle: str, stars: int, today: date) -> "Progress":
        best = max(stars, self.stars.get(puzzle, 0))
        return self._replace(stars={**self.stars, puzzle: best}, days=self.days | {today})

    def with_daily(self, day: date, result: DailyResult) -> "Progress":
        return self._replace(daily={day: result, **self.daily}, days=self.days | {day})

    def with_duel(self, match_id: str, duel: Duel) -> "Progress":
        return self._replace(duels={**self.duels, match_id: duel})

    def record(self, level: str) -> Record:
        outcomes = Counter(duel.outcome for duel in self.duels.values() if duel.level == level)
        return Record(outcomes["won"], outcomes["lost"] + outcomes["resigned"], outcomes["tied"])

    def streak(self, today: date) -> int:
        """The days in a row up to today, or up to yesterday while today's is still to be earned."""
        last, length = today if today in self.days else today - timedelta(1), 0
        while last - timedelta(length) in self.days:
            length += 1
        return length


class ProgressFile:
    """The progress and its file. `problem` is a notice for the player if the file could not be used."""

    def __init__(self, data_dir: Path) -> None:
        kind = tr_context("a kind of file", "progress")
        self._file = StoredFile(data_dir / "progress.json", kind, _VERSION, _read_progress)
        self.progress = self._file.load() or Progress()
        afresh = tr("Stars, the streak and your record start afresh.")
        self.problem = self._file.problem and " ".join((self._file.problem, afresh))

    def change(self, update: Callable[[Progress], Progress]) -> str:
        """Apply and save. Returns a notice if it could not be saved."""
        self.progress = update(self.progress)
        return self._file.update(self._merged)

    def _merged(self, saved: Progress | None) -> dict[str, object]:
        """Takes in what another copy of the game may have saved. Of two results for a day, the first stays."""
        ours, saved = self.progress, saved or Progress()
        stars = dict(saved.stars) | {name: max(earned, saved.stars.get(name, 0)) for name, earned in ours.stars.items()}
        daily, duels = {**ours.daily, **saved.daily}, {**saved.duels, **ours.duels}
        self.progress = ours._replace(stars=stars, days=saved.days | ours.days, daily=daily, duels=duels)
        return _written(self.progress)


def _written(progress: Progress) -> dict[str, object]:
    return {
        "stars": dict(progress.stars),
        "days": [day.isoformat() for day in sorted(progress.days)],
        "daily": {day.isoformat(): result._asdict() for day, result in sorted(progress.daily.items())},
        "unfinished": {
            day.isoformat(): [[write_action(action, _GRID) for action in turn] for turn in turns]
            for day, turns in progress.unfinished.items()
        },
        "duels": {match_id: duel._asdict() for match_id, duel in progress.duels.items()},
    }


def _read_progress(given: dict[str, Any]) -> Progress:
    if given.keys().isdisjoint(Progress._fields) and given.keys() - {"version"}:
        raise UnreadableFile(Phrase("{file} is not a progress file"))
    return Progress(
        read_mapping(given.get("stars", {}), "stars", read_text, partial(read_integer, least=0, most=MOST_STARS)),
        frozenset(read_list(given.get("days", []), "days", _read_date, _MOST_DAYS)),
        read_mapping(given.get("daily", {}), "daily", _read_date, _read_result),
        read_mapping(given.get("unfinished", {}), "unfinished", _read_date, partial(read_list, read_item=_read_turn)),
        read_mapping(given.get("duels", {}), "duels", read_text, _read_duel),
    )


def _read_date(value: Any, where: str) -> date:
    try:
        return date.fromisoformat(value)
    except (TypeError, ValueError):
        raise InvalidNotation(f"{where} must be a date such as 2026-03-14, not {quoted(value)}") from None


def _read_result(value: object, where: str) -> DailyResult:
    given = read_object(value, where, DailyResult._fields, DailyResult._fields)
    points, bot_points, rounds = (
        read_integer(given[key], f"{where}.{key}", 0, 9999) for key in DailyResult._fields[1:4]
    )
    outcome = read_name(given["outcome"], f"{where}.outcome", OUTCOMES)
    return DailyResult(outcome, points, bot_points, rounds, read_flag(given["played_out"], f"{where}.played_out"))


def _read_duel(value: object, where: str) -> Duel:
    given = read_object(value, where, Duel._fields, Duel._fields)
    level = read_name(given["level"], f"{where}.level", LADDER)
    return Duel(level, read_name(given["outcome"], f"{where}.outcome", OUTCOMES))


def _read_turn(value: object, where: str) -> tuple[Action, ...]:
    return read_list(value, where, lambda action, place: read_action(action, _GRID, place))
