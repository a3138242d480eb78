"""python -m scripts.review play|fit|check FILE"""

import argparse
from pathlib import Path

import numpy as np

from core.review import weights
from core.review.features import Features
from scripts.review import fit, games


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.review", description="Fits the chances of a review.")
    parser.add_argument(
        "job",
        choices=("play", "fit", "check"),
        help="play: add games to FILE; fit: rewrite the weights from them; check: try today's weights on them",
    )
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--first", type=int, default=0, metavar="N", help="the first game's number (default 0)")
    parser.add_argument("--games", type=int, default=1200, metavar="N", help="how many (default 1200)")
    arguments = parser.parse_args()
    numbers = range(arguments.first, arguments.first + arguments.games)
    if arguments.job == "play":
        games.play(numbers, arguments.file)
        return
    samples = fit.samples_of(games.read(arguments.file, numbers))
    if not len(samples.games):
        parser.error(f"{arguments.file} holds none of those games")
    if arguments.job == "fit":
        Path(weights.__file__).write_text(fit.as_module(fit.fitted(samples)), encoding="utf-8")
        chances = fit.held_out(samples)
    else:
        chances = fit.predicted(samples, np.array([weights.WEIGHTS[name] for name in Features._fields]).ravel())
    print(fit.report(samples, chances))


if __name__ == "__main__":
    main()
