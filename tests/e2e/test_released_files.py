"""What the released build b77f91f stored and printed, read back through the public commands.

That build made every file in samples/b77f91f. Never make them again with a later one.
"""

import json
import shutil
import subprocess

from tests.support.processes import GAME, ROOT, run

SAMPLES = ROOT / "tests" / "samples"
RELEASED = SAMPLES / "b77f91f"


def stored(name):
    return json.loads((RELEASED / name).read_bytes())


def holds(now, then):
    """Later releases may add keys."""
    return then.items() <= now.items()


def test_a_replay_with_every_house_rule_verifies_as_it_did():
    (verdict,) = run(*GAME, "verify", RELEASED / "house-rules.replay", "--json").events()
    assert holds(verdict, stored("house-rules.verified.json"))


def test_apply_prints_the_same_bytes():
    printed = subprocess.run([*GAME, "apply", SAMPLES / "position-v1.json", "--legal"], capture_output=True, cwd=ROOT)
    assert printed.stdout.splitlines() == (RELEASED / "position.applied.json").read_bytes().splitlines()


def test_a_tournament_has_the_same_keys():
    """What a bot plays for a seed is not promised across releases."""
    bots = ("--bot", "easy", "--bot", "normal", "--bot", "hard")
    (tally,) = run(
        *GAME, "simulate", *bots, "--games", 3, "--seed", 1, "--jobs", 1, "--rule=clock=3", "--json"
    ).events()
    released = stored("simulated.json")
    assert all(type(tally[key]) is type(value) for key, value in released.items())
    assert all(tally[key].keys() == released[key].keys() for key in ("endings", "rounds"))
    assert sum(tally["wins"]) == tally["games"] == released["games"]


def test_an_unfinished_match_of_three_with_a_password_resumes_and_ends(lan, tmp_path):
    shutil.copytree(RELEASED / "unfinished", tmp_path, dirs_exist_ok=True)
    printed = stored("unfinished/printed.json")
    peers = [
        host.spawn(*GAME, "resume", "--bot", "easy", "--pace", 0, "--json", "--data-dir", tmp_path / f"host-{number}")
        for number, host in enumerate(lan(3), 1)
    ]
    for peer, start in zip(peers, printed["starts"], strict=True):
        assert (peer.wait(180), peer.stderr) == (0, ""), peer
        assert holds(peer.events("start")[0], start)
        turns = peer.events("turn")
        assert len(turns) > len(printed["turns"]) and all(map(holds, turns, printed["turns"]))
    endings = [peer.events("over")[0] for peer in peers]
    (verdict,) = run(*GAME, "verify", endings[0]["replay"], "--json").events()
    assert {ending["state"] for ending in endings} == {verdict["state"]} and verdict["confirmed"]
