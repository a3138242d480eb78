"""Runs a module as if some days had passed. Only this process is fooled.

python -m tests.e2e.later DAYS MODULE [ARGUMENTS...]
"""

import runpy
import sys
import time

if __name__ == "__main__":
    ahead, real_time = float(sys.argv.pop(1)) * 24 * 3600, time.time
    time.time = lambda: real_time() + ahead
    runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)
