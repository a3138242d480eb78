"""`review`: each player's chance to win after every turn of a recorded match, and its turning points."""

import json
from argparse import Namespace
from typing import Any

from client.cli.verify import checked_replay
from client.review.review import played_by_people
from client.review.stories import moment_text
from client.review.words import percent, reason_text
from client.storage.kept_hands import unplayed_cards
from client.terminal import print_json, print_line, print_problem
from core.notation.actions import write_action
from core.review.match import Review, review
from net.types.snapshots import Turn


def run(arguments: Namespace) -> int:
    record = checked_replay(arguments.file)
    unplayed, problem = unplayed_cards(arguments.data_dir, record)
    if problem:
        print_problem(problem)
    found = review(record.turns, unplayed, played_by_people(record))
    for index, turn in enumerate(record.turns):
        if arguments.json:
            print_json(_fields(found, index, turn))
        else:
            _print_turn(found, index, turn)
    return 0


def _fields(found: Review, index: int, turn: Turn) -> dict[str, Any]:
    chances = {home: round(chance, 6) for home, chance in found.chances[index + 1].items()}
    fields: dict[str, Any] = {"seq": turn.seq, "home": turn.home, "chances": chances}
    if moment := found.moments.get(index):
        fields["moment"] = moment.kind.value
        if moment.verdict:
            fields["better"] = [write_action(action, turn.before.board.grid) for action in moment.verdict.better]
        if moment.routed:
            fields["routed"] = True
    if index in found.best_moves:
        fields["best"] = True
    return fields


def _print_turn(found: Review, index: int, turn: Turn) -> None:
    def place(planet: int | None) -> str:
        return f"the planet at {list(turn.before.board.grid.column_row(planet or 0))}"

    shares = "  ".join(f"{home} {percent(chance):>4}" for home, chance in found.chances[index + 1].items())
    print_line(f"Round {turn.before.round:>2}  {turn.home:<5}  |  {shares}")
    if moment := found.moments.get(index) or found.best_moves.get(index):
        best = f"{turn.home}'s best move: " * (index in found.best_moves)
        print_line(f"  {best}{moment_text(turn.before, moment, small_planet=place(moment.story.planet))}")
    if moment and (verdict := moment.verdict):
        print_line(f"  Better, for {percent(verdict.chance)}: {json.dumps(_fields(found, index, turn)['better'])}")
        print_line(f"  {reason_text(turn.before, verdict.reason, place(verdict.reason.planet))}")
