"""The model-written cases of docs/rules.md, run on the engine."""

import json
from pathlib import Path

import pytest

from core.engine import apply, apply_all, legal_actions
from core.errors import IllegalAction
from core.notation.actions import read_action
from core.notation.read_position import read_position
from core.notation.write_position import write_position, write_result

CASES = json.loads(Path(__file__).with_name("rule-cases.json").read_text(encoding="utf-8"))


def cut_down(actual, expected):
    """The part of `actual` that `expected` speaks of."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: cut_down(actual[key], value) for key, value in expected.items()}
    if isinstance(expected, list) and isinstance(actual, list) and len(actual) == len(expected):
        return [cut_down(*pair) for pair in zip(actual, expected, strict=True)]
    return actual


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    state = read_position(case["position"])
    actions = [read_action(action, state.board.grid) for action in case["actions"]]
    if case["expect"] == "illegal":
        state, _ = apply_all(state, actions[:-1])
        assert actions[-1] not in legal_actions(state)
        with pytest.raises(IllegalAction, match=r"rule \w+\)$"):
            apply(state, actions[-1])
    else:
        state, _ = apply_all(state, actions)
        final = write_position(state) | {"result": write_result(state)}
        assert cut_down(final, case["expect"]) == case["expect"]
