"""Running an evening on a test LAN: its people, and the steps of a round."""

import json
import sys

from tests.support.processes import GAME, wait_until

KEYS = ("rank", "name", "played", "wins", "rating")
_SETTINGS = {"reduced_motion": True, "animation_speed": 400, "muted": True, "rules": {"clock": 2}}


class Person:
    """One computer, with tests.e2e.partygoer at it. With a `screen` it has a real window."""

    def __init__(self, host, folder, name, screen=None, command=(), script="tests.e2e.partygoer:attend"):
        self.host, self.folder, self.name, self._screen, self._command = host, folder, name, screen, command
        self._script = script
        folder.mkdir()
        (folder / "settings.json").write_text(json.dumps({"name": name, **_SETTINGS}))
        self.process = None

    def arrive(self):
        if self._screen:
            robot = (sys.executable, "-m", "tests.e2e.robot", self._script, *self._command)
            self.process = self.host.spawn(*robot, "--data-dir", self.folder, env=self._screen.env)
        else:
            self.process = self.host.spawn(sys.executable, "-m", "tests.e2e.partygoer", self.folder)
        return self

    def do(self, *orders):
        for order in orders:
            self.process.send_line(order)

    def __getitem__(self, fact):
        assert self.process.status is None, str(self.process)
        last = next((line for line in reversed(self.process.lines) if '"seen"' in line[:20]), None)
        return last and json.loads(last)[fact]


def wait(people, condition, what, timeout=120):
    def describe():
        return "\n".join([what, *(f"{one.name}: {one.process.lines[-1:]} {one.process.stderr}" for one in people)])

    return wait_until(condition, describe, timeout, every=0.2)


def wait_all(people, fact, value, timeout=120):
    wait(people, lambda: all(one[fact] == value for one in people), f"{fact} to be {value!r}", timeout)


def agreed(people, fact):
    first, *rest = (one[fact] for one in people)
    return all(other == first for other in rest) and first


def go_to_tables(people):
    """All click at once. Gives the tables, each with its host first."""
    wait(people, lambda: sum(map(len, agreed(people, "tables") or ())) == len(people), "the same tables everywhere")
    tables = [[one for one in people if one["me"] in table] for table in people[0]["tables"]]
    for one in people:
        one.do("hold", *(["use The evening"] if one["screen"] == "BrowserScreen" else []), "use Join table")

    def seated(table):
        in_lobby = all(one["screen"] == "LobbyScreen" and len(one["people"]) == len(table) for one in table)
        return in_lobby and sum(one["hosting"] for one in table) == 1

    wait(people, lambda: all(map(seated, tables)), "everyone at their table")
    return [sorted(table, key=lambda one: not one["hosting"]) for table in tables]


def begin(people):
    for one in people:
        one.do("use Ready")
    wait_all(people, "screen", "TableScreen")


def finish(people, matches, timeout=120):
    """Play to the end, and give the ranking on which all then agree."""
    for one in people:
        one.do("play")
    wait_all(people, "screen", "ResultScreen", timeout)
    wait_all(people, "matches", matches, timeout)
    return wait(people, lambda: agreed(people, "standings"), "one ranking")


def standings(host, folder, *flags):
    process = host.run(*GAME, "standings", "--json", "--data-dir", folder, *flags, timeout=120)
    assert process.status == 0 and all(tuple(row) == KEYS for row in process.events()), str(process)
    return [list(row.values()) for row in process.events()]
