"""One computer's part in a game, as a state machine. Whoever drives it calls `do_due_work` after each event."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from net.context import (
    BeginMatch,
    CarriedOver,
    EarlierMatch,
    FollowToNextLobby,
    GiveWay,
    OpenNextLobby,
    PeerContext,
    Rejoin,
    ResumeInstead,
    ShowEnding,
)
from net.evening.player import NoPlayerKey, player_identity
from net.links.guesses import Guesses
from net.links.manager import LinkManager
from net.links.refusals import REFUSALS
from net.links.state import PeerState
from net.lobby.guest import Destination, Guest
from net.lobby.opener import Opener
from net.lobby.searching import Searching, may_look_elsewhere
from net.lobby.table_opener import TableOpener
from net.log.genesis import check_start
from net.log.log import Log
from net.log.notices import Invitation
from net.match.match import Match
from net.storage.journal import Journal, JournalHeader
from net.storage.replay import write_replay
from net.storage.resuming import CannotResume, OpenJournal, open_journal
from net.types.addresses import BadAddress
from net.types.adverts import GameAdvert
from net.types.environment import Environment
from net.types.invite import Invite, parse_destination
from net.types.reasons import Reason, Trouble
from net.types.requests import Close, Follow, Join, LobbyPlan, Request, Resume
from net.types.session import PeerConfig
from net.types.snapshots import Phase, Snapshot
from net.types.text import clean_name
from net.wire.codec import Malformed
from net.wire.handshake import Credentials
from net.wire.identity import LOBBY_ID_SIZE, Identity, first_lobby, lock_from, may_keep_identity, next_lobby_id
from net.wire.messages import Moving

# A next lobby that fails in one of these ways has turned nobody out, so its guests go back to where they came from.
_MISHAPS = ("host_lost", "lobby_closed", "other_game", "not_a_game", "refused", "timed_out", "unreachable")
_TOO_LATE = ("begun", "full", "cannot_resume")  # These too, unless only a result lies behind them.
_logger = logging.getLogger(__name__)


class _WayBack(NamedTuple):
    state: Match | Opener
    credentials: Credentials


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
    def __init__(self, env: Environment, config: PeerConfig, guesses: Guesses | None = None) -> None:
        self._env = env
        self._state: PeerState = Idle()
        self._joining: Join | None = None  # Until the first match begins.
        self.links = LinkManager(env, lambda: self._state, guesses)
        self.context = PeerContext(env, config, self.links, self.handle)
        self._plan: LobbyPlan | None = None  # Of the last lobby that this peer opened.
        self._earlier: EarlierMatch | None = None  # From leaving a match until the next begins.
        self._ways_back: list[_WayBack] = []  # For as long.

    @property
    def match(self) -> Match | None:
        return self._state if isinstance(self._state, Match) else None

    def handle(self, request: Request) -> None:
        """Follow the transition for this request, or else pass it to the state. Only here does the state change."""
        kind = Opener if isinstance(self._state, Opener) else type(self._state)
        transition = _TRANSITIONS.get((kind, type(request)))
        if transition is None:
            self.context.follow_evening(request)
            self._state.on_request(request)
        elif state := transition(self, request):
            _logger.info("%s -> %s on %s", *(type(each).__name__ for each in (self._state, state, request)))
            self._state = state
            state.enter()

    def tick(self) -> None:
        self.links.tick()
        self._state.tick()
        left = self._ways_back[-1].state if self._ways_back and isinstance(self._state, Opener) else None
        if isinstance(left, Match) and (instead := left.continuations.finished_instead()):
            self.handle(instead)

    def do_due_work(self) -> None:
        state = self._state
        may_send = state.do_due_work()
        if self._state is not state:
            self.do_due_work()
        elif may_send:
            self.links.flush()

    def snapshot(self) -> Snapshot:
        credentials, invited, shown = self.links.credentials, self.context.invited, self._state.snapshot()
        return replace(
            shown,
            invite=self._invite() if shown.hosting and self.links.port else None,
            invited=invited is not None,
            public=invited.public if invited else None,
            password=self.context.made_password if shown.hosting else "",
            chat=self.context.chat.lines,
            networked=self.context.networked,
            locked=credentials is not None and credentials.is_locked,
            addresses=self._env.own_addresses() if self.links.port else (),
            port=self.links.port,
        )

    def _invite(self) -> Invite:
        credentials, invited, port = self.context.credentials, self.context.invited, self.links.port
        public = [(invited.public[0], invited.public[1] or port)] if invited and invited.public else []
        addresses = dict.fromkeys([*public, *((host, port) for host in self._env.own_addresses())])
        return Invite(tuple(addresses), credentials.identity.key, credentials.lock or b"")

    def _open_lobby(self, plan: LobbyPlan) -> Opener | Closed | None:
        self.context.networked, self.context.reservation = plan.networked, plan.reservation
        if plan.networked and ((closed := self._close_if_unwritable()) or not self.context.listen()):
            return closed
        lobby = first_lobby(self._env.random(LOBBY_ID_SIZE))
        credentials = Credentials(Identity(self._env.random(32)), lobby, lock_from(plan.password, lobby))
        return self._opener(plan, credentials, CarriedOver(ready=plan.ready))

    def _join(self, join: Join) -> Guest | Closed:
        self._joining, self.context.reservation = join, join.reservation
        self.context.name = clean_name(join.humans[0].name if join.humans else join.name)
        if isinstance(where := join.where, GameAdvert):
            addresses = tuple((host, where.port) for host in where.addresses)
            destination = Destination(addresses, where.lobby, join.password)
        else:
            try:
                found = parse_destination(where)
            except BadAddress as error:
                return self._closed(Trouble(error.reason))
            invite, addresses = (found, found.addresses) if isinstance(found, Invite) else (None, (found,))
            destination = Destination(addresses, password=join.password, invite=invite)
        if not destination.addresses:
            return self._closed(Trouble(Reason("no_address")))
        closed = self._close_if_unwritable() if join.humans else None
        return closed or Guest(self.context, destination, join.humans, ready=join.ready)

    def _resume(self, resume: Resume) -> Match | Closed | None:
        try:
            return self._resumed_match(open_journal(self._env.disk, resume.journal))
        except CannotResume as error:
            return self._closed(Trouble(error.reason))

    def _rejoin(self, rejoin: Rejoin) -> Match | None:
        self._joining, self._earlier, self._ways_back = None, None, []
        if match := self._resumed_match(rejoin.journal):
            match.contacts.add_typed(rejoin.address)
        return match

    def _begin_match(self, begin: BeginMatch) -> Match | Opener | Searching:
        joining, self._joining = self._joining, None
        if joining and joining.or_any and begin.wishes:  # It was listed as a lobby, and a seat in one is wanted.
            return Searching(self.context, joining, REFUSALS["begun"])
        credentials, journal = self.context.credentials, None
        me = begin.genesis.peer_of(credentials.identity.key)
        if me is None and self._ways_back and isinstance(self._ways_back[-1].state, Opener):
            return self._go_back(Reason("begun"))
        earlier, self._earlier, self._ways_back = self._earlier, None, []
        if earlier and not begin.genesis.continues(earlier.position):
            earlier = None
            self.context.chat.clear()
        if me is not None:
            opening = JournalHeader(begin.genesis, credentials.identity, credentials.lock, self.context.networked)
            journal = Journal(self._env.disk, opening)
            journal.add(["port", self.links.port])
        match = Match(self.context, Log(begin.genesis, me), journal, resumed=begin.late, earlier=earlier)
        match.wishes = begin.wishes
        return match

    def _open_next_lobby(self, request: OpenNextLobby) -> Opener | Closed:
        match, (identity, lock) = self.match, (self.context.credentials.identity, self.context.credentials.lock)
        assert match and match.signer
        genesis, now, carried = match.log.genesis, match.log.now, request.carried
        start = None if now.over else now.state or genesis.start
        plan = LobbyPlan(genesis.game, match.humans, self.context.networked, options=genesis.options, start=start)
        plan = replace(plan, timer=genesis.timer, spectators=genesis.spectators, switches=genesis.switches)
        plan = replace(plan, named=genesis.named)
        if now.over and genesis.switches.table:  # The table has had its match, so this one is a friendly.
            names = " · ".join(seat.name for seat in genesis.seats if not seat.bot)
            plan = replace(plan, game=names, switches=genesis.switches._replace(table=""))
        if request.lost is not None and self._plan:
            plan = replace(plan, least_seats=self._plan.least_seats, most_seats=self._plan.most_seats)
        match.shared.sign(Invitation())
        self._leave_for_lobby(match, undealt=request.lost is not None)
        lobby = next_lobby_id(genesis.lobby, self._env.random(LOBBY_ID_SIZE))
        if not may_keep_identity(lobby, genesis.lobby):
            identity, carried = Identity(self._env.random(32)), replace(carried, followers={}, seniors={}, ready=False)
        if request.lost is not None:
            self.context.chat.announce(Reason("lost_at_start", name=genesis.name_of(request.lost)))
        return self._opener(plan, Credentials(identity, lobby, lock), carried)

    def _follow(self, request: Follow | FollowToNextLobby) -> Guest | None:
        match, credentials = self.match, self.context.credentials
        inviter = match.contacts.inviter() if match else None
        if match is None or inviter is None:
            self._state.on_request(request)  # The others may be waiting for this computer to open the lobby.
            return None
        addresses = match.contacts.addresses_of(inviter)
        genesis, state, humans = match.log.genesis, match.log.now.state, match.humans
        why = request if isinstance(request, FollowToNextLobby) else FollowToNextLobby()
        destination = Destination(tuple(addresses), after=genesis.lobby, lock=credentials.lock, roster=genesis.roster)
        destination = replace(destination, identity=credentials.identity)
        if why.agreed and state:
            destination = replace(destination, agreed=(genesis, state.seen_by(None)))
            humans = () if match.signer and match.signer.resigned else humans
        self.context.name = match.humans[0].name if match.humans else self.context.name
        self._leave_for_lobby(match, undealt=why.undealt)
        return Guest(self.context, destination, humans)

    def _show_ending(self, ending: ShowEnding) -> Match:
        left = self._give_up_match()
        self.links.credentials = replace(self.context.credentials, lobby=ending.log.genesis.lobby)
        match = Match(self.context, ending.log, None, resumed=True, earlier=left.as_earlier())
        match.wishes = left.humans
        return match

    def _resume_instead(self, request: ResumeInstead) -> Match | Closed | None:
        if isinstance(self._state, Opener):  # It opened the lobby again, for the players that the deal lacked.
            self._state = self._go_back(Reason("lobby_closed"))
        self._give_up_match()
        self.context.release_superseded(delete=False)
        return self._resume(Resume(request.journal))

    def _give_up_match(self) -> Match:
        left = self.match
        assert left
        journal, left.store.journal = left.store.journal, None
        if journal and journal.file:
            journal.file.close(delete=True)
        self._leave_links()
        return left

    def _give_way(self, rival: GiveWay) -> Guest:
        opener, credentials, chat = self._state, self.context.credentials, self.context.chat
        assert isinstance(opener, Opener)
        self._ways_back.append(_WayBack(opener, credentials))
        self.links.broadcast(Moving(rival.address, rival.lobby, rival.key))
        self.links.flush()
        lines = chat.lines
        self._leave_links()
        chat.lines = lines  # Its guests have not left: they come along.
        destination = Destination((rival.address,), rival.lobby, lock=credentials.lock, roster=(rival.key,))
        return Guest(self.context, replace(destination, identity=credentials.identity), opener.humans)

    def _go_back(self, why: Reason) -> Match | Opener:
        state, credentials = self._ways_back.pop()
        self._state = Idle()  # The guest must not hear of its links' end.
        self._leave_links()
        self.links.credentials = credentials
        if isinstance(state, Match):
            self._earlier = None
            if state.store.journal:
                self.context.superseded = None
        state.come_back(why)
        return state

    def _close(self, close: Close) -> Closed:
        if self.match and close == Close():
            self.match.say_goodbye()
        return self._closed(close.trouble)

    def _close_or_look_elsewhere(self, close: Close) -> Match | Opener | Searching | Closed:
        if self._ways_back:
            left, why = self._ways_back[-1].state, close.trouble.reason
            is_over = isinstance(left, Match) and left.log.now.over
            if why.code in _MISHAPS or (why.code in _TOO_LATE and not is_over):
                return self._go_back(why)
        if self._joining and may_look_elsewhere(self._joining, self._state.snapshot(), close.trouble):
            return Searching(self.context, self._joining, close.trouble)
        return self._close(close)

    def _closed(self, trouble: Trouble) -> Closed:
        _logger.info("closing: %s", trouble.reason)
        return Closed(self.context, self._state, trouble)

    def _close_if_unwritable(self) -> Closed | None:
        return self._closed(trouble) if (trouble := self.context.check_disk()) else None

    def _opener(self, plan: LobbyPlan, credentials: Credentials, carried: CarriedOver) -> Opener | Closed:
        if plan.start:
            plan = replace(plan, start=(start := plan.start.seen_by(None)))
            try:
                check_start(start)
            except Malformed as error:
                return self._closed(Trouble(Reason("bad_start", cause=str(error))))
        self.links.credentials, self._plan = credentials, plan
        if not plan.switches.table or plan.start:
            return Opener(self.context, plan, carried)
        try:
            return TableOpener(self.context, plan, carried, player_identity(self._env).key)
        except NoPlayerKey as error:
            return self._closed(Trouble(error.reason))

    def _resumed_match(self, saved: OpenJournal) -> Match | None:
        log, last_port, opening = saved.restored.log, saved.restored.port, saved.opening
        self.context.networked = opening.networked
        self.links.credentials = Credentials(opening.identity, opening.genesis.lobby, opening.lock)
        match = Match(self.context, log, saved.journal, resumed=True)
        match.restore(saved.restored)
        if opening.networked and not self.context.listen(last_port):
            match.leave()
            return None
        if self.links.port != last_port:
            match.store.remember(["port", self.links.port])
        return match

    def _leave_for_lobby(self, match: Match, *, undealt: bool) -> None:
        """An unfinished match can still be resumed until the new one begins, unless there is nothing in it to lose."""
        match.send_what_is_queued()
        log, journal, chat = match.log, match.store.journal, self.context.chat
        if log.now.over:
            self.context.reservation, self.context.paused_by = None, ""
        self._earlier = match.as_earlier()
        if self._earlier is None:
            chat.clear()
        if applicant := match.latecomers.agreed():
            chat.announce(
                Reason("latecomer_admitted", guest=clean_name(applicant.request.name)), applicant.request.home
            )
        if log.now.state is None and not log.void and not undealt:
            chat.announce(Reason("deal_abandoned", name=log.genesis.name_of(log.now.deal.writer)))
            match.store.save_report("abandoned.replay", write_replay(log, self._env.date()))
        is_worthless = undealt and log.genesis.start is None
        if not is_worthless:
            self._ways_back.append(_WayBack(match, self.context.credentials))
        if journal and journal.file and is_worthless:
            journal.file.close(delete=True)
        elif journal and not match.store.finished:
            self.context.release_superseded(delete=False)
            self.context.superseded = journal.file
        else:
            match.leave()
        self._leave_links()

    def _leave_links(self) -> None:
        self.links.close_all()
        self.links.dialler.start_afresh()
        self._env.advertise(None)


# Every change of state. Each method gives the next state, or None to leave the state as it is.
_TRANSITIONS: dict[tuple[type[PeerState], type[Request]], Callable[[Peer, Any], PeerState | None]] = {
    (Idle, LobbyPlan): Peer._open_lobby,
    (Idle, Join): Peer._join,
    (Searching, Join): Peer._join,
    (Idle, Resume): Peer._resume,
    (Opener, BeginMatch): Peer._begin_match,
    (Guest, BeginMatch): Peer._begin_match,
    (Guest, Rejoin): Peer._rejoin,
    (Match, OpenNextLobby): Peer._open_next_lobby,
    (Match, FollowToNextLobby): Peer._follow,
    (Match, Follow): Peer._follow,
    (Match, ShowEnding): Peer._show_ending,
    (Match, ResumeInstead): Peer._resume_instead,
    (Opener, ResumeInstead): Peer._resume_instead,
    (Opener, GiveWay): Peer._give_way,
    (Guest, Close): Peer._close_or_look_elsewhere,
    **{(state, Close): Peer._close for state in (Idle, Opener, Searching, Match)},
}
