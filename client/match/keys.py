"""The command that each key's action gives. An action that is not here presses the button that names it."""

from client.table.commands import Command, Confirm, Do, Nudge, PickCard
from client.table.view import TableView
from client.text.key_actions import CHOICES
from client.text.keys import ARROWS
from client.ui.screen import Key

_COMMANDS: dict[str, Command] = {
    **{direction: Nudge(direction) for direction in ARROWS},
    "back": Do.CANCEL,
    "next": Do.NEXT_SHIP,
    "other_route": Do.NEXT_MOVE,
    "undo": Do.UNDO,
    "offer_swap": Do.OFFER_SWAP,
    "inspect": Do.INSPECT,
    "other_way": Do.OTHER_WAY,
    "fly_route": Do.FLY_ROUTE,
    "last_round": Do.REPLAY_ROUND,
    "pause": Do.PAUSE,
    "mark": Do.MARK,
    "routes": Do.NEXT_PLANET,
    "reach": Do.NEXT_RIVAL,
}
# While another turn is being shown, these only skip to its end.
ENDS_ANIMATION = {*ARROWS, *CHOICES, "confirm", "next", "other_route", "undo", "refuel", "end_turn", "hint"}
ENDS_ANIMATION |= {"offer_swap", "accept", "decline"}


def command_for(key: Key, view: TableView) -> Command | None:
    cards = {action: PickCard(held.card, True) for action, held in zip(CHOICES, view.dock.hand, strict=False)}
    commands: dict[str, Command] = {**_COMMANDS, **cards, "confirm": Confirm(fly_on=key.shift)}
    return commands.get(key.action)
