"""A seat's player from a BOT argument."""

import json
from typing import NamedTuple, Protocol

from client.errors import BadInput
from client.tournament.process import BotFailure, BotProcess, split_command
from core.actions import HANDS_OVER, Action
from core.bots.levels import LEVELS, LEVELS_IN_BRIEF, plan_turn
from core.engine import apply
from core.errors import IllegalAction, InvalidNotation
from core.notation.actions import read_action
from core.notation.values import quoted
from core.notation.write_position import write_position
from core.state import State

__all__ = ["BotFailure", "Player", "make_player"]

EXEC = "exec:"
_SILENCE_SECONDS = 10.0


class Player(Protocol):
    def plan_turn(self, view: State) -> tuple[Action, ...]:
        """Legal actions for `view.actor`, up to the one that hands over. May raise BotFailure."""

    def close(self) -> None: ...


def make_player(spec: str, seed: bytes) -> Player:
    """A program is only looked for here; it starts when it is first asked."""
    if spec.startswith(EXEC):
        return Program(split_command(spec.removeprefix(EXEC)))
    if spec not in LEVELS:
        raise BadInput(f"there is no bot called {quoted(spec)}; choose {LEVELS_IN_BRIEF} or exec:COMMAND")
    return BuiltIn(spec, seed)


class BuiltIn(NamedTuple):
    level: str
    seed: bytes

    def plan_turn(self, view: State) -> tuple[Action, ...]:
        return plan_turn(self.level, view, self.seed)

    def close(self) -> None:
        pass


class Program:
    """Speaks the bot protocol. After a failure the program is ended, and the next question starts it afresh."""

    def __init__(self, command: list[str], patience: float = _SILENCE_SECONDS) -> None:
        self._command = command
        self._patience = patience
        self._process: BotProcess | None = None

    def plan_turn(self, view: State) -> tuple[Action, ...]:
        state = view.seen_by(view.actor)
        plan: list[Action] = []
        try:
            while not state.over and not (plan and isinstance(plan[-1], HANDS_OVER)):
                action, state = self._next_action(state)
                plan.append(action)
        except BotFailure:
            self.close()
            raise
        return tuple(plan)

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close()

    def _next_action(self, state: State) -> tuple[Action, State]:
        process = self._process = self._process or BotProcess(self._command)
        line = process.ask(json.dumps({"you": state.actor, "position": write_position(state)}), self._patience)
        try:
            written = json.loads(line)
        except (ValueError, RecursionError):
            raise BotFailure(f"wrote a line that is not JSON: {quoted(line)}") from None
        try:
            action = read_action(written, state.board.grid)
            return action, apply(state, action)[0]
        except InvalidNotation as error:
            raise BotFailure(f"wrote something that is not an action: {error}") from None
        except IllegalAction as error:
            raise BotFailure(f"played the illegal action {json.dumps(written)}: {error}") from None
