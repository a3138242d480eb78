"""The turning points that a review lists: its moments, and the best move of whoever is looking."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from client.review.stories import title_of
from client.text.catalogue import tr
from core.review.match import Moment, Review
from net.types.snapshots import Turn


class TurningPoint(NamedTuple):
    turn: int  # Its index.
    moment: Moment
    is_best: bool


Points = tuple[TurningPoint, ...]


def points_of(review: Review, turns: Sequence[Turn], ours: Collection[str], asked: int | None) -> Points:
    """In the order of play. `ours` are the players at this computer; without any, the best move is anybody's.

    The review was `asked` to open at that turn, which is listed if it is anybody's best move.
    """
    gains = {
        index: review.chances[index + 1][home] - review.chances[index][home]
        for index in review.best_moves
        if (home := turns[index].home) in ours or not ours
    }
    best = {index: review.best_moves[index] for index in sorted(gains, key=gains.__getitem__)[-1:]}
    wanted = {index: moment for index, moment in review.best_moves.items() if index == asked}
    listed = sorted((review.moments | best | wanted).items())
    return tuple(TurningPoint(at, moment, at in best) for at, moment in listed)


def title(point: TurningPoint, ours: Collection[str]) -> str:
    if not point.is_best:
        return title_of(point.moment)
    return tr("Your best move") if len(ours) == 1 else tr("Best move")
