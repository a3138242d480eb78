"""Starting a real window for the robot to play."""

import json
import sys

ROBOT = sys.executable, "-m", "tests.e2e.robot"
WHOLE_GAME = 240


def player(folder, name="Player 1"):
    folder.mkdir(exist_ok=True)
    (folder / "settings.json").write_text(json.dumps({"name": name, "reduced_motion": True}))
    return "--data-dir", folder, "--json", "--pace", 0
