"""One peer's CPU in a four-peer deal, over the curve operations of that deal with nothing around them."""

import time
from contextlib import ExitStack
from unittest.mock import patch

from nacl import bindings

from net.types.snapshots import Phase
from tests.net.simulator.party import get_ready, lobby

_PEERS = 4
_REPEATS = 3
_CURVE = (
    "crypto_scalarmult_ed25519_noclamp",
    "crypto_scalarmult_ed25519_base_noclamp",
    "crypto_core_ed25519_is_valid_point",
    "crypto_core_ed25519_from_uniform",
    "crypto_core_ed25519_sub",
)


def _deal():
    """CPU seconds for all four peers: signatures, encoding, relaying and journal blocks included."""
    network, machines = lobby(_PEERS)
    began = time.process_time()
    get_ready(machines)
    network.run_until(lambda: all(machine.is_in(Phase.PLAYING) for machine in machines))
    return time.process_time() - began


def _operations():
    with ExitStack() as patches:
        spies = {
            name: patches.enter_context(patch.object(bindings, name, wraps=getattr(bindings, name))) for name in _CURVE
        }
        _deal()
    return [(getattr(bindings, name), call.args) for name, spy in spies.items() for call in spy.call_args_list]


def _floor(operations):
    began = time.process_time()
    for operation, arguments in operations:
        operation(*arguments)
    return time.process_time() - began


def measure():
    operations = _operations()
    deal, floor = map(min, zip(*((_deal(), _floor(operations)) for _ in range(_REPEATS)), strict=True))
    return {
        "deal_vs_floor": deal / floor,
        "deal_cpu_s": deal / _PEERS,
        "deal_curve_operations": len(operations) / _PEERS,
    }
