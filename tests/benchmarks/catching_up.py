"""A latecomer's catch-up on evenings of 10 and 100 matches, over only checking their replays.

Both rooms run in this process, on the simulated network and real data folders, so the source's work is included.
"""

import tempfile
import time
from collections import ChainMap
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from core.options import PRESETS
from net.evening.outcomes import check_replay
from net.storage.folder import DataFolder
from tests.net.simulator.machine import Machine
from tests.net.simulator.network import Network
from tests.net.simulator.party import cached_curve
from tests.net.simulator.room import RoomMachine, computers, play

_SIZES = (10, 100)


class _TimedRoom(RoomMachine):
    checking = 0.0

    def check(self, replay, done):
        began = time.process_time()
        outcome = check_replay(replay)
        self.checking += time.process_time() - began
        self.network.later(time.process_time() - began, lambda: self.handle(lambda room: done(outcome)))


def _catch_up(files, matches):
    """The seconds of CPU that it takes, and those of them that go to checking."""
    with tempfile.TemporaryDirectory() as folder:
        holder, latecomer = computers(2, network := Network())
        holder.disk, latecomer.disk = (DataFolder(Path(folder, name)) for name in ("holder", "latecomer"))
        for name, data in files.items():
            holder.disk.save(name, data)
        source = RoomMachine(holder).start()
        began, late = time.process_time(), _TimedRoom(latecomer).start()
        network.run_until(lambda: len(late.evening.matches) == matches and not late.evening.missing)
        seconds = time.process_time() - began
        assert late.evening.standings == source.evening.standings
        return seconds, late.checking


def _play_ten(table):
    """The files that one of its computers is left with."""
    network = Network(table)
    machines = [Machine(network, f"Computer {table}{side}") for side in "ab"]
    with cached_curve():
        for _ in range(10):
            play(machines, [f"Ann {table}+Bob {table}", f"Cy {table}"], options=PRESETS["quick"])
    disk = machines[0].disk
    return {str(path.relative_to(disk.folder)): disk.files[path] for path in disk.listing("evenings/*")}


def measure():
    with ProcessPoolExecutor() as pool:
        tens = list(pool.map(_play_ten, range(max(_SIZES) // 10)))
    figures = {}
    for size in _SIZES:
        seconds, checking = _catch_up(ChainMap(*tens[: size // 10]), size)
        figures |= {f"catch_up_{size}_s": seconds, f"catch_up_{size}_vs_checking": seconds / checking}
    return figures
