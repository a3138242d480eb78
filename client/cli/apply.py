"""`apply`: plays actions on a position."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from client.errors import BadInput, JudgedWrong
from client.storage.json_file import UnreadableFile, read_json_file, read_json_stream
from client.terminal import print_json
from client.text.catalogue import Phrase
from core.engine import apply, legal_actions
from core.errors import IllegalAction, InvalidNotation
from core.notation.actions import read_action, write_action
from core.notation.read_position import read_position
from core.notation.values import read_list
from core.notation.write_position import write_position, write_result

_VERSION = 1
_MOST_ACTIONS = 100_000


def run(arguments: Namespace) -> int:
    source = "standard input" if arguments.file == "-" else arguments.file
    try:
        given = _read(arguments.file)
        state = read_position(given["position"])
        grid = state.board.grid
        actions = read_list(
            given.get("actions", []), "actions", lambda value, where: read_action(value, grid, where), _MOST_ACTIONS
        )
    except UnreadableFile as error:
        raise BadInput(error.about(source)) from None
    except InvalidNotation as error:
        raise BadInput(f"{source}: {error}") from None
    for index, action in enumerate(actions):
        try:
            state, _ = apply(state, action)
        except IllegalAction as error:
            raise JudgedWrong(f"actions[{index}] is illegal: {error}") from None
    printed = write_position(state) | {"result": write_result(state)}
    if arguments.legal:
        printed["legal"] = [write_action(action, grid) for action in legal_actions(state)]
    print_json(printed)
    return 0


def _read(name: str) -> dict[str, Any]:
    if name == "-":
        given = read_json_stream(sys.stdin.buffer, "position", _VERSION)
    else:
        given = read_json_file(Path(name).expanduser(), "position", _VERSION)
    if "position" not in given:
        raise UnreadableFile(Phrase('{file} is not a position file: it has no "position"'))
    return given
