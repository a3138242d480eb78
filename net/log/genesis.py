"""What the players agreed on: the root of the log. In the lobby the same value is the draft."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from core.bots.levels import LEVELS
from core.daily import BOT, BOT_LEVELS, PLAYER
from core.errors import InvalidNotation
from core.notation.options import read_options, write_options
from core.notation.read_position import read_position
from core.notation.write_position import write_position
from core.options import Options
from core.setup import SeatingFault, Setup, cards_off_board, seating_fault, setup_for
from core.state import ALL_HOMES, State
from net.types.switches import Switches
from net.types.text import LONGEST_GAME_NAME, LONGEST_NAME, clean_chat, clean_name
from net.wire.codec import Malformed, digest, ordered
from net.wire.identity import LOBBY_ID_SIZE
from net.wire.shapes import WIRE_SEATS, as_bytes, as_index, as_list, as_text, as_word, expect
from net.wire.versions import LOG_VERSION, RULES_ID

STAND_IN = "normal"  # The level of a bot that plays for an absent person.
LONGEST_TIMER = 86400
_LAST_ROUND = 1 << 30
_NAMED = "named"  # Written among the switches.
_TEXTS = ("daily", "table")  # And so are these, each before a space and its text.
_FLAGS = {name for name, default in Switches._field_defaults.items() if isinstance(default, bool)}


class OtherVersion(Malformed):
    """A genesis with a log version, a rules id, a house rule or a switch that this build does not know."""


class SeatConfig(NamedTuple):
    name: str
    home: str
    peer: int
    bot: str | None = None
    side: int | None = None  # Written only if there are teams.

    @property
    def value(self) -> list[Any]:
        return list(self[:-1] if self.side is None else self)


@dataclass(frozen=True)
class Genesis:
    lobby: bytes
    game: str
    options: Options
    timer: int
    spectators: bool
    start: State | None
    roster: tuple[bytes, ...]
    seats: tuple[SeatConfig, ...]
    log_version: int = LOG_VERSION
    switches: Switches = field(default_factory=Switches)
    named: bool = False  # The host typed the game's name. Otherwise it is made from their own.

    @cached_property
    def value(self) -> list[Any]:
        start = None if self.start is None else ordered(write_position(self.start))
        rules = [ordered(write_options(self.options)), self.timer, int(self.spectators), start]
        versions = [self.log_version, RULES_ID]
        value = [*versions, self.lobby, *rules, list(self.roster), [seat.value for seat in self.seats], self.game]
        flipped = [name for name in _FLAGS if getattr(self.switches, name) != Switches._field_defaults[name]]
        flipped += [f"{name} {text}" for name in _TEXTS if (text := getattr(self.switches, name))]
        flipped += [_NAMED] * self.named
        return [*value, sorted(flipped)] if flipped else value

    @cached_property
    def id(self) -> bytes:
        return digest("genesis", self.value)

    @cached_property
    def setup(self) -> Setup:
        return setup_for([seat.home for seat in self.seats], self.options)

    @cached_property
    def deck(self) -> list[str]:
        return self.setup.cards_left(self.start.board.cards if self.start else ())

    @cached_property
    def dealt_to(self) -> tuple[int, ...]:
        """The seat that takes each dealt position."""
        sizes = [len(self.start.hand(c.home)) if self.start else self.setup.cards_each for c in self.seats]
        return tuple(seat for seat, size in enumerate(sizes) for _ in range(size))

    @property
    def homes_by_side(self) -> list[str]:
        return [seat.home for seat in sorted(self.seats, key=lambda seat: seat.side or 0)]

    @property
    def fault(self) -> SeatingFault | None:
        """Why a match cannot start with these seats."""
        if self.start:
            return None
        sizes = {sum(seat.side == side for seat in self.seats) for side in range(self.options.teams)}
        return seating_fault(len(self.seats), self.options) or (SeatingFault.UNEVEN_TEAMS if len(sizes) > 1 else None)

    def continues(self, position: State) -> bool:
        """Whether it goes on with the game of that position, however many turns later. Each game has its own layout."""
        return self.start is not None and self.start.board.planets == position.board.planets

    def seat_of(self, home: str) -> int:
        return [seat.home for seat in self.seats].index(home)

    def peer_of(self, key: bytes) -> int | None:
        return self.roster.index(key) if key in self.roster else None

    def humans_of(self, peer: int | None) -> list[SeatConfig]:
        return [seat for seat in self.seats if seat.peer == peer and not seat.bot]

    def speaker(self, peer: int, state: State | None = None) -> SeatConfig:
        """Who speaks for a computer: the person on turn there, or else the first."""
        people = self.humans_of(peer) or [seat for seat in self.seats if seat.peer == peer]
        return next((seat for seat in people if state and seat.home == state.actor), people[0])

    def name_of(self, peer: int) -> str:
        return self.speaker(peer).name

    def own_name(self, seat: SeatConfig) -> str:
        """Without the number that the lobby gives the second Sam at a table."""
        before = [other.name for other in self.seats[: self.seats.index(seat)]]
        return next((name for name in before if distinct_name(name, before) == seat.name), seat.name)

    def advertised_name(self, *, locked: bool) -> str:
        return "" if locked and not self.named else self.game


def read_genesis(value: Any, *, draft: bool = False) -> Genesis:
    """A `draft` may have a single seat."""
    log_version = _read_version(as_list(value))
    _, _, lobby, options, timer, spectators, start, roster, seats, game = as_list(value[:10], 10)
    flipped = {as_text(name, LONGEST_NAME) for name in as_list(value[10])} if value[10:] else set()
    keys = tuple(as_bytes(key, 32) for key in as_list(roster, most=WIRE_SEATS))
    try:
        genesis = Genesis(
            lobby=as_bytes(lobby, LOBBY_ID_SIZE),
            game=clean_game_name(as_text(game, LONGEST_GAME_NAME)),
            options=read_options(options),
            timer=as_index(timer, LONGEST_TIMER + 1),
            spectators=bool(as_index(spectators, 2)),
            start=None if start is None else read_position(start),
            roster=keys,
            seats=tuple(_read_seat(seat, len(keys)) for seat in as_list(seats, most=WIRE_SEATS)),
            log_version=log_version,
            switches=_read_switches(flipped - {_NAMED}),
            named=_NAMED in flipped,
        )
    except InvalidNotation as error:
        raise Malformed(str(error)) from None
    expect(genesis.value == value, "the genesis is not written out in full")
    homes = {seat.home for seat in genesis.seats}
    expect(len(homes) == len(genesis.seats) >= (1 if draft else 2), "a match needs two to six different homes")
    expect(len(set(keys)) == len(keys) == len({c.peer for c in genesis.seats}), "each peer needs a key and a seat")
    if genesis.switches.daily:
        _check_daily(genesis)
    sides: Collection[int | None] = range(genesis.options.teams) or [None]
    expect(all(seat.side in sides for seat in genesis.seats), "a seat is on no team of this match")
    if not draft and genesis.fault:
        raise Malformed(genesis.fault.value)
    if genesis.start:
        check_start(genesis.start)
        expect(genesis.start.options == genesis.options, "the position has other house rules")
        expect(set(genesis.start.players) == homes, "the seats are not those of the position")
        teams = ({seat.home for seat in genesis.seats if seat.side == side} for side in range(genesis.options.teams))
        expect(all(team in map(set, genesis.start.teams) for team in teams), "the teams are not those of the position")
    return genesis


def check_start(start: State) -> None:
    expect(not start.over, "the game is already over in that position")
    expect(start == start.seen_by(None), "the position shows a hand")
    cards = len(cards_off_board(start))
    expect(sum(map(len, start.hands)) <= cards, "the position has more cards than the deck")
    expect(all(len(start.fleet(player)) <= 2 for player in start.players), "a player has more than two ships")
    expect(max(start.round, start.deadline) < _LAST_ROUND, "the position's round is too high")


def clean_game_name(text: str) -> str:
    """Room for a player's whole name and a few words."""
    return clean_chat(text)[:LONGEST_GAME_NAME].rstrip()


def distinct_name(name: str, taken: Collection[str]) -> str:
    numbered = (clean_name(f"{name[: LONGEST_NAME - 2]} {number}") for number in count(2))
    return name if name not in taken else next(other for other in numbered if other not in taken)


def _read_version(value: list[Any]) -> int:
    log_version, rules_id, _, options = (value + [None] * 4)[:4]
    later_rule = type(options) is dict and not options.keys() <= set(Options._fields)
    if log_version not in range(1, LOG_VERSION + 1) or rules_id != RULES_ID or later_rule:
        raise OtherVersion("it was made by another version of the game")
    return int(log_version)


def _read_switches(flipped: set[str]) -> Switches:
    """From the names of those that are not at their default."""
    texts: dict[str, Any] = {name: text for name, _, text in (each.partition(" ") for each in flipped - _FLAGS)}
    if not texts.keys() <= set(_TEXTS):
        raise OtherVersion("it was made by another version of the game")
    flags: dict[str, Any] = {name: not Switches._field_defaults[name] for name in flipped & _FLAGS}
    return Switches(**flags, **texts)


def _check_daily(genesis: Genesis) -> None:
    """Its hands are no secret, so nobody may be led into it over a network."""
    seats = [(seat.home, seat.peer, seat.bot) for seat in genesis.seats]
    tables = [[(PLAYER, 0, None), (BOT, 0, level)] for level in BOT_LEVELS]
    expect(seats in tables and not genesis.start, "a daily board is played alone")
    try:
        date.fromisoformat(genesis.switches.daily)
    except ValueError:
        raise Malformed("the daily board has no date") from None


def _read_seat(value: Any, peers: int) -> SeatConfig:
    name, home, peer, bot = as_list(as_list(value, most=5)[:4], 4)
    side = as_index(value[4], WIRE_SEATS) if value[4:] else None
    expect(clean_name(as_text(name, LONGEST_NAME)), "a name is empty")
    level = None if bot is None else as_word(bot, LEVELS)
    return SeatConfig(clean_name(name), as_word(home, ALL_HOMES), as_index(peer, peers), level, side)
