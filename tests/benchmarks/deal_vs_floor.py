"""One peer's CPU in a deal of four peers and in one of six, over the curve operations of that deal alone."""

import time
from contextlib import ExitStack
from unittest.mock import patch

from nacl import bindings

from core.options import PRESETS, Options
from net.types.snapshots import Phase
from tests.net.simulator.party import get_ready, lobby

_REPEATS = 3
_CURVE = (
    "crypto_scalarmult_ed25519_noclamp",
    "crypto_scalarmult_ed25519_base_noclamp",
    "crypto_core_ed25519_is_valid_point",
    "crypto_core_ed25519_from_uniform",
    "crypto_core_ed25519_sub",
)


def _deal(peers, options):
    """CPU seconds for all the peers: signatures, encoding, relaying and journal blocks included."""
    network, machines = lobby(peers, options=options)
    began = time.process_time()
    get_ready(machines)
    network.run_until(lambda: all(machine.is_in(Phase.PLAYING) for machine in machines))
    return time.process_time() - began


def _operations(*table):
    with ExitStack() as patches:
        spies = {
            name: patches.enter_context(patch.object(bindings, name, wraps=getattr(bindings, name))) for name in _CURVE
        }
        _deal(*table)
    return [(getattr(bindings, name), call.args) for name, spy in spies.items() for call in spy.call_args_list]


def _floor(operations):
    began = time.process_time()
    for operation, arguments in operations:
        operation(*arguments)
    return time.process_time() - began


def _figures(name, peers, options):
    operations = _operations(peers, options)
    deal, floor = map(min, zip(*((_deal(peers, options), _floor(operations)) for _ in range(_REPEATS)), strict=True))
    return {
        f"{name}_vs_floor": deal / floor,
        f"{name}_cpu_s": deal / peers,
        f"{name}_curve_operations": len(operations) / peers,
    }


def measure():
    return _figures("deal", 4, Options()) | _figures("deal_of_six", 6, PRESETS["party"]._replace(teams=2))
