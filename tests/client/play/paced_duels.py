"""A duel in its third round, under a preset's rules."""

from core.options import PRESETS

HOMES = [{"at": [1, 10], "home": "Zarv"}, {"at": [12, 10], "home": "Cyra"}]
GUARDS = [{"at": [1, 10]}, {"owner": "Cyra", "at": [12, 10]}]


def duel(*ships, planets=(), preset="party", **more):
    options = PRESETS[preset]._asdict() | ({"last_call": 6} if preset == "party" else {})
    return {"options": options, "ships": [*ships, *GUARDS], "planets": [*HOMES, *planets], "round": 3} | more
