"""The parts of a snapshot that follow from the log alone, for live matches, saved ones and replays alike."""

from collections.abc import Callable, Sequence

from net.log.genesis import Genesis
from net.log.log import Log
from net.log.state import LogState
from net.types.snapshots import Phase, Presence, Seat, Snapshot, Turn
from net.wire.shapes import WIRE_SEATS

_ALL_HERE = (Presence.HERE,) * WIRE_SEATS


def seats_of(genesis: Genesis, me: int | None, presences: Sequence[Presence] = _ALL_HERE) -> tuple[Seat, ...]:
    return tuple(
        Seat(seat.home, seat.name, seat.bot, ready=True, holder=genesis.name_of(seat.peer), side=seat.side)
        if seat.bot
        else Seat(
            seat.home,
            seat.name,
            local=seat.peer == me,
            host=seat.peer == 0,
            ready=True,
            presence=presences[seat.peer],
            side=seat.side,
        )
        for seat in genesis.seats
    )


def turn_between(before: LogState, after: LogState) -> Turn:
    assert before.state and after.state and after.state_hash
    what = (before.state.actor, after.actions, after.events)
    return Turn(before.length, *what, before.state, after.state, after.state_hash.hex())


def snapshot_of(log: Log, turns: tuple[Turn, ...], reaches: Callable[[int], bool]) -> Snapshot:
    genesis, now = log.genesis, log.now
    presences = [_presence(log, peer, reaches) for peer in range(len(genesis.roster))]
    phase = _phase(log)
    return Snapshot(
        phase,
        game=genesis.game,
        seats=seats_of(genesis, log.me, presences),
        options=genesis.options,
        timer=genesis.timer,
        switches=genesis.switches,
        spectating=log.me is None,
        match_id=genesis.id.hex(),
        continued=genesis.start is not None,
        awaited=(genesis.name_of(now.deal.writer),) if phase is Phase.DEAL else (),
        dealt=now.deal.progress if phase is Phase.DEAL else 1.0,
        start=log.states[now.deal.written].state,
        turns=turns,
        state_hash=now.state_hash.hex() if now.state_hash else "",
        played_out_from=now.played_out_from,
        confirmed=log.confirmed,
    )


def _phase(log: Log) -> Phase:
    if log.void:
        return Phase.VOID
    if log.now.over:
        return Phase.OVER
    return Phase.PLAYING if log.now.state else Phase.DEAL


def _presence(log: Log, peer: int, reaches: Callable[[int], bool]) -> Presence:
    if peer in log.resigned:
        return Presence.LEFT
    if peer not in log.now.active:
        return Presence.DROPPED if log.now.drops[peer] else Presence.LEFT
    return Presence.HERE if reaches(peer) else Presence.UNREACHABLE
