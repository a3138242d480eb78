"""What keeps the client easy to change."""

import ast
from collections import Counter

from client.text.key_actions import ACTIONS
from client.text.keys import ARROWS
from tests.support.processes import ROOT

NODES = [
    (path.relative_to(ROOT).as_posix(), node)
    for path in sorted((ROOT / "client").rglob("*.py"))
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
]
CLASSES = [node for _, node in NODES if isinstance(node, ast.ClassDef)]
# These turn keys into actions, or let the player choose a key.
KNOW_KEYS = ("client/window/", "client/text/key", "client/ui/screen_stack.py", "client/ui/canvas.py")
KNOW_KEYS += ("client/overlays/keys.py",)


def children_of(*parents):
    return {node.name for node in CLASSES if any(getattr(base, "id", "") in parents for base in node.bases)}


def test_screens_and_activities_are_one_level_deep():
    for root in ("Screen", "Activity"):
        assert len(children_of(root)) > 4 and children_of(*children_of(root)) == set()


def test_only_the_key_table_knows_a_key_by_its_name():
    named_keys = {action.standard for action in ACTIONS.values()} - ARROWS.keys()

    def names_a_key(node):
        if isinstance(node, ast.Attribute):
            return node.attr == "name" and getattr(node.value, "id", "") == "key"
        is_button = isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("button", "Button", "Control")
        return is_button and any(getattr(argument, "value", None) in named_keys for argument in node.args[2:])

    assert [(path, node.lineno) for path, node in NODES if not path.startswith(KNOW_KEYS) and names_a_key(node)] == []


def test_no_conditional_expression_holds_another():
    conditionals = [(path, node) for path, node in NODES if isinstance(node, ast.IfExp)]
    nested = [
        (path, node.lineno)
        for path, node in conditionals
        if sum(isinstance(part, ast.IfExp) for part in ast.walk(node)) > 1
    ]
    assert nested == []


def test_no_two_classes_have_one_name():
    assert [name for name, count in Counter(node.name for node in CLASSES).items() if count > 1] == []
