"""A Discovery in a process of its own, which a test steers line by line and reads as JSON."""

import json
import sys
import threading
import time
from dataclasses import asdict, replace

from client.text.reasons import sentence
from net.lan.discovery import Discovery
from net.lan.sightings import one_per_game
from net.types.adverts import GameAdvert
from net.wire.versions import LINK_VERSION

LOBBY = GameAdvert(LINK_VERSION, bytes(16), bytes(32), "Friday", ("Zarv",), 4, 0, "lobby", 0, False, port=24816)


class Beacon:
    def __init__(self, host, *interface):
        self.process = host.spawn(sys.executable, "-m", __name__, *interface)

    def advertise(self, lobby=0, **changes):
        self.process.send_line(json.dumps({"lobby": lobby, **changes}))

    def withdraw(self):
        self.process.send_line('"withdraw"')

    def close(self):
        self.process.send_line('"close"')

    def wait_for(self, condition, timeout=60):
        """Wait until the latest report, with its `games`, `peers` and `problem`, fits."""

        def latest_if_fitting():
            return next((report for report in self.process.events()[-1:] if condition(report)), None)

        return self.process.wait_for(latest_if_fitting, "the expected report", timeout)

    def wait_for_games(self, count, timeout=60):
        return self.wait_for(lambda report: len(report["games"]) == count, timeout)["games"]


def _report_changes(discovery):
    last = None
    while True:
        adverts = discovery.adverts()  # Once, or one that expires meanwhile would make two reports.
        games = [asdict(game) for game in one_per_game(adverts)]
        report = {"games": games, "peers": len(adverts), "problem": sentence(discovery.problem())}
        if report != last:
            print(json.dumps(last := report, default=bytes.hex), flush=True)
        time.sleep(0.02)


def _obey(discovery):
    for order in map(json.loads, sys.stdin):
        if order == "close":
            break
        if order == "withdraw":
            discovery.advertise(None)
        else:
            discovery.advertise(replace(LOBBY, **order | {"lobby": bytes([order["lobby"]] * 16)}))
    discovery.close()


if __name__ == "__main__":
    _discovery = Discovery(*sys.argv[1:])
    threading.Thread(target=_report_changes, args=[_discovery], daemon=True).start()
    _obey(_discovery)
