"""A whole peer as a state machine. Whoever drives it calls `settle` after each event or request."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from core.actions import Action
from core.options import Options
from net.lan.addresses import BadAddress, parse_address
from net.lan.adverts import GameAdvert
from net.links.stage import Closed
from net.links.station import Station
from net.links.switchboard import Switchboard
from net.lobby.guest import Destination, Guest
from net.lobby.lobby import Lobby
from net.lobby.opener import Opener
from net.log.genesis import check_start
from net.match.match import Match
from net.match.resuming import CannotResume, resume_match
from net.match.troubles import disk_trouble
from net.storage.replay import write_replay
from net.table import Computer, LobbyPlan
from net.text import clean_chat
from net.views import Human, Snapshot, Trouble
from net.wire.codec import Malformed
from net.wire.handshake import Credentials
from net.wire.identity import LOBBY_ID_SIZE, Identity, lock_from, next_lobby
from net.world import World


class Node:
    def __init__(self, world: World, computer: Computer) -> None:
        self.board = Switchboard(world)
        self.station = Station(world, computer, self.board)
        self._world = world

    @property
    def match(self) -> Match | None:
        return self.board.stage if isinstance(self.board.stage, Match) else None

    def open_lobby(self, plan: LobbyPlan) -> None:
        self.station.networked = plan.networked
        if plan.networked and not (self._can_save() and self.station.listen()):
            return
        lobby = self._world.random(LOBBY_ID_SIZE)
        self._open(plan, lobby, lock_from(plan.password, lobby), {})

    def join(self, where: str | GameAdvert, humans: Sequence[Human], password: str) -> None:
        if isinstance(where, GameAdvert):
            addresses = tuple((host, where.port) for host in where.addresses)
            destination = Destination(addresses, where.lobby, password, any_peer=where.phase != "lobby")
        else:
            try:
                destination = Destination((parse_address(where),), password=password)
            except BadAddress as error:
                self.station.shut(Trouble(str(error)))
                return
        if not destination.addresses:
            self.station.shut(Trouble("That game gives no address."))
        elif not humans or self._can_save():
            self.board.stage = Guest(self.station, destination, humans)

    def resume(self, path: Path) -> None:
        try:
            resume_match(self.station, path)
        except CannotResume as error:
            self.station.shut(error.trouble)

    def tick(self) -> None:
        self.board.tick()
        self.board.stage.tick()

    def settle(self) -> None:
        if self.board.stage.settle():
            self.board.flush()

    def picture(self) -> Snapshot:
        picture, credentials = self.board.stage.picture(), self.board.credentials
        return replace(
            picture,
            chat=self.station.chat.lines,
            networked=self.station.networked,
            locked=credentials is not None and credentials.lock != b"",
            addresses=self._world.own_addresses() if self.board.port else (),
            port=self.board.port,
        )

    def sit(self, humans: Sequence[Human]) -> None:
        if isinstance(self.board.stage, Lobby):
            self.board.stage.sit(humans)

    def set_ready(self, ready: bool) -> None:
        if isinstance(self.board.stage, Lobby):
            self.board.stage.set_ready(ready)

    def set_rules(self, options: Options, timer: int) -> None:
        if isinstance(self.board.stage, Opener):
            self.board.stage.set_rules(options, timer)

    def set_password(self, password: str) -> None:
        if isinstance(self.board.stage, Opener):
            self.board.stage.set_password(password)

    def set_bot(self, home: str, level: str) -> None:
        if isinstance(self.board.stage, Opener):
            self.board.stage.set_bot(home, level)

    def remove(self, home: str) -> None:
        if isinstance(self.board.stage, Opener):
            self.board.stage.remove(home)

    def say(self, text: str) -> None:
        if text := clean_chat(text):
            self.board.stage.say(text)

    def play(self, actions: Sequence[Action], *, finish: bool = False) -> None:
        if self.match and self.match.member:
            self.match.member.play(actions, finish=finish)

    def vote_to_drop(self) -> None:
        if self.match:
            self.match.vote_to_drop()

    def take_seats_back(self) -> None:
        if self.match and self.match.member:
            self.match.member.take_seats_back()

    def resign(self) -> None:
        if self.match and self.match.member:
            self.match.member.resign()

    def add_address(self, typed: str) -> None:
        try:
            if self.match:
                self.match.contacts.add_typed(parse_address(typed))
        except BadAddress as error:
            self.station.chat.announce(str(error))

    def play_again(self) -> None:
        match = self.match
        if match is None or match.member is None:
            return
        if match.contacts.inviter() is not None:
            self.follow()
            return
        genesis, now, lock = match.log.genesis, match.log.now, self.station.credentials.lock
        start = None if now.over else now.state or genesis.start
        plan = LobbyPlan(genesis.game, _people(match), self.station.networked, options=genesis.options, start=start)
        match.member.sign("next")
        self._leave(match)
        lobby = next_lobby(genesis.lobby, self._world.random(LOBBY_ID_SIZE))
        bots = {chair.home: chair.bot for chair in genesis.chairs if chair.bot}
        self._open(replace(plan, timer=genesis.timer, spectators=genesis.spectators), lobby, lock or b"", bots)

    def follow(self) -> None:
        match = self.match
        inviter = match.contacts.inviter() if match else None
        if match is None or inviter is None:
            return
        lobby, lock = match.log.genesis.lobby, self.station.credentials.lock
        addresses = tuple(dict.fromkeys(match.contacts.addresses_of(inviter)))
        if not addresses:
            return
        self._leave(match)
        destination = Destination(addresses, after=lobby, lock=lock)
        self.board.stage = Guest(self.station, destination, _people(match))

    def close(self, trouble: Trouble | None = None) -> None:
        if not isinstance(self.board.stage, Closed):
            self.station.shut(trouble or Trouble("You left."))

    def _can_save(self) -> bool:
        try:
            self._world.disk.check_writable()
        except OSError as error:
            self.station.shut(disk_trouble(error, self._world.disk.folder, "A match with others needs it."))
            return False
        return True

    def _open(self, plan: LobbyPlan, lobby: bytes, lock: bytes, bots: Mapping[str, str]) -> None:
        if plan.start:
            plan = replace(plan, start=plan.start.seen_by(None))
        try:
            if plan.start:
                check_start(plan.start)
        except Malformed as error:
            self.station.shut(Trouble(f"A match cannot start there: {error}."))
            return
        self.board.credentials = Credentials(Identity(self._world.random(32)), lobby, lock)
        self.board.stage = Opener(self.station, plan, bots)

    def _leave(self, match: Match) -> None:
        """For another lobby. An unfinished match can still be resumed until the new one begins."""
        self.settle()
        log, journal, chat = match.log, match.keeper.journal, self.station.chat
        chat.restart()
        if log.now.state is None and not log.void:
            chat.announce(f"The deal was abandoned, waiting for {log.genesis.name_of(log.now.deal.writer)}.")
            match.keeper.save_report("abandoned.replay", write_replay(log, self._world.date()))
        if journal and not match.keeper.finished:
            self.station.superseded = journal.file
        else:
            match.leave()
        self.board.close_all()
        self.board.dialler.start_afresh()
        self._world.advertise(None)


def _people(match: Match) -> tuple[Human, ...]:
    return tuple(Human(chair.name, chair.home) for chair in match.log.genesis.humans_of(match.log.me))
