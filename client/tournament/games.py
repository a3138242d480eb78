"""Games between bots. Each follows from the tournament's seed and its own number alone."""

from collections.abc import Callable
from contextlib import ExitStack
from time import process_time
from typing import NamedTuple

from client.tournament.pace import Pace
from client.tournament.program import BotFailure, BuiltIn, Player, make_player
from core.engine import apply
from core.navigation.chart import chart_of
from core.options import LONGEST_CLOCK, Options
from core.scoring import deciding_field, side_standing
from core.setup import deal_openly, new_game
from core.state import ALL_HOMES, State

# With no clock, a game is scored as it stands this many rounds after the last colonization.
CUT_OFF_ROUNDS = LONGEST_CLOCK + 1
_STAND_IN = "easy"


class Tournament(NamedTuple):
    bots: tuple[str, ...]
    games: int
    seed: int
    options: Options
    timed: bool = False


class Game(NamedTuple):
    """Bots are numbered by their place in `Tournament.bots`."""

    number: int
    order: tuple[int, ...]
    winners: tuple[int, ...]
    forfeits: dict[int, str]  # With the cause.
    ending: str  # "conquest", "clock", "cut_off" or "forfeit".
    decided_by: str  # The field of Standing that put the winner first, "shared" or "forfeit".
    rounds: int
    think_ms: tuple[list[int], ...]  # The CPU time of each turn of each built-in bot, if timed.
    pace: Pace


class Abandoned(Exception):
    pass


def play_game(tournament: Tournament, number: int, abandoned: Callable[[], bool] = bool) -> Game:
    count = len(tournament.bots)
    seed = f"{tournament.seed} {number}".encode()
    state = deal_openly(new_game(seed, ALL_HOMES[:count], tournament.options), seed)
    order = _seating(number, count, tournament.options.teams or count)
    bot_of = dict(zip(state.players, order, strict=True))
    forfeits: dict[int, str] = {}
    sides = list(state.sides)  # Those with no forfeit.
    think_ms: tuple[list[int], ...] = tuple([] for _ in order)
    pace = Pace()
    with ExitStack() as cleanup:
        players = [make_player(spec, seed) for spec in tournament.bots]
        for player in players:
            cleanup.callback(player.close)
        while not (ending := "forfeit" if len(sides) == 1 else _ending(state)):
            if abandoned():
                raise Abandoned
            bot = bot_of[state.actor]
            try:
                state = _take_turn(state, players[bot], pace, think_ms[bot] if tournament.timed else None)
            except BotFailure as failure:
                forfeits[bot] = str(failure)
                sides = [side for side in sides if state.actor not in side]
                players[bot] = make_player(_STAND_IN, seed)  # So that the others can finish their game.
    standings = sorted((side_standing(state, side[0]) for side in sides), reverse=True)
    best = [side for side in sides if side_standing(state, side[0]) == standings[0]]
    winners = tuple(bot_of[player] for side in best for player in side)
    decided_by = "forfeit" if ending == "forfeit" else deciding_field(*standings[:2]) or "shared"
    return Game(number, order, winners, forfeits, ending, decided_by, state.round, think_ms, pace)


def _seating(number: int, bots: int, sides: int) -> tuple[int, ...]:
    """The bots in turn order. Neighbours in the list are partners, and both the sides and their members rotate."""
    size = bots // sides
    return tuple((seat + number) % sides * size + (seat // sides + number // sides) % size for seat in range(bots))


def _ending(state: State) -> str | None:
    return state.over or ("cut_off" if state.round > state.deadline + CUT_OFF_ROUNDS else None)


def _take_turn(state: State, player: Player, pace: Pace, think_ms: list[int] | None) -> State:
    if think_ms is not None:
        chart_of.cache_clear()  # Or one bot would be timed on another's work.
    started = process_time()
    actions = player.plan_turn(state.seen_by(state.actor))
    if think_ms is not None and isinstance(player, BuiltIn):
        think_ms.append(round(1000 * (process_time() - started)))
    for action in actions:
        before, (state, _) = state, apply(state, action)
        pace.count(before, action, state)
    return state
