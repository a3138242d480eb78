"""`review`: each player's chance to win after every turn of a recorded match, and its turning points."""

from argparse import Namespace
from typing import Any

from client.cli.verify import checked_replay
from client.play.kept_hands import unplayed_cards
from client.terminal import print_json, print_line, print_problem
from client.text.review import changes_text, percent, reason_text
from core.notation.actions import write_action
from core.review.match import review


def run(arguments: Namespace) -> int:
    record = checked_replay(arguments.file)
    unplayed, problem = unplayed_cards(arguments.data_dir, record)
    if problem:
        print_problem(problem)
    chances, turning_points = review(record.turns, unplayed)
    for index, turn in enumerate(record.turns):
        verdict, after = turning_points.get(index), chances[index + 1]
        if arguments.json:
            line: dict[str, Any] = {"seq": turn.seq, "home": turn.home}
            line["chances"] = {home: round(chance, 6) for home, chance in after.items()}
            if verdict:
                line["better"] = [write_action(action, turn.before.board.grid) for action in verdict.better]
            print_json(line)
            continue
        shares = "  ".join(f"{home} {percent(chance):>4}" for home, chance in after.items())
        print_line(f"Round {turn.before.round:>2}  {turn.home:<5}  |  {shares}")
        if verdict:
            better = changes_text(turn.before, turn.actions, verdict.better)
            print_line(f"  Better, for {percent(verdict.chance)}: {better} {reason_text(turn.before, verdict.reason)}")
    return 0
