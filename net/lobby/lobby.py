"""What the opener and its guests have in common: a draft, and being ready for it."""

from collections.abc import Sequence
from dataclasses import replace

from core.setup import SeatingFault, most_seats
from core.state import ALL_HOMES, HOMES
from net.context import PeerContext
from net.links.link import Link
from net.links.state import PeerState
from net.lobby import reserved
from net.log.genesis import Genesis, SeatConfig
from net.log.snapshots import seats_of
from net.types.reasons import Reason
from net.types.requests import Place, Request, Reservation, SetReady
from net.types.snapshots import Phase, Snapshot, Spectator
from net.wire.messages import Have, Served

_OBSTACLES: dict[SeatingFault | None, Reason] = {
    SeatingFault.NEEDS_TWO_DECKS: Reason("needs_two_decks"),
    SeatingFault.UNEVEN_TEAMS: Reason("uneven_teams"),
}


class Lobby(PeerState):
    def __init__(self, context: PeerContext) -> None:
        self._context = context
        self._links = context.links
        self._draft: Genesis | None = None
        self._ready_peers: Sequence[int] = ()
        self._spectators: tuple[Spectator, ...] = ()
        self._served = Served()
        self._wants_ready = False
        self._unready_reason: Reason | None = None
        self._moving = False  # This computer has asked for other seats, so a change to them is no surprise.
        self._excused: set[str] = set()  # Those whom this player knows that the match may start without.

    def on_request(self, request: Request) -> None:
        if isinstance(request, SetReady):
            self._wants_ready, self._unready_reason = request.ready, None
        elif isinstance(request, Reservation):
            self._note_excuses()

    def send_heartbeat(self, link: Link) -> None:
        link.send(Have())

    def snapshot(self) -> Snapshot:
        draft = self._draft
        if draft is None:
            return Snapshot(Phase.CONNECTING)
        me = self._me(draft)
        ready = set(self._ready_peers) - {me} | ({me} if self._wants_ready else set())
        holders = dict(self._served.holders)
        owners = {config.peer: holders[config.home] for config in draft.seats if config.home in holders}
        seats = tuple(
            replace(seat, holder=owners.get(config.peer, seat.holder))
            if seat.bot
            else replace(seat, ready=config.peer in ready, holder=holders.get(seat.home, ""))
            for seat, config in zip(seats_of(draft, me), draft.seats, strict=True)
        )
        return Snapshot(
            Phase.LOBBY,
            game=draft.game,
            seats=seats,
            options=draft.options,
            timer=draft.timer,
            switches=draft.switches,
            hosting=me == 0,
            spectators=() if me is None else self._spectators,
            may_remove=me == 0,
            unready_reason=self._unready_reason,
            homes=_homes_on_offer(draft),
            awaited=tuple(place.name for place in self._missing() if not place.excused),
            obstacle=_OBSTACLES.get(draft.fault),
            continued=draft.start is not None,
            start=draft.start,
        )

    def _me(self, draft: Genesis) -> int | None:
        return draft.peer_of(self._context.credentials.identity.key)

    @property
    def _reservation(self) -> Reservation | None:
        """A continued match has the seats of its position instead."""
        return None if self._draft and self._draft.start else self._context.reservation

    def _missing(self) -> list[Place]:
        return reserved.missing_from(self._reservation, self._draft) if self._reservation and self._draft else []

    def _keeps_reservation(self, draft: Genesis) -> bool:
        return self._reservation is None or reserved.may_start(self._reservation, draft)

    def _note_excuses(self) -> None:
        """To start without someone is for the players to decide, so they are asked to be ready again."""
        before, self._excused = self._excused, {place.name for place in self._missing() if place.excused}
        if self._excused - before:
            self._wants_ready = False
            self._unready_reason = Reason("may_start_without", names=tuple(sorted(self._excused)))
            self._context.chat.announce(self._unready_reason)
        elif before and not self._excused:
            self._unready_reason = None

    def _note_move(self) -> None:
        self._wants_ready, self._moving = False, True

    def _adopt(self, draft: Genesis) -> None:
        """Readiness is renewed unasked, unless what this player agreed to has changed."""
        old, self._draft = self._draft, draft
        self._note_excuses()
        if old is None:
            return
        ours = [[seat.home for seat in one.humans_of(self._me(one))] for one in (old, draft)]
        reason = None
        if (old.options, old.timer, old.switches) != (draft.options, draft.timer, draft.switches):
            reason = Reason("rules_changed")
        elif old.start != draft.start:
            reason = Reason("start_changed")
        elif all(ours) and ours[0] != ours[1]:
            reason, self._moving = None if self._moving else Reason("seat_changed"), False
        elif _have_other_sides(old, draft) and not self._reservation:
            reason = Reason("teams_changed")
        if reason and self._wants_ready:
            self._wants_ready, self._unready_reason = False, reason
        for seat in _only_in(draft, old):
            self._context.chat.announce(Reason("joined", name=seat.name), seat.home)
        for seat in _only_in(old, draft):
            self._context.chat.announce(Reason("left", name=seat.name), seat.home)


def _homes_on_offer(draft: Genesis) -> tuple[str, ...]:
    taken = {seat.home for seat in draft.seats}
    count = len(HOMES) if draft.start else max(len(HOMES), min(len(taken) + 1, most_seats(draft.options)))
    free = [home for home in ALL_HOMES if home not in taken][: max(0, count - len(taken))]
    return tuple(home for home in ALL_HOMES if home in taken or home in free)


def _have_other_sides(old: Genesis, new: Genesis) -> bool:
    """Someone who only arrives or leaves changes nobody's side."""
    before = {seat.home: seat.side for seat in old.seats}
    return any(before.get(seat.home, seat.side) != seat.side for seat in new.seats)


def _only_in(draft: Genesis, other: Genesis) -> list[SeatConfig]:
    return [draft.speaker(peer) for peer, key in enumerate(draft.roster) if key not in other.roster]
