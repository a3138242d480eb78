"""Runs the game, its tests, checks, benchmarks or bundler from a checkout, setting up whatever that needs.

python3 scripts/run.py [ARGS]           play: cosmic-conquest ARGS
python3 scripts/run.py test [ARGS]      pytest ARGS; with --windows, under Wine
python3 scripts/run.py check            ruff, mypy and import-linter; eslint, prettier and tsc for the web page
python3 scripts/run.py bench [--json]   speed and memory against their targets
python3 scripts/run.py bundle           the standalone game, under dist/; with --for windows, under Wine
"""

import sys

if (3, 11) <= sys.version_info[:2] <= (3, 15):
    from pathlib import Path

    sys.path[0] = str(Path(__file__).resolve().parents[1])
    from scripts.checkout.commands import main

    sys.exit(main(sys.argv[1:]))

running = ".".join(map(str, sys.version_info[:2]))
sys.stderr.write("Cosmic Conquest needs Python 3.11 to 3.15, and this is Python " + running + ".\n")
sys.exit(2)
