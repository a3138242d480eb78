"""python -m scripts.review play|fit|check FILE..."""

import argparse
from pathlib import Path

import numpy as np

from core.review import weights
from core.review.features import Features
from scripts.review import fit, games


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.review", description="Fits the chances of a review.")
    jobs = parser.add_subparsers(dest="job", required=True)
    play = jobs.add_parser("play", help="add games to FILE")
    play.add_argument("file", type=Path, metavar="FILE")
    play.add_argument("--preset", choices=games.RULES, default="party")
    play.add_argument("--first", type=int, default=0, metavar="N", help="the first game's number (default 0)")
    play.add_argument("--games", type=int, default=600, metavar="N", help="how many (default 600)")
    for job, about in (("fit", "rewrite the weights from these games"), ("check", "try today's weights on them")):
        jobs.add_parser(job, help=about).add_argument("files", type=Path, nargs="+", metavar="FILE")
    arguments = parser.parse_args()
    if arguments.job == "play":
        games.play(arguments.preset, range(arguments.first, arguments.first + arguments.games), arguments.file)
        return
    samples = fit.samples_of(games.read(arguments.files))
    if not len(samples.games):
        parser.error("those files hold no games")
    if arguments.job == "fit":
        Path(weights.__file__).write_text(fit.as_module(fit.fitted(samples)), encoding="utf-8")
    else:
        print(fit.report(samples, np.array([weights.WEIGHTS[name] for name in Features._fields]).ravel()))


if __name__ == "__main__":
    main()
