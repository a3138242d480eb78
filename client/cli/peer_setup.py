"""From a command's flags to a table."""

import time
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from client.errors import BadInput, JudgedWrong
from net import tables
from net.lan.addresses import BadAddress, parse_address
from net.lan.adverts import PROTOCOL, GameAdvert
from net.lan.diagnosis import explain
from net.runtime.live_table import LiveTable
from net.table import Computer, LobbyPlan
from net.text import clean_name
from net.views import Human

_SEARCH_TIME = 10.0


def computer_from(arguments: Namespace) -> Computer:
    return Computer(
        data_dir=arguments.data_dir,
        port=arguments.port,
        interface=arguments.interface,
        discovery=not arguments.no_discovery,
        pace=arguments.pace,
        patience=arguments.patience,
    )


def open_table(arguments: Namespace) -> LiveTable:
    """For a peer without a window. Blocks while it looks for a game."""
    computer = computer_from(arguments)
    if arguments.command == "watch":
        return tables.join(computer, _destination(arguments, to_play=False), (), arguments.password)
    _check_folder(computer)
    if arguments.command == "resume":
        return tables.resume(computer, newest_journal(computer))
    level = arguments.bot.partition(":")[0]
    people = (Human(clean_name(arguments.name or "") or f"{level.capitalize()} bot"),)
    if arguments.command == "join":
        return tables.join(computer, _destination(arguments, to_play=True), people, arguments.password)
    game, seats = arguments.game or f"{people[0].name}'s game", arguments.players
    plan = LobbyPlan(
        game, people, options=arguments.options, password=arguments.password, least_seats=seats, most_seats=seats
    )
    return tables.open_lobby(computer, plan)


def _check_folder(computer: Computer) -> None:
    from net.storage.folder import DataFolder

    try:
        DataFolder(computer.data_dir).check_writable()
    except OSError as error:
        raise BadInput(f"Cannot write to the data folder {computer.data_dir}: {error.strerror}.") from None


def newest_journal(computer: Computer) -> Path:
    from net.archive import unfinished_matches, unusable_journals

    for saved in unfinished_matches(computer.data_dir):
        return saved.path
    for complaint in unusable_journals(computer.data_dir):
        raise BadInput(complaint)
    raise JudgedWrong(f"There is no unfinished match in {computer.data_dir} that is not already open.")


def _destination(arguments: Namespace, *, to_play: bool) -> str | GameAdvert:
    if arguments.address is not None:
        try:
            parse_address(arguments.address)
        except BadAddress as error:
            raise BadInput(str(error)) from None
        return str(arguments.address)
    if arguments.no_discovery:
        raise BadInput("--no-discovery needs an address to go to")
    return _search(arguments, to_play)


def _search(arguments: Namespace, to_play: bool) -> GameAdvert:
    from net.lan.discovery import Discovery

    def is_open(game: GameAdvert) -> bool:
        return game.phase == "lobby" and len(game.homes) < game.seats if to_play else game.phase != "over"

    give_up_at = time.monotonic() + _SEARCH_TIME
    with closing(Discovery(arguments.interface)) as discovery:
        while time.monotonic() < give_up_at:
            for game in filter(is_open, discovery.games()):
                if game.protocol == PROTOCOL and (arguments.password or not game.locked):
                    return game
            time.sleep(0.05)
        others = discovery.games()
    for game in others:
        if is_open(game) or game.protocol != PROTOCOL:
            return game  # It will refuse us, and say why.
    raise JudgedWrong("No game on this network has room for you." if others else " ".join(explain("none found")))
