"""A small bot: one ship at a time creeps to the nearest free planet, and home when there is none."""

import json
import sys

HEADINGS = ["E", "SE", "SW", "W", "NW", "NE"]
STEPS = [  # From an even row, then from an odd one.
    [(1, 0), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1)],
    [(1, 0), (1, 1), (0, 1), (-1, 0), (0, -1), (1, -1)],
]


def first_heading(position, ship, goals):
    """The start of a shortest way round all cards. It tries straight on first, since that costs no fuel."""
    columns, rows = position["size"]
    seen = [ship["at"]] + [card["at"] for card in position["cards"]]
    queue = [(ship["at"], None)]
    for (column, row), first in queue:
        for heading in sorted(HEADINGS, key=lambda heading: heading != (first or ship["dir"])):
            across, down = STEPS[row % 2][HEADINGS.index(heading)]
            cell = [(column + across) % columns, (row + down) % rows]
            if cell in goals:
                return first or heading
            if cell not in seen:
                seen.append(cell)
                queue.append((cell, first or heading))
    return ship["dir"] or "E"


def choose(me, position):
    planets = position["planets"]
    goals = [p["at"] for p in planets if p["owner"] is None] or [p["at"] for p in planets if p["home"] == me]
    if question := position["pending"]:
        if question["ask"] == "swap":
            return {"do": "accept"}
        ship = position["ships"][question["ship"]]
        if question["ask"] == "land":
            return {"do": "land" if ship["at"] in goals else "onward"}
        if question["ask"] == "steer":
            return {"do": "steer", "dir": first_heading(position, ship, goals)}
        holes = [card["at"] for card in position["cards"] if card["card"] == "wormhole"]
        return {"do": "exit", "at": next(at for at in holes if at != ship["at"])}

    mine = [(number, ship) for number, ship in enumerate(position["ships"]) if ship["owner"] == me]
    landed = [n for n, ship in mine if not ship["speed"] and any(p["at"] == ship["at"] for p in planets)]
    usable = [(number, ship) for number, ship in mine if ship["speed"] or ship["fuel"] or number in landed]
    if position["moved"] or not usable:
        return {"do": "end"}
    number, ship = max(usable, key=lambda pair: pair[1]["speed"])
    if number in landed and ship["fuel"] < 5:
        return {"do": "refuel", "ship": number}
    if ship["speed"] and ship["fuel"] <= ship["speed"] + 1:  # Too little to steer: coast.
        return {"do": "fly", "ship": number, "speed": ship["speed"], "dir": ship["dir"]}
    return {"do": "fly", "ship": number, "speed": 1, "dir": first_heading(position, ship, goals)}


for line in sys.stdin:
    request = json.loads(line)
    print(json.dumps(choose(request["you"], request["position"])), flush=True)
