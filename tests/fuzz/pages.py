"""python -m tests.fuzz.pages SEED... sends random commands to a page server of its own."""

import logging
import random
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from tests.client.phones.phone import SHORT, Computer
from tests.support.seeded import seeded_sessions


def fuzz(folder, seed, count):
    """Returns how many turns were played meanwhile."""
    dice, unlimited = random.Random(seed), (10**6, 10**6)
    limits = patch.multiple("net.share.pages", _COMMANDS=unlimited, _REQUESTS=unlimited)
    with limits, seeded_sessions(seed), closing(Computer(folder)) as host:
        phone = host.host(bots=("easy",) * 2, options=SHORT._replace(teams=2, clock=12)).seat("Ana")
        host.start(phone)
        _send_commands(host, phone, dice, count)
        assert phone.look()["name"] == "Ana"
        return len(host.snapshot.turns)


def _send_commands(computer, phone, dice, count):
    junk = [None, True, -1, 10**30, 1.5, "", "\ud800", [], {}, [[]], "wormhole?", 6]
    for _ in range(count):
        computer.play_own_turn()
        match = phone.look()["match"]
        if phone.view["screen"] != "match":
            return
        groups = match, match["headline"], match["preview"] or {"buttons": []}
        buttons = [button["name"] for group in groups for button in group["buttons"]]
        card = dice.choice([None, None, *phone.cards()][:5])
        cell = dice.choice([dice.randrange(-1, 200), dice.choice(match["board"]["planets"])["at"]])
        command = dice.choice(
            [
                {"do": "press", "name": dice.choice([*buttons, "End turn"])},
                {"do": "press", "name": "End turn"},
                {"do": "move", "id": dice.randrange(-1, len(match["moves"]) + 1)},
                {"do": "ship", "number": dice.choice([*(row["number"] for row in match["fleet"]), 0, 99])},
                {"do": "point", "cell": cell, "card": card, "heading": dice.choice([None, 0, 5])},
                {"do": "level", "level": dice.randrange(-1, 13)},
                {"do": "cancel"},
            ]
        ) | {"step": match["step"]}
        if dice.random() < 0.2:
            command[dice.choice(list(command))] = dice.choice(junk)
        assert phone.request("/api/do", command)[0] in (200, 400), command


if __name__ == "__main__":
    logging.basicConfig()
    for seed in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as folder:
            print(f"Seed {seed}: {fuzz(Path(folder), int(seed), 1000)} turns", flush=True)
