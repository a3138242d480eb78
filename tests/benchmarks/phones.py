"""The serving window's frame while five phones play, over the same frames with no phone and no server.

The first window records what its session showed in each frame, and a second, fresh one is shown exactly that.
A frame is timed by the wall clock, since another thread costs it waiting and not work. The swap is left out.
"""

import json
import pickle
import random
import statistics
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

from net import connect
from net.types.requests import LobbyPlan, SetReady, Sit
from net.types.snapshots import Human, Phase
from tests.client.phones.phone import SHORT, Phone
from tests.support.processes import Process, wait_until

_PHONES = 5
_FRAMES = 900
_TAP_SECONDS = 1.0  # Each phone's, in its turn or not.


def measure():
    with tempfile.TemporaryDirectory() as folder:
        with Process(sys.executable, "-m", __name__, "serve", folder) as window:
            urls, taps = window.wait_event("urls")["urls"], []
            for number, url in enumerate(urls):
                threading.Thread(target=_play, args=(url, number, taps), daemon=True).start()
            served = window.wait_event("frames", timeout=600)
        with Process(sys.executable, "-m", __name__, "repeat", folder) as window:
            alone = window.wait_event("frames", timeout=600)
    assert served["turns"] >= 3 and len(taps) > 8 * _PHONES, f"The phones hardly played: {served}"
    return {
        "frame_with_phones_vs_none": served["p95"] / alone["p95"],
        "mean_frame_with_phones_vs_none": served["mean"] / alone["mean"],
        "frame_with_phones_ms": served["p95"],
        "frame_without_phones_ms": alone["p95"],
        "phone_command_ms": 1000 * statistics.median(taps),
    }


def _play(url, number, taps):
    """Like a page, it always has a long poll open. Out of turn it plans, and takes its plan back."""
    phone, dice = Phone(url).sit(f"Phone {number}"), random.Random(number)

    def poll():
        with suppress(OSError):
            while True:
                status, view = phone.request(f"/api/view?version={phone.view['version']}")
                phone.view, phone.traffic = view if status == 200 else phone.view, []

    threading.Thread(target=poll, daemon=True).start()
    with suppress(OSError):
        while True:
            time.sleep(dice.uniform(0.5, 1.5) * _TAP_SECONDS)
            if not (match := phone.match):
                continue
            began = time.perf_counter()
            if match["endTurn"]["blocked"] and match["moves"]:
                phone.move()
            elif phone.on_turn:
                phone.press("Refuel" if match["endTurn"]["blocked"] else "End turn")
            elif match["marks"]["planned"]:
                phone.press("Undo")
            else:
                phone.do("ship", number=dice.choice(match["fleet"])["number"])
            taps.append(time.perf_counter() - began)


def _window(folder):
    from client.app import App
    from client.home.routing import Routing
    from client.window.opening import open_window
    from net.types.session import PeerConfig

    return open_window(App(PeerConfig(Path(folder), port=0, interface="127.0.0.1", discovery=False), Routing(), "TV"))


def _time_frames(window, before_each):
    times, due, start = [], time.perf_counter(), time.monotonic()
    for number in range(_FRAMES):
        due = max(due + 1 / 60, time.perf_counter())
        time.sleep(max(0, due - time.perf_counter()))
        before_each(number)
        window.app.clock = lambda number=number: start + number / 60
        queued, began = _waited_for_a_core(), time.perf_counter()
        window.on_update(0)
        window.on_draw()
        times.append(1000 * (time.perf_counter() - began - (_waited_for_a_core() - queued)))
        window.flip()
    turns = len(window.app.session.snapshot().turns)
    figures = {"p95": statistics.quantiles(times[60:], n=20)[-1], "mean": statistics.mean(times[60:]), "turns": turns}
    return json.dumps({"event": "frames", **figures})


def _waited_for_a_core():
    """The phones are on this machine too, which real ones are not."""
    return int(Path("/proc/thread-self/schedstat").read_text().split()[1]) / 1e9


def serve(folder):
    window = _window(folder)
    app, plan = window.app, LobbyPlan("Party", (Human("TV"),), options=SHORT._replace(clock=12))
    app.enter_session(session := connect.open_lobby(app.config, plan))

    def until(condition):
        wait_until(lambda: window.on_update(0) or condition())

    until(lambda: session.snapshot().phase is Phase.LOBBY)
    for _ in range(_PHONES):
        app.phones.add()
    until(lambda: all(guest.url for guest in app.phones.status().guests))
    print(json.dumps({"event": "urls", "urls": [guest.url for guest in app.phones.status().guests]}), flush=True)
    until(lambda: len(session.snapshot().seats) == _PHONES + 1)
    session.send(Sit(tuple(Human(seat.name, seat.home) for seat in session.snapshot().seats if seat.name != "TV")))
    session.send(SetReady(True))
    until(lambda: hasattr(app.screens[-1], "table"))
    shown = []
    figures = _time_frames(window, lambda _: shown.append(session.snapshot()))
    Path(folder, "shown").write_bytes(pickle.dumps(shown))
    print(figures, flush=True)


def repeat(folder):
    window, shown = _window(Path(folder, "second")), pickle.loads(Path(folder, "shown").read_bytes())
    watched = {
        id(one): replace(one, seats=tuple(replace(seat, local=False) for seat in one.seats), hands={}, acting=None)
        for one in shown
    }
    now = [watched[id(shown[0])]]
    window.app.enter_session(SimpleNamespace(snapshot=lambda: now[0], send=lambda _: None, close=lambda: None))
    wait_until(lambda: window.on_update(0) or hasattr(window.app.screens[-1], "table"))
    print(_time_frames(window, lambda number: now.append(watched[id(shown[number])]) or now.pop(0)), flush=True)


if __name__ == "__main__":
    globals()[sys.argv[1]](sys.argv[2])
