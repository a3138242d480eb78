"""A real Chromium that stands in for guests' phones. A `Handset` reads the page's data only to know where to tap."""

import json
import math
import re
import shlex
from contextlib import contextmanager
from functools import partial

from playwright.sync_api import expect, sync_playwright

from scripts.checkout.system_packages import find_browser
from tests.support.processes import DIE_WITH_PARENT, PATIENCE, wait_until
from tests.support.seeded import SEEDED_GAME

SMALL, TALL, LAPTOP = (360, 640), (390, 844), (1366, 768)
_STEP, _ROW = 29 * math.sqrt(3), 43.5
# Playwright adds --disable-background-networking and its kin. No name resolves, so nothing outside can be reached.
_FLAGS = ["--disable-gpu", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.*, EXCLUDE 10.*"]
# Notes what the page has sent and been told. A timer runs only when the page has drawn that, or sent its next command.
_EAVESDROP = """
window.plainFetch = fetch.bind(window);
window.traffic = {unanswered: 0, serials: {}};
window.news = new Set();
window.fetch = async (path, options) => {
    const count = path === "/api/do" ? 1 : 0, done = (view) => setTimeout(() => {
        traffic.unanswered -= count;
        if (view?.run) traffic.serials[view.run] = Math.max(view.serial, traffic.serials[view.run] ?? 0);
    });
    traffic.unanswered += count;
    const answer = await plainFetch(path, options).catch((error) => (done(), Promise.reject(error)));
    const read = answer.json.bind(answer);
    answer.json = () => read().then((body) => (done(body), body), (error) => (done(), Promise.reject(error)));
    return answer;
};
new MutationObserver(() => {
    for (const line of document.querySelectorAll(".news")) news.add(`${line.className}: ${line.textContent}`);
}).observe(document, {childList: true, characterData: true, subtree: true});
"""
_VIEW = """async () => {
    const code = location.hash.toLowerCase().replaceAll("-", "").replaceAll("o", "0").slice(1, 9);
    const token = localStorage.getItem(`seat ${code}`);
    const until = async (isSo) => {
        for (let tries = 0; !isSo() && tries < 200; tries++) await new Promise((go) => setTimeout(go, 5));
        return isSo();
    };
    if (!(await until(() => !traffic.unanswered))) return "null";
    const headers = {Authorization: `Bearer ${token}`};
    const text = await plainFetch("/api/view?for-test", {headers}).then((answer) => answer.text()).catch(() => "");
    const {run, serial} = text.startsWith("{") ? JSON.parse(text) : {};
    return run && (await until(() => traffic.serials[run] >= serial)) ? text : "null";
}"""
_FRAMING = """async () => {
    const lens = () => document.querySelector(".lens");
    for (let before; before !== lens().getAttribute("transform"); ) {
        before = lens().getAttribute("transform");
        for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    }
    const {a, e, f} = lens().getScreenCTM(), box = document.querySelector(".stage").getBoundingClientRect();
    return [a, e, f, box.x + box.width / 2, box.y + box.height / 2, box.width, box.height];
}"""

expect.set_options(timeout=1000 * PATIENCE)


def serving(folder, *flags, seats=1, players=2):
    """The command for a table on loopback, at which a bot plays."""
    table = "--bot", "easy", "--players", players, "--browser-seats", seats, "--preset", "quick", "--pace", 0
    network = "--interface", "127.0.0.1", "--no-discovery", "--port", 0
    return *SEEDED_GAME, "host", *table, *network, "--json", "--data-dir", folder, *flags


@contextmanager
def chromium(playwright, host=None, folder=None):
    """On loopback, or on a `host` of a test LAN, which takes a `folder` for the script that starts it there."""
    program = find_browser()
    assert program, "Chromium is missing. `python3 scripts/run.py test` installs it."
    if host:
        script = folder / f"chromium-{host.port}"
        script.write_text(f'#!/bin/sh\nexec {shlex.join((*host.prefix, *DIE_WITH_PARENT, program))} "$@"\n')
        script.chmod(0o755)
        program = script
    with playwright.chromium.launch(executable_path=program, args=_FLAGS) as browser:
        yield browser


@contextmanager
def lone_chromium():
    with sync_playwright() as playwright, chromium(playwright) as browser:
        yield browser


class Handset:
    def __init__(self, browser, size=SMALL, language="en", motion="reduce", scale=1):
        self.by_touch = size != LAPTOP
        self.context = browser.new_context(
            viewport=dict(zip(("width", "height"), size, strict=True)),
            **dict.fromkeys(("has_touch", "is_mobile"), self.by_touch),
            locale=language,
            reduced_motion=motion,
            device_scale_factor=scale,
        )
        self.context.set_default_timeout(1000 * PATIENCE)
        self.context.add_init_script(_EAVESDROP)
        self.page = self.context.new_page()
        self.faults, self.requests = [], []
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        self.page.on("request", lambda request: self.requests.append((request.url, request.post_data or "")))
        self._devtools = self.context.new_cdp_session(self.page)

    def close(self):
        self.context.close()
        assert self.faults == []

    @property
    def commands(self):
        return [body for url, body in self.requests if url.endswith("/api/do")]

    def sit(self, url, name):
        self.page.goto(url)
        self.page.get_by_role("textbox").fill(name)
        self.page.keyboard.press("Enter")
        self.use("dialog .turn button:first-child")

    def view(self):
        """The latest, once the page has drawn it and every command is answered. Until then, a tap may be lost."""
        return self.wait_for(bool)

    def wait_for(self, condition, what="a view"):
        def met():
            assert self.faults == []
            return (view := json.loads(self.page.evaluate(_VIEW))) and condition(view) and view

        return wait_until(met, what, every=0.15)

    def wait_for_news(self, text):
        """A line is shown for a few seconds only, so this looks through all that have been, as "classes: text"."""
        lines = partial(self.page.evaluate, "[...news].join(' | ')")
        wait_until(lambda: text in lines(), lambda: f"{text!r} among {lines()}")

    def wait_for_turn(self):
        """The match when this seat is to move, or None when it is over."""
        view = self.wait_for(lambda view: view["result"] or (view["match"] and view["match"]["mode"] == "drafting"))
        if view["result"]:
            return None
        expect(self.page.locator(".badge.ours")).to_be_visible()
        return view["match"]

    def button(self, name):
        return self.page.get_by_role(
            "button", name=re.compile(f"^{re.escape(name)}") if isinstance(name, str) else name
        )

    def use(self, target):
        """Taps a locator or a selector, or on a laptop clicks it."""
        target = self.page.locator(target) if isinstance(target, str) else target
        self.view()
        (target.tap if self.by_touch else target.click)()

    def step(self, act):
        """Does something that changes the draft, and returns the match once the page has been told of it."""
        with self.page.expect_response(lambda answer: _changes_the_draft(answer.request.post_data or "")) as answer:
            act()
        match = answer.value.json()["match"]
        self.view()
        expect(self.page.locator(".offer.asking")).to_have_count(0)
        return match

    def framing(self):
        """Once the camera rests: its zoom, where the first hex is, and the middle and the size of the board's frame."""
        self.view()
        return self.page.evaluate(_FRAMING)

    def place_in_sight(self, board, cell, framing):
        """Where a hex is on the screen, if it is clear of what lies over the board's edges."""
        (across, down), (x, y, width, height) = _from_middle(board, cell, framing), framing[3:]
        is_clear = abs(across) < width / 2 - 55 and abs(down) < max(20, height / 2 - 95)
        return (x + across, y + down) if is_clear else None

    def place_of(self, board, cell):
        """Drags the hex into sight, if it is not."""
        for _ in range(12):
            if place := self.place_in_sight(board, cell, framing := self.framing()):
                return place
            (x, y), shift = framing[3:5], [max(-70, min(70, far / 2)) for far in _from_middle(board, cell, framing)]
            self.drag([(x + shift[0], y + shift[1])], [(x - shift[0], y - shift[1])])
        raise AssertionError(f"Dragging does not bring hex {cell} into sight")

    def tap_hex(self, board, cell):
        at = self.place_of(board, cell)
        (self.page.touchscreen.tap if self.by_touch else self.page.mouse.click)(*at)

    def drag(self, starts, ends):
        """With a finger for each point."""
        if not self.by_touch:
            self.page.mouse.move(*starts[0])
            self.page.mouse.down()
            self.page.mouse.move(*ends[0])
            self.page.mouse.up()
            return
        for kind, points in (("touchStart", starts), ("touchMove", ends), ("touchEnd", [])):
            fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
            self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def move(self, match, cell=None):
        """By two taps on a hex."""
        cell = best_move(match)["cell"] if cell is None else cell
        self.tap_hex(match["board"], cell)
        expect(self.page.locator(".offer.asking")).to_be_visible()
        return self.step(lambda: self.tap_hex(match["board"], cell))

    def draft(self, match):
        """The least that makes a whole turn."""
        while match["endTurn"]["blocked"]:
            if match["moves"]:
                match = self.move(match)
            else:
                match = self.step(lambda: self.use(".controls .turn button:first-child"))
        return match

    def end_turn(self):
        while (match := self.step(lambda: self.use(".controls .turn button:last-child")))["mode"] == "drafting":
            if match["endTurn"]["style"] != "danger":
                break

    def freeze(self, is_frozen):
        """As a locked phone does to its page."""
        self._devtools.send("Page.setWebLifecycleState", {"state": "frozen" if is_frozen else "active"})


def _from_middle(board, cell, framing):
    (row, column), (zoom, left, top, x, y) = divmod(cell, board["columns"]), framing[:5]
    return (
        math.remainder(left + zoom * _STEP * (column + row % 2 / 2) - x, zoom * _STEP * board["columns"]),
        math.remainder(top + zoom * _ROW * row - y, zoom * _ROW * board["rows"]),
    )


def _changes_the_draft(body):
    return '"do":"move"' in body or '"do":"press"' in body


def best_move(match):
    """A landing that scores, or else the cheapest move that loses nothing."""
    firsts = {move["cell"]: move for move in reversed(match["moves"])}
    return min(firsts.values(), key=lambda move: (move["lost"], not move["note"]["gain"], move["cost"], move["id"]))
