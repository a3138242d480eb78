"""The cards that the people at this computer never played. They are kept apart from the replay, which is shared."""

from functools import partial
from pathlib import Path
from typing import Any

from client.storage.json_file import UnreadableFile, read_json_file
from client.storage.stored_file import StoredFile
from client.text.catalogue import tr
from client.text.names import with_full_stop
from core.cards import CARD_NAMES
from core.notation.values import read_list, read_mapping, read_name, read_text, require
from core.review.played import Unplayed
from net.types.snapshots import Snapshot

_VERSION = 1
_OWNER_ONLY = 0o600


class HandKeeper:
    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir
        self._kept: object = None

    def follow(self, match: Snapshot) -> str:
        """Saves the hands once the match has a replay, beside any other copy's. Returns a notice if it could not."""
        ending = match.match_id, match.state_hash
        if not match.replay or not match.hands or ending == self._kept:
            return ""
        self._kept = ending
        file = StoredFile(self._data_dir / _name(match), "hands", _VERSION, _read, _OWNER_ONLY)
        return file.update(lambda saved: {"match": match.match_id, "unplayed": {**(saved or {}), **match.hands}})


def unplayed_cards(data_dir: Path, record: Snapshot) -> tuple[Unplayed, str]:
    """Those that this computer knows, and a notice if their file cannot be used."""
    path = data_dir / _name(record)
    try:
        if record.hands or not path.exists():
            return dict(record.hands), ""
        return read_json_file(path, "hands", _VERSION, partial(_read_for, record)), ""
    except UnreadableFile as error:
        return {}, " ".join((with_full_stop(error.about(path)), tr("The review uses only the cards that were played.")))


def _name(match: Snapshot) -> str:
    return f"hands/{match.match_id[:16]}.json"


def _read(given: dict[str, Any]) -> Unplayed:
    read_cards = partial(read_list, read_item=partial(read_name, names=CARD_NAMES))
    return read_mapping(given.get("unplayed"), "unplayed", read_text, read_cards)


def _read_for(record: Snapshot, given: dict[str, Any]) -> Unplayed:
    hands, end = _read(given), record.state
    assert end
    fit = all(home in end.players and len(cards) == len(end.hand(home)) for home, cards in hands.items())
    require(fit and given.get("match") == record.match_id, "it", "does not hold the cards of this match")
    return hands
