"""`apply`: plays actions on a position."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from client.errors import BadInput, JudgedWrong
from client.storage.json_file import UnreadableFile, read_json_file, read_json_stream
from client.terminal import print_json
from client.text.catalogue import Phrase
from core.actions import Action
from core.engine import apply, legal_actions
from core.errors import IllegalAction
from core.notation.actions import read_action, write_action
from core.notation.read_position import read_position
from core.notation.values import read_list
from core.notation.write_position import write_position, write_result
from core.state import State

_VERSION = 1
_MOST_ACTIONS = 100_000


def run(arguments: Namespace) -> int:
    source = "standard input" if arguments.file == "-" else arguments.file
    try:
        if arguments.file == "-":
            state, actions = read_json_stream(sys.stdin.buffer, "position", _VERSION, _read)
        else:
            state, actions = read_json_file(Path(arguments.file).expanduser(), "position", _VERSION, _read)
    except UnreadableFile as error:
        raise BadInput(error.about(source)) from None
    for index, action in enumerate(actions):
        try:
            state, _ = apply(state, action)
        except IllegalAction as error:
            raise JudgedWrong(f"actions[{index}] is illegal: {error}") from None
    printed = write_position(state) | {"result": write_result(state)}
    if arguments.legal:
        printed["legal"] = [write_action(action, state.board.grid) for action in legal_actions(state)]
    print_json(printed)
    return 0


def _read(given: dict[str, Any]) -> tuple[State, tuple[Action, ...]]:
    if "position" not in given:
        raise UnreadableFile(Phrase('{file} is not a position file: it has no "position"'))
    state = read_position(given["position"])
    grid, written = state.board.grid, given.get("actions", [])
    return state, read_list(written, "actions", lambda value, where: read_action(value, grid, where), _MOST_ACTIONS)
