"""`standings`: the evening's ranking, from the data folder and the other computers."""

import time
from argparse import Namespace
from contextlib import closing

from client.errors import BadInput, JudgedWrong
from client.terminal import print_json, print_line, print_problem
from client.text.reasons import sentence
from net.connect import enter_room, interface_problem
from net.types.evening import Evening, RoomSession
from net.types.session import PeerConfig

_KEYS = ("rank", "name", "played", "wins", "rating")
_LONGEST_CHECK = 60.0


def run(arguments: Namespace) -> int:
    if problem := interface_problem(arguments.interface):
        raise BadInput(sentence(problem))
    config = PeerConfig(arguments.data_dir, interface=arguments.interface, discovery=not arguments.no_discovery)
    with closing(enter_room(config)) as room:
        _once_checked(room)  # A slow start must not use up the wait.
        time.sleep(arguments.wait if config.discovery else 0)
        evening = _once_checked(room)
    if evening.problem:
        raise JudgedWrong(sentence(evening.problem))
    if not evening.standings:
        print_problem("No match between two or more people has finished this evening.")
    elif arguments.json:
        for row in evening.standings:
            print_json({key: getattr(row, key) for key in _KEYS})
    else:
        _print_table(evening)
    return 0


def _once_checked(room: RoomSession) -> Evening:
    """What was offered within the wait counts, even if checking it takes longer."""
    give_up_at = time.monotonic() + _LONGEST_CHECK
    while not (evening := room.evening()).loaded or (evening.busy and time.monotonic() < give_up_at):
        time.sleep(0.02)
    return evening


def _print_table(evening: Evening) -> None:
    if evening.name:
        print_line(evening.name)
    print_line("Rank  Played  Wins  Rating  Name")
    for row in evening.standings:
        name = f"{row.name} #{row.tag}" if row.tag else row.name
        print_line(f"{row.rank:>4}  {row.played:>6}  {row.wins:>4}  {row.rating:>6}  {name}")
