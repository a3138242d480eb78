"""`list`: the games alive on this network."""

import time
from argparse import Namespace
from contextlib import closing

from client.errors import BadInput
from client.terminal import print_json, print_line, print_problem
from client.text.network import explain
from client.text.reasons import sentence
from net.connect import LINK_VERSION, Discovery, interface_problem
from net.types.adverts import GameAdvert


def run(arguments: Namespace) -> int:
    if problem := interface_problem(arguments.interface):
        raise BadInput(sentence(problem))
    with closing(Discovery(arguments.interface)) as discovery:
        time.sleep(arguments.wait)
        games, problem = discovery.games(), discovery.problem()
    for game in games:
        if arguments.json:
            print_json(_as_json(game))
        else:
            print_line(f"{f'{game.addresses[0]}:{game.port}':<22} {_standing(game):<32} {game.title}")
    if not games:
        summary, causes = explain("none found")
        print_problem(summary)
        print_problem(sentence(problem) or causes)
    return 0


def _as_json(game: GameAdvert) -> dict[str, object]:
    return {
        "game": game.title,
        "players": len(game.homes),
        "seats": game.seats,
        "addresses": game.addresses,
        "port": game.port,
        "phase": game.phase,
        "round": game.round,
        "password": game.locked,
        "protocol": game.protocol,
    }


def _standing(game: GameAdvert) -> str:
    if game.protocol != LINK_VERSION:
        return "needs another version"
    standings = {
        "lobby": f"{len(game.homes)} of {game.seats} seats taken",
        "playing": f"playing round {game.round}" if game.round else "dealing",
        "over": "finished",
    }
    return standings[game.phase] + (", password" if game.locked else "")
