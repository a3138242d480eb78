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
from core.hexes import STANDARD_SIZE, grid_of
from core.notation.actions import read_action, write_action
from core.notation.values import quoted, read_integer, read_list, read_name, read_object, require
from core.puzzles.puzzle import MOST_STARS

_VERSION = 1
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
    unfinished: Mapping[date, Turns] = {}  # The daily board under way, if there is one.
    duels: Mapping[str, Duel] = {}  # By match, so that none is counted twice.

    def with_stars(self, puzzle: str, stars: int, today: date) -> "Progress":
        best = max(stars, self.stars.get(puzzle, 0))
        return self._replace(stars={**self.stars, puzzle: best}, days=self.days | {today})

    def with_daily(self, day: date, result: DailyResult) -> "Progress":
        return self._replace(daily={day: result, **self.daily}, days=self.days | {day}, unfinished={})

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
        self._file = StoredFile(data_dir / "progress.json", _VERSION)
        self.progress = self._load() or Progress()
        afresh = tr("Stars, the streak and your record start afresh.")
        self.problem = self._file.problem and " ".join((self._file.problem, afresh))

    def change(self, update: Callable[[Progress], Progress]) -> str:
        """Apply and save. Returns a notice if it could not be saved."""
        self.progress = update(_merged(self._load() or Progress(), self.progress))  # Another window may have saved.
        return self._file.save(_written(self.progress))

    def _load(self) -> Progress | None:
        return self._file.load(tr_context("a kind of file", "progress"), _progress_from)


def _merged(saved: Progress, ours: Progress) -> Progress:
    stars = {name: max(saved.stars.get(name, 0), ours.stars.get(name, 0)) for name in {**saved.stars, **ours.stars}}
    daily, duels = {**ours.daily, **saved.daily}, {**saved.duels, **ours.duels}
    return Progress(stars, saved.days | ours.days, daily, ours.unfinished or saved.unfinished, duels)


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


def _progress_from(given: dict[str, Any]) -> Progress:
    if given.keys().isdisjoint(Progress._fields) and given.keys() - {"version"}:
        raise UnreadableFile(Phrase("{file} is not a progress file"))
    stars, days, daily, unfinished, duels = (_entries(given, field) for field in Progress._fields)
    return Progress(dict(stars), frozenset(day for day, _ in days), dict(daily), dict(unfinished), dict(duels))


def _entries(given: dict[str, Any], field: str) -> list[tuple[Any, Any]]:
    kind, read_key, read_value = _FIELDS[field]
    found, value = [], given.get(field, kind())
    unusable = partial(UnreadableFile, Phrase('{file} has a faulty entry in "{key}": {value}'), key=field)
    if not isinstance(value, kind):
        raise unusable(value=quoted(value))
    for key, entry in value.items() if isinstance(value, dict) else ((key, None) for key in value):
        try:
            found.append((read_key(key), read_value(entry, field)))
        except (TypeError, ValueError):
            raise unusable(value=quoted(key)) from None
    return found


def _read_result(value: object, where: str) -> DailyResult:
    given = read_object(value, where, DailyResult._fields, DailyResult._fields)
    points, bot_points, rounds = (read_integer(given[field], where, 0, 9999) for field in DailyResult._fields[1:4])
    outcome, played_out = read_name(given["outcome"], where, OUTCOMES), given["played_out"]
    require(isinstance(played_out, bool), where, "needs true or false")
    return DailyResult(outcome, points, bot_points, rounds, played_out)


def _read_duel(value: object, where: str) -> Duel:
    given = read_object(value, where, Duel._fields, Duel._fields)
    return Duel(read_name(given["level"], where, LADDER), read_name(given["outcome"], where, OUTCOMES))


def _read_turn(value: object, where: str) -> tuple[Action, ...]:
    return read_list(value, where, lambda action, _: read_action(action, _GRID))


# For each field: its JSON type, and how to read its keys and their values.
_FIELDS: dict[str, tuple[type[Any], Callable[[Any], object], Callable[[Any, str], object]]] = {
    "stars": (dict, str, lambda value, where: read_integer(value, where, 0, MOST_STARS)),
    "days": (list, date.fromisoformat, lambda *_: None),
    "daily": (dict, date.fromisoformat, _read_result),
    "unfinished": (dict, date.fromisoformat, lambda value, where: read_list(value, where, _read_turn)),
    "duels": (dict, str, _read_duel),
}
