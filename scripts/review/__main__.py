"""python -m scripts.review play|fit|check FILE..."""

import argparse
from pathlib import Path

from core.options import VALUES
from core.review import weights
from core.setup import seating_fault
from scripts.review import fit, games


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.review", description="Fits the chances of a review.")
    jobs = parser.add_subparsers(dest="job", required=True)
    play = jobs.add_parser("play", help="add games to FILE")
    play.add_argument("file", type=Path, metavar="FILE")
    play.add_argument("--preset", choices=games.RULES, default="party")
    play.add_argument("--players", type=int, nargs="+", default=[2, 3, 4], metavar="N", help="in turn (default 2 3 4)")
    play.add_argument("--teams", type=int, choices=VALUES["teams"], default=0)
    play.add_argument("--first", type=int, default=0, metavar="N", help="the first game's number (default 0)")
    play.add_argument("--games", type=int, default=600, metavar="N", help="how many (default 600)")
    for job, about in (("fit", "rewrite the weights from these games"), ("check", "try today's weights on them")):
        jobs.add_parser(job, help=about).add_argument("files", type=Path, nargs="+", metavar="FILE")
    arguments = parser.parse_args()
    if arguments.job == "play":
        for size in arguments.players:
            if fault := seating_fault(size, games.RULES[arguments.preset]._replace(teams=arguments.teams)):
                parser.error(fault.value)
        numbers = range(arguments.first, arguments.first + arguments.games)
        games.play(arguments.preset, arguments.players, arguments.teams, numbers, arguments.file)
        return
    samples = fit.samples_of(games.read(arguments.files))
    if not len(samples.games):
        parser.error("those files hold no games")
    if arguments.job == "fit":
        Path(weights.__file__).write_text(fit.as_module(fit.fitted(samples)), encoding="utf-8")
    else:
        print(fit.report(samples, fit.stored_weights()))


if __name__ == "__main__":
    main()
