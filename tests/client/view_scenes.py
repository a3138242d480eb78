"""The gallery's scenes of changed keys and of a moved board."""

from client.board.geometry import centre
from tests.client import staging


def _game(desk):
    desk.sit(staging.MIDGAME, networked=True, seats=staging.seats_named(staging.PLAIN_NAMES))


def keys(desk):
    desk.press("o", "k")


def keys_in_conflict(desk):
    desk.app.change_settings(keys=(("hint", "backspace"),))
    desk.press("o", "k")
    desk.use("Your turn")
    desk.use("Key: undo")
    desk.press("r")


def keys_first_screen(desk):
    desk.press("o", "k")
    desk.use("First screen")
    desk.use("Key: host")


def board_centred(desk):
    _game(desk)
    desk.use("Ship A")
    desk.press("d")
    grid = desk.screen.camera.grid
    desk.app.move_pointer(desk.screen.camera.lens.to_screen(centre(grid, grid.cell(6, 0))))


def board_zoomed(desk):
    _game(desk)
    desk.use("Ship A")
    desk.press("d", "pageup", "pageup", "pageup", "left", "up", "up")


SCENES = keys, keys_in_conflict, keys_first_screen, board_centred, board_zoomed
