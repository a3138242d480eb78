"""All that a key can do. Screens and controls know an action by its name, whichever key the player has given it.

Each screen names its `place`. Two actions may share a key unless they share a place. The actions' names are stored in
settings.json, so they never change.
"""

from typing import NamedTuple

from client.text.catalogue import Phrase

_MATCH = "match retry"
_TURN = f"{_MATCH} practice"
_BOARD = f"{_TURN} replay"
_ALL = f"{_BOARD} first lobby result menu evening puzzles daily settings share confirm levels other"
_NUMBERED = frozenset(f"{_BOARD} levels".split())
CHOICES = tuple(f"card_{number}" for number in range(1, 9))


class KeyAction(NamedTuple):
    name: str
    standard: str
    label: Phrase
    places: frozenset[str]
    number: int = 0  # For its label.


def _in(places: str, *actions: tuple[str, str, Phrase]) -> tuple[KeyAction, ...]:
    return tuple(KeyAction(*action, frozenset(places.split())) for action in actions)


SECTIONS: dict[Phrase, tuple[KeyAction, ...]] = {
    Phrase("Everywhere"): _in(
        _ALL,
        ("confirm", "enter", Phrase("Confirm; move; place a card")),
        ("back", "escape", Phrase("Cancel; go back; open the menu")),
        ("next", "tab", Phrase("Next ship or button")),
        ("left", "left", Phrase("Go left; turn left")),
        ("right", "right", Phrase("Go right; turn right")),
        ("up", "up", Phrase("Go up; speed up")),
        ("down", "down", Phrase("Go down; slow down")),
        ("rules", "f1", Phrase("How to play")),
        ("full_screen", "f11", Phrase("Full screen")),
        ("mute", "m", Phrase("Mute")),
    ),
    Phrase("The board"): _in(
        _BOARD,
        ("zoom_in", "pageup", Phrase("Zoom in")),
        ("zoom_out", "pagedown", Phrase("Zoom out")),
        ("centre", "d", Phrase("Centre on your ship")),
        ("whole_board", "0", Phrase("Whole board")),
        ("hold", "shift", Phrase("Hold to fly on, or to move the board")),
        ("inspect", "i", Phrase("Inspect the board")),
    ),
    Phrase("Your turn"): (
        *_in(
            _TURN,
            ("end_turn", "space", Phrase("End turn; go on")),
            ("undo", "z", Phrase("Undo")),
            ("refuel", "r", Phrase("Refuel turn")),
            ("other_route", "c", Phrase("Another route")),
            ("hint", "h", Phrase("Hint")),
            ("last_round", "l", Phrase("Replay the last round")),
            ("offer_swap", "o", Phrase("Offer home swap")),
            ("accept", "y", Phrase("Accept a swap or a latecomer")),
            ("decline", "n", Phrase("Decline a swap or a latecomer")),
        ),
        *(
            KeyAction(name, str(number), Phrase("Card or choice {number}"), _NUMBERED, number)
            for number, name in enumerate(CHOICES, 1)
        ),
    ),
    Phrase("Thinking ahead"): _in(
        _MATCH,
        ("routes", "p", Phrase("Route to the next planet")),
        ("other_way", "e", Phrase("Another route")),
        ("fly_route", "g", Phrase("Fly this route")),
        ("reach", "w", Phrase("Show where a rival can reach")),
        ("auto", "a", Phrase("Play orders without a click")),
        ("end_orders", "x", Phrase("End orders")),
    ),
    Phrase("At the table"): (
        *_in("match lobby result", ("chat", "t", Phrase("Chat"))),
        *_in("match lobby", ("take_seat", "s", Phrase("Take a seat"))),
        *_in("match lobby", ("browser", "f2", Phrase("Open your seat in a browser"))),
        *_in(
            "match",
            ("pause", "u", Phrase("Pause or resume")),
            ("log", "j", Phrase("Log")),
            ("mark", "q", Phrase("Mark a hex for your partners")),
            ("vote_drop", "v", Phrase("Vote to drop")),
            ("continue", "k", Phrase("Continue in a new lobby")),
            ("seat_back", "b", Phrase("Take my seat back")),
            ("follow", "f", Phrase("Follow to the new lobby")),
        ),
    ),
    Phrase("A match's menu"): _in(
        "menu",
        ("menu_pause", "u", Phrase("Pause or resume")),
        ("menu_last_round", "l", Phrase("Replay the last round")),
        ("menu_settings", "o", Phrase("Settings")),
        ("menu_share", "g", Phrase("Share the game")),
        ("find_computer", "j", Phrase("Find a lost computer")),
        ("play_out", "p", Phrase("Play it out")),
        ("resign", "r", Phrase("Resign")),
        ("leave", "x", Phrase("Leave")),
        ("quit", "q", Phrase("Quit")),
    ),
    Phrase("Practice and replays"): (
        *_in("practice", ("restart", "b", Phrase("Restart")), ("skip", "s", Phrase("Skip"))),
        *_in("practice retry replay", ("try_again", "t", Phrase("Try again"))),
        *_in("result replay", ("review", "e", Phrase("Review the match"))),
        *_in(
            "replay",
            ("play_replay", "space", Phrase("Play or pause a replay")),
            ("replay_start", "home", Phrase("To the start")),
            ("replay_end", "end", Phrase("To the end")),
            ("play_from_here", "p", Phrase("Play from here")),
            ("turning_point", "n", Phrase("Next turning point")),
        ),
    ),
    Phrase("First screen"): (
        *_in(
            "first",
            ("host", "h", Phrase("Host a game")),
            ("solo", "s", Phrase("Play solo")),
            ("learn", "l", Phrase("Learn to play")),
            ("puzzles", "u", Phrase("Puzzles")),
            ("daily", "d", Phrase("Daily board")),
            ("resume", "r", Phrase("Resume")),
            ("address", "j", Phrase("Type an address")),
            ("finding_games", "a", Phrase("Can't see a friend's game?")),
            ("projector", "b", Phrase("Projector")),
            ("replays", "p", Phrase("Replays")),
            ("settings", "o", Phrase("Settings")),
        ),
        *_in("first result", ("evening", "v", Phrase("The evening"))),
        *_in("first share", ("share", "g", Phrase("Share the game"))),
        *_in("first settings", ("name", "n", Phrase("Your name")), ("language", "i", Phrase("Language"))),
    ),
    Phrase("Lobby and result"): (
        *_in(
            "lobby",
            ("single_rules", "e", Phrase("Custom rules")),
            ("password", "p", Phrase("Set a password")),
        ),
        *_in(
            "result",
            ("replay", "p", Phrase("Replay")),
        ),
    ),
    Phrase("Dialogs"): (
        *_in("daily result", ("copy", "c", Phrase("Copy the daily result"))),
        *_in("settings", ("keys", "k", Phrase("Change keys"))),
        *_in("confirm", ("really", "x", Phrase("Confirm leaving"))),
    ),
}
ACTIONS = {action.name: action for section in SECTIONS.values() for action in section}
