"""The web page in Chromium at 360x640: the bytes of a first load, and a tap's preview against a bare request.

A preview is timed from the finger's lifting until the page has painted it, less the wait for the screen's next
refresh. The bare request is for a picture that has not changed, from the same page to the same server.
"""

import tempfile
from contextlib import closing
from itertools import cycle, islice
from statistics import quantiles

from playwright.sync_api import expect

from tests.support.phone_browser import Handset, lone_chromium, serving
from tests.support.processes import Process

_TAPS = 80
_LOADED = """async () => {
    await document.fonts.ready;
    const loads = [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")];
    return loads.filter((load) => !load.name.endsWith("for-test")).reduce((sum, load) => sum + load.transferSize, 0);
}"""
_TIME_TAPS = """() => {
    addEventListener("pointerup", () => {
        const began = performance.now();
        window.timed = new Promise((done) => {
            const watcher = new MutationObserver(() => {
                if (!document.querySelector(".offer.asking")) return;
                watcher.disconnect();
                const changed = performance.now();
                requestAnimationFrame(() => {
                    const [frame, channel] = [performance.now(), new MessageChannel()];
                    const waited = frame - changed;
                    channel.port1.onmessage = () => done([waited, 0].map((less) => performance.now() - began - less));
                    channel.port2.postMessage("painted");
                });
            });
            watcher.observe(document.getElementById("app"), {subtree: true, childList: true, attributes: true});
        });
    }, true);
}"""
_BARE_REQUEST = """async () => {
    const began = performance.now();
    await (await fetch("/assets/page/art/barren-1.webp", {cache: "no-cache"})).arrayBuffer();
    return performance.now() - began;
}"""


def measure():
    with (
        tempfile.TemporaryDirectory() as folder,
        Process(*serving(folder)) as game,
        lone_chromium() as browser,
        closing(Handset(browser)) as phone,
    ):
        phone.sit(game.wait_event("browser_seats")["urls"][0], "Ana")
        match = phone.wait_for_turn()
        loaded = phone.page.evaluate(_LOADED)
        phone.draft(match)
        phone.end_turn()
        match = phone.wait_for_turn()  # Now a ship is flying, so it has moves in every direction.
        phone.use(phone.button("Whole board"))
        phone.page.evaluate(_TIME_TAPS)
        moves = _time_taps(phone, match, {move["cell"] for move in match["moves"]})
        phone.use(phone.button("Cancel"))
        phone.use(".card >> nth=0")
        closed = {cell for kind in match["hand"]["kinds"] for cell in kind["closed"]}
        cards = _time_taps(phone, match, set(range(192)) - closed)
    return {
        "tap_vs_request": moves[0] / moves[2],
        "tap_ms": moves[0],
        "tap_with_refresh_ms": moves[1],
        "bare_request_ms": moves[2],
        "card_tap_vs_request": cards[0] / cards[2],
        "first_load_kb": loaded / 1000,
    }


def _time_taps(phone, match, cells):
    """The 95th percentiles of a tap's work, of the same with the wait for a refresh, and of a bare request."""
    framing, page = phone.framing(), phone.page
    places = [phone.place_in_sight(match["board"], cell, framing) for cell in sorted(cells)]
    samples = []
    for place in islice(cycle(filter(None, places)), _TAPS):
        page.touchscreen.tap(*place)
        tap = page.evaluate("window.timed")
        page.wait_for_timeout(60)
        samples.append((*tap, page.evaluate(_BARE_REQUEST)))
    expect(page.locator(".offer.asking")).to_be_visible()
    return [quantiles(column, n=20)[-1] for column in zip(*samples, strict=True)]
