"""Plays given actions as a person would, reading the screen and yielding pointer or key events.

The same scripts drive the windowless Desk and, through xdotool, a real window.
"""

from client.board.geometry import centre
from client.graphics.shapes import polar
from client.home.screen import BrowserScreen
from client.table.moves import move_map
from client.text.keys import key_of
from client.text.names import ship_letter
from core.actions import Accept, Decline, End, Exit, Fly, Land, Offer, Onward, Place, Refuel, Steer, Stop

# Spots within a hex, in case a ship's marker covers the middle.
_SPOTS = ((0, 0), (0, 18), (0, -18), (17, 9), (-17, 9))
# The page of the first screen on which a control lies.
_PAGES = {
    **dict.fromkeys(("Host a game", "Share the game", "The evening", "Projector"), "Play together"),
    **dict.fromkeys(("Address", "Advice", "Organise an evening"), "Play together"),
    **dict.fromkeys(("Play solo", "Puzzles", "Daily board", "Replays", "All saved"), "Play alone"),
    **dict.fromkeys(("Guided match", "Lessons"), "Learn to play"),
}


def steps_of(actions):
    """Cut a turn into what one click does: an action with the landing answers that follow it."""
    steps = []
    for action in actions:
        if isinstance(action, Land | Onward):
            steps[-1] += (action,)
        else:
            steps.append((action,))
    return steps


def on_page(app, point):
    """Where a point of the board is shown."""
    app.drawn_canvas()
    return app.screens[-1].camera.lens.to_screen(point)


class _Hands:
    def __init__(self, app):
        self.app = app

    @property
    def turn(self):
        return self.app.screens[-1].table.match.turn

    @property
    def shown(self):
        self.app.drawn_canvas()
        return self.turn.preview()

    def can_reach(self, name):
        if control := self.app.control(name):
            return not control.blocked
        return name in _PAGES and isinstance(self.app.screens[-1], BrowserScreen)

    def _turn_to_page_of(self, name):
        if self.can_reach(name) and not self.app.control(name):
            if self.app.control("Back"):
                yield from self.use("Back")
            yield from self.use(_PAGES[name])

    def play(self, actions):
        for step in steps_of(actions):
            yield from self.step(step)

    def _card_number(self, card):
        return 1 + [held.card for held in self.app.screens[-1].view().dock.hand].index(card)

    def _close(self, press):
        turn = self.turn
        yield from press()
        if self.app.screens[-1].table.match.turn is turn and (turn.ending().confirming or turn.confirming_offer):
            yield from press()


class Mouse(_Hands):
    def use(self, name):
        yield from self._turn_to_page_of(name)
        control = self.app.control(name)
        assert control, f"no {name!r} among {[other.name for other in self.app.controls]}"
        assert not control.blocked, f"{name}: {control.blocked}"
        yield "click", control.rect.centre

    def step(self, step):
        state, action = self.turn.state, step[0]
        match action:
            case Fly() | Stop() | Steer() | Exit():
                number = state.pending.ship if state.pending else action.ship
                yield from self.use(f"Ship {ship_letter(state, number)}")
                yield from self._click_destination(step, move_map(state, number))
            case Place(card, at, heading):
                if self.shown.card != card:
                    yield from self.use(f"Card {self._card_number(card)}")
                yield "click", on_page(self.app, centre(state.board.grid, at))
                if heading is not None:
                    yield "click", polar(*on_page(self.app, centre(state.board.grid, at)), 30, 60 * heading)
            case Refuel(number):
                yield from self.use("Refuel")
                yield from self.use(f"Ship {ship_letter(state, number)}")
                yield from self._close(lambda: self.use("End turn"))
            case End():
                yield from self._close(lambda: self.use("End turn"))
            case Offer():
                yield from self._close(lambda: self.use("Offer home swap"))
            case Accept() | Decline():
                yield from self.use(type(action).__name__)

    def _click_destination(self, step, targets):
        end, lands = next((move.end, move.lands) for move in targets.moves if move.route.actions == step)
        if end in targets.state.board.planet_at and not lands:  # A plain click could fly the route there.
            yield from Keyboard(self.app).step(step)
            return
        x, y = centre(targets.state.board.grid, end)
        for across, down in _SPOTS:
            yield "move", on_page(self.app, (x + across, y + down))
            if self.shown.pick == targets.ship:  # A first click on the preselected ship only selects it.
                yield "click", on_page(self.app, (x + across, y + down))
            for _ in targets.offered_at(end) if self.shown.actions else ():
                if self.shown.actions == step:
                    yield "click", on_page(self.app, (x + across, y + down))
                    return
                yield "wheel", 1
        raise AssertionError(f"no click makes {step}")


class Keyboard(_Hands):
    def use(self, name):
        yield from self._turn_to_page_of(name)
        control = self.app.control(name)
        assert control and (control.action or self.app.screens[-1].keyboard_focus), f"no key for {name!r}"
        if not control.action:
            yield from self._press_until("tab", lambda: self.app._focus == name)
        yield "key", key_of(control.action or "confirm", self.app.settings.keys)

    def step(self, step):
        action = step[0]
        match action:
            case Fly() | Stop():
                yield from self._select(action.ship)
                yield from self._set_course(action)
                yield from self._press_until("c", lambda: self.shown.actions == step)
                yield "key", "enter"
            case Steer() | Exit():
                yield from self._press_until("right", lambda: self.shown.actions[:1] == step[:1])
                yield from self._press_until("c", lambda: self.shown.actions == step)
                yield "key", "enter"
            case Place():
                yield from self._place(action)
            case Refuel(number):
                yield "key", "r"
                yield from self._press_until("tab", lambda: self.shown.ship == number)
                yield from self._close(lambda: self.use("End turn"))
            case End():
                yield from self._close(lambda: self.use("End turn"))
            case Offer():
                yield from self._close(lambda: self.use("Offer home swap"))
            case Accept() | Decline():
                yield from self.use(type(action).__name__)

    def _press_until(self, key, condition):
        for _ in range(20):
            if condition():
                return
            yield "key", key
        raise AssertionError(f"{key} never got there")

    def _select(self, number):
        yield "key", "tab"
        yield from self._press_until("tab", lambda: self.shown.ship == number)

    def _set_course(self, action):
        ship = self.turn.state.ships[action.ship]
        faster = (action.speed if isinstance(action, Fly) else 0) - (ship.speed or 1)
        turns = (action.heading - (ship.heading or 0) + 2) % 6 - 2 if isinstance(action, Fly) else 0
        yield from _repeated(faster, "up", "down")
        yield from _repeated(turns, "right", "left")

    def _place(self, action):
        if self.shown.card != action.card:
            yield "key", str(self._card_number(action.card))
        if self.shown.cursor is None:
            yield "key", "left"
        grid = self.turn.state.board.grid
        (column, row), (to_column, to_row) = grid.column_row(self.shown.cursor), grid.column_row(action.at)
        yield from _repeated((to_column - column + 8) % 16 - 8, "right", "left")
        yield from _repeated((to_row - row + 6) % 12 - 6, "down", "up")
        yield "key", "enter"
        if action.heading is not None:
            yield from self._press_until("right", lambda: self.shown.actions == (action,))
            yield "key", "enter"


def _repeated(count, forwards, backwards):
    for _ in range(abs(count)):
        yield "key", forwards if count > 0 else backwards
