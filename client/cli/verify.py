"""`verify`: check a recorded match from its first signature to its result."""

from argparse import Namespace
from pathlib import Path

from client.cli.peer_events import describe_result
from client.errors import BadInput, JudgedWrong
from client.terminal import print_json, print_line
from client.text.reasons import headline, sentence
from core.notation.write_position import write_result
from net.connect import load_replay
from net.types.reasons import ReplayError
from net.types.snapshots import Snapshot


def checked_replay(path: Path) -> Snapshot:
    try:
        return load_replay(path)
    except ReplayError as error:
        raise (BadInput if error.unreadable else JudgedWrong)(sentence(error.reason)) from None


def run(arguments: Namespace) -> int:
    match = checked_replay(arguments.file)
    assert match.state
    flag = headline(match.trouble) if match.trouble else None
    if arguments.json:
        extras = {"match": match.match_id, "confirmed": match.confirmed, "continued": match.continued, "flag": flag}
        print_json({"state": match.state_hash, "result": write_result(match.state), **extras})
        return 0
    print_line(f"All {len(match.turns)} turns check out. Final state: {match.state_hash}")
    print_line(describe_result(match))
    print_line(flag or f"{'Every' if match.confirmed else 'Not every'} player has signed the result.")
    return 0
