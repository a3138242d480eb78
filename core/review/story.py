"""What happened in a turn that swung the chances. Each story is a fact that the engine or the route search confirms."""

from collections.abc import Iterator
from enum import Enum, auto
from math import inf
from typing import NamedTuple

from core.actions import Action
from core.engine import apply_all
from core.events import Answered, Claimed, Event, Lost, Placed, Returned
from core.navigation.reach import turns_to_land
from core.queries import home_cell
from core.review.chances import chances_in
from core.review.features import stakes
from core.review.reasons import is_gone, is_prize, is_stranded
from core.scoring import stars_of
from core.state import State

_PLANETS_SEARCHED = 2
_LEAST_SHIFT = 0.1  # In points.
_CLOSE = 2  # Turns.


class Fact(Enum):
    """What the player who moved did."""

    CAPTURED = auto()  # From `rival`.
    CAPTURED_BY_CARD = auto()  # It was out of reach without the card.
    COLONIZED = auto()
    COLONIZED_FIRST = auto()  # `rival` was close.
    COLONIZED_STARS = auto()
    COLONIZED_SEVERAL = auto()
    CAME_HOME = auto()
    GUARDED = auto()
    SNATCHED = auto()  # Colonized it with the help of a card, when `rival` would have been first.
    DOOMED_RIVAL = auto()  # With a card, as in the next three.
    CUT_OFF_RIVAL = auto()
    DELAYED_RIVAL = auto()  # By `turns`.
    TOOK_SHORTCUT = auto()  # Which saves `turns`.
    GAINED_IN_RACE = auto()  # On `rival`.
    THREATENED = auto()  # A planet of `rival`'s.
    HEADED_HOME = auto()
    GAINED = auto()
    SWAPPED = auto()  # With `rival`.
    ENDED = auto()
    LOST_SHIP = auto()
    STRANDED_SHIP = auto()
    LEFT_OPEN = auto()  # To `rival`.
    FELL_BEHIND = auto()  # `rival`.
    LOST_WAY = auto()  # The planet is less likely to be reached in time.
    LOST_GROUND = auto()
    MISSED_LANDING = auto()
    MISSED_BETTER = auto()


class Story(NamedTuple):
    fact: Fact
    planet: int | None = None
    rival: str | None = None
    ship: int | None = None
    turns: int = 0


def story_of(before: State, actions: tuple[Action, ...], gain: float, fell: bool) -> Story:
    """`gain` is the change in the chance of the player who moved, and `fell` says that this is the news."""
    after, events = apply_all(before, actions)
    player = before.actor
    if any(isinstance(event, Answered) and event.accepted for event in events):
        return Story(Fact.SWAPPED, rival=before.turn)
    if after.over:
        return next(_landings(before, events), Story(Fact.ENDED)) if not fell else Story(Fact.ENDED)
    if fell:
        return next(_setbacks(player, before, after, events), Story(Fact.LOST_GROUND))
    return next(_successes(player, before, after, events, gain), Story(Fact.GAINED))


def _successes(player: str, before: State, after: State, events: list[Event], gain: float) -> Iterator[Story]:
    placed, bare = any(isinstance(event, Placed) for event in events), after._replace(board=before.board)
    captures = any(isinstance(event, Claimed) and event.loser for event in events)
    if placed and not captures and chances_in(after)[player] - chances_in(bare)[player] > gain / 2:
        yield from _hindrances(player, bare, after)
    yield from _landings(before, events)
    for at in _most_shifted(player, before, after):
        turns, owner = turns_to_land(after, player, at), after.owners[after.board.planet_at[at]]
        if turns is None:
            continue
        if placed and (saved := (turns_to_land(before, player, at) or 0) - 1 - turns) > 0:
            yield Story(Fact.TOOK_SHORTCUT, at, turns=saved)
        if not turns:
            yield Story(Fact.GUARDED, at)
        elif after.board.planets[after.board.planet_at[at]].home == player:
            yield Story(Fact.HEADED_HOME, at)
        elif owner and owner not in after.side(player):
            yield Story(Fact.THREATENED, at, owner)
        elif rival := _soonest_rival(after, player, at):
            yield Story(Fact.GAINED_IN_RACE, at, rival[1])
    if placed:
        yield from _hindrances(player, bare, after)


def _landings(before: State, events: list[Event]) -> Iterator[Story]:
    claims = [event for event in events if isinstance(event, Claimed)]
    placed = any(isinstance(event, Placed) for event in events)
    by_card = [claim for claim in claims if placed and turns_to_land(before, claim.player, claim.at) != 1]
    for claim in claims:
        if claim.loser:
            yield Story(Fact.CAPTURED_BY_CARD if claim in by_card else Fact.CAPTURED, claim.at, claim.loser)
    for claim in by_card:
        rival = _soonest_rival(before, claim.player, claim.at)
        if rival and rival[0] < (turns_to_land(before, claim.player, claim.at) or inf):
            yield Story(Fact.SNATCHED, claim.at, rival[1])
    if len(claims) > 1:
        yield Story(Fact.COLONIZED_SEVERAL)
    for claim in claims:
        rival = _soonest_rival(before, claim.player, claim.at)
        if rival and rival[0] <= _CLOSE:
            yield Story(Fact.COLONIZED_FIRST, claim.at, rival[1])
        starred = stars_of(before, before.board.planets[before.board.planet_at[claim.at]])
        yield Story(Fact.COLONIZED_STARS if starred else Fact.COLONIZED, claim.at)
    yield from (Story(Fact.CAME_HOME, home_cell(before, e.player)) for e in events if isinstance(e, Returned))


def _hindrances(player: str, bare: State, after: State) -> Iterator[Story]:
    """What the card does to the rivals. `bare` is the position without it."""
    for number, ship in enumerate(after.ships):
        if ship.owner not in after.side(player) and is_gone(after, number) and not is_gone(bare, number):
            yield Story(Fact.DOOMED_RIVAL, rival=ship.owner, ship=number)
    for at in _most_shifted(player, bare, after):
        if soonest := _soonest_rival(bare, player, at):
            then, rival = soonest
            now = turns_to_land(after, rival, at)
            if now is None:
                yield Story(Fact.CUT_OFF_RIVAL, at, rival)
            elif now > then:
                yield Story(Fact.DELAYED_RIVAL, at, rival, turns=now - then)


def _setbacks(player: str, before: State, after: State, events: list[Event]) -> Iterator[Story]:
    yield from (Story(Fact.LOST_SHIP, ship=event.ship) for event in events if isinstance(event, Lost))
    for number in before.fleet(player):
        if is_stranded(after, number) and not is_stranded(before, number):
            yield Story(Fact.STRANDED_SHIP, ship=number)
    for at in _most_shifted(player, after, before):
        owner, rival = after.owners[after.board.planet_at[at]], _soonest_rival(after, player, at)
        if rival and owner in after.side(player):
            yield Story(Fact.LEFT_OPEN, at, rival[1])
        if rival and not owner and rival[0] <= (turns_to_land(after, player, at) or rival[0]):
            yield Story(Fact.FELL_BEHIND, at, rival[1])
        if is_prize(after, player, at):
            yield Story(Fact.LOST_WAY, at)


def _most_shifted(player: str, worse: State, better: State) -> list[int]:
    old, new = stakes(worse, player), stakes(better, player)
    shifts = sorted(((new[at] - old[at], at) for at in new), reverse=True)
    return [at for shift, at in shifts[:_PLANETS_SEARCHED] if shift >= _LEAST_SHIFT]


def _soonest_rival(state: State, player: str, at: int) -> tuple[int, str] | None:
    """Of those who want to land there, with the turns that it needs."""
    rivals = (other for other in state.rivals(player) if is_prize(state, other, at))
    return min(((turns, other) for other in rivals if (turns := turns_to_land(state, other, at))), default=None)
