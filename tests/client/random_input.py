"""What a test that presses anything may choose from."""

from client.board.geometry import AREA, centre
from tests.client.hands import on_page

KEYS = (
    *"abcdefhijklmnoprstuvxyz12345678",
    *("up", "down", "left", "right", "enter", "tab", "space") * 4,
    *("escape", "backspace", "delete", "home", "end", "f1", "f11"),
)


def place(desk, dice):
    """Mostly where something can happen."""
    desk.app.drawn_canvas()
    turn = desk.turn
    targets = turn and turn.preview().targets
    spots = [(dice.uniform(-20, 1300), dice.uniform(-20, 740))]
    spots += [dice.choice(desk.app.controls).rect.centre] * 2 if desk.app.controls else []
    if turn:
        spots.append((dice.uniform(AREA.x, AREA.right), dice.uniform(AREA.y, AREA.bottom)))
    if targets and targets.ending:
        spots += [on_page(desk.app, centre(turn.state.board.grid, dice.choice(list(targets.ending))))] * 3
    return dice.choice(spots)
