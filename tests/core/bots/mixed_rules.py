"""Built-in bots under random house rules, looking for illegal actions and stalls.

python -m tests.core.bots.mixed_rules GAMES [FIRST_SEED]
"""

import random
import sys
from collections import Counter

from client.tournament.games import Tournament, play_game
from core.bots.levels import PLAIN_LEVELS
from tests.core.bots.positions import mixed_rules


def main(games, first_seed=0):
    """An illegal action raises. A game that is cut off is printed as the command that replays it."""
    endings = Counter()
    for seed in range(first_seed, first_seed + games):
        rng = random.Random(seed)
        bots, options = tuple(rng.choices(PLAIN_LEVELS[1:], k=rng.randint(2, 4))), mixed_rules(rng)
        game = play_game(Tournament(bots, 1, seed, options), 0)
        endings["clock" if options.clock else "no clock", game.ending] += 1
        if game.ending == "cut_off":
            flags = [*(f"--bot {bot}" for bot in bots), *(f"--rule {k}={v}" for k, v in options._asdict().items())]
            print(f"simulate --games 1 --seed {seed}", *flags, flush=True)
    for (kind, ending), count in sorted(endings.items()):
        print(f"{kind}: {count} ended by {ending}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
