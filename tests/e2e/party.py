"""Running an evening on a test LAN: its people, and what their computers show."""

import json
import sys

from tests.support.processes import wait_until

KEYS = ("rank", "name", "played", "wins", "rating", "points")
_SETTINGS = {"reduced_motion": True, "animation_speed": 400, "muted": True, "rules": {"clock": 2}}


class Person:
    """One computer, with tests.e2e.partygoer at it. With a `screen` it has a real window."""

    def __init__(self, host, folder, name, screen=None, command=(), script="tests.e2e.partygoer:attend"):
        self.host, self.folder, self.name, self._screen, self._command = host, folder, name, screen, command
        self._script = script
        folder.mkdir()
        (folder / "settings.json").write_text(json.dumps({"name": name, **_SETTINGS}))
        self.process = None

    def arrive(self, patience=60, days=0):
        if self._screen:
            robot = (*python(days), "tests.e2e.robot", self._script, *self._command)
            robot += ("--patience", patience) if patience != 60 else ()
            self.process = self.host.spawn(*robot, "--data-dir", self.folder, env=self._screen.env)
        else:
            self.process = self.host.spawn(*python(days), "tests.e2e.partygoer", self.folder, patience)
        return self

    def do(self, *orders):
        for order in orders:
            self.process.send_line(order)

    def answer(self, order):
        """Waits for the event of the same name."""
        event = order.split()[0]
        before = len(self.process.events(event))
        self.do(order)
        return wait([self], lambda: self.process.events(event)[before:], order)[0]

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


def python(days=0):
    """Starts a module, with the date so many days on."""
    return (sys.executable, "-m", *(("tests.e2e.later", days) if days else ()))


def standings(host, folder, *flags, days=0):
    process = host.run(*python(days), "client", "standings", "--json", "--data-dir", folder, *flags, timeout=180)
    rows = process.events()
    assert process.status == 0 and all(tuple(row) == KEYS and row["rating"] == row["points"] for row in rows), process
    return [[row[key] for key in KEYS if key != "rating"] for row in rows]
