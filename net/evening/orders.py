"""Turning what a person asks for into a signed item, or saying why it cannot be done."""

from dataclasses import replace
from typing import Any

from core.notation.options import write_options
from core.setup import most_seats
from net.evening.draws import next_tables
from net.evening.items import (
    ID_SIZE,
    LAST_STEP,
    MOST_PLAYERS,
    Charter,
    SignedAct,
    acts_of,
    check_item,
    clean_line,
    day_of,
    player_id,
    time_now,
)
from net.evening.ledger import Ledger
from net.evening.tournament import Tournament
from net.types.environment import Outside
from net.types.evening import (
    LONGEST_ANNOUNCEMENT,
    LONGEST_EVENING_NAME,
    Announce,
    Evening,
    Finish,
    Move,
    NameDeputy,
    NextRound,
    Order,
    PauseAll,
    Plan,
    Refusal,
    Rename,
    Strike,
    Withdraw,
)
from net.types.text import clean_name
from net.wire.codec import Malformed, ordered
from net.wire.identity import Identity


class Refused(Exception):
    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


def require(condition: object, refusal: Refusal) -> None:
    if not condition:
        raise Refused(refusal)


def clean_names(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple({name.casefold(): name for name in map(clean_name, names) if name}.values())


def sign_charter(env: Outside, player: Identity, plan: Plan, organiser: str) -> Charter:
    at = time_now(env.date())
    name, rules = clean_line(plan.name, LONGEST_EVENING_NAME), ordered(write_options(plan.options))
    terms = name, rules, plan.timer, plan.rounds, int(plan.switches.routes), int(plan.switches.hints), plan.players
    charter = Charter(player.key, clean_name(organiser), env.random(ID_SIZE), at, day_of(at), *terms)
    try:
        check_item((charter := charter.signed(player)).data)
    except (Malformed, OverflowError):
        raise Refused("bad_plan") from None
    return charter


def sign_rename(env: Outside, player: Identity, ledger: Ledger, rename: Rename) -> SignedAct | None:
    old, new = clean_name(rename.old), clean_name(rename.new)
    step = sum(act.is_rename and act.key == player.key for act in acts_of(ledger.id, ledger.items.values()))
    act = SignedAct(ledger.id, player.key, step, time_now(env.date()), "enter", text=old, names=(new,))
    return act.signed(player) if old and new else None


class Pen:
    """It signs for this computer. Each method may raise Refused."""

    def __init__(self, env: Outside, player: Identity, tournament: Tournament) -> None:
        self._env = env
        self._player = player
        self._tournament = tournament

    def entry(self, party: bytes, names: tuple[str, ...]) -> SignedAct | None:
        """None if that is who has entered already."""
        tournament, key = self._tournament, self._player.key
        last = tournament.parties.get((key, party))
        names = clean_names(tuple(tournament.entered_as(key, name) for name in names))
        if names == (last.names if last else ()):
            return None
        require(len(names) <= most_seats(tournament.plan.options), "table_full")
        players = tournament.entries.keys() | {player_id(key, name) for name in names}
        require(len(players) <= MOST_PLAYERS or not names, "evening_full")
        return self._sign(last, "enter", subject=party, names=names)

    def draw(self, evening: Evening) -> SignedAct:
        require(self._tournament.can_draw, "finished")
        require(tables := next_tables(self._tournament, evening), "too_few")
        return self._order("round", number=len(evening.rounds) + 1, tables=tables)

    def order(self, order: Order, evening: Evening) -> SignedAct:
        tournament = self._tournament
        require(evening.is_organiser if isinstance(order, NameDeputy) else evening.may_organise, "not_organiser")
        match order:
            case NextRound():
                return self.draw(evening)
            case Move(player, table):
                return self._move(evening, player, table)
            case Withdraw(player, withdrawn):
                require(player in tournament.entries, "no_player")
                return self._order("withdraw" if withdrawn else "readmit", subject=player)
            case Strike(match, struck):
                require(any(one.id == match for one in evening.matches), "no_match")
                return self._order("strike" if struck else "restore", subject=bytes.fromhex(match))
            case PauseAll(paused):
                return self._order("pause" if paused else "resume")
            case Announce(text):
                return self._order("announce", text=clean_line(text, LONGEST_ANNOUNCEMENT))
            case NameDeputy(player):
                require(not player or player in tournament.entries, "no_player")
                return self._order("deputy", subject=player)
            case _:
                assert isinstance(order, Finish)
                return self._order("finish", number=len(evening.matches))

    def _move(self, evening: Evening, player: bytes, number: int) -> SignedAct:
        tournament, tables = self._tournament, evening.round.tables if evening.round else ()
        require(tournament.is_in(player), "no_player")
        require(1 <= number <= len(tables), "no_table")
        target, party = tables[number - 1], tournament.entries[player].party
        movers = [one for one, entry in tournament.entries.items() if entry.party == party and tournament.is_in(one)]
        movers = [player] if evening.stage == "final" else movers
        left = [table for table in tables if any(person.player in movers for person in table.people)]
        require(not any(table.state == "playing" or table.match for table in (target, *left)), "table_begun")
        seated = {*movers, *(person.player for person in target.people)}
        require(len(seated) <= most_seats(tournament.plan.options), "table_full")
        return self._order("move", subject=player, text=target.id, number=number, tables=(tuple(movers),))

    def _order(self, deed: str, **fields: Any) -> SignedAct:
        orders = self._tournament.orders
        return self._sign(orders[-1][0] if orders else None, deed, **fields)

    def _sign(self, last: SignedAct | None, deed: str, **fields: Any) -> SignedAct:
        step = min(last.step + 1, LAST_STEP) if last else 0
        act = SignedAct(self._tournament.charter.id, self._player.key, step, time_now(self._env.date()), deed)
        return replace(act, **fields).signed(self._player)
