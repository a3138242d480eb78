"""One computer's part in a game, as a state machine. Whoever drives it calls `do_due_work` after each event."""

import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from net.context import BeginMatch, PeerContext, Rejoin
from net.links.manager import LinkManager
from net.links.state import PeerState
from net.lobby.guest import Destination, Guest
from net.lobby.opener import Opener
from net.log.genesis import check_start
from net.log.log import Log
from net.match.match import Match
from net.match.troubles import disk_trouble
from net.storage.journal import Journal, Opening
from net.storage.replay import write_replay
from net.storage.resuming import CannotResume, OpenJournal, open_journal
from net.types.addresses import BadAddress, parse_address
from net.types.adverts import GameAdvert
from net.types.environment import Environment
from net.types.reasons import Reason, Trouble
from net.types.requests import Close, Follow, Join, LobbyPlan, PlayAgain, Request, Resume
from net.types.session import PeerConfig
from net.types.snapshots import Phase, Snapshot
from net.wire.codec import Malformed
from net.wire.handshake import Credentials
from net.wire.identity import LOBBY_ID_SIZE, Identity, lock_from, next_lobby

_logger = logging.getLogger(__name__)


class Idle(PeerState):
    """The state before the first request."""


class Closed(PeerState):
    """The last state. It keeps the snapshot of the one before."""

    def __init__(self, context: PeerContext, last: PeerState, trouble: Trouble) -> None:
        self._context, self._last, shown = context, last, Snapshot(Phase.CLOSED)
        with suppress(Exception):  # This may be the very fault that closes the session.
            shown = last.snapshot()
        self._snapshot = replace(shown, phase=Phase.CLOSED, trouble=trouble, acting=None)

    def enter(self) -> None:
        self._last.leave()
        self._context.links.close_all()
        self._context.env.advertise(None)
        self._context.release_superseded(delete=False)

    def snapshot(self) -> Snapshot:
        return self._snapshot


class Peer:
    def __init__(self, env: Environment, config: PeerConfig) -> None:
        self._env = env
        self._state: PeerState = Idle()
        self.links = LinkManager(env, lambda: self._state)
        self.context = PeerContext(env, config, self.links, self.handle)

    @property
    def match(self) -> Match | None:
        return self._state if isinstance(self._state, Match) else None

    def handle(self, request: Request) -> None:
        """Follow the transition for this request, or else pass it to the state. Only here does the state change."""
        transition = _TRANSITIONS.get((type(self._state), type(request)))
        if transition is None:
            self._state.on_request(request)
        elif state := transition(self, request):
            _logger.info("%s -> %s on %s", *(type(each).__name__ for each in (self._state, state, request)))
            self._state = state
            state.enter()

    def tick(self) -> None:
        self.links.tick()
        self._state.tick()

    def do_due_work(self) -> None:
        state = self._state
        may_send = state.do_due_work()
        if self._state is not state:
            self.do_due_work()
        elif may_send:
            self.links.flush()

    def snapshot(self) -> Snapshot:
        credentials = self.links.credentials
        return replace(
            self._state.snapshot(),
            chat=self.context.chat.lines,
            networked=self.context.networked,
            locked=credentials is not None and credentials.lock != b"",
            addresses=self._env.own_addresses() if self.links.port else (),
            port=self.links.port,
        )

    def _open_lobby(self, plan: LobbyPlan) -> Opener | Closed | None:
        self.context.networked = plan.networked
        if plan.networked and ((closed := self._close_if_unwritable()) or not self.context.listen()):
            return closed
        lobby = self._env.random(LOBBY_ID_SIZE)
        return self._opener(plan, lobby, lock_from(plan.password, lobby), {})

    def _join(self, join: Join) -> Guest | Closed:
        if isinstance(where := join.where, GameAdvert):
            addresses = tuple((host, where.port) for host in where.addresses)
            destination = Destination(addresses, where.lobby, join.password, any_peer=where.phase != "lobby")
        else:
            try:
                destination = Destination((parse_address(where),), password=join.password)
            except BadAddress as error:
                return self._closed(Trouble(error.reason))
        if not destination.addresses:
            return self._closed(Trouble(Reason("no_address")))
        return (self._close_if_unwritable() if join.humans else None) or Guest(self.context, destination, join.humans)

    def _resume(self, resume: Resume) -> Match | Closed | None:
        try:
            return self._resumed_match(open_journal(self._env.disk, resume.journal))
        except CannotResume as error:
            return self._closed(Trouble(error.reason))

    def _rejoin(self, rejoin: Rejoin) -> Match | None:
        if match := self._resumed_match(rejoin.journal):
            match.contacts.add_typed(rejoin.address)
        return match

    def _begin_match(self, begin: BeginMatch) -> Match:
        credentials, journal = self.context.credentials, None
        me = begin.genesis.peer_of(credentials.identity.key)
        if me is not None:
            opening = Opening(begin.genesis, credentials.identity, credentials.lock, self.context.networked)
            journal = Journal(self._env.disk, opening)
            journal.add(["port", self.links.port])
        return Match(self.context, Log(begin.genesis, me), journal, resumed=begin.late)

    def _play_again(self, request: PlayAgain) -> Opener | Guest | Closed | None:
        match = self.match
        if match is None or match.signer is None:
            return None
        if match.contacts.inviter() is not None:
            return self._follow(request)
        genesis, now, lock = match.log.genesis, match.log.now, self.context.credentials.lock
        start = None if now.over else now.state or genesis.start
        plan = LobbyPlan(genesis.game, match.humans, self.context.networked, options=genesis.options, start=start)
        match.signer.sign("next")
        self._leave_for_lobby(match)
        lobby = next_lobby(genesis.lobby, self._env.random(LOBBY_ID_SIZE))
        bots = {seat.home: seat.bot for seat in genesis.seats if seat.bot}
        plan = replace(plan, timer=genesis.timer, spectators=genesis.spectators, switches=genesis.switches)
        return self._opener(plan, lobby, lock or b"", bots)

    def _follow(self, request: Request) -> Guest | None:
        match = self.match
        inviter = match.contacts.inviter() if match else None
        if match is None or inviter is None or not (addresses := match.contacts.addresses_of(inviter)):
            return None
        lobby, lock = match.log.genesis.lobby, self.context.credentials.lock
        self._leave_for_lobby(match)
        return Guest(self.context, Destination(tuple(addresses), after=lobby, lock=lock), match.humans)

    def _close(self, close: Close) -> Closed:
        return self._closed(close.trouble)

    def _closed(self, trouble: Trouble) -> Closed:
        _logger.info("closing: %s", trouble.reason)
        return Closed(self.context, self._state, trouble)

    def _close_if_unwritable(self) -> Closed | None:
        try:
            self._env.disk.check_writable()
        except OSError as error:
            return self._closed(disk_trouble(error, self._env.disk.folder, Reason("needs_disk")))
        return None

    def _opener(self, plan: LobbyPlan, lobby: bytes, lock: bytes, bots: Mapping[str, str]) -> Opener | Closed:
        if plan.start:
            plan = replace(plan, start=(start := plan.start.seen_by(None)))
            try:
                check_start(start)
            except Malformed as error:
                return self._closed(Trouble(Reason("bad_start", cause=str(error))))
        self.links.credentials = Credentials(Identity(self._env.random(32)), lobby, lock)
        return Opener(self.context, plan, bots)

    def _resumed_match(self, saved: OpenJournal) -> Match | None:
        (log, last_port, addresses), opening = saved.restored, saved.opening
        self.context.networked = opening.networked
        self.links.credentials = Credentials(opening.identity, opening.genesis.lobby, opening.lock)
        match = Match(self.context, log, saved.journal, resumed=True)
        match.contacts.restore(addresses)
        if opening.networked and not self.context.listen(last_port):
            match.leave()
            return None
        if self.links.port != last_port:
            match.store.remember(["port", self.links.port])
        return match

    def _leave_for_lobby(self, match: Match) -> None:
        """An unfinished match can still be resumed until the new one begins."""
        self.do_due_work()
        log, journal, chat = match.log, match.store.journal, self.context.chat
        chat.clear()
        if log.now.state is None and not log.void:
            chat.announce(Reason("deal_abandoned", name=log.genesis.name_of(log.now.deal.writer)))
            match.store.save_report("abandoned.replay", write_replay(log, self._env.date()))
        if journal and not match.store.finished:
            self.context.superseded = journal.file
        else:
            match.leave()
        self.links.close_all()
        self.links.dialler.start_afresh()
        self._env.advertise(None)


# Every change of state. Each method gives the next state, or None to leave the state as it is.
_TRANSITIONS: dict[tuple[type[PeerState], type[Request]], Callable[[Peer, Any], PeerState | None]] = {
    (Idle, LobbyPlan): Peer._open_lobby,
    (Idle, Join): Peer._join,
    (Idle, Resume): Peer._resume,
    (Opener, BeginMatch): Peer._begin_match,
    (Guest, BeginMatch): Peer._begin_match,
    (Guest, Rejoin): Peer._rejoin,
    (Match, PlayAgain): Peer._play_again,
    (Match, Follow): Peer._follow,
    **{(state, Close): Peer._close for state in (Idle, Opener, Guest, Match)},
}
