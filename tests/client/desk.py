"""The whole client without a window, on a clock that the test moves."""

import time
from dataclasses import replace
from datetime import date

from client.app import App
from client.board.geometry import centre
from client.home.routing import Routing
from client.match.screen import TableScreen
from client.table.mode import Mode
from client.ui.screen import Key
from core.engine import apply_all
from core.notation.read_position import read_position
from net.runtime.session import LiveSession
from net.types.requests import Close, Play
from net.types.session import PeerConfig
from net.types.snapshots import Phase, Seat, Snapshot, Turn
from tests.client.hands import Keyboard, Mouse, on_page
from tests.support.processes import wait_until


class PuppetSession:
    """A table that shows what the test gives it, applies what is played, and records every other request."""

    def __init__(self, snapshot):
        self.now = snapshot
        self.requests = []

    @classmethod
    def playing(cls, position, people=("Zarv",), **more):
        state = read_position(position) if isinstance(position, dict) else position
        seats = tuple(Seat(home, f"Player {n}", local=home in people) for n, home in enumerate(state.players, 1))
        base = Snapshot(Phase.PLAYING, "A game", seats, state.options, match_id="m", resumed=True)
        session = cls(replace(base, **more))
        session.state = state
        session.change(start=state.seen_by(None))
        session._publish()
        return session

    def snapshot(self):
        return self.now

    def change(self, **changes):
        self.now = replace(self.now, **changes)

    def play(self, actions):
        self.send(Play(tuple(actions)))

    def send(self, request):
        self.requests.append(request)
        if isinstance(request, Play) and not request.finish:
            actions = request.actions
            before, (self.state, events) = self.state, apply_all(self.state, actions)
            states = before.seen_by(None), self.state.seen_by(None)
            turn = Turn(len(self.now.turns), before.actor, tuple(actions), tuple(events), *states, "")
            self.change(turns=(*self.now.turns, turn))
            self._publish()

    def _publish(self):
        people = [seat.home for seat in self.now.seats if seat.local]
        acting = self.state.actor if self.state.actor in people and not self.state.over else None
        phase = Phase.OVER if self.state.over else self.now.phase
        self.change(hands={home: self.state.hand(home) for home in people}, acting=acting, phase=phase)

    def close(self):
        self.send(Close())


class Desk:
    def __init__(self, data_dir, name="Player 1"):
        self.time = time.monotonic()
        self.sounds, self.calls, self.full_screen, self.has_quit = [], [], False, False
        computer = PeerConfig(data_dir, port=0, interface="127.0.0.1", discovery=False, pace=0, patience=1)
        self.app = App(computer, Routing(), name, lambda: self.time)
        self.app.window = self
        self.day = date(2026, 3, 14)
        self.app.today = lambda: self.day
        self.mouse, self.keyboard = Mouse(self.app), Keyboard(self.app)
        self.app.go_home()

    def play_sound(self, name, volume):
        self.sounds.append(name)

    def call_player(self, reason):
        self.calls.append(reason)

    def fill_screen(self, wanted):
        self.full_screen = wanted

    def set_clipboard_text(self, text):
        self.clipboard = text

    def quit(self):
        self.has_quit = True

    @property
    def screen(self):
        return self.app.screens[-1]

    @property
    def turn(self):
        return self.screen.table.match.turn if isinstance(self.screen, TableScreen) else None

    @property
    def text(self):
        """All that is written on the front screen."""
        canvas = self.app.drawn_canvas()
        return " ".join(label.text for label in canvas.labels + (canvas.board.labels if canvas.lens else []))

    def sit(self, position, **more):
        session = position if isinstance(position, PuppetSession) else PuppetSession.playing(position, **more)
        self.app.enter_session(session)
        self.wait(1)
        return session

    def wait(self, seconds):
        for _ in range(round(seconds / 0.05)):
            self.time += 0 if self._awaits_real_session() else 0.05
            self.app.tick()

    def _awaits_real_session(self):
        """Its thread lives in real time, which this clock would outrun."""
        match = self.screen.table.match if isinstance(self.screen, TableScreen) else None
        return isinstance(self.app.session, LiveSession) and match and match.caught_up and match.mode is Mode.SENT

    def wait_until(self, condition, what="the screen"):
        """For real tables, which work on threads of their own."""
        return wait_until(lambda: self.wait(0.25) or condition(), lambda: f"{what}; it shows: {self.text}", every=0.002)

    def wait_for_text(self, text):
        self.wait_until(lambda: text in self.text, repr(text))

    def wait_for_route(self):
        self.app.drawn_canvas()  # A frame asks for it.
        self.wait_until(lambda: self.screen.table.inspector.finder.answer, "the route")

    def run(self, script):
        for kind, value in script:
            if kind == "key":
                self.press(value)
            else:
                {"move": self.app.move_pointer, "click": self.app.click, "wheel": self.app.wheel}[kind](value)

    def use(self, name):
        self.run(self.mouse.use(name))

    def press(self, *names, shift=False):
        for name in names:
            self.app.press(Key(name, shift))

    def type(self, text):
        for letter in text:
            self.app.press(Key("space" if letter == " " else letter.lower()))
            self.app.write(letter)

    def point_at(self, column, row, shift=False):
        grid = self.screen.table.match.start.board.grid
        self.app.shift = shift
        self.app.move_pointer(on_page(self.app, centre(grid, grid.cell(column, row))), shift)

    def click_hex(self, column, row, shift=False):
        self.point_at(column, row, shift)
        self.app.click(self.app.pointer, shift)
        self.wait(3)
