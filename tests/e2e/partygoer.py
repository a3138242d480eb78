"""A person at a LAN party, who plays their turns and does as the test says on standard input.

    python -m tests.e2e.partygoer FOLDER PATIENCE   the whole client, without a window
    python -m tests.e2e.robot tests.e2e.partygoer:attend [GAME ARGUMENTS...]        in a real one

A line is `use CONTROL`, `key KEY`, `type TEXT`, `photograph FILE`, `hold` or `play` (their turns),
or `stay` or `come` (to each of their tables, and be ready). What the person sees is printed when it changes.
"""

import sys
import threading
import time
from collections import deque
from pathlib import Path

from client.app import App
from client.home.routing import Routing
from client.match.screen import TableScreen
from client.text.reasons import chat_text
from core.bots.levels import plan_turn
from core.state import HOMES
from net.types.requests import Play
from net.types.session import PeerConfig
from net.types.snapshots import Phase
from tests.client.desk import Desk
from tests.client.hands import Mouse
from tests.e2e.robot import report, see, text_of


def attend(app, *, by_mouse=True):
    orders, mouse, playing, coming, last, played = deque(), Mouse(app), False, False, None, None
    threading.Thread(target=lambda: [orders.append(line.strip()) for line in sys.stdin], daemon=True).start()
    while True:
        later = time.monotonic() + 0.2
        yield "wait", lambda later=later: time.monotonic() > later
        if last != (last := _seen(app)):
            report("seen", **last)
        verb, _, what = orders[0].partition(" ") if orders else ("", "", "")
        if verb == "use" and not mouse.can_reach(what):
            verb = ""
        if verb:
            orders.popleft()
            playing = {"play": True, "hold": False}.get(verb, playing)
            coming = {"come": True, "stay": False}.get(verb, coming)
        if verb == "use":
            yield from mouse.use(what)
        elif verb == "key":
            yield "key", what
        elif verb == "type":
            app.write(what)
            yield "key", "enter"
        elif verb == "photograph":
            (yield from see(app)).save(what)
            report("photograph", text=text_of(app), padlock=_padlock(app))
        elif not orders and (control := _obvious_control(app, mouse, coming, playing)):
            yield from mouse.use(control)
        elif playing and (turn := _turn(app)) and turn is not played:
            played, plan = turn, plan_turn("easy", turn.state, b"party", cards=False)
            if by_mouse:
                yield from _play_by_mouse(app, mouse, plan)
            else:
                app.session.send(Play(plan))


def _obvious_control(app, mouse, coming, playing):
    prompts = filter(mouse.can_reach, ("Show my cards", "Vote to drop") if playing else ())
    return (coming and _way_to_table(app, mouse)) or next(prompts, None)


def _way_to_table(app, mouse):
    snapshot = app.session and app.session.snapshot()
    if app.attendance.own_table:
        return next(filter(mouse.can_reach, ("Join table", "The evening")), None)
    is_seated = snapshot and snapshot.phase is Phase.LOBBY and snapshot.switches.table and mouse.can_reach("Ready")
    return "Ready" if is_seated and not any(seat.local and seat.ready for seat in snapshot.seats) else None


def _padlock(app):
    """The pixel at its middle, if it shows."""
    canvas, padlock = app.drawn_canvas(), app.control("Padlock")
    return padlock and [
        round(at + way * canvas.scale) for at, way in zip(canvas.origin, padlock.rect.centre, strict=True)
    ]


def _turn(app):
    return isinstance(app.screens[-1], TableScreen) and app.screens[-1].table.match.turn


def _play_by_mouse(app, mouse, plan):
    for event in mouse.play(plan):
        yield event
        yield "wait", lambda: not _turn(app) or not app.screens[-1].table.match.playback.beat


def _seen(app):
    evening, snapshot = app.attendance.evening, app.session and app.session.snapshot()
    projected = getattr(app.screens[0], "_shown", None)
    return {
        "screen": type(app.screens[-1]).__name__,
        "phase": snapshot and snapshot.phase.name,
        "hosting": snapshot and snapshot.hosting,
        "match": snapshot and snapshot.match_id,
        "people": snapshot and sorted(seat.name for seat in snapshot.seats if not seat.bot),
        "game": snapshot and snapshot.game,
        "seats": snapshot and len(snapshot.seats),
        "free": snapshot and [home for home in HOMES if home not in [seat.home for seat in snapshot.seats]],
        "turns": snapshot and len(snapshot.turns),
        "trouble": snapshot and snapshot.trouble and snapshot.trouble.reason.code,
        "locked": snapshot and snapshot.locked,
        "continued": snapshot and snapshot.continued,
        "projected": projected and projected.snapshot().match_id,
        "evening": evening.name,
        "matches": len(evening.matches),
        "standings": [[row.rank, row.name, row.played, row.wins, row.points] for row in evening.standings],
        "podium": [[row.rank, row.name, row.points] for row in evening.podium],
        "offers": [offer.plan.name for offer in evening.offers],
        "heat": len(evening.rounds),
        "here": sorted(person.name for person in evening.people if person.doing),
        "tables": evening.round and [[person.name for person in table.people] for table in evening.round.tables],
        "struck": [match.id for match in evening.matches if match.struck_by],
        "codes": [guest.url for guest in app.phones.status().guests if guest.url],
        "watch": app.phones.status().watch_url,
        "chat": snapshot and [chat_text(line) for line in snapshot.chat],
    }


class _LanDesk(Desk):
    """On the real clock, with discovery."""

    def __init__(self, folder, patience):
        self.sounds, self.calls = [], []
        self.app = App(PeerConfig(folder, pace=0, patience=patience), Routing())
        self.app.window = self
        self.app.go_home()

    def follow(self, script):
        for kind, value in script:
            while kind == "wait" and not value():
                time.sleep(0.1)
                self.app.tick()
                if self.app.needs_showing and not self.app.session:
                    self.app.drawn_canvas()  # The first screen looks for games only once it has been shown.
                    self.app.needs_showing = False
            if kind != "wait":
                self.run([(kind, value)])


if __name__ == "__main__":
    desk = _LanDesk(Path(sys.argv[1]), float(sys.argv[2]))
    desk.follow(attend(desk.app, by_mouse=False))
