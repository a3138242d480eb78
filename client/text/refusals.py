"""Why a card cannot go on a hex. The window offers no other illegal action."""

from client.text.catalogue import Phrase, tr
from core.errors import Illegal

_PLACING = {
    Illegal.HEX_HOLDS_PLANET: Phrase("That hex holds a planet"),
    Illegal.HEX_HOLDS_CARD: Phrase("That hex holds a card"),
    Illegal.HEX_HOLDS_SHIP: Phrase("That hex holds a ship"),
    Illegal.HOLE_BESIDE_PLANET: Phrase("A hole may not lie next to a planet"),
    Illegal.HOLE_BESIDE_GRAVITY: Phrase("A hole may not lie next to a gravity card"),
}


def why_not_here(reason: Illegal) -> str:
    return _PLACING[reason]() if reason in _PLACING else tr("The rules do not allow that card now")
