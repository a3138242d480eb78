"""What a lesson says about the house rules that bear on it, by the rule and its value in the player's games."""

from collections.abc import Sequence

from client.text.catalogue import Phrase
from core.options import Options

_REMARKS: dict[tuple[str, object], Phrase] = {
    ("launch", "free"): Phrase("Lifting off is free."),
    ("launch", "paid"): Phrase("Lifting off costs 1 fuel."),
    ("landing", "exact"): Phrase("You can land only on a move's last step."),
    ("fleet", "one"): Phrase("Unlike here, only one ship moves each turn."),
    ("opening", "short"): Phrase("Whoever goes first moves only one ship in round 1."),
    ("opening", "staggered"): Phrase("For the first 1 to 3 rounds, only one ship moves."),
    ("supply", True): Phrase("A new colony gives its ship fuel."),
    ("ties", "stars"): Phrase("Stars break a tie."),
    ("homecoming", "point"): Phrase("Returning home scores 1 point."),
    ("last_call", True): Phrase("Claiming the last planet starts last call, a countdown to the end."),
}


def remarks_on(names: Sequence[str], rules: Options) -> list[str]:
    values = rules._asdict() | {"last_call": bool(rules.last_call and rules.clock), "supply": bool(rules.supply)}
    return [_REMARKS[name, values[name]]() for name in names if (name, values[name]) in _REMARKS]
