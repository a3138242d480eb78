"""Runs a range of seeds, and goes on past failures. Exits with 1 if there were any.

python -m tests.net.simulator.sweep FIRST END    (END itself is not run)
"""

import gc
import logging
import sys
import time
import traceback
from collections import Counter

from tests.net.simulator.chaos import Evening
from tests.net.simulator.shortcuts import shortcuts


def sweep(seeds):
    """The seeds that failed."""
    totals, failed, began = Counter(), [], time.process_time()
    with shortcuts():
        for done, seed in enumerate(seeds, 1):
            try:
                totals += Evening(seed).run()
            except Exception:
                failed.append(seed)
                print(f"seed {seed}: {traceback.format_exc(-3)}", flush=True)
            if done % 250 == 0 or done == len(seeds):
                each = (time.process_time() - began) / done
                print(f"{done} seeds, {each:.3f} s of CPU each; failed: {failed}", flush=True)
    print(dict(sorted(totals.items())))
    return failed


if __name__ == "__main__":
    logging.disable()
    gc.freeze()
    gc.set_threshold(200_000)  # The caches hold many objects, which each collection would visit.
    sys.exit(bool(sweep(range(*map(int, sys.argv[1:3])))))
