"""Version 1.1 kept a daily board under way as a list of turns in progress.json. This makes a journal of it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from core.actions import Action
from core.daily import BOT, FIRST_BOT_LEVEL, PLAYER
from core.options import PRESETS_OF_VERSION_1
from net.deal.dealer import Dealer
from net.log.genesis import Genesis, SeatConfig, clean_game_name
from net.log.hands import turn_payload
from net.log.log import Log
from net.log.state import Rejected
from net.storage.folder import DataFolder
from net.storage.journal import Journal, JournalHeader, JournalSummary
from net.types.switches import Switches
from net.types.text import clean_name
from net.wire.codec import digest
from net.wire.identity import LOBBY_ID_SIZE, Identity


def save_old_daily(data_dir: Path, game: str, name: str, day: str, turns: Iterable[Sequence[Action]]) -> None:
    """Raises OSError. The day decides the file's name, so doing it twice leaves one journal."""
    identity, lobby = Identity(digest("old daily", day)), digest("old daily lobby", day, size=LOBBY_ID_SIZE)
    seats = SeatConfig(clean_name(name), PLAYER, 0), SeatConfig("Normal bot", BOT, 0, FIRST_BOT_LEVEL)
    rules = PRESETS_OF_VERSION_1["quick"], 0, False, None
    genesis = Genesis(lobby, clean_game_name(game), *rules, (identity.key,), seats, switches=Switches(daily=day))
    log, dealer = Log(genesis, 0), Dealer(identity.secret, genesis.id, 0)
    journal = Journal(DataFolder(data_dir), JournalHeader(genesis, identity, b"", networked=False))
    with suppress(Rejected):  # An edited file: play on from its last legal turn.
        for actions in turns:
            if not log.now.over:
                journal.add(log.write(identity, "action", turn_payload(dealer, log.now, actions)).value)
    assert log.now.state
    try:
        journal.commit(JournalSummary(log.now.state.round))
    finally:
        if journal.file:
            journal.file.close()
