"""Runs the game, its tests, checks, benchmarks or bundler from a checkout, setting up whatever that needs.

    python3 scripts/run.py [ARGS]           play: cosmic-conquest ARGS
    python3 scripts/run.py test [ARGS]      pytest ARGS; with --windows, under Wine
    python3 scripts/run.py check            ruff, mypy and import-linter
    python3 scripts/run.py bench [--json]   speed and memory against their targets
    python3 scripts/run.py bundle           the standalone game, under dist/; with --for windows, under Wine

This file must stay readable by Python 2.7, so that any Python can say which one is needed.
"""

import os
import subprocess
import sys

SUPPORTED = ("3.15", "3.14", "3.13", "3.12", "3.11")
ROOT = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
RUNNING = ".".join(map(str, sys.version_info[:2]))

if RUNNING in SUPPORTED:
    sys.path[0] = ROOT
    from scripts.checkout.commands import main

    sys.exit(main(sys.argv[1:]))

if os.name == "nt":
    candidates = [[os.path.join(ROOT, ".venv", "Scripts", "python.exe")]] + [["py", "-" + each] for each in SUPPORTED]
else:
    candidates = [[os.path.join(ROOT, ".venv", "bin", "python")]] + [["python" + each] for each in SUPPORTED]
for candidate in candidates + [["python3"], ["python"]]:
    try:
        reply = subprocess.check_output(candidate + ["--version"], stderr=subprocess.STDOUT).decode("ascii", "ignore")
    except (OSError, subprocess.CalledProcessError):
        continue
    if any(reply.startswith("Python " + each + ".") for each in SUPPORTED):
        command = candidate + [os.path.realpath(__file__)] + sys.argv[1:]
        if os.name == "nt":
            sys.exit(subprocess.call(command))
        os.execvp(command[0], command)

sys.stderr.write(
    "Cosmic Conquest needs Python 3.11 to 3.15, and this is Python " + RUNNING + ".\n"
    "Install one of them (python.org has them; it can sit beside this one) and run the same command again.\n"
)
sys.exit(2)
