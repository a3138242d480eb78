"""`review`: each player's chance to win after every turn of a recorded match, and its turning points."""

import json
from argparse import Namespace

from client.cli.verify import checked_replay
from client.review.words import percent, reason_text
from client.storage.kept_hands import unplayed_cards
from client.terminal import print_json, print_line, print_problem
from core.notation.actions import write_action
from core.review.match import review


def run(arguments: Namespace) -> int:
    record = checked_replay(arguments.file)
    unplayed, problem = unplayed_cards(arguments.data_dir, record)
    if problem:
        print_problem(problem)
    chances, turning_points = review(record.turns, unplayed)
    for index, turn in enumerate(record.turns):
        verdict, after, grid = turning_points.get(index), chances[index + 1], turn.before.board.grid
        better = [write_action(action, grid) for action in verdict.better] if verdict else None
        if arguments.json:
            rounded = {home: round(chance, 6) for home, chance in after.items()}
            print_json(
                {"seq": turn.seq, "home": turn.home, "chances": rounded} | ({"better": better} if better else {})
            )
            continue
        shares = "  ".join(f"{home} {percent(chance):>4}" for home, chance in after.items())
        print_line(f"Round {turn.before.round:>2}  {turn.home:<5}  |  {shares}")
        if verdict:
            planet = f"the planet at {list(grid.column_row(verdict.reason.planet or 0))}"
            print_line(f"  Better, for {percent(verdict.chance)}: {json.dumps(better)}")
            print_line(f"  {reason_text(turn.before, verdict.reason, planet)}")
    return 0
