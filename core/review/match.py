"""The review of a whole match: its chances, and the moments at which they swung most."""

from collections.abc import Callable, Collection, Sequence
from enum import StrEnum, auto
from itertools import pairwise
from operator import call
from typing import Any, NamedTuple

from core.review.chances import LEAST_SWING, Chances, chances_in_each
from core.review.judge import BetterTurn, can_be_judged, judge
from core.review.own_route import is_on_route
from core.review.played import PlayedTurn, Unplayed, position_at
from core.review.reasons import Advantage, Merit, ship_of, steps_of
from core.review.story import Fact, Story, story_of

_LARGEST_SWINGS = 4
_OWN_SUSPECTS = 3
_AVOIDABLE = 0.5
_LEAST_BEST = 0.01
_POSITIONS_A_JOB = 12


class MomentKind(StrEnum):
    """The codes of `review --json`."""

    CAPTURE = auto()
    COLONY = auto()
    HOME = auto()
    CARD = auto()
    COURSE = auto()
    SWAP = auto()
    FINISH = auto()
    SHIP_LOST = auto()
    MISTAKE = auto()
    SETBACK = auto()


_KINDS = {
    MomentKind.CAPTURE: (Fact.CAPTURED, Fact.CAPTURED_BY_CARD),
    MomentKind.COLONY: (Fact.COLONIZED, Fact.COLONIZED_FIRST, Fact.COLONIZED_STARS, Fact.COLONIZED_SEVERAL),
    MomentKind.HOME: (Fact.CAME_HOME, Fact.GUARDED),
    MomentKind.CARD: (Fact.SNATCHED, Fact.DOOMED_RIVAL, Fact.CUT_OFF_RIVAL, Fact.DELAYED_RIVAL, Fact.TOOK_SHORTCUT),
    MomentKind.COURSE: (Fact.GAINED_IN_RACE, Fact.THREATENED, Fact.HEADED_HOME, Fact.GAINED),
    MomentKind.SWAP: (Fact.SWAPPED,),
    MomentKind.FINISH: (Fact.ENDED,),
    MomentKind.SHIP_LOST: (Fact.LOST_SHIP,),
}


class Moment(NamedTuple):
    player: str  # Whose chance it is about: the one who moved, unless only others' swung.
    story: Story
    verdict: BetterTurn | None = None  # For a turn that cost its player, if a better one was found.
    avoidable: bool = False  # That one wins back a good part of the loss.
    routed: bool = False  # For a turn that cost a person: the move at fault is one that the game's own route makes.

    @property
    def planet(self) -> int | None:
        """The one that it is about."""
        return self.verdict.reason.planet if self.verdict and self.story.planet is None else self.story.planet

    @property
    def kind(self) -> MomentKind:
        if self.avoidable and self.story.fact is not Fact.LOST_SHIP:
            return MomentKind.MISTAKE
        return next((kind for kind, facts in _KINDS.items() if self.story.fact in facts), MomentKind.SETBACK)


class Review(NamedTuple):
    chances: list[Chances]  # Before each turn, and at the end.
    moments: dict[int, Moment]  # By the turn's index, in the order of play.
    best_moves: dict[int, Moment]  # Likewise: the turn that gained each player most, even if it is no moment.


def review(
    turns: Sequence[PlayedTurn],
    unplayed: Unplayed,
    people: Collection[str],
    run: Callable[..., Any] = call,
    report: Callable[[float], object] = lambda _: None,
) -> Review:
    """`people` are the players who are no bots.

    `run(function, *arguments)` does each piece of the work, and `report` is told the share that is done.
    """
    states = [turn.before for turn in turns[:1]] + [turn.after for turn in turns]
    chances: list[Chances] = []
    for first in range(0, len(states), _POSITIONS_A_JOB):
        chances += run(chances_in_each, states[first : first + _POSITIONS_A_JOB])
        report(0.4 * len(chances) / len(states))
    movers = [turn.before.actor for turn in turns]
    changes = [{p: new[p] - old[p] for p in new} for old, new in pairwise(chances)]
    gains = [change[mover] for change, mover in zip(changes, movers, strict=True)]
    swings = {index: max(map(abs, change.values())) for index, change in enumerate(changes)}
    largest = sorted((index for index in swings if swings[index] >= LEAST_SWING), key=swings.__getitem__, reverse=True)
    chosen, best = largest[:_LARGEST_SWINGS], _best_turns(turns, gains)
    slips = [index for index in largest if movers[index] in unplayed and gains[index] <= -LEAST_SWING][:_OWN_SUSPECTS]
    wanted = dict.fromkeys([*chosen, *best, *slips])
    found: dict[int, Moment] = {}
    for done, index in enumerate(wanted, 1):
        if index in chosen or index in best or not any(found[slip].verdict for slip in slips if slip in found):
            found[index] = _moment(turns, index, changes[index], unplayed, movers[index] in people, run)
        report(0.4 + 0.6 * done / len(wanted))
    chosen += [index for index in slips if index in found and found[index].verdict][:1]
    return Review(chances, *({index: found[index] for index in sorted(each)} for each in (chosen, best)))


def _best_turns(turns: Sequence[PlayedTurn], gains: list[float]) -> list[int]:
    """Each player's greatest gain, or failing any, the least costly turn that took a planet."""
    best = {}
    for index in sorted(range(len(turns)), key=gains.__getitem__):
        before, after = turns[index].before, turns[index].after
        took = after.owners.count(before.actor) > before.owners.count(before.actor)
        # That the game ended is no merit of its last turn.
        if (took and gains[index] > -LEAST_SWING) or (gains[index] >= _LEAST_BEST and not after.over):
            best[before.actor] = index
    return list(best.values())


def _moment(
    turns: Sequence[PlayedTurn], index: int, change: Chances, unplayed: Unplayed, by_hand: bool, run: Callable[..., Any]
) -> Moment:
    actions, mover = turns[index].actions, turns[index].before.actor
    view, fell = position_at(turns, index, unplayed).seen_by(mover), change[mover] <= -LEAST_SWING
    story = run(story_of, view, actions, change[mover], fell)
    if not fell:
        most_moved = max(change, key=lambda player: abs(change[player]))
        return Moment(most_moved if change[mover] < LEAST_SWING <= abs(change[most_moved]) else mover, story)
    verdict = run(judge, view, actions) if can_be_judged(view, actions) else None
    faulted = [ship_of(step) for step in steps_of(actions) if not verdict or step not in steps_of(verdict.better)]
    routed = by_hand and any(run(is_on_route, turns, index, ship) for ship in faulted if ship is not None)
    if not verdict:
        return Moment(mover, story, routed=routed)
    return Moment(mover, _missed(story, verdict.reason), verdict, verdict.gain >= -_AVOIDABLE * change[mover], routed)


def _missed(story: Story, reason: Advantage) -> Story:
    """The story of a turn that had a better one, so that the two speak of one planet."""
    if story.fact in (Fact.LOST_SHIP, Fact.STRANDED_SHIP):
        return story
    if reason.why in (Merit.CAPTURES, Merit.COLONIZES):
        return Story(Fact.MISSED_LANDING, reason.planet)
    agree = reason.planet in (None, story.planet) or story.planet is None
    return story if agree and story.fact is not Fact.LOST_GROUND else Story(Fact.MISSED_BETTER)
