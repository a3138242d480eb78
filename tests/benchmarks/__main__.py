"""Runs each module in this folder that has a `measure() -> dict[str, float]`, and compares it with the targets.

Each gets a process of its own, off the real network, with DISPLAY on a virtual screen.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

from rich.console import Console
from rich.table import Table

from tests.support.isolation import leave_real_network
from tests.support.processes import ROOT
from tests.support.screen import Screen

_TARGETS = {
    "engine_vs_chess": (3.0, "more"),
    "engine_vs_chess_party": (3.0, "more"),
    "deal_vs_floor": (1.3, "less"),
    "deal_of_six_vs_floor": (1.3, "less"),
    "turn_vs_floor": (5, "less"),
    "turn_of_six_vs_floor": (5, "less"),
    "discovery_vs_bare": (1.5, "less"),
    "list_missed_under_loss": (0.02, "less"),
    "start_vs_bare": (1.3, "less"),
    "memory_vs_bare": (1.7, "less"),
    "frame_vs_sprites": (2, "less"),
    "frame_with_phones_vs_none": (1.2, "less"),
    "frame_python_ms": (4, "less"),
    "still_cpu_percent": (1, "less"),
    "large_board_vs_usual": (2, "less"),
    "tap_vs_request": (3, "less"),
    "first_load_kb": (300, "less"),
    "route_vs_turn": (1, "less"),
    "review_vs_hard": (3, "less"),
    "resume_tenfold_vs_usual": (10, "less"),
    "catch_up_10_vs_checking": (1.3, "less"),
    "catch_up_100_vs_checking": (1.3, "less"),
}


def main():
    known = sorted(
        path.stem for path in Path(__file__).parent.glob("*.py") if "\ndef measure(" in path.read_text("utf-8")
    )
    parser = argparse.ArgumentParser(prog="scripts/run.py bench", description="Measures speed and memory.")
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"run only these, by name or by first word: {', '.join(known)}"
    )
    parser.add_argument("--json", action="store_true", help="print the figures last, as one object")
    parser.add_argument("--measure-into", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    wanted = {name: [one for one in known if name in (one, one.partition("_")[0])] for name in arguments.names}
    if unknown := [name for name, found in wanted.items() if not found]:
        parser.error(f"no such benchmark: {', '.join(sorted(unknown))} (there are {', '.join(known)})")
    leave_real_network()
    if arguments.measure_into:
        arguments.measure_into.write_text(json.dumps(import_module(f"tests.benchmarks.{arguments.names[0]}").measure()))
        return 0

    figures, failed = _measure_all([one for found in wanted.values() for one in found] or known)
    _print_table(figures, list_missing=not arguments.names)
    if failed:
        print(f"Could not be measured: {', '.join(failed)}", file=sys.stderr)
    if arguments.json:
        print(json.dumps(figures))
    return 1 if failed else 0


def _measure_all(names):
    figures, failed = {}, []
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        os.environ["XDG_DATA_HOME"] = str(folder)
        if sys.platform == "linux":
            # On this screen the game opens at 1280x720, as the windows that it is compared with do.
            os.environ["DISPLAY"] = cleanup.enter_context(Screen(1362, 1080)).display
        for name in names:
            print(f"Measuring {name}...", file=sys.stderr, flush=True)
            result = folder / f"{name}.json"
            command = [sys.executable, "-m", "tests.benchmarks", name, "--measure-into", str(result)]
            if subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode == 0:
                figures |= json.loads(result.read_text())
            else:
                failed.append(name)
    return figures, failed


def _print_table(figures, list_missing):
    table = Table("Figure", "Measured", "Target", "Verdict")
    for key, (limit, side) in _TARGETS.items():
        if key in figures:
            reached = figures[key] >= limit if side == "more" else figures[key] <= limit
            table.add_row(key, f"{figures[key]:.3g}", f"{limit} or {side}", "reached" if reached else "MISSED")
        elif list_missing:
            table.add_row(key, "", f"{limit} or {side}", "NOT MEASURED")
    for key, value in figures.items():
        if key not in _TARGETS:
            table.add_row(key, f"{value:,.0f}" if value >= 1000 else f"{value:.3g}")
    Console().print(table)


if __name__ == "__main__":
    sys.exit(main())
