"""Removes each check on a peer's claims in turn, in a copy of the source, and lists each removal that no test notices.

python -m tests.net.remove_checks
"""

import ast
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CHEATS, CHECKS, LOBBY = "simulated/test_cheats.py", "test_checks.py", "simulated/test_lobby.py"
MOVING = "simulated/test_stranded.py::test_a_guest_is_not_moved_to_a_lobby_whose_match_it_has_already_dealt"
TESTS_OF = {
    "deal/group.py": [CHEATS],
    "deal/transcript.py": [CHEATS],
    "log/genesis.py": [CHECKS],
    "log/notices.py": [CHECKS],
    "log/records.py": [CHECKS],
    "log/state.py": [CHECKS, "simulated/test_daily.py", CHEATS],
    "links/manager.py": [LOBBY, "test_private_links.py"],
    "lobby/guest.py": [MOVING, LOBBY],
    "wire/handshake.py": [LOBBY],
}


def checks(tree):
    """Each condition of an `expect` or a rejection, and the value that switches it off. `a and b` is two."""
    assigned = {}
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name(name)], value):
                assigned[name] = value
            case ast.Call(ast.Name("expect"), [condition, _]):
                condition = assigned.get(getattr(condition, "id", None), condition)
                both = isinstance(condition, ast.BoolOp) and isinstance(condition.op, ast.And)
                yield from ((part, "True") for part in (condition.values if both else [condition]))
            case ast.If(condition, [ast.Raise(error)]) if ast.unparse(error).startswith(("Rejected", "Desync")):
                yield condition, "False"


def run_tests(copy, tests):
    command = [sys.executable, "-B", "-m", "pytest", "-qx", *(f"tests/net/{test}" for test in tests)]
    return subprocess.run(command, cwd=copy, env=os.environ | {"PYTHONPATH": str(copy)}, capture_output=True).returncode


def main():
    missed = total = 0
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for part in ("assets", "client", "core", "net", "tests"):
            shutil.copytree(ROOT / part, copy / part, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", copy)
        assert run_tests(copy, [CHEATS, CHECKS, LOBBY]) == pytest.ExitCode.OK, "tests fail before any removal"
        for name, tests in TESTS_OF.items():
            path = copy / "net" / name
            source = path.read_bytes()
            lines = source.splitlines(keepends=True)
            for node, value in checks(ast.parse(source)):
                start = sum(map(len, lines[: node.lineno - 1])) + node.col_offset
                end = sum(map(len, lines[: node.end_lineno - 1])) + node.end_col_offset
                path.write_bytes(source[:start] + value.encode() + source[end:])
                noticed = run_tests(copy, tests) == pytest.ExitCode.TESTS_FAILED
                missed, total = missed + (not noticed), total + 1
                print("noticed" if noticed else "MISSED ", f"{name}:{node.lineno}", ast.unparse(node), flush=True)
            path.write_bytes(source)
    print(f"{total - missed} of {total} removals were noticed.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
