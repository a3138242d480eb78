"""A better turn than the one played, found from nothing but what its player could see."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from core.actions import Action, End, Offer, Refuel
from core.bots.levels import plan_turn
from core.engine import apply_all
from core.errors import IllegalAction
from core.review.chances import chances_in
from core.review.reasons import Advantage, changes, reason_for, ship_of, steps_of
from core.routes import Route, routes
from core.state import State

_LEAST_GAIN = 0.04
_MOST_ROUTES = 60  # For one ship. Pulsars and wormholes can make thousands.
_MOST_EXPLAINED = 2
# The best of many small changes owes part of its gain to the estimate's errors, so a bot's plan is preferred.
_TRUST_IN_A_CHANGE = 0.5

_Turn = tuple[Action, ...]


class BetterTurn(NamedTuple):
    better: _Turn
    chance: float  # The player's, after the better turn.
    gain: float  # Over the turn played.
    reason: Advantage


def can_be_judged(before: State, actions: _Turn) -> bool:
    """Offering a trade and answering one are not."""
    return not before.pending and isinstance(actions[-1], End | Refuel)


def judge(view: State, actions: _Turn) -> BetterTurn | None:
    """None if no turn is found that is clearly better, for a reason that can be shown."""
    player, view = view.turn, view.seen_by(view.turn)
    played = _played(view, actions)
    to_beat = chances_in(played.state)[player]
    seen, rated = {played.state}, []
    trusted = ((turn, 1.0) for turn in _plans(view))
    for turn, trust in chain(((turn, _TRUST_IN_A_CHANGE) for turn in _changed_turns(view, actions)), trusted):
        with suppress(IllegalAction):
            other = _played(view, turn)
            if other.state not in seen or trust == 1:
                seen.add(other.state)
                chance = chances_in(other.state)[player]
                if chance - to_beat >= _LEAST_GAIN and changes(view, played, other):
                    rated.append((trust * (chance - to_beat), chance, other))
    for _, chance, other in sorted(rated, key=lambda entry: entry[0], reverse=True)[:_MOST_EXPLAINED]:
        if reason := reason_for(view, played, other):
            return BetterTurn(other.actions, chance, chance - to_beat, reason)
    return None


def _played(view: State, actions: _Turn) -> Route:
    after, events = apply_all(view, actions)
    return Route(actions, tuple(events), after)


def _plans(view: State) -> list[_Turn]:
    plans = (plan_turn(level, view, b"") for level in ("hard", "normal"))
    return [plan for plan in dict.fromkeys(plans) if not isinstance(plan[-1], Offer)]


def _changed_turns(view: State, actions: _Turn) -> Iterator[_Turn]:
    """The turn played, with one ship's move changed or the card left out; and refuelling. Some are illegal."""
    steps = [step for step in steps_of(actions) if not isinstance(step[0], Refuel)]
    for number in (*view.fleet(view.turn), None):
        rest = tuple(action for step in steps if ship_of(step) != number for action in step)
        yield (*rest, End())
        if number is not None:
            with suppress(IllegalAction):
                for route in islice(routes(apply_all(view, rest)[0], number), _MOST_ROUTES):
                    yield (*rest, *route.actions, End())
            yield (Refuel(number),)
