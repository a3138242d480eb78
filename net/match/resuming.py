"""Picking a match up again from its journal."""

from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from net.links.station import Station
from net.log.log import Log
from net.log.records import read_record
from net.match.match import Match
from net.storage.blocks import Unreadable
from net.storage.journal import Contents, Journal, read_journal
from net.views import Trouble
from net.wire.codec import Malformed
from net.wire.handshake import Credentials
from net.wire.shapes import Address, as_address, as_index, as_list, as_port, expect


class CannotResume(Exception):
    def __init__(self, trouble: Trouble, *, damaged: bool = False) -> None:
        super().__init__(trouble.text)
        self.trouble = trouble
        self.damaged = damaged


class Restored(NamedTuple):
    log: Log
    port: int
    addresses: list[tuple[int, Address, bool]]


def resume_match(station: Station, path: Path, *, even_if_finished: bool = True) -> Match:
    """Raises CannotResume, leaving the file and the station as they were."""
    try:
        with ExitStack() as on_failure:
            file = station.world.disk.open_journal(path)
            on_failure.callback(file.close)
            contents = read_journal(file.read())
            if contents.progress.finished and not even_if_finished:
                raise CannotResume(Trouble("That match is over."))
            restored = restore(contents)
            on_failure.pop_all()
    except BlockingIOError:
        raise CannotResume(Trouble("Another copy of the game has that match open.")) from None
    except OSError as error:
        raise CannotResume(Trouble("The saved match cannot be opened.", detail=f"{error.strerror}: {path}")) from None
    except Unreadable as error:
        detail = f"Playing on from it is not safe. You can still watch the match. The file is {path}"
        raise CannotResume(Trouble(f"The saved match {error}.", detail=detail), damaged=True) from None
    opening = contents.opening
    station.networked = opening.networked
    station.board.credentials = Credentials(opening.identity, opening.genesis.lobby, opening.lock)
    match = Match(station, restored.log, Journal(station.world.disk, opening, file, contents), resumed=True)
    match.contacts.restore(restored.addresses)
    match.enter()
    if opening.networked and station.listen(restored.port) and station.board.port != restored.port:
        match.keeper.remember(["port", station.board.port])
    return match


def restore(contents: Contents) -> Restored:
    """Checks every record again. Raises Unreadable."""
    genesis = contents.opening.genesis
    log, port, addresses = Log(genesis, genesis.peer_of(contents.opening.identity.key)), 0, []
    try:
        for item in contents.items():
            if item[:1] == ["port"]:
                port = as_port(as_list(item, 2)[1])
            elif item[:1] == ["address"]:
                _, peer, host, their_port, first_hand = as_list(item, 5)
                addresses.append((as_index(peer, len(genesis.roster)), as_address(host, their_port), bool(first_hand)))
            else:
                form, *fields = as_list(item, 3)
                expect(log.receive(read_record(genesis, form, fields)), "a record is out of place")
    except Malformed:
        raise Unreadable("is damaged") from None
    return Restored(log, port, addresses)
