"""Every code has a sentence, and gets the values that its sentence names."""

import ast
from pathlib import Path
from typing import get_args

from client.text.reasons import detail, headline
from net.types.reasons import Code, Reason, Trouble

CODES = set(get_args(Code))
MAKERS = {"Reason", "BadAddress", "CannotResume", "NoPlayerKey", "Refuted", "Unreadable"}
# Passed on in a variable, or to a base class, or made by the client.
INDIRECT = [("signed_twice", ["name"]), ("cheated_in_deal", ["name"]), ("voted_both_ways", ["name"])]
INDIRECT += [("not_due", []), ("bad_file", ["problem"])]


def reasons_made():
    for path in (Path(__file__).parents[2] / "net").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") in MAKERS and call.args:
                names = [keyword.arg for keyword in call.keywords if keyword.arg]
                names += ["file"] if call.func.id in ("Refuted", "Unreadable") else []
                texts = {node.value for node in ast.walk(call.args[0]) if isinstance(node, ast.Constant)}
                yield from ((code, names) for code in texts & CODES)


def test_every_code_is_used_and_its_sentence_shows_every_value():
    made = [*reasons_made(), *INDIRECT]
    assert {code for code, _ in made} == CODES
    for code, names in made:
        values = {name: ("700",) if name == "names" else 701 + number for number, name in enumerate(names)}
        trouble = Trouble(Reason(code, **values))
        said = f"{headline(trouble)} {detail(trouble)}"
        assert all(str(value[0] if name == "names" else value) in said for name, value in values.items()), said


def test_names_are_listed_and_counted():
    def advice(*names):
        return headline(Trouble(Reason("out_of_reach", name="A"), advice=Reason("away_too", names=names)))

    assert advice("B") == "Waiting for A, who is out of reach. B is away too."
    assert advice("B", "{C}") == "Waiting for A, who is out of reach. B and {C} are away too."
