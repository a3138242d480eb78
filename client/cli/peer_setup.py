"""Opens the session that a command's flags ask for."""

import time
from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from client.errors import BadInput, JudgedWrong
from client.text.network import explain
from client.text.reasons import sentence
from core.setup import SeatingFault, seating_fault
from net import connect
from net.connect import LINK_VERSION, DataFolder, Discovery, unfinished_matches, unusable_journals
from net.types.addresses import BadAddress
from net.types.adverts import GameAdvert
from net.types.invite import parse_destination
from net.types.requests import InviteFriend, LobbyPlan
from net.types.session import PeerConfig, Session
from net.types.snapshots import Human
from net.types.text import clean_name

_SEARCH_TIME = 10.0


def config_from(arguments: Namespace) -> PeerConfig:
    return PeerConfig(
        data_dir=arguments.data_dir,
        port=arguments.port,
        interface=arguments.interface,
        discovery=not arguments.no_discovery,
        pace=arguments.pace,
        patience=arguments.patience,
    )


def open_session(arguments: Namespace) -> Session:
    """For a peer without a window. Blocks while it looks for a game."""
    computer = config_from(arguments)
    if arguments.command == "watch":
        where = _destination(arguments, to_play=False)
        return connect.join(computer, where, (), arguments.password, or_any=True, name=arguments.name or "")
    check_folder(computer)
    if arguments.command == "resume":
        return connect.resume(computer, newest_journal(computer))
    people = (Human(bot_name(arguments)),)
    if arguments.command == "join":
        return connect.join(computer, _destination(arguments, to_play=True), people, arguments.password, or_any=True)
    check_seats(arguments)
    game, seats = arguments.game or f"{people[0].name}'s game", arguments.players
    plan = LobbyPlan(
        game, people, options=arguments.options, password=arguments.password, least_seats=seats, most_seats=seats
    )
    return connect.open_lobby(computer, replace(plan, named=bool(arguments.game), invite=invite_from(arguments)))


def invite_from(arguments: Namespace) -> InviteFriend | None:
    return None if arguments.invite is False else InviteFriend(arguments.invite, arguments.wants_password)


def bot_name(arguments: Namespace) -> str:
    return clean_name(arguments.name or "") or f"{arguments.bot.partition(':')[0].capitalize()} bot"


def check_seats(arguments: Namespace) -> None:
    """For `host`. In the window more may come than are waited for, so there the teams need not be even yet."""
    fault = seating_fault(arguments.players, arguments.options)
    if fault and (arguments.bot or fault is not SeatingFault.UNEVEN_TEAMS):
        raise BadInput(f"--players is {arguments.players}, but {fault.value}")


def check_folder(computer: PeerConfig) -> None:
    try:
        DataFolder(computer.data_dir).check_writable()
    except OSError as error:
        raise BadInput(f"Cannot write to the data folder {computer.data_dir}: {error.strerror}.") from None


def newest_journal(computer: PeerConfig) -> Path:
    for saved in unfinished_matches(computer.data_dir):
        if not saved.daily:  # No bot may use up the player's try.
            return saved.path
    for complaint in unusable_journals(computer.data_dir):
        raise BadInput(sentence(complaint))
    raise JudgedWrong(f"There is no unfinished match in {computer.data_dir} that is not already open.")


def checked_address(typed: str | None) -> str | None:
    try:
        if typed is not None:
            parse_destination(typed)
    except BadAddress as error:
        raise BadInput(sentence(error.reason)) from None
    return typed


def _destination(arguments: Namespace, *, to_play: bool) -> str | GameAdvert:
    if address := checked_address(arguments.address):
        return address
    if arguments.no_discovery:
        raise BadInput("--no-discovery needs an address to go to")
    return _search(arguments, to_play)


def _search(arguments: Namespace, to_play: bool) -> GameAdvert:

    def is_open(game: GameAdvert) -> bool:
        return game.free_seats > 0 if to_play else game.phase != "over"

    give_up_at = time.monotonic() + _SEARCH_TIME
    with closing(Discovery(arguments.interface)) as discovery:
        while time.monotonic() < give_up_at:
            for game in filter(is_open, discovery.games()):
                if game.protocol == LINK_VERSION and game.fits(arguments.password):
                    return game
            time.sleep(0.05)
        others = discovery.games()
    for game in others:
        if is_open(game) or game.protocol != LINK_VERSION:
            return game  # It will refuse us, and say why.
    raise JudgedWrong("No game on this network has room for you." if others else " ".join(explain("none found")))
