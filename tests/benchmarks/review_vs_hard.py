"""Reviewing a match, against the CPU that `hard` bots took to play it."""

from time import process_time

from core.navigation.approach import approach_to
from core.navigation.chart import chart_of
from core.options import PRESETS
from core.review.match import review
from tests.core.bots.positions import opening
from tests.core.review.matches import played


def timed(work, *arguments):
    approach_to.cache_clear()
    chart_of.cache_clear()
    started = process_time()
    return work(*arguments), process_time() - started


def measure() -> dict[str, float]:
    playing, reviewing = [], []
    for preset in ("party", "classic"):
        for players in (2, 3, 4):
            start = opening(players, players, PRESETS[preset])
            (turns, end), seconds = timed(played, start, ["hard"] * players)
            playing.append(seconds)
            reviewing.append(timed(review, turns, {start.turn: end.hand(start.turn)}, [start.turn])[1])
    return {
        "review_vs_hard": sum(reviewing) / sum(playing),
        "review_vs_hard_worst": max(ours / theirs for ours, theirs in zip(reviewing, playing, strict=True)),
        "review_seconds": sum(reviewing) / len(reviewing),
    }
