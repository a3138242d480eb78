"""The arrow of a threat to the player's home, in the real window's pixels."""

from client.board.geometry import centre
from client.graphics.palette import DANGER
from client.graphics.shapes import polar
from tests.client.desk import PuppetSession
from tests.client.hands import on_page
from tests.e2e.launching import ROBOT, player
from tests.e2e.robot import report, see

RED = tuple(round(255 * part) for part in DANGER[:3])
NEIGHBOURS = {"E": [6, 6], "SE": [6, 5], "SW": [7, 5], "W": [8, 6], "NW": [7, 7], "NE": [6, 7]}  # By the way to [7, 6].


def count_the_arrows_pixels(app):
    counts = []
    for index, (heading, at) in enumerate(NEIGHBOURS.items()):
        ships = [{"at": [1, 1], "speed": 1, "dir": "E"}, {"owner": "Cyra", "at": at, "speed": 1, "dir": heading}]
        session = PuppetSession.playing({"planets": [{"at": [7, 6], "home": "Zarv"}, {"at": [3, 9]}], "ships": ships})
        app.enter_session(session)
        yield "wait", lambda: app.screens[-1].table.match.turn and app.now > app._changed_at + 0.3
        picture, canvas, grid = (yield from see(app)), app.canvas, session.state.board.grid
        border = on_page(app, polar(*centre(grid, grid.cell(7, 6)), -24, 60 * index))
        x, y = (round(origin + axis * canvas.scale) for origin, axis in zip(canvas.origin, border, strict=True))
        patch = picture.convert("RGB").crop((x - 7, y - 7, x + 7, y + 7))
        counts.append({colour: count for count, colour in patch.getcolors()}.get(RED, 0) / canvas.scale**2)
    report("counted", counts=counts)


def test_a_rival_next_to_the_home_does_not_hide_the_arrow(make_screen, tmp_path):
    script = f"{__name__}:count_the_arrows_pixels"
    with make_screen().spawn(*ROBOT, script, *player(tmp_path), "--no-discovery") as window:
        counts = window.wait_event("counted", 120)["counts"]
    assert len(counts) == 6 and min(counts) > 60, counts
