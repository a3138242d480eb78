"""The lessons in assets/lessons, played on the real engine against a rival who coasts and lands."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from assets.files import asset
from client.table.exercise import Exercise
from client.table.hints import Prepared
from client.text.catalogue import Phrase, tr
from core.actions import Accept, Action, End, Fly, Refuel
from core.engine import apply, apply_all, choices
from core.notation.actions import read_action
from core.notation.read_position import read_position
from core.options import Launch, Options
from core.puzzles.puzzle import has_landed
from core.state import FULL_TANK, State
from net.types.snapshots import Turn

PUPIL = "Zarv"


class Task(NamedTuple):
    instruction: Phrase
    goal: dict[str, Any]
    marked: tuple[int, ...]


class Lesson(NamedTuple):
    name: str
    title: Phrase
    moral: Phrase
    picture: str
    start: State
    tasks: tuple[Task, ...]
    last_round: int
    advice: Phrase  # After a mistake.
    solution: tuple[Prepared, ...]
    rules: tuple[str, ...]  # The house rules that bear on it.
    setbacks: tuple[Task, ...]  # What must not happen, and what to say if it does.

    def under(self, rules: Options) -> "Lesson":
        """The lesson with the player's own rules, wherever they leave its solution as it is."""
        start = self.start
        options = start.options._replace(launch=rules.launch, homecoming=rules.homecoming)
        if "last_call" in self.rules and rules.last_call:
            options = options._replace(last_call=rules.last_call, clock=rules.clock)
        options = options._replace(**{key: getattr(rules, key) for key in ("supply", "ties") if key in self.rules})
        # A tank that is measured to the drop must not gain by a free launch.
        spare = rules.launch == Launch.FREE and "launch" in self.rules
        ships = tuple(
            ship._replace(fuel=ship.fuel - 1) if spare and start.is_landed(ship) and ship.fuel < FULL_TANK else ship
            for ship in start.ships
        )
        return self._replace(start=start._replace(options=options, ships=ships))


@cache
def all_lessons() -> tuple[Lesson, ...]:
    files = sorted(asset("lessons").glob("*.json"), key=lambda file: int(file.stem.partition("-")[0]))
    return tuple(_lesson(file.stem.partition("-")[2], json.loads(file.read_text(encoding="utf-8"))) for file in files)


class Attempt(Exercise):
    """A lesson under way."""

    def __init__(self, lesson: Lesson, name: str) -> None:
        self.lesson = lesson
        super().__init__(lesson.start, name)

    @property
    def is_open(self) -> bool:
        return not self.passed and not self.mistake

    @property
    def passed(self) -> bool:
        return self.tasks_done([turn.after for turn in self.snapshot.turns]) == len(self.lesson.tasks)

    @property
    def mistake(self) -> str:
        state = self.state
        if self.passed:
            return ""
        if _has_lost_ship(state):
            return tr("Your ship is lost.")
        for setback in self.lesson.setbacks:
            if _is_met(setback.goal, state):
                return setback.instruction()
        if state.over:
            return tr("The game ended too soon.")
        return tr("Out of turns.") if state.round > self.lesson.last_round else ""

    def tasks_done(self, states: Sequence[State]) -> int:
        """How many tasks these positions have met, one after another."""
        done, tasks = 0, self.lesson.tasks
        for state in states:
            while done < len(tasks) and not _has_lost_ship(state) and _is_met(tasks[done].goal, state):
                done += 1
        return done

    def play(self, actions: Sequence[Action]) -> None:
        self._publish(_with_rival(self.snapshot.turns, self.state, tuple(actions)))

    def prepared_hint(self, wanted: State) -> Prepared | None:
        """The lesson's own next step, if the pupil is still on its path."""
        state = self.lesson.start
        for step in self.lesson.solution:
            if state == wanted:
                return step
            state = _with_rival((), state, step.actions)[-1].after
        return None


def _with_rival(turns: tuple[Turn, ...], state: State, actions: tuple[Action, ...]) -> tuple[Turn, ...]:
    while True:
        after, events = apply_all(state, actions)
        while not after.over and not after.fleet(after.actor):  # A rival without ships passes unseen.
            after, _ = apply(after, End())
        turns = (*turns, Turn(len(turns), state.actor, actions, tuple(events), state, after, ""))
        if after.over or after.actor == PUPIL:
            return turns
        state, actions = after, _rival_turn(after)


def _rival_turn(state: State) -> tuple[Action, ...]:
    actions: list[Action] = []
    rival = state.actor
    while state.actor == rival and not state.over:
        coasts = [Fly(number, ship.speed, ship.heading or 0) for number, ship in enumerate(state.ships)]
        legal = choices(state).actions
        calm = (action for action in legal if action in coasts or isinstance(action, Accept | Refuel | End))
        actions.append(next(calm, legal[0]))
        state, _ = apply(state, actions[-1])
    return tuple(actions)


def _has_lost_ship(state: State) -> bool:
    return any(state.ships[number].at is None for number in state.fleet(PUPIL))


def _is_met(goal: dict[str, Any], state: State) -> bool:
    ((kind, value),) = goal.items()
    match kind:
        case "round":
            return bool(state.round >= value)
        case "owns":
            return state.owners[state.board.planet_at[state.board.grid.cell(*value)]] == PUPIL
        case "rival_owns":
            return state.owners[state.board.planet_at[state.board.grid.cell(*value)]] not in (PUPIL, None)
        case "landed":
            return has_landed(state, PUPIL, state.board.grid.cell(*value))
        case "placed":
            return any(card.name == value for card in state.board.cards)
        case "lost":
            return state.ships[value].at is None
        case "refuelled":
            return state.is_landed(state.ships[value]) and state.ships[value].fuel > 0
    return bool(state.over == value)


def _lesson(name: str, given: dict[str, Any]) -> Lesson:
    start = read_position(given["position"])
    grid = start.board.grid
    tasks, setbacks = (
        tuple(
            Task(Phrase(task["say"]), task["goal"], tuple(grid.cell(*at) for at in task.get("mark", ())))
            for task in given.get(field, ())
        )
        for field in ("tasks", "setbacks")
    )
    solution = tuple(
        Prepared(tuple(read_action(action, grid) for action in step["do"]), Phrase(step["why"]))
        for step in given["solution"]
    )
    title, moral, advice = (Phrase(given[key]) for key in ("title", "moral", "advice"))
    return Lesson(
        name,
        title,
        moral,
        given["picture"],
        start,
        tasks,
        given["last_round"],
        advice,
        solution,
        tuple(given.get("rules", ())),
        setbacks,
    )
