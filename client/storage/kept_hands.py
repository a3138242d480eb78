"""The cards that the people at this computer never played. They are kept apart from the replay, which is shared."""

import json
from pathlib import Path

from client.storage.json_file import UnreadableFile, read_json_file
from client.text.catalogue import Phrase, tr
from client.text.names import with_full_stop
from core.cards import CARD_NAMES
from core.review.match import Unplayed
from net.connect import DataFolder
from net.types.snapshots import Phase, Snapshot

_VERSION = 1
_OWNER_ONLY = 0o600


class HandKeeper:
    def __init__(self, data_dir: Path) -> None:
        self._folder = DataFolder(data_dir)
        self._kept: object = None

    def follow(self, match: Snapshot) -> str:
        """Saves the hands once the match has a replay. Returns a notice if it could not."""
        ending = match.match_id, match.state_hash
        if match.phase is not Phase.OVER or not match.replay or not match.hands or ending == self._kept:
            return ""
        self._kept = ending
        fields = {"version": _VERSION, "match": match.match_id, "unplayed": dict(match.hands)}
        try:
            self._folder.save(_name(match), json.dumps(fields, indent=2).encode(), _OWNER_ONLY)
        except OSError as error:
            return tr("{file} cannot be saved: {cause}.", file=self._folder.folder / _name(match), cause=error.strerror)
        return ""


def unplayed_cards(data_dir: Path, record: Snapshot) -> tuple[Unplayed, str]:
    """Those that this computer knows, and a notice if their file cannot be used."""
    path = data_dir / _name(record)
    try:
        return (dict(record.hands) if record.hands or not path.exists() else _read(path, record)), ""
    except UnreadableFile as error:
        return {}, " ".join((with_full_stop(error.about(path)), tr("The review uses only the cards that were played.")))


def _name(match: Snapshot) -> str:
    return f"hands/{match.match_id[:16]}.json"


def _read(path: Path, record: Snapshot) -> Unplayed:
    fields, end = read_json_file(path, "hands", _VERSION), record.state
    hands = fields.get("unplayed")
    assert end

    def fits(home: str, cards: object) -> bool:
        if home not in end.players or not isinstance(cards, list):
            return False
        return len(cards) == len(end.hand(home)) and all(card in CARD_NAMES for card in cards)

    if (
        fields.get("match") != record.match_id
        or not isinstance(hands, dict)
        or not all(map(fits, hands, hands.values()))
    ):
        raise UnreadableFile(Phrase("{file} does not hold the cards of this match"))
    return {home: tuple(cards) for home, cards in hands.items()}
