"""The keys in force, and their names. A sentence names a key through a placeholder: `key=key_for("undo")`."""

from collections.abc import Mapping
from functools import lru_cache
from string import ascii_lowercase, digits

from client.text.catalogue import language, tr_context
from client.text.key_actions import ACTIONS, KeyAction

# Pairs of an action's name and its key, for those that the player has changed.
Bindings = tuple[tuple[str, str], ...]

ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
FUNCTION_KEYS = tuple(f"f{number}" for number in range(1, 13))
# Punctuation is left out: it has neither a name nor a place that holds on every layout.
BINDABLE = (
    *(*ascii_lowercase, *FUNCTION_KEYS, *digits, *ARROWS),
    *("escape", "enter", "space", "tab", "home", "end", "pageup", "pagedown", "insert", "delete", "backspace"),
)

# Actions of version 1.1.0 whose work "end_turn" does. A key that a player gave to one still goes on in its place.
RETIRED = {"next_puzzle": "puzzles", "next_step": "result", "own_table": "first", "ready": "lobby", "rematch": "result"}
RETIRED |= {"join_table": "evening"}
RETIRED |= dict.fromkeys(("name_evening", "new_evening", "undo_evening", "sit_out"), "")  # These have no place now.

_in_force: Bindings = ()


def use_bindings(bindings: Bindings) -> None:
    global _in_force
    _in_force = bindings


def wording() -> object:
    """Changes with the language and the keys. Whatever caches sentences must have this in its key."""
    return language(), _in_force


def key_of(action: str, bindings: Bindings) -> str:
    return dict(bindings).get(action, ACTIONS[action].standard)


def key_for(*actions: str) -> str:
    """What is printed on the keys in force for these actions."""
    return " ".join(key_name(key_of(action, _in_force)) for action in actions)


def direction_keys() -> str:
    return key_for(*ARROWS)


def key_name(key: str) -> str:
    if key in ARROWS or len(key) == 1:
        return ARROWS.get(key, key.upper())
    return _key_words(language()).get(key, key.upper())


@lru_cache(maxsize=2)
def _key_words(in_language: str) -> dict[str, str]:
    return {
        "escape": tr_context("key", "Esc"),
        "enter": tr_context("key", "Enter"),
        "space": tr_context("key", "Space"),
        "tab": tr_context("key", "Tab"),
        "shift": tr_context("key", "Shift"),
        "control": tr_context("key", "Ctrl"),
        "home": tr_context("key", "Home"),
        "end": tr_context("key", "End"),
        "pageup": tr_context("key", "PgUp"),
        "pagedown": tr_context("key", "PgDn"),
        "insert": tr_context("key", "Ins"),
        "delete": tr_context("key", "Del"),
        "backspace": tr_context("key", "Backspace"),
    }


def action_at(place: str, key: str) -> str:
    """The action that a key has here, or "" if it has none."""
    return _actions_at(place, _in_force).get(key, "")


def can_have(action: str, key: str) -> bool:
    return key in BINDABLE or (action in ACTIONS and key == ACTIONS[action].standard)


def conflicts(action: str, key: str, bindings: Bindings) -> list[KeyAction]:
    """The other actions that have `key` in some place where `action` applies."""
    places = ACTIONS[action].places if action in ACTIONS else frozenset()  # A retired one just gives way.
    others = (other for other in ACTIONS.values() if other.name != action and other.places & places)
    return [other for other in others if key_of(other.name, bindings) == key]


def changed(keys: Mapping[str, str]) -> Bindings:
    """Without the actions that have their standard keys."""
    return tuple(sorted(pair for pair in keys.items() if pair[0] in RETIRED or pair[1] != ACTIONS[pair[0]].standard))


def rebound(action: str, key: str, bindings: Bindings) -> Bindings | None:
    """Gives `key` to `action`, and its old key to any in conflict. None if that would leave one without a key."""
    changes = {other.name: key_of(action, bindings) for other in conflicts(action, key, bindings)} | {action: key}
    after = changed(dict(bindings) | changes)
    return after if all(can_have(*pair) and not conflicts(*pair, after) for pair in changes.items()) else None


@lru_cache(maxsize=32)
def _actions_at(place: str, bindings: Bindings) -> Mapping[str, str]:
    own = {key_of(action.name, bindings): action.name for action in ACTIONS.values() if place in action.places}
    going_on = key_of("end_turn", bindings), *(key for action, key in bindings if RETIRED.get(action) == place)
    return dict.fromkeys(going_on, "end_turn") | own  # Wherever its key is free, it means "go on".
