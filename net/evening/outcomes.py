"""How the people of a finished match placed among themselves."""

from core.scoring import side_standing
from net.evening.items import Finisher, Outcome, terms_of
from net.log.genesis import Genesis, SeatConfig
from net.log.log import Log
from net.log.notices import Confirmation
from net.storage.blocks import Unreadable
from net.storage.replay import Refuted, read_replay
from net.wire.codec import digest
from net.wire.identity import SERIES_SIZE

_STAND_IN_SHARE = 0.25  # Someone who is away at the end keeps their place if a bot played no more of their turns.


def people_of(genesis: Genesis) -> list[SeatConfig]:
    return [seat for seat in genesis.seats if not seat.bot]


def is_contest(genesis: Genesis) -> bool:
    """Whether people play against people. Partners against bots would all come first, whoever won."""
    return len({_side_of(genesis, seat) for seat in people_of(genesis)}) > 1


def check_replay(data: bytes) -> Outcome | None:
    """None unless every signature, proof and move holds. It takes a while, so it runs in a worker."""
    try:
        return outcome_of(read_replay(data))
    except (Unreadable, Refuted):
        return None


def outcome_of(log: Log) -> Outcome:
    """Partners get their team's place. Bots are left out, and those who gave up share the last place."""
    genesis, now = log.genesis, log.now
    assert now.state and now.over
    merits = {seat: () if _gave_up(log, seat) else side_standing(now.state, seat.home) for seat in people_of(genesis)}
    sides = {seat: _side_of(genesis, seat) for seat in merits}
    standings = {(sides[seat], merit) for seat, merit in merits.items()}
    places = {seat: 1 + sum(other > merit for _, other in standings) for seat, merit in merits.items()}
    people = tuple(
        Finisher(seat.home, genesis.roster[seat.peer], genesis.own_name(seat), place, sides[seat])
        for seat, place in places.items()
    )
    confirmers = log.signers(Confirmation, now.head) & set(now.active)
    return Outcome(
        match=genesis.id,
        head=now.head,
        confirmations=len(confirmers),
        people=people,
        table=genesis.switches.table,
        terms=terms_of(genesis.options, genesis.timer, genesis.switches),
        layout=digest("layout", [planet.at for planet in now.state.board.planets], size=8),
        sitting=genesis.lobby[SERIES_SIZE],
        unanimous=int(len(confirmers | log.resigned) == len(genesis.roster)),
    )


def _side_of(genesis: Genesis, seat: SeatConfig) -> int:
    return genesis.seats.index(seat) if seat.side is None else seat.side


def _gave_up(log: Log, seat: SeatConfig) -> bool:
    if seat.peer in log.now.active:
        return False
    if log.now.drops[seat.peer] is None or seat.peer in log.resigned:
        return True
    steps = zip(log.states, log.states[1:], strict=False)
    turns = [before for before, after in steps if after.actions and before.state and before.state.actor == seat.home]
    return sum(seat.peer not in turn.active for turn in turns) > _STAND_IN_SHARE * len(turns)
