"""From opening a lobby until another host lists it, against a service registered with bare zeroconf."""

import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.support.lan import Lan

_ROUNDS = 5
_BARE_SERVICE = "_bare._tcp.local."


def measure():
    samples = [{kind: _seconds_until_listed(kind) for kind in ("game", "bare")} for _ in range(_ROUNDS)]
    game, bare = (statistics.median(sample[kind] for sample in samples) for kind in ("game", "bare"))
    return {"discovery_vs_bare": game / bare, "discovery_ms": game * 1000, "discovery_bare_ms": bare * 1000}


def _seconds_until_listed(kind):
    with Lan(2) as (a, b):
        browser = b.spawn(sys.executable, "-um", __name__, f"browse {kind}")
        browser.wait_event("browsing")
        opener = a.spawn(sys.executable, "-um", __name__, f"open {kind}", a.address)
        return browser.wait_event("listed")["at"] - opener.wait_event("opening")["at"]


def _mark(event):
    print(f'{{"event": "{event}", "at": {time.monotonic()}}}')  # Namespaces share this clock.


def _browse_game():
    from net.lan.discovery import Discovery

    with closing(Discovery()) as discovery:
        time.sleep(0.5)
        _mark("browsing")
        while not discovery.games():
            time.sleep(0.002)
        _mark("listed")


def _open_game(_address):
    from net.connect import open_lobby
    from net.types.requests import LobbyPlan
    from net.types.session import PeerConfig
    from net.types.snapshots import Human

    with tempfile.TemporaryDirectory() as folder:
        _mark("opening")
        with closing(open_lobby(PeerConfig(Path(folder)), LobbyPlan("Friday", (Human("Player 1"),)))):
            input()


def _browse_bare():
    from zeroconf import ServiceBrowser, Zeroconf

    def on_change(zeroconf, service_type, name, state_change):
        if zeroconf.get_service_info(service_type, name):
            _mark("listed")

    ServiceBrowser(Zeroconf(), _BARE_SERVICE, handlers=[on_change])
    time.sleep(0.5)
    _mark("browsing")
    input()


def _open_bare(address):
    from zeroconf import ServiceInfo, Zeroconf

    _mark("opening")
    service = ServiceInfo(_BARE_SERVICE, f"one.{_BARE_SERVICE}", 24816, parsed_addresses=[address], server="one.local.")
    Zeroconf().register_service(service)
    input()


if __name__ == "__main__":
    _ROLES = {
        "browse game": _browse_game,
        "open game": _open_game,
        "browse bare": _browse_bare,
        "open bare": _open_bare,
    }
    _ROLES[sys.argv[1]](*sys.argv[2:])
