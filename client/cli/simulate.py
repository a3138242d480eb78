"""`simulate`: a tournament between bots."""

from argparse import Namespace
from concurrent.futures import BrokenExecutor
from contextlib import closing
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from client.errors import BadInput, JudgedWrong
from client.terminal import print_json, print_line, print_problem, printable
from client.tournament.games import CUT_OFF_ROUNDS, Tournament
from client.tournament.pool import play_all, usable_cores
from client.tournament.program import make_player
from client.tournament.tally import Tally
from core.setup import seating_fault

_MOST_CAUSES_SHOWN = 5  # For each bot.
_ENDINGS = {
    "conquest": "by conquest",
    "clock": "by the clock",
    "cut_off": f"cut off after {CUT_OFF_ROUNDS} rounds with no colonization",
    "forfeit": "by forfeit",
}


def run(arguments: Namespace) -> int:
    bots = tuple(arguments.bots)
    if fault := seating_fault(len(bots), arguments.options):
        raise BadInput(f"--bot fills {len(bots)} of the seats, but {fault.value}")
    for spec in bots:
        make_player(spec, b"").close()
    tournament = Tournament(bots, arguments.games, arguments.seed, arguments.options, arguments.timing)
    try:
        figures = _play(tournament, arguments.jobs or usable_cores()).figures(tournament.timed)
    except BrokenExecutor:
        raise JudgedWrong("a worker process was ended from outside; if memory is short, try a lower --jobs") from None
    if arguments.json:
        print_json(figures)
    else:
        _print_report(bots, figures)
    return 0


def _play(tournament: Tournament, jobs: int) -> Tally:
    tally = Tally(len(tournament.bots), tournament.options.teams)
    causes: list[set[str]] = [set() for _ in tournament.bots]
    columns = ("Playing", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(elapsed_when_finished=True))
    progress = Progress(*columns, console=Console(stderr=True, soft_wrap=True), refresh_per_second=4)
    with progress, closing(play_all(tournament, jobs)) as games:
        task = progress.add_task("", total=tournament.games)
        for game in games:
            tally.add(game)
            progress.advance(task)
            for bot, cause in game.forfeits.items():
                if cause not in causes[bot] and len(causes[bot]) < _MOST_CAUSES_SHOWN:
                    causes[bot].add(cause)
                    print_problem(
                        f"Game {game.number + 1}: bot {bot + 1} ({tournament.bots[bot]}) forfeits: it {cause}"
                    )
    return tally


def _print_report(bots: tuple[str, ...], figures: dict[str, Any]) -> None:
    games = figures["games"]
    console = Console()
    table = Table(box=None, pad_edge=False)
    table.add_column("Bot", overflow="fold")
    for heading in ("Wins", "Win rate", "95% interval", "Forfeits"):
        table.add_column(heading, justify="right", no_wrap=True)
    for spec, wins, (low, high), forfeits in zip(
        bots, figures["wins"], figures["intervals"], figures["forfeits"], strict=True
    ):
        name = printable(spec).encode(console.encoding, "replace").decode(console.encoding)
        table.add_row(Text(name), f"{wins:.1f}", f"{wins / games:.1%}", f"{low:.1%} - {high:.1%}", str(forfeits))
    console.print(table)
    print_line()
    endings = (f"{count / games:.1%} {_ENDINGS[ending]}" for ending, count in figures["endings"].items() if count)
    print_line(f"Games: {games}, of {figures['rounds']['mean']} rounds on average")
    print_line(f"Endings: {', '.join(endings)}")
    if deciders := [f"{count / games:.1%} {decider}" for decider, count in figures["endings_by"].items() if count]:
        print_line(f"Decided by: {', '.join(deciders)}")
    if "team_wins" in figures:
        print_line(f"Wins by team: {', '.join(f'{wins / games:.1%}' for wins in figures['team_wins'])}")
    print_line(f"Wins by turn order: {', '.join(f'{wins / games:.1%}' for wins in figures['wins_by_turn_order'])}")
    for spec, times in zip(bots, figures.get("think_ms", ()), strict=False):
        if times:
            print_line(f"CPU a turn, {spec}: mean {times['mean']} ms, 95% within {times['p95']}, most {times['max']}")
